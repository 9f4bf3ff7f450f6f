// What each module exports, under the name `assay_module`: see loader.cpp.
#pragma once

#include "assay/engine/expr/functions/re2.hpp"
#include "assay/engine/io/parquet/parquet.hpp"

namespace assay::cli {

struct ParquetModule {
  std::unique_ptr<Source> (*open)(std::vector<Input> inputs);
  void (*write)(const Slices& table, const ByteSink& sink, Scheduler& scheduler);
};

struct RegexpModule {
  const Function& (*find)(std::string_view name);
};

}  // namespace assay::cli
