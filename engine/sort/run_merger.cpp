#include "assay/engine/sort/run_merger.hpp"

#include <algorithm>
#include <compare>
#include <ranges>

namespace assay {
namespace {

// Before a row of a run.
struct Position {
  std::size_t block = 0;
  std::size_t row = 0;

  auto operator<=>(const Position&) const = default;
};

// A position in each run, such that all rows before them come before all rows after them.
using Cut = std::vector<Position>;

Cut last_cut(std::span<const SortedRun> runs) {
  Cut cut;
  for (const SortedRun& run : runs) cut.push_back({run.size(), 0});
  return cut;
}

// Merges what lies between two cuts.
class RunMerger {
 public:
  RunMerger(const Merge& merge, const Cut& from, const Cut& to)
      : file_(merge.file), order_(merge.order), scheduler_(merge.context.scheduler) {
    Context& context = merge.context;
    const std::vector<Type> types = types_of(merge.schema);
    for (std::size_t i = 0; i < merge.runs.size(); ++i)
      cursors_.push_back({BatchReader(types, context.memory), merge.runs[i], from[i], to[i]});
    for (const Type type : types) {
      Column& column = columns_.emplace_back(type, batch_rows, context.memory);
      column.valid.resize(batch_rows);
      column.codes.resize(batch_rows);
    }
    vectors_.resize(types.size());
  }

  void merge(Lane lane, std::uint64_t sequence, std::uint64_t count, const Consumer& consumer) {
    const auto comes_later = [&](const Cursor* a, const Cursor* b) {
      const int order = order_.compare({a->batch.columns, a->row}, {b->batch.columns, b->row});
      return order != 0 ? order > 0 : a > b;
    };
    std::vector<Cursor*> heap;
    for (Cursor& cursor : cursors_) {
      if (refill(cursor)) heap.push_back(&cursor);
    }
    std::ranges::make_heap(heap, comes_later);
    for (; !heap.empty() && count != 0; --count) {
      std::ranges::pop_heap(heap, comes_later);
      Cursor& least = *heap.back();
      picks_.push_back({least.batch.columns, least.row++});
      // `picks_` points into the runs' current batches, so emit it before any of them is replaced.
      const bool ends_batch = least.row == least.batch.rows;
      if (ends_batch || picks_.size() == batch_rows || count == 1)
        consumer(lane, picked(sequence++));
      if (ends_batch && !refill(least)) {
        heap.pop_back();
      } else {
        std::ranges::push_heap(heap, comes_later);
      }
    }
  }

 private:
  struct Cursor {
    BatchReader reader;
    std::span<const SpillFile::Place> blocks;
    Position next;
    Position end;
    Batch batch;
    std::size_t row = 0;
  };

  bool refill(Cursor& cursor) {
    scheduler_.stop_if_cancelled();
    while (cursor.next < cursor.end) {
      const auto [block, row] = std::exchange(cursor.next, {cursor.next.block + 1, 0});
      cursor.batch = cursor.reader.read(file_, cursor.blocks[block]);
      if (block == cursor.end.block) cursor.batch.rows = cursor.end.row;
      cursor.row = row;
      if (row < cursor.batch.rows) return true;
    }
    return false;
  }

  Batch picked(std::uint64_t sequence) {
    for (std::size_t c = 0; c < columns_.size(); ++c) {
      Column& to = columns_[c];
      bool has_null = false;
      const bool has_codes = picks_[0].columns[c].codes != nullptr;
      visit_storage(to.type, [&]<class T>(T) {
        for (std::size_t i = 0; i < picks_.size(); ++i) {
          const Vector& from = picks_[i].columns[c];
          const std::size_t row = picks_[i].index;
          to.values<T>()[i] = from.values<T>()[row];
          to.valid[i] = from.is_null(row) ? 0 : 1;
          has_null |= from.is_null(row);
          if (has_codes) to.codes[i] = from.codes[row];
        }
      });
      vectors_[c] = {to.type, to.data.data(), has_null ? to.valid.data() : nullptr,
                     has_codes ? to.codes.data() : nullptr};
    }
    const Batch batch{picks_.size(), vectors_, sequence};
    picks_.clear();
    return batch;
  }

