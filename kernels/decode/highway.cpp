// A byte shuffle gives each lane the four bytes that hold its number. Each lane then shifts by its
// own amount, and all are masked:
//
//   bytes     | a | b | c | d | e | ...          5 bits a number
//   shuffle   | abcd | abcd | bcde | bcde |
//   shift     |    0 |    5 |    2 |    7 |
//
// A shuffle stays within 16 bytes, so each half of a group has its own load. Numbers of over 25
// bits may span five bytes, and go to `scalar`.
#include "assay/kernels/decode/family.hpp"
#include "assay/kernels/platform/dispatch.hpp"
#include "assay/kernels/platform/vectorise.hpp"
#include "assay/kernels/support/numbers.hpp"

// Highway includes this file again for each target. A plug-in is not on the include path, so it
// must be compiled by its absolute path.
#undef HWY_TARGET_INCLUDE
#if __has_include("assay/kernels/decode/highway.cpp")
#define HWY_TARGET_INCLUDE "assay/kernels/decode/highway.cpp"
#else
#define HWY_TARGET_INCLUDE __BASE_FILE__
#endif
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace assay::decode::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

void unpack_vectors([[maybe_unused]] const std::uint8_t* packed, [[maybe_unused]] unsigned bits,
                    [[maybe_unused]] std::size_t groups, [[maybe_unused]] std::uint32_t* out) {
#if HWY_TARGET != HWY_SCALAR
  const hn::CappedTag<std::uint32_t, group_size> d;
  const hn::Repartition<std::uint8_t, decltype(d)> bytes;
  const unsigned second_half = 4 * bits / 8;
  const auto mask = hn::Set(d, static_cast<std::uint32_t>(low_bits(bits)));
  // One turn where a vector holds a whole group, and else one for each half.
  for (unsigned first = 0; first < group_size; first += hn::Lanes(d)) {
    const auto place = hn::Iota(d, first);
    const auto loaded_from = hn::Mul(hn::ShiftRight<2>(place), hn::Set(d, 8 * second_half));
    const auto bit = hn::Sub(hn::Mul(place, hn::Set(d, bits)), loaded_from);
    const auto first_byte = hn::Mul(hn::ShiftRight<3>(bit), hn::Set(d, 0x01010101));
    const auto shuffle = hn::Add(first_byte, hn::Set(d, 0x03020100));
    const auto shift = hn::And(bit, hn::Set(d, 7));
    const auto is_second = hn::Gt(place, hn::Set(d, 3));
    for (std::size_t group = 0; group < groups; ++group) {
      const std::uint8_t* const from = packed + group * bits;
      const auto halves =
          hn::IfThenElse(is_second, hn::BitCast(d, hn::LoadDup128(bytes, from + second_half)),
                         hn::BitCast(d, hn::LoadDup128(bytes, from)));
      hn::StoreU(hn::And(hn::Shr(hn::TableLookupBytes(halves, shuffle), shift), mask), d,
                 out + group * group_size + first);
    }
  }
#endif
}

}  // namespace assay::decode::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace assay::decode {

HWY_EXPORT(unpack_vectors);

namespace variants {

extern const Variant<Kernel> scalar;

namespace {

void unpack(const std::uint8_t* packed, unsigned bits, std::size_t groups, std::uint32_t* out) {
  constexpr unsigned most_in_four_bytes = 25;
  if (bits > most_in_four_bytes || platform::vector_target() == HWY_SCALAR)
    return scalar.kernel.unpack(packed, bits, groups, out);
  ASSAY_DISPATCH(unpack_vectors)(packed, bits, groups, out);
}

}  // namespace

extern constinit const Variant<Kernel> highway{
    .about = {.name = "highway",
              .summary = "Unpacks eight numbers at once, with a byte shuffle and a shift by lane",
              .citation = "Willhalm and others, SIMD-Scan: Ultra Fast in-Memory Table Scan using "
                          "on-Chip Vector Processing Units (2009)"},
    .kernel = {unpack},
};

}  // namespace variants
}  // namespace assay::decode
#endif
