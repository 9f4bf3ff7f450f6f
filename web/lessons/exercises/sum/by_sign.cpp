// A total for each sign. As it stands, `losses` is never used.
#include "assay/kernels/sum/family.hpp"

namespace assay::sum::variants {
namespace {

struct BySign {
  void add(double value) { gains += value; }

  void merge(const BySign& other) { gains += other.gains; }

  [[nodiscard]] double quotient(std::uint64_t divisor) const {
    return gains / static_cast<double>(divisor);
  }

  double gains;
  double losses;
};

double bound_by_sign(double count, double magnitudes, double /*largest*/) {
  return count * unit_roundoff * magnitudes;
}

}  // namespace

extern constinit const Variant<Kernel> by_sign{
    .about = {.name = "by-sign",
              .summary = "A total for each sign",
              .citation = "Higham, The Accuracy of Floating Point Summation (1993)",
              .claims = {.error_bound = bound_by_sign}},
    .kernel = kernel_of<BySign>,
};

}  // namespace assay::sum::variants
