// Rows are copied once, on arrival, into blocks of 2^14. A row's number is then its block and its
// offset in that block, so finding the row needs no search:
//
//   lane 0   | block | block | tail |
//   lane 1   | block | tail |            ->   | block | block | block | tail tail |
//
// `close` copies only each lane's last, partly filled block (its tail), packing them together.
#include <vector>
#include "assay/kernels/arena/family.hpp"
#include "assay/kernels/platform/vectorise.hpp"

namespace assay::arena::variants {
namespace {

constexpr unsigned block_bits = 14;
constexpr std::size_t block_rows = std::size_t{1} << block_bits;

class Blocks final : public Store {
 public:
  Blocks(Layout layout, const Settings& /*settings*/, Memory& memory)
      : width_(layout.width), memory_(memory), lanes_(layout.lanes) {}

  std::span<std::byte> extend(std::size_t lane, std::size_t rows) override {
    Lane& own = lanes_[lane];
    if (own.tail_rows == block_rows) open_block(own);
    rows = std::min(rows, block_rows - own.tail_rows);
    if (own.full.empty()) {
      // The first block grows gradually, so that a small build side takes little memory.
      if (own.slabs.empty()) own.slabs.emplace_back(memory_);
      own.slabs[0].reserve(std::bit_ceil(own.tail_rows + rows) * width_);
      own.slabs[0].resize((own.tail_rows + rows) * width_);
      own.tail = own.slabs[0].data();
    }
    return {own.tail + std::exchange(own.tail_rows, own.tail_rows + rows) * width_, rows * width_};
  }

  void close(const Parallel& parallel) override {
    std::size_t tail_bytes = 0;
    std::vector<std::size_t> starts;
    for (const Lane& lane : lanes_) {
      blocks_.insert(blocks_.end(), lane.full.begin(), lane.full.end());
      starts.push_back(std::exchange(tail_bytes, tail_bytes + lane.tail_rows * width_));
    }
    tails_ = Array<std::byte>(memory_, tail_bytes);
    parallel(lanes_.size(), [&](std::size_t index) {
      Lane& lane = lanes_[index];
      std::copy_n(lane.tail, lane.tail_rows * width_, tails_.data() + starts[index]);
      if (!lane.slabs.empty() && lane.tail == lane.slabs.back().data()) lane.slabs.pop_back();
    });
    for (std::size_t at = 0; at < tail_bytes; at += block_rows * width_)
      blocks_.push_back(&tails_[at]);
  }

  void locate(std::span<const std::uint32_t> rows, const std::byte** found) const override {
    const std::byte* const* const blocks = blocks_.data();
    if (blocks_.size() == 1) {
      return platform::vectorise(
          [=, block = blocks[0], width = static_cast<std::uint32_t>(width_)] {
            for (std::size_t i = 0; i < rows.size(); ++i) found[i] = block + Word{rows[i]} * width;
          });
    }
    for (std::size_t i = 0, width = width_; i < rows.size(); ++i)
      found[i] = blocks[rows[i] >> block_bits] + (rows[i] & (block_rows - 1)) * width;
  }

  [[nodiscard]] std::size_t bytes() const override {
    std::size_t total = tails_.bytes();
    for (const Lane& lane : lanes_) {
      for (const Array<std::byte>& slab : lane.slabs) total += slab.bytes();
    }
    return total;
  }

 private:
  struct alignas(cache_line) Lane {
    std::vector<Array<std::byte>> slabs;
    std::vector<const std::byte*> full;
    std::byte* tail = nullptr;
    std::size_t tail_rows = 0;
  };

  // Blocks are carved from slabs. A new slab is about a twentieth of the lane's memory so far, so
  // slabs are soon large enough for huge pages.
  void open_block(Lane& lane) const {
    const std::size_t block_bytes = block_rows * width_;
    lane.full.push_back(std::exchange(lane.tail, lane.tail + block_bytes));
    lane.tail_rows = 0;
    if (lane.tail != lane.slabs.back().end()) return;
    const std::size_t blocks = std::bit_floor(lane.full.size() / 20 + 1);
    lane.tail = lane.slabs.emplace_back(memory_, blocks * block_bytes).data();
  }

  std::size_t width_;
  Memory& memory_;
  std::vector<Lane> lanes_;
  Array<std::byte> tails_;
  std::vector<const std::byte*> blocks_;
};

}  // namespace

extern constinit const Variant<Kernel> blocks{
    .about = {.name = "blocks",
              .summary = "Blocks of 2^14 rows, each row copied once",
              .citation = "Krishiv, pull request 749"},
    .kernel = kernel_of<Blocks>,
};

}  // namespace assay::arena::variants
