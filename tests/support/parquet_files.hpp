// Parquet files as other programs write them. A test that includes this links Arrow.
#pragma once

#include <arrow/io/memory.h>
#include <arrow/table.h>
#include <parquet/arrow/reader.h>
#include <parquet/arrow/writer.h>

#include "assay/tests/support/fixtures.hpp"

namespace assay::testing {

struct WriterStyle {
  parquet::Compression::type codec = parquet::Compression::SNAPPY;
  bool has_v2_pages = false;
  std::int64_t dictionary_bytes = 1 << 20;  // past this, pages are plain; zero for no dictionary
  std::int64_t page_bytes = 4096;
  std::int64_t group_rows = 1 << 20;
  bool has_deltas = false;  // the column `n` is in an encoding that only Arrow reads
};

// Every column is optional, as DuckDB and pyarrow have them.
inline std::string rewritten(const std::string& file, const WriterStyle& style) {
  const auto input = std::make_shared<arrow::io::BufferReader>(arrow::Buffer::FromString(file));
  const auto table = parquet::arrow::OpenFile(input, arrow::default_memory_pool())
                         .ValueOrDie()
                         ->ReadTable()
                         .ValueOrDie();
  arrow::FieldVector fields;
  for (const auto& field : table->fields()) fields.push_back(field->WithNullable(true));

  parquet::WriterProperties::Builder properties;
  properties.compression(style.codec)
      ->data_pagesize(style.page_bytes)
      ->write_batch_size(100)
      ->dictionary_pagesize_limit(style.dictionary_bytes);
  if (style.dictionary_bytes == 0) properties.disable_dictionary();
  if (style.has_v2_pages) properties.data_page_version(parquet::ParquetDataPageVersion::V2);
  if (style.has_deltas)
    properties.disable_dictionary("n")->encoding("n", parquet::Encoding::DELTA_BINARY_PACKED);
  const auto output = arrow::io::BufferOutputStream::Create().ValueOrDie();
  REQUIRE(parquet::arrow::WriteTable(*arrow::Table::Make(arrow::schema(fields), table->columns()),
                                     arrow::default_memory_pool(), output, style.group_rows,
                                     properties.build())
              .ok());
  return output->Finish().ValueOrDie()->ToString();
}

inline const std::vector<WriterStyle> writer_styles{
    {},
    {.dictionary_bytes = 2000, .group_rows = 7001},
    {.has_v2_pages = true, .dictionary_bytes = 2000},
    {.dictionary_bytes = 0, .page_bytes = 1 << 24},
    {.codec = parquet::Compression::UNCOMPRESSED, .dictionary_bytes = 2000, .group_rows = 7001},
    {.codec = parquet::Compression::ZSTD, .has_v2_pages = true, .has_deltas = true},
};

}  // namespace assay::testing
