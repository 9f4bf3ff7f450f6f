#include "assay/engine/io/csv/empty_rows.hpp"

#include "assay/kernels/platform/vectorise.hpp"

namespace assay::csv {

bool may_have_empty_row(std::string_view text, char delimiter) {
  const auto is_filler = [=](char c) {
    return static_cast<int>(c == delimiter) | static_cast<int>(c == ' ') |
           static_cast<int>(c == '\t');
  };
  bool found = !text.empty() && is_filler(text[0]) != 0;
  platform::vectorise([&found, text, is_filler] {
    std::uint8_t any = 0;
    for (std::size_t i = 1; i < text.size(); ++i)
      any |= (static_cast<int>(text[i - 1] == '\n') | static_cast<int>(text[i - 1] == '\r')) &
             is_filler(text[i]);
    found |= any != 0;
  });
  return found;
}

NonEmptyPieces drop_empty_rows(Piece piece, Dialect dialect, bool skips_empty_rows) {
  if (dialect.blank_lines_are_rows || !may_have_empty_row(piece.text, dialect.delimiter))
    return {{piece}};
  const std::string_view text = piece.text;
  const std::string fillers{dialect.delimiter, ' ', '\t'};
  NonEmptyPieces kept;
  Piece rest = piece;
  RowCount counted;  // up to `counted_to`, from the start of `rest`
  std::size_t counted_to = 0;
  for (std::size_t line = 0; line < text.size(); line = next_line(text, line)) {
    const std::size_t end = std::min(text.size(), text.find_first_not_of(fillers, line));
    if (end == line || (end < text.size() && !is_line_end(text[end]))) continue;
    const RowCount more =
        count_rows(text.substr(counted_to, line - counted_to), dialect, counted.ends_in_quotes);
    counted = {.rows = counted.rows + more.rows, .ends_in_quotes = more.ends_in_quotes};
    counted_to = line;
    if (counted.ends_in_quotes) continue;

    const bool has_cells =
        text.substr(line, end - line).find(dialect.delimiter) != std::string_view::npos;
    kept.empty_rows += has_cells ? 1 : 0;
    if (has_cells && !skips_empty_rows) continue;
    if (counted.rows != 0)
      kept.pieces.push_back({rest.text.substr(0, &text[line] - rest.text.data()), counted.rows});
    counted_to = next_line(text, line);
    rest = {text.substr(counted_to), rest.rows - std::min(rest.rows - 1, counted.rows) - 1};
    counted = {};
  }
  if (rest.rows != 0 || rest.text.find_first_not_of("\r\n") != std::string_view::npos)
    kept.pieces.push_back(rest);
  return kept;
}

}  // namespace assay::csv
