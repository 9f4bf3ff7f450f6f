#include "assay/bench/cli/lazy/modules.hpp"

extern "C" const assay::cli::RegexpModule assay_module{assay::re2_function};
