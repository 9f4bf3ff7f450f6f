#include "assay/engine/io/parquet/values.hpp"

#include "assay/kernels/platform/vectorise.hpp"

namespace assay {

void look_up(const Vector& entries, std::size_t entry_count, const std::uint32_t* indices,
             predicate::Selection rows, void* out) {
  if (rows.count == 0) return;
  std::uint32_t greatest = 0;
  platform::vectorise([indices, end = rows[rows.count - 1] + std::size_t{1}, &greatest] {
    std::uint32_t most = 0;
    for (std::size_t row = 0; row < end; ++row) most = std::max(most, indices[row]);
    greatest = most;
  });
  require(greatest < entry_count, "a value is not in its dictionary");
  visit_storage(entries.type, [&]<class T>(T) {
    const T* __restrict const from = entries.values<T>();
    T* __restrict const to = static_cast<T*>(out);
    const std::uint32_t* const picks = indices;
    const std::size_t count = rows.count;
    if (!rows.is_dense()) {
      for (const std::uint32_t row : std::span(rows.rows, count)) to[row] = from[picks[row]];
      return;
    }
#pragma GCC unroll 8
    for (std::size_t row = 0; row < count; ++row) to[row] = from[picks[row]];
  });
}

}  // namespace assay
