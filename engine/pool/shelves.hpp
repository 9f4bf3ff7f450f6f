// The memory of a session: a pool of arrays, and the limit on it.
//
// A page fault costs more than filling the page, so a freed array goes on a shelf (the free list of
// its size class) for the next request. There are four size classes per power of two, which wastes
// at most a fifth. Shelved arrays count against the limit, and the least recently used return to
// the system first. The idea is from Vorticity, pull request 57.
//
// Each shelf has a lock of its own, held only to link or unlink an array. The totals are atomics,
// and the system is called with no lock held.
#pragma once

#include <array>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <mutex>
#include <optional>

#include "assay/engine/platform/timer.hpp"
#include "assay/kernels/support/array.hpp"

namespace assay {

// Safe from any thread. It must outlive every array taken from it.
class Shelves final : public Memory {
 public:
  static constexpr std::uint64_t unlimited = UINT64_MAX;
  static constexpr std::byte poison{0xdb};

  struct Usage {
    std::uint64_t held = 0;     // in arrays that are in use
    std::uint64_t peak = 0;     // the most held since `reset_peak`
    std::uint64_t fresh = 0;    // ever taken from the system
    std::uint64_t shelved = 0;  // in free arrays on the shelves
    std::uint64_t arrays = 0;   // requests ever served
  };

  // What happens to a freed array.
  struct Policy {
    bool keeps = true;     // shelve it, instead of returning it to the system
    bool poisons = false;  // overwrite it, to expose a use after free
    // The shelves may always hold this much. Beyond it they hold at most the peak that was in use,
    // and only until the pool has been idle for `patience`.
    std::uint64_t spare_bytes = std::uint64_t{256} << 20;
    std::chrono::duration<double> patience{10};
  };

  // A request that would pass `limit` throws a `memory` Error.
  explicit Shelves(std::uint64_t limit = unlimited) : limit_(limit) {}
  Shelves(const Shelves&) = delete;
  Shelves& operator=(const Shelves&) = delete;
  ~Shelves() override;

  [[nodiscard]] Usage usage() const;
  [[nodiscard]] std::uint64_t limit() const { return limit_; }
  void reset_peak();

  // For a pool that has no limit of its own. A ceiling fails requests as a limit does, but `limit`
  // does not show it, so nobody plans for it.
  void set_ceiling(std::uint64_t bytes);
  void set_limit(std::uint64_t bytes);

  // Call `follow` when a query begins, to set the policy, and `rest` when it ends, to start the
  // idle timer.
  void follow(const Policy& policy);
  void rest() noexcept;

  // Gives every shelved array back to the system.
  void release();

 private:
  // An intrusive node in the circular list of a size class. It lives in the freed array itself, so
  // freeing allocates nothing and cannot fail.
  struct Shelved {
    Shelved* older;
    Shelved* newer;
    std::uint64_t since;
    std::size_t size;
  };

  struct Shelf {
    void put(void* array, std::size_t size, std::uint64_t now);
    // Both give null if it is empty.
    Shelved* take_newest();
    Shelved* take_oldest();
    Shelved* unlink(Shelved* shelved);

    std::mutex mutex;
    Shelved* newest = nullptr;
    std::atomic<std::uint64_t> oldest_since = UINT64_MAX;
  };

  void* do_allocate(std::size_t bytes, std::size_t alignment) override;
  void do_deallocate(void* array, std::size_t bytes, std::size_t alignment) override;
  [[nodiscard]] bool do_is_equal(const Memory& other) const noexcept override {
    return this == &other;
  }

  void* allocate_overaligned(std::size_t bytes, std::size_t alignment);
  Shelf& shelf_for(std::size_t size);
  [[nodiscard]] std::uint64_t bound() const { return std::min(limit_.load(), ceiling_.load()); }
  std::uint64_t hold(std::size_t size);
  void* take_fresh(std::size_t size, std::uint64_t held);
  void shrink_to(std::uint64_t shelved);
  void sweep_if_idle();

  std::atomic<std::uint64_t> limit_;
  std::atomic<std::uint64_t> ceiling_ = unlimited;
  std::atomic<bool> keeps_ = Policy().keeps;
  std::atomic<bool> poisons_ = Policy().poisons;
  std::atomic<std::uint64_t> spare_bytes_ = Policy().spare_bytes;
  std::array<Shelf, 4 * std::size_t{64}> shelves_;  // by size

  // As in `Usage`.
  std::atomic<std::uint64_t> held_ = 0;
  std::atomic<std::uint64_t> peak_ = 0;
  std::atomic<std::uint64_t> fresh_ = 0;
  std::atomic<std::uint64_t> shelved_ = 0;
  std::atomic<std::uint64_t> arrays_ = 0;
  std::atomic<std::uint64_t> most_held_ = 0;  // before the last `reset_peak`
  std::atomic<std::uint64_t> clock_ = 0;

  std::mutex idle_mutex_;  // for what follows
  std::chrono::duration<double> patience_ = Policy().patience;
  bool is_idle_ = false;
  std::optional<platform::Timer> sweeper_;  // made when there is first something to sweep
};

}  // namespace assay
