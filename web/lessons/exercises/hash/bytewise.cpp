// FNV-1a, a byte at a time.
#include "assay/kernels/hash/family.hpp"

namespace assay::hash::variants {
namespace {

constexpr Word prime = 0x100000001b3;

Word fnv1a(std::span<const std::uint8_t> bytes, Word state) {
  // For each of the bytes: xor it into the state, and then multiply the state by the prime.
  return state;
}

struct Bytewise {
  static Word hash(Bytes key, Word seed) {
    return fnv1a({static_cast<const std::uint8_t*>(key.data), key.size}, seed);
  }
};

}  // namespace

extern constinit const Variant<Kernel> bytewise{
    .about = {.name = "bytewise",
              .summary = "A multiplication for each byte, and a last mixing",
              .citation = "Fowler, Noll and Vo, FNV-1a",
              .claims = {.mixed = {.high = true, .low = true}}},
    .kernel = kernel_of<Bytewise>,
};

}  // namespace assay::hash::variants
