// For keys that are too sparse for `direct`, as they are after a filter. There is a bit for each
// value in the span, and a slot only for each key that occurs. A key's slot is the count of set
// bits before its own, so each word of bits is stored with the count before it:
//
//   bits     | 0: 0100 0010 | 2: 1000 0001 | ...
//   slots    |    0      1  |    2       3 |
//
// That takes two bits for each value where `direct` takes 32, and nothing is hashed or compared.
#include <fmt/format.h>

#include <bit>
#include <numeric>
#include <vector>

#include "assay/kernels/join/hashed_table.hpp"
#include "assay/kernels/support/error.hpp"

namespace assay::join::variants {
namespace {

constexpr Word widest_concise_span = Word{1} << 31;

class Concise final : public Table {
 public:
  Concise(const Build& build, Span span)
      : least_(span.least),
        beyond_(span.reach() + 1),
        blocks_(build.memory, static_cast<std::size_t>(beyond_ / block_bits + 1)),
        heads_(build.memory),
        links_(build.memory) {
    const auto each_row = [&](auto use) {
      in_batches(build.parallel, build.keys.count, [&](std::size_t first, std::size_t count) {
        platform::vectorise([&] {
          for (std::size_t row = first; row < first + count; ++row) {
            if (build.has(row))
              use(static_cast<std::uint32_t>(row), build.keys.words[row] - least_);
          }
        });
      });
    };
    fill(build.parallel, blocks_.data(), blocks_.size(), Block());
    each_row([&](std::uint32_t, Word bit) {
      relaxed::set_bits(blocks_[bit / block_bits].bits, 1U << bit % block_bits);
    });
    heads_.resize(count_bits(build.parallel));
    if (heads_.size() == build.keys.count) {
      each_row([&](std::uint32_t row, Word bit) { heads_[slot_of(bit)] = row; });
      return;
    }
    fill(build.parallel, heads_.data(), heads_.size(), none);
    links_.resize(build.keys.count);
    each_row([&](std::uint32_t row, Word bit) {
      links_[row] = relaxed::exchange(heads_[slot_of(bit)], row);
    });
  }

  void find(const Keys& keys, const Readahead& readahead, Matches& matches) const override {
    platform::vectorise([&] {
      std::size_t found = 0;
      readahead.each_row(keys.count, [&](std::size_t row) {
        const Word bit = std::min(keys.words[row] - least_, beyond_);
        matches.rows[found] = static_cast<std::uint32_t>(row);
        matches.positions[found] = slot_of(bit);
        found += blocks_[bit / block_bits].bits >> bit % block_bits & 1;
      });
      matches.count = found;
    });
    for (std::size_t i = 0; i < matches.count; ++i)
      matches.positions[i] = heads_[matches.positions[i]];
  }

  void pair_up(const Keys& /*keys*/, Matches& matches, Matches& pairs) const override {
    if (links_.empty()) return pair_round_robin(matches, pairs, nullptr);
    pair_round_robin(matches, pairs,
                     [this](std::uint32_t, std::uint32_t row) { return links_[row]; });
  }

  [[nodiscard]] Report report() const override {
    return {.detail = fmt::format("{} keys in a span of {}", heads_.size(), beyond_),
            .directory_bytes = blocks_.bytes() + heads_.bytes() + links_.bytes(),
            .hashes = false};
  }

 private:
  static constexpr unsigned block_bits = 32;

  struct Block {
    std::uint32_t bits = 0;
    std::uint32_t before = 0;
  };

  // A parallel prefix sum: each batch of blocks is counted, and then starts from those before it.
  std::uint32_t count_bits(const Parallel& parallel) {
    std::vector<std::uint32_t> starts(divide_up(blocks_.size(), batch_rows) + 1);
    const auto each_batch = [&](auto use) {
      in_batches(parallel, blocks_.size(), [&](std::size_t first, std::size_t count) {
        platform::vectorise([&] { use(first / batch_rows, std::span(&blocks_[first], count)); });
      });
    };
    each_batch([&](std::size_t batch, std::span<const Block> blocks) {
      std::uint32_t count = 0;
      for (const Block& block : blocks) count += std::popcount(block.bits);
      starts[batch + 1] = count;
    });
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    each_batch([&](std::size_t batch, std::span<Block> blocks) {
      std::uint32_t before = starts[batch];
      for (Block& block : blocks)
        block.before = std::exchange(before, before + std::popcount(block.bits));
    });
    return starts.back();
  }

  [[nodiscard]] std::uint32_t slot_of(Word bit) const {
    const Block block = blocks_[bit / block_bits];
    return block.before + std::popcount(block.bits & ((1U << bit % block_bits) - 1));
  }

  Word least_;
  Word beyond_;  // a bit that stays clear, for every key outside the span
  Array<Block> blocks_;
  Array<std::uint32_t> heads_;  // by slot
  Array<std::uint32_t> links_;  // by row, if any key repeats
};

std::unique_ptr<Table> build(const Build& build, const Settings& /*settings*/) {
  if (build.span && build.span->reach() < widest_concise_span)
    return std::make_unique<Concise>(build, *build.span);
  throw Error(fmt::format("join=concise needs keys with at most {} possible values, and these have "
                          "more. Try join=salted.",
                          widest_concise_span),
              Error::Kind::usage);
}

}  // namespace

extern constinit const Variant<Kernel> concise{
    .about = {.name = "concise",
              .summary = "A bitmap of the keys, in which a key's rank is its slot",
              .citation = "Barber and others, Memory-Efficient Hash Joins (2014)"},
    .kernel = {build},
};

}  // namespace assay::join::variants
