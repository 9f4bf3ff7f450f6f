#include "assay/engine/sort/external_sort.hpp"

#include <mutex>

#include "assay/engine/sort/run_merger.hpp"
#include "assay/engine/sort/sorted_rows.hpp"

namespace assay {
namespace {

// Runs in one file.
struct SortedRuns {
  explicit SortedRuns(Context& context) : file(*context.budget, context.memory) {}

  void write(SortedRun& run, const Batch& batch) {
    append_batch(file, batch);
    const auto place = static_cast<std::size_t>(batch.sequence);
    run.resize(std::max(run.size(), place + 1));
    run[place] = file.close_block();
    largest_block = std::max(largest_block, run[place].size);
  }

  // How many runs can be merged at once. A block is read into an array of up to twice its size.
  [[nodiscard]] std::size_t fan_in(const Budget& budget) const {
    return std::max<std::size_t>(2, budget.share() / 3 / largest_block);
  }

  SpillFile file;
  std::vector<SortedRun> runs;
  std::uint64_t largest_block = 1;
};

}  // namespace

void sort_externally(std::unique_ptr<Spool> rows, std::span<const SortKey> keys,
                     const OutputSchema& schema, std::uint64_t count, Context& context,
                     Stage& stage, Emission emission, const Consumer& consumer) {
  const RowOrder order(keys, schema);
  auto spilled = std::make_unique<SortedRuns>(context);
  std::mutex writing;
  std::uint64_t total_rows = 0;
  std::exchange(rows, nullptr)->each_slice([&](Collector::Columns slice, std::size_t) {
    const SortedRows sorted(std::move(slice), keys, order, context, stage);
    total_rows += sorted.size();
    SortedRun& run = spilled->runs.emplace_back(context.memory);
    sorted.emit(static_cast<std::size_t>(std::min<std::uint64_t>(count, sorted.size())),
                [&](Lane, const Batch& batch) {
                  const std::scoped_lock lock(writing);
                  spilled->write(run, batch);
                });
  });
  stage.detail += "; spilled " + std::to_string(spilled->runs.size()) + " runs";

  const auto merge_of = [&](std::span<const SortedRun> runs) {
    return Merge{spilled->file, runs, order, schema, context};
  };
  while (spilled->runs.size() > spilled->fan_in(*context.budget)) {
    auto longer = std::make_unique<SortedRuns>(context);
    for (std::span<const SortedRun> rest = spilled->runs; !rest.empty();) {
      const auto some = rest.first(std::min(rest.size(), spilled->fan_in(*context.budget)));
      SortedRun& run = longer->runs.emplace_back(context.memory);
      merge_first(merge_of(some), count,
                  [&](Lane, const Batch& batch) { longer->write(run, batch); });
      rest = rest.subspan(some.size());
    }
    spilled = std::move(longer);
  }
  const std::size_t affordable =
      spilled->fan_in(*context.budget) / std::max<std::size_t>(2, spilled->runs.size());
  const std::size_t ranges = std::min<std::size_t>(affordable, context.scheduler.lanes());
  if (emission == Emission::on_one_lane || ranges < 2 || count < total_rows)
    return merge_first(merge_of(spilled->runs), count, consumer);
  stage.detail += ", merged in " + std::to_string(ranges) + " ranges";
  merge_in_ranges(merge_of(spilled->runs), ranges, consumer);
}

}  // namespace assay
