#include "assay/engine/keys/packing/runs.hpp"

#include "assay/engine/keys/packing/transpose.hpp"
#include "assay/kernels/platform/vectorise.hpp"

namespace assay::packing {
namespace {

template <unsigned Words>
struct ShapeWithText {
  static constexpr unsigned words = Words;
  static constexpr unsigned texts = 1;
};

enum Change : std::uint8_t { same, differs, may_lie_apart };

// Compares each key's words with those of the key before, in vectors. Returns whether any pair
// differs only in a text's second word: for a long text that is its address, which proves nothing.
template <class Shape>
bool compare_neighbours(const Keys& keys, const Shape shape, std::uint8_t* __restrict changes) {
  std::uint8_t all = same;
  platform::vectorise([=, &all, words = keys.words, count = keys.count] {
    std::uint8_t seen = same;
    for (std::size_t row = 1; row < count; ++row) {
      const Word* const a = words + (row - 1) * shape.words;
      const Word* const b = a + shape.words;
      Word addresses = 0;
      Word others = 0;
      for (std::size_t i = 0; i < shape.words; ++i)
        (i < 2 * shape.texts && i % 2 == 1 ? addresses : others) |= a[i] ^ b[i];
      changes[row] = others != 0 ? differs : addresses != 0 ? may_lie_apart : same;
      seen |= changes[row];
    }
    all = seen;
  });
  return (all & may_lie_apart) != 0;
}

// Sets each change but the first to `same` or `differs`.
void find_changes(const Keys& keys, std::uint8_t* changes) {
  const auto compare = [&](auto shape) { return compare_neighbours(keys, shape, changes); };
  bool has_doubts = false;
  switch (keys.shape.texts == 1 ? keys.shape.words : 0) {
    case 2: has_doubts = compare(ShapeWithText<2>()); break;
    case 3: has_doubts = compare(ShapeWithText<3>()); break;
    case 4: has_doubts = compare(ShapeWithText<4>()); break;
    default: has_doubts = visit_shape(keys.shape, compare);
  }
  for (std::size_t row = 1; has_doubts && row < keys.count; ++row) {
    if (changes[row] == may_lie_apart)
      changes[row] = keys.shape.equal(keys[row - 1], keys[row]) ? same : differs;
  }
}

}  // namespace

Keys find_runs(const Keys& keys, const Readahead& readahead, Word* heads, std::uint32_t* runs) {
  std::uint32_t total = 0;
  for (std::size_t first = 0; first < keys.count; first += batch_rows) {
    const Keys batch = keys.slice(first, std::min(batch_rows, keys.count - first));
    std::array<std::uint8_t, batch_rows> changes;
    changes[0] = first != 0 && keys.shape.equal(keys[first - 1], keys[first]) ? same : differs;
    find_changes(batch, changes.data());

    std::array<std::uint32_t, batch_rows> starts;
    std::uint32_t count = 0;
    readahead.each_row(batch.count, [&, out = runs + first, before = total](std::size_t row) {
      // Written for every row, so that there is no branch to mispredict.
      starts[count] = static_cast<std::uint32_t>(row);
      count += changes[row];
      out[row] = before + count - 1;
    });
    take_rows(batch.words, keys.shape.words, {starts.data(), count},
              heads + std::size_t{total} * keys.shape.words);
    total += count;
  }
  return {heads, total, keys.shape};
}

}  // namespace assay::packing
