// Compiled after the visitor's file. Returns what is still wrong, or null.
#include <cmath>

extern "C" [[gnu::visibility("default")]] const char* assay_exercise() {
  using namespace assay;
  using namespace assay::sum::variants;
  BySign sum{};
  for (const double value : {5.0, -2.0, 1.0}) sum.add(value);
  if (sum.gains != 6 || std::abs(sum.losses) != 2)
    return "After 5, -2 and 1, gains must hold the positive values and losses the negative one.";
  if (sum.quotient(2) != 2) return "quotient must combine both totals, and then divide.";
  BySign other{};
  other.merge(sum);
  if (other.quotient(1) != 4) return "merge must take over both of the other's totals.";
  return nullptr;
}
