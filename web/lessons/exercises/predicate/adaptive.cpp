// A predicate that picks its loop for each batch. As it stands, it always branches.
#include <algorithm>

#include "assay/kernels/predicate/family.hpp"

namespace assay::predicate::variants {
namespace {

constexpr std::size_t sample_rows = 32;

std::size_t select(Values values, const Test& test, Selection selection, std::uint32_t* out) {
  return select_by_row(values, test, selection, [&](auto row_at, auto passes) {
    // There are selection.count rows. The i-th is row_at(i), and passes(row) tests it.
    std::size_t kept = 0;
    for (std::size_t i = 0; i < selection.count; ++i) {
      if (passes(row_at(i))) out[kept++] = row_at(i);
    }
    return kept;
  });
}

}  // namespace

extern constinit const Variant<Kernel> adaptive{
    .about = {.name = "adaptive",
              .summary = "Branches only where a sample says that it is predictable",
              .citation = "Raducanu, Boncz and Zukowski, Micro Adaptivity in Vectorwise (2013)"},
    .kernel = {select},
};

}  // namespace assay::predicate::variants
