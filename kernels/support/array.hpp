#pragma once

#include <algorithm>
#include <memory_resource>
#include <span>
#include <type_traits>
#include <utility>

#include "assay/kernels/support/numbers.hpp"

namespace assay {

using Memory = std::pmr::memory_resource;

inline constexpr std::size_t cache_line = 64;

// An owned run of plain values that starts on a cache line. Unlike a std::vector it leaves new
// elements unwritten, which saves a pass over memory that is about to be filled.
template <class T>
class Array {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  Array() = default;
  explicit Array(Memory& memory, std::size_t size = 0) : memory_(&memory) { resize(size); }
  Array(Array&& other) noexcept { swap(other); }
  Array& operator=(Array&& other) noexcept {
    Array(std::move(other)).swap(*this);
    return *this;
  }
  Array(const Array&) = delete;
  Array& operator=(const Array&) = delete;
  ~Array() {
    if (data_ != nullptr) memory_->deallocate(static_cast<void*>(data_), bytes(), cache_line);
  }

  // Takes over elements that lie elsewhere, at any alignment. `memory` gets them back in the end.
  static Array adopting(T* data, std::size_t size, Memory& memory) {
    Array array(memory);
    array.data_ = data;
    array.size_ = array.capacity_ = size;
    return array;
  }

  // Keeps existing elements. Capacity at least doubles, so repeated growth takes linear time.
  void resize(std::size_t size) {
    if (size > capacity_) [[unlikely]]
      reserve(std::max(size, 2 * capacity_));
    size_ = size;
  }

  void reserve(std::size_t capacity) {
    if (capacity <= capacity_) return;
    if (capacity > SIZE_MAX / sizeof(T)) throw std::bad_alloc();
    Array larger(*memory_);
    larger.data_ = static_cast<T*>(memory_->allocate(capacity * sizeof(T), cache_line));
    larger.capacity_ = capacity;
    larger.size_ = size_;
    std::copy_n(data_, size_, larger.data_);
    swap(larger);
  }

  void push_back(T value) {
    resize(size_ + 1);
    data_[size_ - 1] = value;
  }

  // Drops the elements so far and holds `size` copies of `value`.
  void assign(std::size_t size, T value) {
    size_ = 0;
    reserve(size);
    size_ = size;
    std::fill_n(data_, size, value);
  }

  void clear() { size_ = 0; }

  [[nodiscard]] T* data() { return data_; }
  [[nodiscard]] const T* data() const { return data_; }
  [[nodiscard]] T* begin() { return data_; }
  [[nodiscard]] const T* begin() const { return data_; }
  [[nodiscard]] T* end() { return data_ + size_; }
  [[nodiscard]] const T* end() const { return data_ + size_; }
  T& operator[](std::size_t i) { return data_[i]; }
  const T& operator[](std::size_t i) const { return data_[i]; }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] std::size_t bytes() const { return capacity_ * sizeof(T); }

 private:
  void swap(Array& other) noexcept {
    std::swap(memory_, other.memory_);
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
  }

  Memory* memory_ = std::pmr::get_default_resource();
  T* data_ = nullptr;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
};

}  // namespace assay
