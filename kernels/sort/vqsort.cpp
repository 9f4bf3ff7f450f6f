// Highway's quicksort, which partitions a vector of keys at a time with no branch, and finishes
// with sorting networks. The library picks its own instruction set, whatever `isa` says.
#ifdef __wasm__
#define VQSORT_ONLY_STATIC 1  // the compiled library is not there
#include <hwy/contrib/sort/vqsort-inl.h>
#else
#include <hwy/contrib/sort/vqsort.h>
#endif

#include "assay/kernels/sort/family.hpp"

namespace assay::sort::variants {
namespace {

void sort(std::span<Key> keys, std::span<Key> /*spare*/) {
  auto* const pairs = reinterpret_cast<hwy::uint128_t*>(keys.data());
#ifdef __wasm__
  hwy::HWY_NAMESPACE::VQSortStatic(pairs, keys.size(), hwy::SortAscending());
#else
  thread_local const hwy::Sorter sorter;  // Debian 12's Highway has no VQSort yet
  sorter(pairs, keys.size(), hwy::SortAscending());
#endif
}

}  // namespace

extern constinit const Variant<Kernel> vqsort{
    .about = {.name = "vqsort",
              .summary = "Highway's vectorised quicksort",
              .citation = "Wassenberg, Blacher, Giesen and Sanders, Vectorized and "
                          "performance-portable Quicksort (2022)"},
    .kernel = {sort},
};

}  // namespace assay::sort::variants
