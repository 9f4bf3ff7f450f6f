// RE2's automaton finds where a match lies several times faster than RE2 finds its groups. Two
// things spare it most of that second search:
//
// - The same few matches recur in texts that differ elsewhere, as a host does in addresses. So the
//   groups' places are cached by the matched text.
// - A final `.*$` takes whatever is left of a line, so it need not be run. Suggested by
//   ClickHouse, pull request 108270.
#pragma once

#include <re2/re2.h>

#include <array>
#include <chrono>
#include <memory>
#include <span>

#include "assay/engine/expr/functions/recent_results.hpp"

namespace assay {

// For one thread. The pattern must outlive it.
class Submatcher {
 public:
  explicit Submatcher(const RE2& regexp);

  // An unanchored RE2::Match. `groups` takes the whole match, and then the pattern's first groups.
  static bool search(const RE2& regexp, std::string_view text, std::span<re2::StringPiece> groups);

  // The same for this pattern, with those savings.
  bool match(std::string_view text, std::span<re2::StringPiece> groups);

 private:
  static constexpr std::size_t most_groups = 11;

  // Both leave the groups in `found_`.
  bool match_faster_way(const RE2& regexp, std::string_view text);
  bool match_by_cache(const RE2& regexp, std::string_view text);

  const RE2& regexp_;
  std::unique_ptr<RE2> head_;  // the pattern with an empty group in place of its final `.*$`
  std::array<re2::StringPiece, most_groups> found_;
  RecentResults recent_;
  std::string key_;
  std::string places_;
  std::size_t texts_ = 0;
  std::chrono::steady_clock::duration saved_{};  // by the cache, in this period's trial
};

}  // namespace assay