  const SpillFile& file_;
  const RowOrder& order_;
  const Scheduler& scheduler_;
  std::vector<Cursor> cursors_;
  std::vector<Row> picks_;
  std::vector<Column> columns_;
  std::vector<Vector> vectors_;
};

// Finds cuts at the first rows of blocks, which it reads as it needs them.
class Cutter {
 public:
  struct Block {
    std::size_t run;
    std::size_t number;
  };

  explicit Cutter(const Merge& merge)
      : merge_(merge),
        splitter_(types_of(merge.schema), merge.context.memory),
        other_(types_of(merge.schema), merge.context.memory) {}

  // Blocks whose first rows cut the order into about equal ranges, from an even sample of all.
  std::vector<Block> splitters(std::size_t ranges) {
    constexpr std::size_t samples_a_range = 16;
    std::size_t blocks = 0;
    for (const SortedRun& run : merge_.runs) blocks += run.size();
    // Odd, so that it does not keep step with runs of equal length.
    const std::size_t step = blocks / (samples_a_range * ranges) | 1;
    std::vector<Block> sample;
    std::size_t next = step / 2;
    for (std::size_t run = 0; run < merge_.runs.size(); next -= merge_.runs[run++].size()) {
      for (; next < merge_.runs[run].size(); next += step) sample.push_back({run, next});
    }
    std::ranges::stable_sort(sample, [&](Block a, Block b) {
      return merge_.order.compare({read(splitter_, a).columns}, {read(other_, b).columns}) < 0;
    });
    std::vector<Block> chosen;
    for (std::size_t i = 1; i < ranges && !sample.empty(); ++i)
      chosen.push_back(sample[i * sample.size() / ranges]);
    return chosen;
  }

  Cut cut_at(Block splitter) {
    const Row row{read(splitter_, splitter).columns};
    Cut cut;
    for (std::size_t run = 0; run < merge_.runs.size(); ++run)
      cut.push_back(run == splitter.run ? Position{splitter.number}
                                        : position_of(row, run, run < splitter.run));
    return cut;
  }

 private:
  Batch read(BatchReader& reader, Block block) const {
    return reader.read(merge_.file, merge_.runs[block.run][block.number]);
  }

  Position position_of(Row splitter, std::size_t run, bool wins_ties) {
    const auto is_before = [&](Row row) {
      return merge_.order.compare(row, splitter) < int{wins_ties};
    };
    const auto count_while = [](std::size_t size, auto holds) {
      const auto all = std::views::iota(std::size_t{0}, size);
      return static_cast<std::size_t>(std::ranges::partition_point(all, holds) - all.begin());
    };
    const std::size_t begun = count_while(merge_.runs[run].size(), [&](std::size_t number) {
      return is_before({read(other_, {run, number}).columns});
    });
    if (begun == 0) return {};
    const Batch last = read(other_, {run, begun - 1});
    return {begun - 1, count_while(last.rows, [&](std::size_t row) {
              return is_before({last.columns, row});
            })};
  }

  const Merge& merge_;
  BatchReader splitter_;
  BatchReader other_;
};

}  // namespace

void merge_first(const Merge& merge, std::uint64_t count, const Consumer& consumer) {
  merge.context.scheduler.for_each(1, [&](Lane lane, std::size_t) {
    RunMerger(merge, Cut(merge.runs.size()), last_cut(merge.runs)).merge(lane, 0, count, consumer);
  });
}

void merge_in_ranges(const Merge& merge, std::size_t ranges, const Consumer& consumer) {
  Scheduler& scheduler = merge.context.scheduler;
  const std::vector<Cutter::Block> splitters = Cutter(merge).splitters(ranges);
  std::vector<Cut> cuts(splitters.size() + 1, Cut(merge.runs.size()));
  cuts.push_back(last_cut(merge.runs));
  scheduler.for_each(splitters.size(), [&](Lane, std::size_t i) {
    cuts[i + 1] = Cutter(merge).cut_at(splitters[i]);
  });

  // A batch ends with a block, or when it is full. So a range emits at most two for each block.
  std::uint64_t most_batches = 0;
  for (const SortedRun& run : merge.runs) most_batches += 2 * run.size();
  scheduler.for_each(cuts.size() - 1, [&](Lane lane, std::size_t i) {
    RunMerger(merge, cuts[i], cuts[i + 1]).merge(lane, i * most_batches, UINT64_MAX, consumer);
  });
}

}  // namespace assay
