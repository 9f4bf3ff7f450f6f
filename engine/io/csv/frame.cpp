#include "assay/engine/io/csv/frame.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "assay/engine/column/value_text.hpp"
#include "assay/engine/io/csv/pieces.hpp"
#include "assay/engine/io/csv/spelling.hpp"
#include "assay/kernels/support/error.hpp"

namespace assay::csv {
namespace {

// Candidates. A tie goes to the earlier one, which is less likely to occur within cells.
constexpr std::string_view delimiters = "\t;,|";
// A wrong guess costs one more reading of its column, so a small sample will do.
constexpr std::size_t sample_size = std::size_t{32} << 10;
// How far below a title its table is looked for.
constexpr std::size_t most_title_rows = 20;

std::size_t filled(const Row& row) { return row.size() - std::ranges::count_if(row, is_blank); }
bool is_value(Cell cell) { return Guess(cell).is_typed(); }

// The most common row width (the greater on a tie), and how many rows have it.
std::pair<std::size_t, std::size_t> usual_width(std::span<const Row> rows) {
  std::map<std::size_t, std::size_t, std::greater<>> counts{{1, 0}};
  for (const Row& row : rows) ++counts[row.size()];
  return *std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; });
}

std::string_view last_line(std::string_view text) {
  text = text.substr(0, text.find_last_not_of(" \t\r\n") + 1);
  return text.substr(text.find_last_of("\r\n") + 1);
}

// Also takes the delimiter from Excel's first line "sep=;", unless one was given.
std::string_view without_margins(const Input& input, const Hints& hints,
                                 std::optional<char>& delimiter) {
  std::string_view text = input.bytes;
  if (text.starts_with("\xef\xbb\xbf")) text.remove_prefix(3);
  for (std::size_t lines = hints.skip.value_or(0); lines > 0 && !text.empty(); --lines)
    text.remove_prefix(next_line(text, 0));
  for (std::size_t lines = hints.skip_last; lines > 0 && !text.empty(); --lines)
    text = text.substr(0, last_line(text).data() - text.data());
  if (text.starts_with("sep=") && text.size() > 5 && is_line_end(text[5])) {
    if (!delimiter && text[4] != '"' && !is_line_end(text[4]) && (text[4] & 0x80) == 0)
      delimiter = text[4];
    text.remove_prefix(5);
  }
  const std::size_t start = text.find_first_not_of(" \t\r\n");
  if (start == std::string_view::npos) {
    throw Error(
        fmt::format("\"{}\" is empty{}.", input.name,
                    hints.skip || hints.skip_last != 0 ? ", but for the lines to be skipped" : ""));
  }
  return text.substr(text.substr(0, start).find_last_of("\r\n") + 1);
}

// Detects a single column of numbers such as 2,5 or 1,250, whose commas are not delimiters.
bool is_one_column_of_numbers(const Input& input, std::string_view text) {
  const Sample lines(input, text, {';'});
  if (lines.rows.size() < 2 || lines.rows[0][0].find_first_of(delimiters) != Cell::npos)
    return false;
  return is_name(lines.rows[0][0]) &&
         std::all_of(lines.rows.begin() + 1, lines.rows.end(), [](const Row& row) {
           return row.size() == 1 &&
                  (is_missing(row[0]) || plain_value(row[0], {TypeId::float64}, {Decimal::comma}) ||
                   plain_value(row[0], {TypeId::float64}, {Decimal::point}));
         });
}

// The delimiter that splits most rows alike. Failing that, one that splits the first row.
char choose_delimiter(const Input& input, std::string_view text) {
  char best = ',';
  std::tuple<bool, bool, double, std::size_t> best_score;
  for (const char delimiter : delimiters) {
    const Sample sample(input, text, {delimiter});
    if (sample.rows.empty()) continue;
    const auto [width, alike] = usual_width(sample.rows);
    const bool heads_rows = sample.rows[0].size() == width;
    const double share = static_cast<double>(alike) / static_cast<double>(sample.rows.size());
    const std::tuple score(width > 1 && (heads_rows || alike > 1),
                           heads_rows && sample.grid.is_quoted_well(), share, width);
    if ((width > 1 || sample.rows[0].size() > 1) && score > best_score)
      std::tie(best, best_score) = std::tuple(delimiter, score);
  }
  return best;
}

