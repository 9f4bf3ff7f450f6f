#include "assay/engine/io/utf8.hpp"

#include <array>
#include <bit>

#include "assay/kernels/platform/vectorise.hpp"
#include "assay/kernels/support/numbers.hpp"

namespace assay {
namespace {

// The size of the character that the text starts with, or 0 if it is malformed.
std::size_t character_size(std::string_view text) {
  constexpr std::array<std::uint32_t, 5> least_of_size{0, 0, 0x80, 0x800, 0x10000};
  const auto lead = static_cast<std::uint8_t>(text[0]);
  const auto size = static_cast<std::size_t>(std::countl_one(lead));
  if (size == 0) return 1;
  if (size == 1 || size > 4 || size > text.size()) return 0;
  std::uint32_t point = lead & (0x7fU >> size);
  for (const char next : text.substr(1, size - 1)) {
    if ((next & 0xc0) != 0x80) return 0;
    point = (point << 6) | (next & 0x3f);
  }
  const bool is_surrogate = point >= 0xd800 && point <= 0xdfff;
  return point >= least_of_size[size] && point <= 0x10ffff && !is_surrogate ? size : 0;
}

// Whether each byte may follow the three before it. With no branch and no state, the loop becomes
// vectors. The idea is from Keiser and Lemire, "Validating UTF-8 in less than one instruction per
// byte" (2021).
bool follow_rules(const std::uint8_t* bytes, std::size_t count) {
  std::uint8_t faults = 0;
  platform::vectorise([=, &faults] {
    const auto is = [](bool holds) { return static_cast<std::uint8_t>(holds); };
    std::uint8_t found = 0;
    for (const std::uint8_t* at = bytes; at != bytes + count; ++at) {
      const std::uint8_t byte = at[0];
      const std::uint8_t before = at[-1];
      const auto must_continue = is(before >= 0xc0) | is(at[-2] >= 0xe0) | is(at[-3] >= 0xf0);
      const auto is_overlong = is((byte & 0xfe) == 0xc0) | (is(before == 0xe0) & is(byte < 0xa0)) |
                               (is(before == 0xf0) & is(byte < 0x90));
      const auto is_surrogate = is(before == 0xed) & is(byte >= 0xa0);
      const auto is_too_large = is(byte > 0xf4) | (is(before == 0xf4) & is(byte >= 0x90));
      found |=
          (must_continue ^ is((byte & 0xc0) == 0x80)) | is_overlong | is_surrogate | is_too_large;
    }
    faults = found;
  });
  return faults == 0;
}

bool has_whole_characters(std::string_view text) {
  while (!text.empty()) {
    const std::size_t size = character_size(text);
    if (size == 0) return false;
    text.remove_prefix(size);
  }
  return true;
}

bool is_continuation(char byte) { return (byte & 0xc0) == 0x80; }

}  // namespace

std::size_t ascii_prefix(std::string_view text) {
  constexpr Word high_bits = 0x8080808080808080;
  constexpr std::size_t step = 4 * sizeof(Word);
  std::size_t size = 0;
  for (; size + step <= text.size(); size += step) {
    const auto words = load_unaligned<std::array<Word, 4>>(&text[size]);
    if (((words[0] | words[1] | words[2] | words[3]) & high_bits) != 0) break;
  }
  while (size < text.size() && (text[size] & 0x80) == 0) ++size;
  return size;
}

bool starts_with_utf8(std::string_view text) { return character_size(text) != 0; }

bool is_utf8(std::string_view text) {
  constexpr std::size_t reach = 3;  // of a character, past its first byte
  text.remove_prefix(ascii_prefix(text));
  if (text.size() < 4 * reach) return has_whole_characters(text);
  // The first bytes have too few before them, and the last character may be cut short.
  std::size_t head = reach;
  std::size_t tail = text.size() - 1;
  while (head < 2 * reach && is_continuation(text[head])) ++head;
  while (tail + reach >= text.size() && is_continuation(text[tail])) --tail;
  return has_whole_characters(text.substr(0, head)) && has_whole_characters(text.substr(tail)) &&
         follow_rules(reinterpret_cast<const std::uint8_t*>(text.data()) + head,
                      text.size() - head);
}

}  // namespace assay
