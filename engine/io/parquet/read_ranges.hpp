#pragma once

#include <map>
#include <mutex>

#include "assay/engine/io/source.hpp"

namespace assay {

// The parts of a table's mapped files that have been read, and are yet to be released. A release
// interrupts every other thread, to flush its TLB, so they are released a few megabytes at a time.
// Safe from any thread.
class ReadRanges {
 public:
  // About `bytes` more of this part of the input have been read. The input must outlive this.
  void add(const Input& input, std::string_view part, std::size_t bytes);

  void release();

 private:
  std::mutex mutex_;
  std::map<const Input*, std::string_view> ranges_;  // of each input, one that covers all its parts
  std::size_t bytes_ = 0;
};

}  // namespace assay
