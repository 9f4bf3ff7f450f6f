#pragma once

#include <arrow/memory_pool.h>

#include "assay/kernels/support/array.hpp"

namespace assay {

// Gives Arrow its page buffers from a session's memory, so that they count against the limit and
// are reused. It keeps no statistics of its own.
class PagePool final : public arrow::MemoryPool {
 public:
  explicit PagePool(Memory& memory) : memory_(memory) {}

  arrow::Status Allocate(std::int64_t size, std::int64_t alignment, std::uint8_t** out) override {
    *out =
        static_cast<std::uint8_t*>(memory_.allocate(at_least_one(size), at_least_one(alignment)));
    return arrow::Status::OK();
  }

  arrow::Status Reallocate(std::int64_t old_size, std::int64_t size, std::int64_t alignment,
                           std::uint8_t** buffer) override {
    std::uint8_t* const old = *buffer;
    ARROW_RETURN_NOT_OK(Allocate(size, alignment, buffer));
    std::copy_n(old, std::min(old_size, size), *buffer);
    Free(old, old_size, alignment);
    return arrow::Status::OK();
  }

  void Free(std::uint8_t* buffer, std::int64_t size, std::int64_t alignment) override {
    memory_.deallocate(buffer, at_least_one(size), at_least_one(alignment));
  }

  [[nodiscard]] std::int64_t bytes_allocated() const override { return 0; }
  [[nodiscard]] std::int64_t total_bytes_allocated() const override { return 0; }
  [[nodiscard]] std::int64_t num_allocations() const override { return 0; }
  [[nodiscard]] std::string backend_name() const override { return "assay"; }

 private:
  static std::size_t at_least_one(std::int64_t bytes) {
    return static_cast<std::size_t>(std::max<std::int64_t>(bytes, 1));
  }

  Memory& memory_;
};

}  // namespace assay
