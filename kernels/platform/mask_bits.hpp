#pragma once

#include <array>
#include <cstring>

#include "assay/kernels/support/numbers.hpp"

namespace assay::platform {

// Room for Highway's StoreMaskBits, for a mask of up to 64 lanes.
template <std::size_t Lanes>
struct MaskBits {
  // Reads only the bytes that were stored. A wider load could not be forwarded from that store, and
  // would wait for it to reach the cache.
  [[nodiscard]] Word word() const {
    Word bits = 0;
    std::memcpy(&bits, bytes.data(), divide_up(Lanes, 8));
    return bits;
  }

  std::array<std::uint8_t, sizeof(Word)> bytes{};
};

}  // namespace assay::platform
