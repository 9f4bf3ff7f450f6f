// The entry point of the module that holds the engine's Parquet code: see loader.cpp.
#include "module.hpp"

extern "C" const assay::cli::ParquetModule assay_parquet_module{assay::open_parquet,
                                                                assay::write_parquet};
