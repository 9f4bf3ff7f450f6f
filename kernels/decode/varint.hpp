#pragma once

#include <cstdint>
#include <span>
#include <stdexcept>

namespace assay::decode {

// These take a little-endian number from the front of a page's bytes, or throw.

inline std::uint32_t take_number(std::span<const std::uint8_t>& bytes, std::size_t size) {
  if (size > bytes.size()) throw std::runtime_error("a page ends too soon");
  std::uint32_t number = 0;
  for (std::size_t i = 0; i < size; ++i) number |= std::uint32_t{bytes[i]} << 8 * i;
  bytes = bytes.subspan(size);
  return number;
}

// Seven bits a byte, with the top bit set in all but the last.
inline std::uint32_t take_varint(std::span<const std::uint8_t>& bytes) {
  std::uint32_t number = 0;
  for (unsigned shift = 0; shift < 32; shift += 7) {
    const std::uint32_t byte = take_number(bytes, 1);
    number |= (byte & 0x7fU) << shift;
    if (byte < 0x80) return number;
  }
  throw std::runtime_error("a page has a number of more than 32 bits");
}

}  // namespace assay::decode
