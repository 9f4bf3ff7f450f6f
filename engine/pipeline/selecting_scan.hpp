#pragma once

#include "assay/engine/pipeline/survivors.hpp"
#include "assay/engine/selection/selector.hpp"

namespace assay {

// What the scans of loaded tables and of files share: how the rows that pass become batches.
class SelectingScan : public Selector {
 public:
  void ignore_order() final { ignores_order_ = true; }
  void lend_zones() final { lends_zones_ = true; }

 protected:
  SelectingScan(Context& query, Stage& stage, const Table& table);

  [[nodiscard]] Stage& stage() const { return stage_; }

  // Called before the first batch. Returns whether any row can fail.
  bool open();

  // Few rows may be held back, to be merged with later ones. The caller takes them at the end of a
  // morsel, so they keep their order.
  void emit(const Candidates& from, Selection rows, Survivors& survivors, const Consumer& consumer);

 private:
  Stage& stage_;
  std::optional<SetTester> tester_;
  bool ignores_order_ = false;
  bool lends_zones_ = false;
  bool compacts_ = false;
};

}  // namespace assay
