#pragma once

#include <string_view>

namespace assay::platform {

// If a mapped file shrinks, reading past its new end raises SIGBUS, which ends the process. While a
// guard lives, the whole mapping reads as zeros instead. Any other SIGBUS goes to the program's own
// handler, which is put back when the last guard ends.
class MappingGuard {
 public:
  MappingGuard();
  MappingGuard(const MappingGuard&) = delete;
  MappingGuard& operator=(const MappingGuard&) = delete;
  ~MappingGuard();
};

// A file mapped into memory.
class Mapping {
 public:
  // Empty unless the descriptor is of a regular file that can be mapped.
  explicit Mapping(int descriptor);
  Mapping(const Mapping&) = delete;
  Mapping& operator=(const Mapping&) = delete;
  ~Mapping();

  [[nodiscard]] std::string_view view() const { return bytes_; }

  // Whether a guard has replaced it with zeros.
  [[nodiscard]] bool is_lost() const;

  struct Entry;

 private:
  std::string_view bytes_;
  Entry* entry_ = nullptr;
};

}  // namespace assay::platform
