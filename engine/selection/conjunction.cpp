#include "assay/engine/selection/conjunction.hpp"

#include <algorithm>
#include <cmath>

namespace assay {
namespace {

constexpr std::size_t batches_between_orders = 16;

}  // namespace

// The cost of dropping one row. A conjunct that has seen none is taken to drop half.
double Conjunction::Member::rank() const {
  if (conjunct->role == Conjunct::Role::fallible) return HUGE_VAL;
  return conjunct->cost * (seen + 2) / (seen - passed + 1);
}

bool Conjunction::open(unsigned lanes) {
  LaneState first{};
  for (const ConjunctPtr& conjunct : conjuncts_) {
    if (conjunct->open()) first.order.push_back({conjunct.get()});
    Stage* const stage = &conjunct->stage;
    if (stage->timed && std::ranges::count(stages_, stage) == 0) stages_.push_back(stage);
  }
  lanes_.assign(lanes, first);
  return !first.order.empty();
}

void Conjunction::charge(std::span<const double> column_costs) {
  for (const ConjunctPtr& conjunct : conjuncts_) {
    for (const std::size_t column : conjunct->columns) conjunct->cost += column_costs[column];
  }
}

bool Conjunction::rules_out(Lane lane, const RangeOf& range_of) const {
  return std::ranges::any_of(lanes_[lane].order, [&](const Member& member) {
    const Conjunct& conjunct = *member.conjunct;
    const auto range = conjunct.columns.size() == 1 ? range_of(conjunct.columns[0]) : std::nullopt;
    return range && conjunct.rules_out(lane, *range);
  });
}

Selection Conjunction::select(const Candidates& candidates) {
  LaneState& state = lanes_[candidates.lane];
  // Skipped conjuncts still run on this batch, in case the rows have changed.
  const bool is_review = state.batches++ % batches_between_orders == 0;
  if (is_review) reorder(state);
  Selection rows{candidates.batch.rows};
  for (Member& member : state.order) {
    if (member.is_skipped && !is_review) continue;
    if (candidates.lazy != nullptr) candidates.lazy->fetch(member.conjunct->columns, rows);
    const StageTimer timer(member.conjunct->stage);
    member.seen += static_cast<double>(rows.count);
    rows = member.conjunct->select(candidates, rows, state.rows);
    member.passed += static_cast<double>(rows.count);
    if (rows.count == 0) return rows;
    if (rows.count == candidates.batch.rows) rows.rows = nullptr;
  }
  for (Stage* const stage : stages_) stage->rows += rows.count;
  return rows;
}

void Conjunction::reorder(LaneState& state) {
  // Above this share, the rows that an optional conjunct drops do not pay for copying the others.
  constexpr double most_passing = 2.0 / 3;
  if (!std::ranges::is_sorted(state.order, {}, &Member::rank))
    std::ranges::stable_sort(state.order, {}, &Member::rank);
  for (Member& member : state.order) {
    member.is_skipped = member.conjunct->role == Conjunct::Role::optional &&
                        member.passed > most_passing * member.seen;
    member.seen /= 2;
    member.passed /= 2;
  }
}

}  // namespace assay
