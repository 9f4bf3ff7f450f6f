#pragma once

#include <string_view>

namespace assay::platform {

// A file mapped into memory. If the file shrinks, reading past its new end would raise SIGBUS and
// end the process. Instead the whole mapping then reads as zeros, and `is_lost` says so.
class Mapping {
 public:
  // Empty unless the descriptor is of a regular file that can be mapped.
  explicit Mapping(int descriptor);
  Mapping(const Mapping&) = delete;
  Mapping& operator=(const Mapping&) = delete;
  ~Mapping();

  [[nodiscard]] std::string_view view() const { return bytes_; }
  [[nodiscard]] bool is_lost() const;

  struct Entry;

 private:
  std::string_view bytes_;
  Entry* entry_ = nullptr;
};

}  // namespace assay::platform
