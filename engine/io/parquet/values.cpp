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

void repeat_entry(const Vector& entries, std::uint32_t index, std::size_t count, void* out) {
  visit_storage(entries.type, [&]<class T>(T) {
    platform::vectorise([=, entry = entries.values<T>()[index]] {
      std::fill_n(static_cast<T*>(out), count, entry);
    });
  });
}

}  // namespace assay
