#include "assay/engine/column/outliers.hpp"

#include <algorithm>
#include <cmath>

#include "assay/kernels/platform/vectorise.hpp"
#include "assay/kernels/predicate/family.hpp"

namespace assay {
namespace {

constexpr std::size_t least_sample = 32;
// The inliers must take at most this share of the values that the column's bounds allow.
constexpr double much_tighter = 0.25;

// The least and the greatest, once about one value in two thousand is dropped from each end.
template <class T>
std::pair<T, T> trimmed_bounds(const std::vector<T>& sample) {
  std::vector<T> ends(sample.size() / 2048 + 2);
  std::ranges::partial_sort_copy(sample, ends);
  const T least = ends.back();
  // Backwards, since many columns ascend.
  std::partial_sort_copy(sample.rbegin(), sample.rend(), ends.begin(), ends.end(), std::greater());
  return {least, ends.back()};
}

double count_in(Statistics::Range range) {
  return static_cast<double>(range.greatest - range.least) + 1;
}

double possible_texts(const Statistics& statistics) {
  if (statistics.range->greatest > TextView::inline_size) return HUGE_VAL;
  double count = count_in(*statistics.range);
  for (std::size_t i = 0; i < TextView::inline_size; ++i)
    count *= count_in({statistics.least_bytes.at(i), statistics.greatest_bytes.at(i)});
  return count;
}

// Fills in what follows from the bounds on the sizes and on each byte.
void describe_bytes(Statistics& statistics) {
  std::string prefix;
  statistics.varying_bits = 0;
  for (std::size_t i = 0; i < TextView::inline_size; ++i) {
    const unsigned least = statistics.least_bytes.at(i);
    const Word varying = low_bits(std::bit_width(least ^ statistics.greatest_bytes.at(i)));
    statistics.varying_bits |= UInt128{varying} << 8 * i;
    statistics.fixed_bits |= UInt128{least & ~varying} << 8 * i;
    if (prefix.size() == i && i < statistics.range->least && varying == 0)
      prefix += static_cast<char>(least);
  }
  statistics.common_prefix = TextView(prefix);
}

// Bounds on each byte of a value.
template <std::size_t Size>
struct ByteBounds {
  void set(std::size_t byte, Int128 lowest, Int128 highest) {
    for (; byte < least.size(); byte += Size) {
      least[byte] = static_cast<std::uint8_t>(lowest);
      reach[byte] = static_cast<std::uint8_t>(highest - lowest);
    }
  }

  // For a whole number of cache lines.
  [[nodiscard]] bool hold(const void* values, std::size_t count) const {
    bool holds = false;
    platform::vectorise([&, bytes = static_cast<const std::uint8_t*>(values)] {
      std::array<std::uint8_t, cache_line> furthest{};
      for (std::size_t at = 0; at < count * Size; at += cache_line) {
#pragma GCC unroll 1
        for (std::size_t i = 0; i < cache_line; ++i)
          furthest[i] = std::max<std::uint8_t>(furthest[i], bytes[at + i] - least[i]);
      }
      holds = std::ranges::equal(furthest, reach, std::less_equal());
    });
    return holds;
  }

