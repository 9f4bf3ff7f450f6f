#pragma once

#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "assay/engine/column/batch.hpp"
#include "assay/kernels/support/arena.hpp"

namespace assay {

// The distinct texts of a dictionary-encoded column, by code.
struct Dictionary {
  explicit Dictionary(Memory& memory) : texts(memory), arena(memory) {}

  Array<TextView> texts;
  Arena arena;
};

// What is known of a column's values. It may be relied on: it is measured, or else the scan checks
// every batch against it. The defaults claim nothing.
struct Statistics {
  struct Range {
    Int128 least = 0;
    Int128 greatest = 0;
  };

  bool may_be_null = true;
  // Bounds on the values of a type that is stored as integers, or on the sizes of texts.
  std::optional<Range> range;
  // Up to 12 bytes that every text begins with.
  TextView common_prefix;
  // Of the texts' first 12 bytes, padded with zeros: the bits that may differ, and the others'
  // values.
  UInt128 varying_bits = ~UInt128{0};
  UInt128 fixed_bits = 0;
  // A sample of a float column's values, and the greatest finite magnitude in it.
  std::vector<double> sample;
  double largest = 0;
  // An estimate of how many distinct values there are, or zero. Only a hint.
  double distinct = 0;
  // If there is one, the column's vectors have codes.
  std::shared_ptr<const Dictionary> dictionary;

  // The least and the greatest byte at each of the texts' first 12 positions.
  using Bytes = std::array<std::uint8_t, TextView::inline_size>;
  Bytes least_bytes{};
  Bytes greatest_bytes{255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255};

  // An estimate of the share of values that are the same as the one before. Only a hint.
  double repeats = 0;

  // A size that all but a few of the texts are within, the empty ones aside. Only a hint.
  std::optional<std::uint32_t> usual_size;
  // Bounds that hold for nearly all values, and are much tighter than these: see outliers.hpp.
  std::shared_ptr<const Statistics> inliers;
};

// Widens `ours` so that it also holds for the column that `theirs` describes.
void widen(Statistics& ours, const Statistics& theirs);

}  // namespace assay
