#pragma once

#include <mutex>

#include "assay/engine/group/partition/batch_splitter.hpp"
#include "assay/engine/group/partition/lane_stores.hpp"

namespace assay::group {

// Each lane keeps a small cache of groups, and buffers the rows that miss it. It adds the buffered
// rows to one shared, partitioned table in bursts, locking one partition at a time.
class SharedPartitions : public strategy::Strategy {
 public:
  static constexpr std::array<Parameter, 3> parameters{{
      {"lane_kb", "The size of a lane's cache, in KiB", 256, 1, 1 << 21},
      {"burst_kb", "The rows that a lane gathers before it applies them, in KiB", 8192, 1, 1 << 20},
      {"bypass", "The batches that skip a cache after one that seldom hit it", 16, 0, 1024},
  }};

  struct Sizes {
    std::size_t lane_bytes;
    std::size_t burst_bytes;
    std::size_t bypass;
    bool caches_direct_keys = false;  // in a hash table, where their span does not fit the cache
  };

  SharedPartitions(const Grouping& grouping, const Settings& settings);
  SharedPartitions(const Grouping& grouping, Sizes sizes);

  void add(Lane lane, const Rows& rows) override;
  void finish(strategy::Output& output) override;

 protected:
  // Called after a burst of `entries` rows has created `opened` groups. Returns whether the lane's
  // later rows should stay buffered until the end.
  [[nodiscard]] virtual bool defers(std::size_t /*entries*/, std::size_t /*opened*/) const {
    return false;
  }

 private:
  struct alignas(cache_line) Cache {
    explicit Cache(const Grouping& grouping) : splitter(grouping) {}

    BatchSplitter splitter;
    std::size_t bypassed_batches = 0;  // still to come
    std::size_t waiting_bytes = 0;
    bool is_deferring = false;
  };

  void buffer_rows(Lane lane, const Rows& rows);
  void apply(Lane lane);
  Groups& groups_of(std::size_t part);

  const Grouping& grouping_;
  std::size_t lane_bytes_;
  std::size_t burst_bytes_;
  std::size_t bypass_;
  bool caches_direct_keys_;
  LaneStores stores_;
  std::vector<Cache> caches_;
  std::vector<std::mutex> locks_;
  std::vector<std::unique_ptr<Groups>> parts_;
  std::atomic<std::size_t> bytes_ = 0;
};

}  // namespace assay::group
