// Dictionary encoding. Each lane assigns codes to its texts in a hash table of its own. The tables
// are then merged, a partition of the texts to a task, and every row's code is replaced by the
// merged one.
#include <atomic>
#include <bit>
#include <numeric>

#include "assay/engine/column/measure.hpp"
#include "assay/kernels/index/hash_index.hpp"

namespace assay {
namespace {

// A small dictionary costs little whatever it saves. A large one pays only if texts repeat several
// times.
constexpr std::size_t small_dictionary = std::size_t{1} << 16;
constexpr std::size_t largest_dictionary = std::size_t{1} << 20;
constexpr std::size_t least_repeats = 4;

void number(HashIndex& index, const Keys& texts, std::uint32_t* codes) {
  for (std::size_t first = 0; first < texts.count; first += batch_rows) {
    const Keys batch = texts.slice(first, std::min(batch_rows, texts.count - first));
    std::ranges::copy(index.find(batch), codes + first);
  }
}

// Fewer texts than this are not worth a task of their own.
constexpr std::size_t least_partition = 8192;

// One lane's distinct texts, sorted by the partition that will merge them.
struct LaneTexts {
  LaneTexts() = default;

  LaneTexts(HashIndex& index, std::size_t parts, Memory& memory)
      : starts(parts + 1), sorted(memory), places(memory), merged(memory) {
    const Keys texts = index.table().keys();
    places.resize(texts.count);
    for (std::size_t first = 0; first < texts.count; first += batch_rows) {
      const auto hashes = index.hash(texts.slice(first, std::min(batch_rows, texts.count - first)));
      // By the low bits, since a table's slots go by the high ones.
      for (std::size_t i = 0; i < hashes.size(); ++i)
        ++starts[1 + (places[first + i] = static_cast<std::uint32_t>(hashes[i] & (parts - 1)))];
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<std::uint32_t> next = starts;
    sorted.resize(texts.count);
    merged.resize(texts.count);
    for (std::size_t i = 0; i < texts.count; ++i)
      sorted[places[i] = next[places[i]]++] = KeyShape::text(texts[i], 0);
  }

  [[nodiscard]] Keys of(std::size_t part, KeyShape shape) const {
    return {reinterpret_cast<const Word*>(sorted.data() + starts[part]),
            starts[part + 1] - starts[part], shape};
  }

  // Turns `places` into the merged codes, given the first code of each partition.
  void renumber(std::span<const std::uint32_t> first_codes) {
    for (std::size_t part = 0; part + 1 < starts.size(); ++part) {
      for (std::size_t i = starts[part]; i < starts[part + 1]; ++i) merged[i] += first_codes[part];
    }
    for (std::uint32_t& place : places) place = merged[place];
  }

  std::vector<std::uint32_t> starts;  // of each partition in `sorted`
  Array<TextView> sorted;
  Array<std::uint32_t> places;  // in `sorted`, by the lane's own code
  Array<std::uint32_t> merged;  // by place, the code within its partition
};

std::vector<HashIndex> make_indexes(std::size_t count, KeyShape shape, Memory& memory) {
  std::vector<HashIndex> indexes;
  indexes.reserve(count);
  while (indexes.size() < count) indexes.emplace_back(shape, default_kernels(), 0, memory);
  return indexes;
}

struct Merged {
  std::shared_ptr<Dictionary> dictionary;
  std::vector<LaneTexts> lanes;
};

Merged merge(std::vector<HashIndex> indexes, KeyShape shape, Scheduler& scheduler, Memory& memory) {
  std::size_t count = 0;
  for (const HashIndex& index : indexes) count += index.table().keys().count;
  const std::size_t parts =
      std::bit_ceil(std::clamp<std::size_t>(count / least_partition, 1, indexes.size()));
  std::vector<LaneTexts> lanes(indexes.size());
  scheduler.for_each(lanes.size(),
                     [&](Lane, std::size_t i) { lanes[i] = {indexes[i], parts, memory}; });

  std::vector<HashIndex> partitions = make_indexes(parts, shape, memory);
  scheduler.for_each(parts, [&](Lane, std::size_t part) {
    for (LaneTexts& lane : lanes)
      number(partitions[part], lane.of(part, shape), lane.merged.data() + lane.starts[part]);
  });

  auto dictionary = std::make_shared<Dictionary>(memory);
  std::vector<std::uint32_t> first_codes{0};
  for (const HashIndex& partition : partitions)
    first_codes.push_back(
        static_cast<std::uint32_t>(first_codes.back() + partition.table().keys().count));
  dictionary->texts.reserve(first_codes.back());
  for (const HashIndex& partition : partitions) {
    const Keys texts = partition.table().keys();
    for (std::size_t i = 0; i < texts.count; ++i)
      dictionary->texts.push_back(dictionary->arena.keep(KeyShape::text(texts[i], 0)));
  }
  scheduler.for_each(lanes.size(), [&](Lane, std::size_t i) { lanes[i].renumber(first_codes); });
  return {std::move(dictionary), std::move(lanes)};
}

}  // namespace

void code_texts(Column& column, std::size_t rows, Scheduler& scheduler, Memory& memory) {
  const std::size_t limit = std::clamp(rows / least_repeats, small_dictionary, largest_dictionary);
  const Statistics& statistics = column.statistics;
  if (rows > limit && statistics.distinct > static_cast<double>(limit)) return;

  const bool all_short = statistics.range && statistics.range->greatest <= TextView::inline_size;
  const KeyShape shape{2, all_short ? 0U : 1U};
  const Keys texts{column.values<Word>(), rows, shape};
  std::vector<HashIndex> indexes = make_indexes(scheduler.lanes(), shape, memory);
  Array<std::uint32_t> codes(memory, rows);
  std::vector<Lane> lane_of_morsel(divide_up(rows, morsel_rows));
  std::atomic<bool> too_many = false;
  scheduler.for_each_morsel(rows, [&](Lane lane, Morsel morsel) {
    if (too_many) return;
    lane_of_morsel[morsel.begin / morsel_rows] = lane;
    number(indexes[lane], texts.slice(morsel.begin, morsel.size()), &codes[morsel.begin]);
    if (indexes[lane].table().keys().count > limit) too_many = true;
  });
  if (too_many) return;

  const Merged merged = merge(std::move(indexes), shape, scheduler, memory);
  if (merged.dictionary->texts.size() > limit) return;
  scheduler.for_each_morsel(rows, [&](Lane, Morsel morsel) {
    const Lane lane = lane_of_morsel[morsel.begin / morsel_rows];
    const std::uint32_t* const merged_codes = merged.lanes[lane].places.data();
    for (std::size_t i = morsel.begin; i < morsel.end; ++i) codes[i] = merged_codes[codes[i]];
  });

  column.statistics.dictionary = merged.dictionary;
  column.codes = std::move(codes);
}

}  // namespace assay
