// Dictionary look-up. Flags, enumerations and the like have so few entries that they fit two
// vectors, and one shuffle then looks up a whole vector of rows.
#include <algorithm>
#include <array>

#include "assay/engine/io/parquet/values.hpp"
#include "assay/kernels/platform/dispatch.hpp"
#include "assay/kernels/platform/vectorise.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "assay/engine/io/parquet/look_up.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace assay::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// Returns how many of the first rows it has written.
template <class T>
std::size_t shuffle_as(const void* entries, std::size_t entry_count, const std::uint32_t* indices,
                       std::size_t rows, void* out) {
  using Lane = std::conditional_t<sizeof(T) == sizeof(Word), Word, std::uint32_t>;
  const hn::CappedTag<Lane, 16> d;
  const hn::Rebind<std::uint32_t, decltype(d)> of_index;
  const hn::Rebind<T, decltype(d)> of_value;
  const std::size_t lanes = hn::Lanes(d);
  if (entry_count > 2 * lanes) return 0;
  std::array<Lane, 32> table{};
  std::copy_n(static_cast<const T*>(entries), entry_count, table.begin());
  const auto low = hn::LoadU(d, table.data());
  const auto high = hn::LoadU(d, table.data() + lanes);
  std::size_t row = 0;
  for (; row + lanes <= rows; row += lanes) {
    auto picks = hn::Zero(d);
    if constexpr (sizeof(Lane) == sizeof(Word)) {
      picks = hn::PromoteTo(d, hn::LoadU(of_index, indices + row));
    } else {
      picks = hn::LoadU(of_index, indices + row);
    }
    const auto values = hn::TwoTablesLookupLanes(d, low, high, hn::IndicesFromVec(d, picks));
    if constexpr (sizeof(T) == sizeof(Lane)) {
      hn::StoreU(values, d, static_cast<T*>(out) + row);
    } else {
      hn::StoreU(hn::TruncateTo(of_value, values), of_value, static_cast<T*>(out) + row);
    }
  }
  return row;
}

std::size_t shuffle_entries(const Vector& entries, std::size_t entry_count,
                            const std::uint32_t* indices, std::size_t rows, void* out) {
  switch (entries.type.width()) {
    case 1: return shuffle_as<std::uint8_t>(entries.data, entry_count, indices, rows, out);
    case 2: return shuffle_as<std::uint16_t>(entries.data, entry_count, indices, rows, out);
    case 4: return shuffle_as<std::uint32_t>(entries.data, entry_count, indices, rows, out);
    case 8: return shuffle_as<Word>(entries.data, entry_count, indices, rows, out);
    default: return 0;
  }
}

}  // namespace assay::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace assay {

HWY_EXPORT(shuffle_entries);

void look_up(const Vector& entries, std::size_t entry_count, const std::uint32_t* indices,
             predicate::Selection rows, void* out) {
  const std::size_t done =
      rows.is_dense() && platform::has_four_word_vectors()
          ? ASSAY_DISPATCH(shuffle_entries)(entries, entry_count, indices, rows.count, out)
          : 0;
  visit_storage(entries.type, [=]<class T>(T) {
    const T* __restrict const from = entries.values<T>();
    T* __restrict const to = static_cast<T*>(out);
    const std::uint32_t* const picks = indices;
    const std::size_t count = rows.count;
    if (!rows.is_dense()) {
      for (const std::uint32_t row : std::span(rows.rows, count)) to[row] = from[picks[row]];
      return;
    }
#pragma GCC unroll 8
    for (std::size_t row = done; row < count; ++row) to[row] = from[picks[row]];
  });
}

}  // namespace assay
#endif
