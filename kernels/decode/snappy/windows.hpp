// What would begin at each byte of a window of Snappy, if an element began there. Most bytes begin
// none, but working them all out in vectors is cheaper than parsing the few that do. The loops
// select with masks, since compilers leave branches unvectorised.
#pragma once

#include <array>
#include <cstdint>

#include "assay/kernels/support/numbers.hpp"

namespace assay::decode::snappy {

inline constexpr std::size_t window = 512;
inline constexpr std::uint8_t longest_copy = 64;
inline constexpr std::uint8_t longest_short_literal = 60;  // a longer one's length follows its tag

constexpr std::uint8_t mask_if(bool condition) {
  return static_cast<std::uint8_t>(-static_cast<int>(condition));
}

// Both constructors read up to `longest_copy` + 2 bytes past the window.
struct Elements {
  explicit Elements(const std::uint8_t* __restrict in) {
    for (std::size_t i = 0; i < window; ++i) {
      const std::uint8_t tag = in[i];
      const std::uint8_t if_literal = mask_if((tag & 3) == 0);
      const std::uint8_t if_near = mask_if((tag & 3) == 1);
      const std::uint8_t length = (if_near & ((tag >> 2 & 7) + 4)) | (~if_near & ((tag >> 2) + 1));
      const std::uint8_t low = in[i + 1] & ~if_literal;
      const std::uint8_t high = ((if_near & (tag >> 5)) | (~if_near & in[i + 2])) & ~if_literal;
      const std::uint8_t if_unusual = (if_literal & mask_if(length > longest_short_literal)) |
                                      (~if_literal & mask_if(high == 0) & mask_if(low < length)) |
                                      mask_if((tag & 3) == 3);
      strides[i] = ((if_literal & length) | (tag & 3)) + 1;
      lengths[i] = length & ~if_unusual;
      offsets[i] = high << 8 | low;
    }
  }

  std::array<std::uint8_t, window> strides;   // the distance to the next element
  std::array<std::uint8_t, window> lengths;   // zero unless one move will do
  std::array<std::uint16_t, window> offsets;  // zero for a literal
};

// Small numbers of eight bytes mostly take a pair of elements each: a literal of the low bytes, if
// any, and a copy of the rest from an earlier number.
struct Pairs {
  static constexpr std::uint8_t longest_literal = 4;

  explicit Pairs(const std::uint8_t* __restrict in) {
    for (std::size_t i = 0; i < offsets.size(); ++i) {
      const std::uint8_t high = in[i + 2];
      offsets[i] = ((in[i] & 1) != 0 ? in[i] >> 5 : high) << 8 | in[i + 1];
    }
    for (std::size_t i = 0; i < window; ++i) {
      std::uint8_t head = 0;
      std::uint8_t tag = in[i];
      std::uint8_t rest = sizeof(Word);
#pragma GCC unroll 4
      for (std::uint8_t length = 1; length <= longest_literal; ++length) {
        const std::uint8_t if_so = mask_if(in[i] == 4 * (length - 1));
        head |= if_so & (length + 1);
        tag ^= if_so & (in[i] ^ in[i + length + 1]);
        rest -= if_so & length;
      }
      const std::uint8_t if_copies_rest =
          mask_if((tag & 31) == static_cast<std::uint8_t>(4 * (rest - 4) + 1)) |
          mask_if(tag == static_cast<std::uint8_t>(4 * (rest - 1) + 2));
      heads[i] = head;
      strides[i] = if_copies_rest & (head + (tag & 3) + 1);
    }
  }

  std::array<std::uint8_t, window> strides;                  // zero if there is no pair
  std::array<std::uint8_t, window> heads;                    // the bytes before its copy
  std::array<std::uint16_t, window + longest_copy> offsets;  // of a copy that begins there
};

}  // namespace assay::decode::snappy
