// The baseline: Arrow's column readers decode every page. They also read the encodings that the
// other variants do not.
#include "assay/kernels/decode/family.hpp"

namespace assay::decode::variants {

extern constinit const Variant<Kernel> arrow{
    .about = {.name = "arrow",
              .summary = "Arrow's column readers decode every page",
              .citation = "Apache Arrow, parquet::TypedColumnReader"},
    .kernel = {nullptr},
};

}  // namespace assay::decode::variants
