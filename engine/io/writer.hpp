#pragma once

#include <cstdio>
#include <functional>
#include <string>
#include <string_view>

#include "assay/engine/column/slices.hpp"
#include "assay/engine/schedule/scheduler.hpp"

namespace assay {

// `spreadsheet` is CSV in which a text that would run as a formula has a ' before it, and
// `spreadsheet_tsv` is such TSV.
enum class FileFormat : std::uint8_t {
  csv,
  tsv,
  json,
  markdown,
  parquet,
  spreadsheet,
  spreadsheet_tsv
};

#ifdef ASSAY_WITH_PARQUET
inline constexpr bool has_parquet = true;
#else
inline constexpr bool has_parquet = false;
#endif

// The format that a path's extension stands for. An unknown extension is a `usage` Error, and so is
// .parquet in a build without it. A device such as /dev/stdout takes CSV.
FileFormat format_for_path(const std::string& path);

// Takes the output's bytes in order, one call at a time. It throws to stop the writing.
using ByteSink = std::function<void(std::string_view)>;

// These throw an Error if the output fails or the scheduler is cancelled.
void write_table(const Slices& table, FileFormat format, const ByteSink& sink,
                 Scheduler& scheduler);
void write_table(const Table& table, FileFormat format, const ByteSink& sink, Scheduler& scheduler);
void write_table(const Table& table, FileFormat format, std::FILE* stream, Scheduler& scheduler);

// Writes a file whole or not at all: after an Error, `path` is as it was.
void write_file(const Slices& table, FileFormat format, const std::string& path,
                Scheduler& scheduler);
void write_file(const Table& table, FileFormat format, const std::string& path,
                Scheduler& scheduler);

}  // namespace assay
