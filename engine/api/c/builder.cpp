#include "assay/engine/column/builder.hpp"

#include <fmt/format.h>

#include "assay/engine/api/c/boundary.hpp"
#include "assay/engine/io/names.hpp"
#include "assay/engine/io/utf8.hpp"
#include "assay/engine/sql/type_name.hpp"

using namespace assay;

struct assay_builder {
  void append_texts(std::size_t rows, const char* bytes, const std::uint32_t* ends,
                    const std::uint8_t* valid) {
    ColumnBuilder& column = columns.back();
    std::vector<TextView> views(rows);
    for (std::size_t row = 0, start = 0; row < rows; start = ends[row++]) {
      if (ends[row] < start || !is_utf8({bytes + start, ends[row] - start})) {
        throw Error(fmt::format("row {} of the column \"{}\" is not UTF-8 text.",
                                column.rows() + row + 1, names.back()));
      }
      views[row] = TextView({bytes + start, ends[row] - start});
    }
    column.append({{TypeId::text}, views.data(), valid}, rows);
  }

  void finish(const char* name) {
    std::size_t first = 0;
    while (refusals.contains(first)) ++first;
    const std::size_t rows = first < columns.size() ? columns[first].rows() : 0;
    std::vector<Column> finished;
    for (std::size_t i = 0; i < columns.size(); ++i) {
      if (refusals.contains(i)) {
        finished.emplace_back(columns[i].vector().type, rows, session.memory());
        continue;
      }
      if (columns[i].rows() != rows) {
        throw Error(fmt::format(R"(the column "{}" has {} rows, and "{}" has {}.)", names[first],
                                rows, names[i], columns[i].rows()));
      }
      finished.push_back(std::move(columns[i]).finish());
    }
    session.add_table(name, distinct_names(names), std::move(finished), rows);
    for (const auto& [column, message] : refusals) session.refuse_column(name, column, message);
  }

  Session& session;
  std::vector<std::string> names;
  std::vector<ColumnBuilder> columns;
  std::map<std::size_t, std::string> refusals;  // by column
};

assay_builder* assay_builder_new(assay_session* session) {
  assay_builder* builder = nullptr;
  c::guarded([&] { builder = new assay_builder{*session}; });
  return builder;
}

void assay_builder_free(assay_builder* builder) { delete builder; }

assay_status assay_builder_finish(assay_builder* builder, const char* name) {
  const std::unique_ptr<assay_builder> owned(builder);
  return c::guarded([&] { owned->finish(name); });
}

assay_status assay_builder_column(assay_builder* builder, const char* name, const char* type) {
  return c::guarded([&] {
    builder->columns.emplace_back(parse_type(type), builder->session.memory());
    builder->names.emplace_back(name);
  });
}

assay_status assay_builder_append(assay_builder* builder, size_t rows, const void* values,
                                  const uint32_t* ends, const uint8_t* valid) {
  return c::guarded([&] {
    if (builder->columns.empty()) throw Error("begin a column first.", Error::Kind::usage);
    const Type type = builder->columns.back().vector().type;
    if (!type.is_text()) return builder->columns.back().append({type, values, valid}, rows);
    if (ends == nullptr && rows != 0) throw Error("texts need their ends.", Error::Kind::usage);
    builder->append_texts(rows, static_cast<const char*>(values), ends, valid);
  });
}

assay_status assay_builder_refuse(assay_builder* builder, const char* message) {
  return c::guarded([&] {
    if (builder->columns.empty()) throw Error("begin a column first.", Error::Kind::usage);
    builder->refusals[builder->columns.size() - 1] = message;
  });
}