// How many rows lie above the table. Each is narrower than its header, or mostly empty cells.
std::size_t count_title_rows(const Input& input, const Sample& sample) {
  const std::span<const Row> rows = sample.rows;
  const std::size_t width = usual_width(rows).first;
  const auto follows_gap = [&](std::size_t row) {
    const std::size_t offset = sample.grid.offset_of(rows[row][0]);
    return filled(rows[row - 1]) == 0 ||
           line_at(input, offset) > line_at(input, sample.grid.offset_of(rows[row - 1].back())) + 1;
  };
  std::size_t titles = 0;
  for (std::size_t row = 1; row + 1 < rows.size() && row <= most_title_rows; ++row) {
    const Row& header = rows[row];
    const std::span<const Row> above = rows.first(row);
    const auto is_head = [](Cell cell) { return is_blank(cell) || is_name(cell); };
    if (header.size() != width || filled(header) == 0 || !std::ranges::all_of(header, is_head))
      continue;
    const bool heads_values = std::ranges::any_of(rows[row + 1], is_value);
    const auto is_title = [&](const Row& some) {
      if (some[0].starts_with("# ") && some.size() == 1) return heads_values || width > 1;
      if (width == 1) return heads_values && follows_gap(row) && !is_value(some[0]);
      if (filled(some) <= 1)
        return filled(header) > 1 &&
               (heads_values || width > 2 || some.size() == 2 || follows_gap(row));
      // A narrower or wider row may as well be the header of a ragged table.
      const bool stands_apart =
          some.size() != width && (follows_gap(row) || some[1].starts_with(' '));
      return heads_values && (stands_apart || 2 * filled(some) <= filled(header));
    };
    if (std::ranges::all_of(above, is_title)) titles = row;
    if (filled(header) == width && width > 1) break;
  }
  const auto first_filled = std::ranges::find_if(rows, filled) - rows.begin();
  return first_filled != std::ssize(rows) && rows[first_filled].size() > 1 &&
                 std::ranges::all_of(rows[first_filled], is_name)
             ? std::max<std::size_t>(titles, first_filled)
             : titles;
}

// A quote must follow its delimiter at once, so a quoted cell has no space.
bool has_space_after_delimiters(std::span<const Row> rows) {
  std::size_t spaced_rows = 0;
  for (const Row& row : rows) {
    const std::span<const Cell> later = std::span(row).subspan(1);
    const auto is_spaced = [](Cell cell) { return cell.starts_with(' '); };
    if (!std::ranges::all_of(
            later, [&](Cell cell) { return is_spaced(cell) || cell.empty() || is_quoted(cell); }))
      return false;
    spaced_rows += std::ranges::any_of(later, is_spaced) ? 1 : 0;
  }
  return spaced_rows > 1 && rows[0].size() > 1 && rows[0][1].starts_with(' ');
}

bool looks_like_totals(std::string_view line, char delimiter) {
  line.remove_prefix(
      std::min(line.size(), line.find_first_not_of(std::string{delimiter, '"', ' '})));
  const std::string_view label =
      trim(line.substr(0, line.find_first_of(std::string{delimiter, '"', ':'})));
  return std::ranges::any_of(
      std::array{"total", "totals", "grand total", "sum"},
      [&](std::string_view word) { return same_ignoring_case(label, word); });
}

}  // namespace

Sample::Sample(const Input& input, std::string_view text, Dialect dialect)
    : grid(*std::pmr::get_default_resource()) {
  grid.split(input, leading_rows(text, dialect, sample_size, 2), dialect);
  rows = grid.all_rows();
  if (!dialect.blank_lines_are_rows)
    std::erase_if(rows, [](const Row& row) { return row.size() == 1 && trim(row[0]).empty(); });
}

bool is_blank(Cell cell) { return trim(content(cell)).empty(); }

bool is_name(Cell cell) {
  const auto number = parse_integer(content(cell));
  return Guess(cell).kind() == Kind::text || (number && *number >= 1800 && *number <= 2200);
}

Frame find_frame(const Input& input, const Hints& hints, std::vector<std::string>& guessed) {
  std::optional<char> named = hints.delimiter;
  Frame frame{without_margins(input, hints, named)};
  char& delimiter = frame.dialect.delimiter;
  if (named) {
    delimiter = *named;
  } else {
    delimiter =
        is_one_column_of_numbers(input, frame.text) ? ';' : choose_delimiter(input, frame.text);
  }

  const Sample sample(input, frame.text, frame.dialect);
  if (sample.rows.empty()) throw Error(fmt::format("\"{}\" is empty.", input.name));
  const std::size_t titles = hints.skip ? 0 : count_title_rows(input, sample);
  const std::span<const Row> rows = std::span(sample.rows).subspan(titles);
  const std::size_t start = sample.grid.offset_of(rows[0][0]);
  frame.text.remove_prefix(input.bytes.data() + start - frame.text.data());
  frame.dialect.blank_lines_are_rows = rows[0].size() == 1 && hints.skips_empty_rows != true;
  frame.dialect.is_spaced = delimiter != ' ' && has_space_after_delimiters(rows);

  if (!hints.delimiter && delimiter != ',' && rows[0].size() > 1)
    guessed.push_back(fmt::format("its cells are parted by {} (--delimiter)",
                                  delimiter == '\t' ? "tabs" : std::string{'"', delimiter, '"'}));
  if (frame.dialect.is_spaced)
    guessed.emplace_back("the space after each delimiter is no part of a cell");
  if (titles != 0) {
    guessed.push_back(
        fmt::format("its table begins on line {}, and what lies above is skipped (--skip)",
                    line_at(input, start)));
  }
  if (hints.skip_last == 0 && rows.size() > 1 &&
      looks_like_totals(last_line(frame.text), delimiter))
    guessed.emplace_back(
        "its last row looks like totals, but is read like the others (--skip-last 1 leaves it "
        "out)");
  return frame;
}

}  // namespace assay::csv
