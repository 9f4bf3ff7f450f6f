// A few words that stand for all that one run of a query gave, so that every run can be checked.
// engine/pipeline/observer.hpp explains cuts, and their candidates and chosen rows.
#pragma once

#include <chrono>
#include <deque>

#include "assay/engine/column/checksum.hpp"
#include "assay/engine/pipeline/observer.hpp"
#include "assay/kernels/support/array.hpp"

namespace assay::lab {

struct Digest {
  // Digests from two builds can be compared only if this is the same in both.
  static constexpr int version = 1;

  // The cuts of one level. They are added together, since their order depends on the join order.
  struct Level {
    // Sums of a hash of each cut's column types. Where they differ, as between prune=on and off,
    // the checksums were taken of different columns, and cannot be compared.
    Word candidate_types = 0;
    Word chosen_types = 0;
    Word key_types = 0;
    Checksum candidates;
    Checksum chosen;
    Checksum keys;  // of the chosen rows
  };

  std::vector<Level> levels;  // from the lowest up
  Checksum result;
  bool has_stable_floats = true;  // no float sum in it depends on the order of rows
};

struct DigestDifference {
  double distance = 0;    // the greatest between two checksums that should be equal
  std::string fault;      // that difference in words
  bool has_ties = false;  // the runs chose different tied rows, so nothing above that was compared
  bool is_beneath_cut = false;
};

// Floats that are within `tolerance` do not make two choices different.
DigestDifference difference(const Digest& a, const Digest& b, double tolerance);

// Takes the digest of one run.
class Digester final : public Observer {
 public:
  using Observer::Observer;

  Tap tap_candidates(const Cut& cut, const OutputSchema& schema, Context& context) override;
  Tap tap_chosen(const Cut& cut, const OutputSchema& schema, Context& context) override;
  Tap tap_result(const OutputSchema& schema, Context& context) override;

  void restart() override { digest_ = {}; }

  [[nodiscard]] const Digest& digest() const { return digest_; }

  // The time that it added to the run, on the clock and over all threads.
  [[nodiscard]] double wall_ms() const;
  [[nodiscard]] double cpu_ms() const;

 private:
  struct alignas(cache_line) Share {
    Checksum rows;
    Checksum keys;
    std::vector<Vector> key_columns;
    std::chrono::duration<double, std::milli> time{};
  };
  using Shares = std::vector<Share>;  // by lane

  Tap tap(const Context& context, std::function<void(Share&, const Batch&)> add,
          std::function<void(const Share&)> finish);
  Digest::Level& level_of(const Cut& cut);

  std::deque<Shares> taps_;
  Digest digest_;
};

// Which rows of a batch a cut has really chosen: null for all, or else `flags`.
const std::uint8_t* chosen_rows(const Cut& cut, const Batch& batch, std::uint8_t* flags);

}  // namespace assay::lab