  // Repeated for each value in a cache line.
  std::array<std::uint8_t, cache_line> least{};
  std::array<std::uint8_t, cache_line> reach{};
};

// A view is an inlier if each of its 16 bytes, those of the size too, is within bounds.
bool flag_texts(const Vector& texts, std::size_t rows, const Statistics& inliers,
                std::uint8_t* flags) {
  ByteBounds<sizeof(TextView)> bounds;
  bounds.set(0, inliers.range->least, inliers.range->greatest);
  for (std::size_t i = 0; i < TextView::inline_size; ++i)
    bounds.set(4 + i, inliers.least_bytes[i], inliers.greatest_bytes[i]);
  const auto& [least, reach] = bounds;
  const auto* const bytes = texts.values<std::uint8_t>();
  const std::size_t whole_rows = rows - rows % (cache_line / sizeof(TextView));
  const bool is_clean = bounds.hold(bytes, whole_rows);

  bool found = false;
  for (std::size_t row = is_clean ? whole_rows : 0; row < rows; ++row) {
    std::uint8_t is_outlier = 0;
    for (std::size_t i = 0; i < sizeof(TextView); ++i)
      is_outlier |=
          static_cast<std::uint8_t>(bytes[row * sizeof(TextView) + i] - least[i]) > reach[i];
    if (is_outlier == 0 || texts.is_null(row)) continue;
    flags[row] = 1;
    found = true;
  }
  return found;
}

template <class T>
bool flag_integers(const Vector& vector, std::size_t rows, Statistics::Range range,
                   std::uint8_t* flags) {
  using Unsigned = std::make_unsigned_t<T>;
  const auto offset_of = [values = vector.values<Unsigned>(),
                          least = static_cast<Unsigned>(range.least)](std::size_t row) {
    return static_cast<Unsigned>(values[row] - least);
  };
  const auto reach = static_cast<Unsigned>(range.greatest - range.least);
  bool is_clean = false;
  platform::vectorise([=, &is_clean] {
    Unsigned furthest = 0;
    for (std::size_t row = 0; row < rows; ++row) furthest = std::max(furthest, offset_of(row));
    is_clean = furthest <= reach;
  });

  bool found = false;
  for (std::size_t row = is_clean ? rows : 0; row < rows; ++row) {
    if (offset_of(row) <= reach || vector.is_null(row)) continue;
    flags[row] = 1;
    found = true;
  }
  return found;
}

}  // namespace

std::shared_ptr<const Statistics> integer_inliers(const std::vector<Int128>& sample,
                                                  const Statistics& column) {
  if (sample.size() < least_sample) return nullptr;
  const auto [least, greatest] = trimmed_bounds(sample);
  // A margin for the values just past the sample's, which are no strays.
  const Int128 margin = (greatest - least) / 16 + 1;
  const Statistics::Range range{std::max(column.range->least, least - margin),
                                std::min(column.range->greatest, greatest + margin)};
  if (count_in(range) > much_tighter * count_in(*column.range)) return nullptr;
  return std::make_shared<Statistics>(
      Statistics{.range = range, .distinct = column.distinct, .repeats = column.repeats});
}

std::shared_ptr<const Statistics> text_inliers(std::span<const TextView> sample,
                                               const Statistics& column) {
  if (sample.size() < least_sample) return nullptr;
  std::vector<std::uint32_t> numbers(sample.size());
  std::ranges::transform(sample, numbers.begin(), &TextView::size);
  const auto [shortest, longest] = trimmed_bounds(numbers);
  if (longest > TextView::inline_size) return nullptr;

  Statistics inliers{.range = Statistics::Range{shortest, longest},
                     .distinct = column.distinct,
                     .repeats = column.repeats};
  for (std::size_t i = 0; i < TextView::inline_size; ++i) {
    numbers.clear();
    for (const TextView& view : sample) {
      if (view.size() < shortest || view.size() > longest) continue;
      numbers.push_back(i < view.size() ? static_cast<std::uint8_t>(view.text()[i]) : 0);
    }
    const auto [least, greatest] = trimmed_bounds(numbers);
    inliers.least_bytes.at(i) = static_cast<std::uint8_t>(least);
    inliers.greatest_bytes.at(i) = static_cast<std::uint8_t>(greatest);
  }
  if (possible_texts(inliers) > much_tighter * possible_texts(column)) return nullptr;
  describe_bytes(inliers);
  return std::make_shared<Statistics>(std::move(inliers));
}

std::optional<std::uint32_t> usual_size(std::span<const TextView> sample) {
  std::vector<std::uint32_t> sizes;
  for (const TextView& view : sample) {
    if (view.size() != 0) sizes.push_back(view.size());
  }
  if (sizes.size() < least_sample) return std::nullopt;
  return trimmed_bounds(sizes).second;
}

bool has_only_inliers(const Zone& zone, Type type, std::size_t rows, const Statistics& inliers) {
  const Statistics::Range range = inliers.range.value();
  if (!type.is_text())
    return range.least <= zone.range.least && zone.range.greatest <= range.greatest;
  if (range.greatest > longest_narrow_text || rows != batch_rows) return false;

  ByteBounds<sizeof(Word)> bounds;
  for (std::size_t i = 0; i < longest_narrow_text; ++i)
    bounds.set(i, inliers.least_bytes[i], inliers.greatest_bytes[i]);
  bounds.set(longest_narrow_text, range.least, range.greatest);
  std::array<Word, batch_rows> numbers;
  predicate::visit_values({zone.narrow, zone.width}, [&](const auto* narrow) {
    platform::vectorise([&numbers, narrow, least = static_cast<Word>(zone.range.least)] {
      for (std::size_t row = 0; row < batch_rows; ++row) numbers[row] = least + narrow[row];
    });
  });
  return bounds.hold(numbers.data(), rows);
}

bool flag_outliers(const Vector& values, std::size_t rows, const Statistics& inliers,
                   std::uint8_t* flags) {
  return visit_storage(values.type, [&]<class T>(T) {
    if constexpr (TextStorage<T>) {
      return flag_texts(values, rows, inliers, flags);
    } else if constexpr (IntegerStorage<T> && sizeof(T) <= sizeof(Word)) {
      return flag_integers<T>(values, rows, inliers.range.value(), flags);
    } else {
      return false;
    }
  });
}

}  // namespace assay
