#include "assay/engine/io/csv/file.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "assay/engine/column/value_text.hpp"
#include "assay/engine/io/csv/empty_rows.hpp"
#include "assay/engine/io/input_spool.hpp"
#include "assay/engine/io/utf8.hpp"
#include "assay/engine/platform/encodings.hpp"
#include "assay/kernels/support/error.hpp"

namespace assay::csv {
namespace {

// Detects UTF-16 by its byte order mark, or by the zero byte of an ASCII first character.
std::string wide_encoding_of(std::string_view bytes) {
  const std::string_view head = bytes.substr(0, 2);
  if (head == "\xff\xfe" || (head.size() == 2 && head[0] != 0 && head[1] == 0)) return "UTF-16LE";
  if (head == "\xfe\xff" || (head.size() == 2 && head[0] == 0 && head[1] != 0)) return "UTF-16BE";
  return "";
}

}  // namespace

File::File(Input opened, Hints hints) : input(std::move(opened)), hints_(std::move(hints)) {
  std::string encoding = hints_.encoding;
  if (encoding.empty()) encoding = guessed_encoding_ = wide_encoding_of(input.bytes);
  if (!encoding.empty() && !same_ignoring_case(encoding, "UTF-8")) decode(encoding);

  const std::string_view head = input.bytes.substr(0, next_line(input.bytes, 2 * piece_size));
  if (head.find('\0') < head.find_first_of("\r\n")) {
    throw Error(fmt::format(
        "\"{}\" is not text: its first line has a zero byte. If it is, name its --encoding.",
        input.name));
  }
  falls_back(head);
  layout = sniff(input, hints_);
  input.leave(input.bytes);
}

void File::decode(const std::string& encoding) {
  input = decoded(
      input, [&](const auto& sink) { platform::to_utf8(input.bytes, encoding, input.name, sink); });
  hints_.encoding = encoding;
}

// Re-decodes the file as Windows-1252, and returns true, if it is not UTF-8. The first non-ASCII
// character decides: UTF-8 is hardly ever valid by chance.
bool File::falls_back(std::string_view text) {
  const std::size_t first = ascii_prefix(text);
  if (!hints_.encoding.empty() || first == text.size()) return false;
  if (starts_with_utf8(text.substr(first))) {
    hints_.encoding = "UTF-8";
    return false;
  }
  decode(guessed_encoding_ = "Windows-1252");
  return true;
}

std::vector<Piece> File::cut(Scheduler& scheduler) {
  const std::vector<Piece> whole = cut_into_pieces(layout.body, layout.dialect, scheduler, input);
  std::vector<NonEmptyPieces> non_empty(whole.size());
  std::vector<std::uint8_t> is_ascii(whole.size(), 1);
  scheduler.for_each(whole.size(), [&](Lane, std::size_t i) {
    const std::string_view text = whole[i].text;
    non_empty[i] = drop_empty_rows(whole[i], layout.dialect, layout.skips_empty_rows);
    if (hints_.encoding.empty() && ascii_prefix(text) != text.size()) is_ascii[i] = 0;
    input.leave(text);
  });
  const auto foreign = static_cast<std::size_t>(std::ranges::find(is_ascii, 0) - is_ascii.begin());
  if (foreign != whole.size() && falls_back(whole[foreign].text)) {
    layout = sniff(input, hints_);
    return cut(scheduler);
  }

  std::vector<Piece> pieces;
  empty_rows_ = 0;
  for (const NonEmptyPieces& some : non_empty) {
    pieces.insert(pieces.end(), some.pieces.begin(), some.pieces.end());
    empty_rows_ += some.empty_rows;
  }
  return pieces;
}

std::vector<std::string> File::guessed() const {
  std::vector<std::string> all = layout.guessed;
  if (!guessed_encoding_.empty())
    all.insert(all.begin(), fmt::format("it is in {} (--encoding)", guessed_encoding_));
  if (empty_rows_ != 0 && !hints_.skips_empty_rows) {
    all.push_back(fmt::format("its {} of bare delimiters {} {} (--empty-rows)",
                              empty_rows_ == 1 ? "row" : fmt::format("{} rows", empty_rows_),
                              empty_rows_ == 1 ? "is" : "are",
                              layout.skips_empty_rows ? "skipped" : "read as NULLs"));
  }
  return all;
}

}  // namespace assay::csv
