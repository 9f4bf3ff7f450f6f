#include "assay/engine/io/parquet/values.hpp"

#include "assay/kernels/platform/vectorise.hpp"

namespace assay {

Word entries_needed(std::span<const std::uint32_t> indices) {
  std::uint32_t greatest = 0;
  platform::vectorise([indices, &greatest] {
    std::uint32_t most = 0;
    for (const std::uint32_t index : indices) most = std::max(most, index);
    greatest = most;
  });
  return indices.empty() ? 0 : Word{greatest} + 1;
}

void look_up(const Vector& entries, const std::uint32_t* indices, predicate::Selection rows,
             void* out) {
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
