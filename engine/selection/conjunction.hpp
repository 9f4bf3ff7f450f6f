// Conjuncts narrow one selection in turn, and stop once it is empty. Each lane counts what they
// drop, and now and then puts first those that drop the most rows for their cost. That is the order
// of Hellerstein and Stonebraker, "Predicate Migration" (1993).
#pragma once

#include "assay/engine/selection/conjunct.hpp"

namespace assay {

class Conjunction {
 public:
  void add(ConjunctPtr conjunct) { conjuncts_.push_back(std::move(conjunct)); }

  // Called after the last `add`. Returns whether any row can fail.
  bool open(unsigned lanes);

  // Adds to each conjunct's cost that of reading its columns. Called after `open`.
  void charge(std::span<const double> column_costs);

  // Whether some conjunct fails for all values in the range that `range_of` gives for its column.
  using RangeOf = std::function<std::optional<Statistics::Range>(std::size_t column)>;
  [[nodiscard]] bool rules_out(Lane lane, const RangeOf& range_of) const;

  // Valid until the lane's next call.
  Selection select(const Candidates& candidates);

 private:
  // A conjunct, and how it has lately fared in one lane.
  struct Member {
    [[nodiscard]] double rank() const;

    Conjunct* conjunct = nullptr;
    double seen = 0;
    double passed = 0;
    bool is_skipped = false;
  };

  struct alignas(cache_line) LaneState {
    std::vector<Member> order;
    std::size_t batches = 0;
    SelectedRows rows;
  };

  static void reorder(LaneState& state);

  std::vector<ConjunctPtr> conjuncts_;
  std::vector<Stage*> stages_;  // each counts the rows that pass all the conjuncts
  std::vector<LaneState> lanes_;
};

}  // namespace assay
