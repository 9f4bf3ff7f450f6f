#pragma once

#include <array>
#include <cstdint>
#include <cstring>

namespace assay::platform {

// Room for Highway's StoreMaskBits, for a mask of up to 64 lanes.
template <std::size_t Lanes>
struct MaskBits {
  // Reads only the bytes that were stored. A wider load could not be forwarded from that store, and
  // would wait for it to reach the cache.
  [[nodiscard]] std::uint64_t word() const {
    std::uint64_t bits = 0;
    std::memcpy(&bits, bytes.data(), (Lanes + 7) / 8);
    return bits;
  }

  std::array<std::uint8_t, 8> bytes{};
};

}  // namespace assay::platform
