#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace assay {

// One thread's cache for a costly function of a text, since real texts repeat. It is direct-mapped,
// and admits a text only on meeting it again, so most misses cost just a hash. Suggested by
// ClickHouse, pull request 111005.
class RecentResults {
 public:
  static constexpr std::size_t longest_text = 200;

  // Sets `result` as `compute(result)` would. Returns whether it was cached.
  template <class Compute>
  bool look_up(std::string_view text, std::string& result, const Compute& compute) {
    if (text.size() > longest_text) {
      compute(result);
      return false;
    }
    tags_.resize(entry_count);
    entries_.resize(entry_count);
    const std::size_t hash = std::hash<std::string_view>()(text);
    const auto tag = static_cast<std::uint16_t>(hash / entry_count | 1);
    Tags& tags = tags_[hash % entry_count];
    Entry& entry = entries_[hash % entry_count];
    if (tags.kept == tag && entry.text == text) {
      result = entry.result;
      tags.missed = 0;
      return true;
    }
    compute(result);
    if (std::exchange(tags.missed, tag) == tag && result.size() <= longest_text) {
      entry.text = text;
      entry.result = result;
      tags.kept = tag;
    }
    return false;
  }

 private:
  // With `longest_text`, this bounds the cache at a few megabytes.
  static constexpr std::size_t entry_count = 8192;

  // Some bits of two hashes, or zero. They lie apart from the entries, so as to stay in the cache.
  struct Tags {
    std::uint16_t kept = 0;    // the entry's
    std::uint16_t missed = 0;  // the last text's, if that was another
  };

  struct Entry {
    std::string text;
    std::string result;
  };

  std::vector<Tags> tags_;
  std::vector<Entry> entries_;
};

}  // namespace assay
