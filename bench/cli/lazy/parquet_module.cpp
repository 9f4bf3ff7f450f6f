#include "assay/bench/cli/lazy/modules.hpp"

extern "C" const assay::cli::ParquetModule assay_module{assay::open_parquet, assay::write_parquet};
