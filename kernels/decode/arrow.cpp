// The baseline: Arrow's column readers decode every page. They also read the encodings that the
// other variants do not.
#include "assay/kernels/decode/family.hpp"

namespace assay::decode::variants {
namespace {

#ifdef ASSAY_WITH_ARROW_READERS
std::string_view lacks() { return ""; }
#else
std::string_view lacks() { return "a build with Arrow C++"; }
#endif

}  // namespace

extern constinit const Variant<Kernel> arrow{
    .about = {.name = "arrow",
              .summary = "Arrow's column readers decode every page",
              .citation = "Apache Arrow, parquet::TypedColumnReader",
              .lacks = lacks},
    .kernel = {nullptr},
};

}  // namespace assay::decode::variants
