#ifdef ASSAY_WITH_PARQUET

#include "assay/engine/io/parquet/plain_decoder.hpp"

#include "assay/engine/io/parquet/values.hpp"
#include "assay/engine/io/slack_text.hpp"
#include "assay/engine/io/utf8.hpp"

namespace assay {
namespace {

constexpr std::size_t size_bytes = sizeof(std::uint32_t);

// Takes a text and the size before it.
[[gnu::always_inline]] inline std::string_view take_text(const char*& at, const char* end) {
  const auto left = static_cast<std::size_t>(end - at);
  require(left >= size_bytes, "a page's texts end too soon");
  const std::size_t size = load_unaligned<std::uint32_t>(at);
  require(size <= left - size_bytes, "a text runs past its page");
  at += size_bytes + size;
  return {at - size, size};
}

void require_utf8(const char* begin, const char* end) {
  require(is_utf8({begin, end}), "a text is not valid UTF-8");
}

}  // namespace

bool PlainDecoder::has_room_for(std::size_t count) const {
  return count <= rest_.size() / (is_text_ ? size_bytes : converter_.plain_width());
}

void PlainDecoder::read(std::size_t count, predicate::Selection rows, void* out) {
  if (!is_text_) return converter_.convert_plain(take_numbers(count), count, out);
  auto* const views = static_cast<TextView*>(out);
  if (rows.is_dense()) return read_texts(count, views);
  std::size_t next = 0;
  for (const std::uint32_t row : std::span(rows.rows, rows.count)) {
    skip(row - next);
    read_texts(1, views + row);
    next = row + 1;
  }
  skip(count - next);
}

void PlainDecoder::skip(std::size_t count) {
  if (!is_text_) return static_cast<void>(take_numbers(count));
  const char* at = reinterpret_cast<const char*>(rest_.data());
  const char* const end = at + rest_.size();
  while (count-- != 0) take_text(at, end);
  rest_ = rest_.last(static_cast<std::size_t>(end - at));
}

const std::uint8_t* PlainDecoder::take_numbers(std::size_t count) {
  require(has_room_for(count), "a page's values end too soon");
  return std::exchange(rest_, rest_.subspan(count * converter_.plain_width())).data();
}

// A size below 128 is four ASCII bytes, so a stretch of such texts is checked as one text.
void PlainDecoder::read_texts(std::size_t count, TextView* out) {
  const char* at = reinterpret_cast<const char*>(rest_.data());
  const char* const end = at + rest_.size();
  const char* unchecked = at;
  for (std::size_t i = 0; i < count; ++i) {
    const bool has_slack = end - at >= std::ptrdiff_t{sizeof(TextView)};
    const std::string_view text = take_text(at, end);
    out[i] = has_slack ? view_with_slack(text) : TextView(text);
    if (text.size() < 0x80) continue;
    require_utf8(unchecked, text.data() - size_bytes);
    unchecked = text.data();
  }
  require_utf8(unchecked, at);
  rest_ = rest_.last(static_cast<std::size_t>(end - at));
}

}  // namespace assay

#endif
