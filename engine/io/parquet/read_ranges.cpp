#include "assay/engine/io/parquet/read_ranges.hpp"

#include <algorithm>

namespace assay {

void ReadRanges::add(const Input& input, std::string_view part, std::size_t bytes) {
  constexpr std::size_t most_bytes = std::size_t{4} << 20;
  // The system maps a page's neighbours along with it.
  constexpr std::size_t neighbours = std::size_t{64} << 10;
  {
    const std::scoped_lock lock(mutex_);
    std::string_view& range = ranges_.try_emplace(&input, part).first->second;
    range = {std::min(range.data(), part.data()),
             std::max(range.data() + range.size(), part.data() + part.size())};
    bytes_ += bytes + neighbours;
    if (bytes_ < most_bytes) return;
  }
  release();
}

void ReadRanges::release() {
  std::unique_lock lock(mutex_);
  const auto ranges = std::exchange(ranges_, {});
  bytes_ = 0;
  lock.unlock();
  for (const auto& [input, range] : ranges) input->leave(range);
}

}  // namespace assay
