#include "assay/engine/keys/packing/runs.hpp"

#include <doctest/doctest.h>

#include "assay/kernels/support/random.hpp"

using namespace assay;

TEST_CASE("runs of equal keys are found across batches, wherever their texts lie") {
  const std::vector<std::string> texts{"",
                                       "short 1",
                                       "short 2",
                                       "a long text, the first",
                                       "a long text, the first",
                                       "a long text, the other"};
  Random random(1);
  for (const KeyShape shape : {KeyShape{1, 0}, {3, 0}, {2, 1}, {3, 1}, {5, 2}}) {
    const std::size_t rows = 2 * batch_rows + 7;
    std::vector<Word> words;
    for (std::size_t row = 0; row < rows; ++row) {
      Random drawing(row / 3 + random.below(2));
      for (unsigned i = 0; i < shape.texts; ++i) {
        const TextView text(texts[drawing.below(texts.size())]);
        words.insert(words.end(), {text.head(), text.tail()});
      }
      while (words.size() < (row + 1) * shape.words) words.push_back(drawing.below(2));
    }
    const Keys keys{words.data(), rows, shape};
    std::vector<Word> room(words.size());
    std::vector<std::uint32_t> runs(rows);
    const Keys heads = packing::find_runs(keys, {}, room.data(), runs.data());

    std::uint32_t run = 0;
    for (std::size_t row = 0; row < rows; ++row) {
      run += row != 0 && !shape.equal(keys[row - 1], keys[row]) ? 1 : 0;
      REQUIRE(runs[row] == run);
      REQUIRE(shape.equal(heads[run], keys[row]));
    }
    CHECK(heads.count == run + 1);
  }
}
