// A slot from the top bits of the hash, with one shift. As it stands, this is the remainder.
#include <bit>
#include "assay/kernels/slot/family.hpp"

namespace assay::slot::variants {
namespace {

struct Shift {
  static std::uint32_t round(std::uint32_t wanted) { return wanted; }

  [[nodiscard]] std::uint32_t home(Word hash) const {
    return static_cast<std::uint32_t>(hash % capacity);
  }

  std::uint32_t capacity;
};

}  // namespace

extern constinit const Variant<Kernel> shift{
    .about = {.name = "shift",
              .summary = "The top bits of the hash",
              .citation = "Knuth, The Art of Computer Programming, vol. 3, section 6.4",
              .prefers = {.low = true}},
    .kernel = kernel_of<Shift>,
};

}  // namespace assay::slot::variants
