#pragma once

#include <vector>

#include "assay/engine/column/statistics.hpp"
#include "assay/engine/schedule/scheduler.hpp"

namespace assay {

// Collects a column's statistics from pieces of it, which lanes may add in any order.
class StatisticsCollector {
 public:
  // `rows` is only for spreading a sample over the column. With zero, none is taken.
  StatisticsCollector(Type type, std::size_t rows, Lane lanes);
  StatisticsCollector(StatisticsCollector&&) noexcept;
  StatisticsCollector& operator=(StatisticsCollector&&) noexcept;
  ~StatisticsCollector();

  // `values` holds the column's rows from `rows.begin` to `rows.end`.
  void add(Lane lane, const Vector& values, Morsel rows);

  // Adds a dictionary's entries in place of the rows that it encodes, which may also be NULL.
  void add_dictionary(Lane lane, const Vector& values, std::size_t count, bool may_be_null);

  [[nodiscard]] Statistics finish() const;

  // For a collector that was given, on one lane, a few runs of a column of `rows` rows: adds hints
  // and inliers to what is known of that column.
  [[nodiscard]] Statistics extrapolate(Statistics known, std::size_t rows) const;

 private:
  struct Tally;

  void find_inliers(const Tally& total, Statistics& statistics) const;

  Type type_;
  std::size_t rows_;
  std::vector<Tally> lanes_;
};

}  // namespace assay
