#pragma once

#include "assay/engine/io/parquet/parquet.hpp"

namespace assay::cli {

struct ParquetModule {
  std::unique_ptr<Source> (*open)(std::vector<Input> inputs);
  void (*write)(const Slices& table, const ByteSink& sink, Scheduler& scheduler);
};

}  // namespace assay::cli
