#include "assay/kernels/substring/vector/needle.hpp"

#include <bit>

#include "assay/kernels/platform/dispatch.hpp"
#include "assay/kernels/platform/mask_bits.hpp"
#include "assay/kernels/platform/prefetch.hpp"
#include "assay/kernels/platform/vectorise.hpp"
#include "assay/kernels/support/numbers.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "assay/kernels/substring/vector/needle.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace assay::substring::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

template <class D>
HWY_INLINE std::size_t find_with(D d, std::string_view text, std::string_view needle,
                                 const Needle::Probes& probes) {
  const std::size_t positions = text.size() - needle.size() + 1;
  const std::size_t lanes = hn::Lanes(d);
  // A vector would reach past so short a text, unless the processor can mask a load.
  if constexpr (HWY_MEM_OPS_MIGHT_FAULT) {
    if (positions < lanes) {
      if constexpr (hn::MaxLanes(D()) > 8) {
        return find_with(hn::Half<D>(), text, needle, probes);
      } else {
        return text.find(needle);
      }
    }
  }

  const auto* const bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  const auto [a, b, c] = probes;
  const auto byte_a = hn::Set(d, static_cast<std::uint8_t>(needle[a]));
  const auto byte_b = hn::Set(d, static_cast<std::uint8_t>(needle[b]));
  const auto byte_c = hn::Set(d, static_cast<std::uint8_t>(needle[c]));
  const auto first_match = [&](std::size_t at, hn::Mask<D> candidates) HWY_ATTR {
    platform::MaskBits<hn::MaxLanes(D())> mask;
    hn::StoreMaskBits(d, candidates, mask.bytes.data());
    for (Word bits = mask.word(); bits != 0; bits &= bits - 1) {
      const std::size_t position = at + std::countr_zero(bits);
      if (std::memcmp(bytes + position, needle.data(), needle.size()) == 0) return position;
    }
    return std::string_view::npos;
  };
  const auto candidates_of = [&](auto load) HWY_ATTR {
    return hn::And(hn::And(hn::Eq(load(a), byte_a), hn::Eq(load(b), byte_b)),
                   hn::Eq(load(c), byte_c));
  };
  const auto candidates_at = [&](std::size_t at) HWY_ATTR {
    return candidates_of([&](std::size_t probe)
                             HWY_ATTR { return hn::LoadU(d, bytes + at + probe); });
  };

  std::size_t at = 0;
  for (; at + lanes < positions; at += lanes) {
    platform::prefetch_ahead(bytes + at, 1);
    const auto candidates = candidates_at(at);
    if (HWY_LIKELY(hn::AllFalse(d, candidates))) continue;
    if (const std::size_t found = first_match(at, candidates); found != std::string_view::npos)
      return found;
  }
  if constexpr (HWY_MEM_OPS_MIGHT_FAULT) {
    return first_match(positions - lanes, candidates_at(positions - lanes));
  } else {
    const auto rest = hn::FirstN(d, positions - at);
    return first_match(at, hn::And(rest, candidates_of([&](std::size_t probe) HWY_ATTR {
                                     return hn::MaskedLoad(rest, d, bytes + at + probe);
                                   })));
  }
}

std::size_t find_needle(std::string_view text, std::string_view needle,
                        const Needle::Probes& probes) {
  if (text.size() < needle.size()) return std::string_view::npos;
  return find_with(hn::CappedTag<std::uint8_t, 64>(), text, needle, probes);
}

}  // namespace assay::substring::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace assay::substring {
namespace {

HWY_EXPORT(find_needle);

// The first byte of a longer UTF-8 character is shared by much of its alphabet, so take the next.
std::size_t telling_byte(std::string_view text, std::size_t offset) {
  constexpr std::uint8_t least_lead_byte = 0xc0;
  const bool is_lead = static_cast<std::uint8_t>(text[offset]) >= least_lead_byte;
  return is_lead && offset + 1 < text.size() ? offset + 1 : offset;
}

std::size_t find_without_vectors(std::string_view text, std::string_view needle,
                                 const Needle::Probes& /*probes*/) {
  return text.find(needle);
}

}  // namespace

Needle::Needle(std::string_view text)
    : text_(text),
      probes_{telling_byte(text, 0), telling_byte(text, text.size() / 2), text.size() - 1},
      find_(platform::vector_target() == HWY_SCALAR ? find_without_vectors
                                                    : ASSAY_DISPATCH(find_needle)) {}

}  // namespace assay::substring
#endif
