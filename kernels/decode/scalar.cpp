// A load, a shift and a mask for each number. There is a loop for each width, in which the eight
// offsets and shifts are constants.
#include <array>
#include <utility>

#include "assay/kernels/decode/family.hpp"
#include "assay/kernels/support/numbers.hpp"

namespace assay::decode::variants {
namespace {

template <unsigned Bits>
void unpack_width(const std::uint8_t* packed, std::size_t groups, std::uint32_t* out) {
  for (; groups != 0; --groups, packed += Bits) {
#pragma GCC unroll 8
    for (unsigned bit = 0; bit < group_size * Bits; bit += Bits) {
      const Word word = load_unaligned<Word>(packed + bit / 8);
      *out++ = static_cast<std::uint32_t>(word >> bit % 8 & low_bits(Bits));
    }
  }
}

void unpack(const std::uint8_t* packed, unsigned bits, std::size_t groups, std::uint32_t* out) {
  static constexpr auto loops = []<unsigned... Less>(std::integer_sequence<unsigned, Less...>) {
    return std::array{unpack_width<Less + 1>...};
  }(std::make_integer_sequence<unsigned, most_bits>());
  loops[bits - 1](packed, groups, out);
}

}  // namespace

extern constinit const Variant<Kernel> scalar{
    .about = {.name = "scalar",
              .summary = "Unpacks with shifts and masks, in an unrolled loop for each width",
              .citation = "Zukowski, Héman, Nes and Boncz, Super-Scalar RAM-CPU Cache Compression "
                          "(2006)"},
    .kernel = {unpack},
};

}  // namespace assay::decode::variants
