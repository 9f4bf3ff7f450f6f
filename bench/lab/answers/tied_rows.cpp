#include "assay/bench/lab/answers/tied_rows.hpp"

#include <mutex>
#include <unordered_set>

#include "assay/bench/lab/answers/difference.hpp"
#include "assay/bench/lab/answers/digest.hpp"
#include "assay/engine/column/gather.hpp"
#include "assay/engine/operator/collector.hpp"

namespace assay::lab {
namespace {

// A first run notes the keys that the topmost cut chooses. A second collects the candidates that
// have those keys.
class TieObserver final : public Observer {
 public:
  TieObserver() : Observer(Depth::all_cuts) {}

  Tap tap_chosen(const Cut& cut, const OutputSchema& /*schema*/, Context& /*context*/) override {
    if (cut.result_columns.empty() || top) return {};
    top = cut;
    return {[this](Lane, const Batch& batch) {
      std::array<std::uint8_t, batch_rows> flags;
      const std::uint8_t* const wanted = chosen_rows(*top, batch, flags.data());
      const Hashes hashes = key_hashes(batch);
      const std::scoped_lock lock(mutex_);
      for (std::size_t row = 0; row < batch.rows; ++row) {
        if (wanted == nullptr || wanted[row] != 0) chosen_keys_.insert(hashes[row]);
      }
    }};
  }

  Tap tap_candidates(const Cut& cut, const OutputSchema& schema, Context& context) override {
    if (cut.result_columns.empty() || !top) return {};
    collector_.emplace(types_of(schema), context.scheduler, context.memory);
    const auto add = [this, &memory = context.memory](Lane lane, const Batch& batch) {
      const Hashes hashes = key_hashes(batch);
      std::vector<std::uint32_t> rows;
      for (std::uint32_t row = 0; row < batch.rows; ++row) {
        if (chosen_keys_.contains(hashes[row])) rows.push_back(row);
      }
      if (!rows.empty())
        collector_->add(lane, {rows.size(), Gatherer(memory).gather(batch.columns, rows)});
    };
    return {add, [this] { eligible = std::move(*collector_).finish(); }};
  }

  Tap tap_result(const OutputSchema& /*schema*/, Context& /*context*/) override { return {}; }

  void restart() override {
    if (collector_) return;  // the second run keeps what the first found
    top.reset();
    chosen_keys_.clear();
  }

  std::optional<Cut> top;
  std::optional<Table> eligible;

 private:
  using Hashes = std::array<Word, batch_rows>;

  [[nodiscard]] Hashes key_hashes(const Batch& batch) const {
    std::vector<Vector> keys;
    keys.reserve(top->keys.size());
    for (const std::size_t key : top->keys) keys.push_back(batch.columns[key]);
    Hashes hashes;
    hash_rows(keys, batch.rows, hashes.data());
    return hashes;
  }

  std::mutex mutex_;
  std::unordered_set<Word> chosen_keys_;
  std::optional<Collector> collector_;
};

Table only_columns(const Table& table, std::span<const std::size_t> columns) {
  Table some{.rows = table.rows};
  for (const std::size_t column : columns) some.columns.push_back(table.columns[column]);
  return some;
}

}  // namespace

std::string fault_beyond_ties(Session& session, const std::string& sql, QueryOptions options,
                              const Table& answer, double tolerance) {
  TieObserver observer;
  options.observer = &observer;
  const Table ours = session.query(sql, options).table;
  std::string plain_fault = difference(ours, answer, tolerance).fault;
  if (plain_fault.empty() || !observer.top || ours.columns.size() != answer.columns.size())
    return plain_fault;
  session.query(sql, options);
  if (!observer.eligible) return plain_fault;

  // The result's columns that no tie can change, and those that are copies of the candidates'.
  std::vector<std::size_t> fixed;
  std::vector<std::size_t> copies;
  std::vector<std::size_t> originals;
  for (std::size_t i = 0; i < ours.columns.size(); ++i) {
    const std::optional<std::size_t> original = observer.top->result_columns[i];
    if (!original)
      return plain_fault;  // computed above the cut, so there is nothing to check it by
    const bool is_row_number = *original == observer.eligible->columns.size();
    if (is_row_number || std::ranges::count(observer.top->keys, *original) != 0) fixed.push_back(i);
    if (is_row_number) continue;
    copies.push_back(i);
    originals.push_back(*original);
  }
  if (!difference(only_columns(ours, fixed), only_columns(answer, fixed), tolerance).fault.empty())
    return plain_fault;
  const std::string stray = first_row_not_in(only_columns(*observer.eligible, originals),
                                             only_columns(answer, copies), tolerance);
  return stray.empty() ? "" : "the row " + stray + " is none of those that tie for its place";
}

}  // namespace assay::lab
