#pragma once

#include <optional>

#include "assay/kernels/decode/snappy/snappy_decoder.hpp"
#include "assay/kernels/support/array.hpp"

namespace assay {

// The values of a page. Under Snappy they are decompressed as they are wanted, so they are still in
// the cache when they are decoded, and a page's unwanted end costs nothing.
class PageBytes {
 public:
  using Bytes = std::span<const std::uint8_t>;

  explicit PageBytes(Memory& memory) : memory_(memory), buffer_(memory) {}

  // The stored bytes must outlast their use, unless `keep` is called.
  void open(Bytes stored, bool is_snappy, bool holds_words) {
    snappy_.reset();
    ready_ = stored;
    size_ = stored.size();
    if (!is_snappy || stored.empty()) return;
    size_ = snappy_.emplace(stored, holds_words).size();
    make_room(size_ + decode::SnappyDecoder::overrun);
    ready_ = {buffer_.data(), std::size_t{0}};
  }

  // Copies bytes that Arrow has decompressed, since it will reuse their buffer. Snappy's lie in the
  // file.
  void keep() {
    if (snappy_) return;
    make_room(size_);
    std::ranges::copy(ready_, buffer_.data());
    ready_ = {buffer_.data(), size_};
  }

  [[nodiscard]] std::size_t size() const { return size_; }

  // At least the first `count` bytes, unless there are fewer. Those given earlier stay in place.
  Bytes first(std::size_t count) {
    constexpr std::size_t step = std::size_t{16} << 10;
    if (count > ready_.size() && snappy_) {
      ready_ = {buffer_.data(),
                snappy_->decompress(buffer_.data(), std::max(count, ready_.size() + step))};
    }
    return ready_;
  }

 private:
  // The old buffer goes first, and none of it is copied.
  void make_room(std::size_t bytes) {
    if (bytes > buffer_.bytes()) buffer_ = Array<std::uint8_t>(memory_);
    buffer_.resize(bytes);
  }

  Memory& memory_;
  Array<std::uint8_t> buffer_;
  std::optional<decode::SnappyDecoder> snappy_;
  Bytes ready_;
  std::size_t size_ = 0;
};

}  // namespace assay
