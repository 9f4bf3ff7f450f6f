#include "assay/engine/expr/functions/submatcher.hpp"

#include <algorithm>

namespace assay {
namespace {

std::size_t group_count(const RE2& regexp) {
  return static_cast<std::size_t>(regexp.NumberOfCapturingGroups()) + 1;
}

// If the ending was escaped or quoted, so is the new group, and it is not counted.
std::unique_ptr<RE2> head_of(const RE2& regexp) {
  constexpr std::string_view rest_of_line = ".*$";
  std::string pattern = regexp.pattern();
  if (!pattern.ends_with(rest_of_line)) return nullptr;
  pattern.replace(pattern.size() - rest_of_line.size(), rest_of_line.size(), "()");
  auto head = std::make_unique<RE2>(pattern, regexp.options());
  return head->ok() && group_count(*head) == group_count(regexp) + 1 ? std::move(head) : nullptr;
}

// All that ^, $ and \b can tell of a byte beside a match: 0 is for none.
int kind_at(std::string_view text, std::size_t at) {
  if (at >= text.size()) return 0;
  const char byte = text[at];
  const bool is_in_word =
      byte == '_' || (byte >= '0' && byte <= '9') || ((byte | 0x20) >= 'a' && (byte | 0x20) <= 'z');
  return is_in_word ? 1 : byte == '\n' ? 2 : 3;
}

bool is_within_character(std::string_view text, const char* at) {
  return at != text.data() + text.size() && (*at & 0xc0) == 0x80;
}

// A group's place is two bytes: its offset in the match, and its size.
constexpr std::uint8_t absent = 255;
static_assert(RecentResults::longest_text < absent);

void write_places(std::span<const re2::StringPiece> groups, std::string& places) {
  places.clear();
  for (const re2::StringPiece group : groups.subspan(1)) {
    places += static_cast<char>(group.data() != nullptr ? group.data() - groups[0].data() : absent);
    places += static_cast<char>(group.size());
  }
}

void read_places(std::string_view places, std::span<re2::StringPiece> groups) {
  for (std::size_t i = 1; i < groups.size(); ++i) {
    const auto offset = static_cast<std::uint8_t>(places[2 * i - 2]);
    const auto size = static_cast<std::uint8_t>(places[2 * i - 1]);
    groups[i] =
        offset != absent ? re2::StringPiece(groups[0].data() + offset, size) : re2::StringPiece();
  }
}

}  // namespace

bool Submatcher::search(const RE2& regexp, std::string_view text,
                        std::span<re2::StringPiece> groups) {
  return regexp.Match(text, 0, text.size(), RE2::UNANCHORED, groups.data(),
                      static_cast<int>(groups.size()));
}

Submatcher::Submatcher(const RE2& regexp) : regexp_(regexp), head_(head_of(regexp)) {}

bool Submatcher::match(std::string_view text, std::span<re2::StringPiece> groups) {
  const RE2& regexp = head_ ? *head_ : regexp_;
  if (groups.size() == 1 || group_count(regexp) > most_groups ||
      (head_ && text.find('\n') != std::string_view::npos))
    return search(regexp_, text, groups);
  if (!match_faster_way(regexp, text)) return false;
  std::copy_n(found_.begin(), groups.size(), groups.begin());

  // The empty group is absent if another alternative matched.
  const char* const rest = head_ ? found_[group_count(regexp_)].data() : nullptr;
  if (rest == nullptr) return true;
  if (is_within_character(text, rest)) return search(regexp_, text, groups);
  groups[0] = text.substr(static_cast<std::size_t>(groups[0].data() - text.data()));
  return true;
}

// The cache loses if matches seldom recur, or if RE2 finds the groups in one pass, which it does
// not tell. So each period warms the cache, times both ways by turns, and then keeps to the faster.
bool Submatcher::match_faster_way(const RE2& regexp, std::string_view text) {
  constexpr std::size_t warm = 8192;
  constexpr std::size_t timed = warm + 2048;
  constexpr std::size_t period = 16 * warm;
  const auto match_by = [&](bool cache) {
    return cache ? match_by_cache(regexp, text)
                 : search(regexp, text, {found_.data(), group_count(regexp)});
  };
  const std::size_t phase = texts_++ % period;
  if (phase == 0) saved_ = {};
  if (phase < warm || phase >= timed) return match_by(saved_.count() >= 0);
  const bool cache = phase % 2 == 0;
  const auto start = std::chrono::steady_clock::now();
  const bool is_found = match_by(cache);
  saved_ += (cache ? -1 : 1) * (std::chrono::steady_clock::now() - start);
  return is_found;
}

bool Submatcher::match_by_cache(const RE2& regexp, std::string_view text) {
  const std::span groups(found_.data(), group_count(regexp));
  if (!search(regexp, text, groups.first(1))) return false;
  const std::string_view match(groups[0].data(), groups[0].size());
  const auto begin = static_cast<std::size_t>(match.data() - text.data());
  const std::size_t end = begin + match.size();
  key_ = match;
  key_ += static_cast<char>(4 * kind_at(text, begin - 1) + kind_at(text, end));
  const bool is_cached = recent_.look_up(key_, places_, [&](std::string& places) {
    regexp.Match(text, begin, end, RE2::ANCHOR_BOTH, groups.data(),
                 static_cast<int>(groups.size()));
    write_places(groups, places);
  });
  if (is_cached) read_places(places_, groups);
  return true;
}

}  // namespace assay
