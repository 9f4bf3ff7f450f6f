#include "assay/engine/pipeline/table_scan.hpp"

#include "assay/engine/operator/choose.hpp"
#include "assay/engine/pipeline/selecting_scan.hpp"

namespace assay {
namespace {

class TableScan final : public SelectingScan {
 public:
  TableScan(Context& query, Stage& stage, Table table, CutoffPtr cutoff)
      : SelectingScan(query, stage, table),
        table_(std::move(table)),
        cutoff_(std::move(cutoff)),
        lanes_(query.scheduler.lanes()) {
    for (const auto& column : table_.columns) widths_.push_back(column->type.width());
  }

  [[nodiscard]] bool keeps_texts(std::size_t /*column*/) const override { return true; }

  void run(const Consumer& consumer) override {
    const bool selects = open();
    if (std::ranges::any_of(table_.columns, [](const auto& column) { return !!column->zones; })) {
      reads_narrow_ = uses<Narrowing>(context());
      trusts_bounds_ = selects && uses<ZoneMaps>(context());
    }
    context().scheduler.for_each_small_morsel(table_.rows, [&](Lane lane, Morsel morsel) {
      if (!lanes_[lane]) {
        lanes_[lane] =
            std::make_unique<Scratch>(Scratch{Survivors(outputs(), source(), context().memory)});
      }
      scan(lane, morsel, consumer);
    });
    lanes_.clear();
  }

 private:
  struct Scratch {
    Survivors survivors;
    std::vector<Vector> vectors;
    std::vector<const Zone*> zones;
  };

  void scan(Lane lane, Morsel morsel, const Consumer& consumer) {
    Scratch& scratch = *lanes_[lane];
    std::size_t row = morsel.begin;
    while (row < morsel.end && row / batch_rows <= cutoff_->load(std::memory_order_relaxed)) {
      context().scheduler.stop_if_cancelled();
      move_to(row, scratch);
      const Batch batch{std::min(batch_rows, morsel.end - row), scratch.vectors, row / batch_rows};
      const Candidates candidates{lane, batch, scratch.zones, trusts_bounds_, reads_narrow_};
      const Selection rows = conjunction().select(candidates);
      if (rows.count != 0) emit(candidates, rows, scratch.survivors, consumer);
      row += batch.rows;
    }
    if (scratch.survivors.held() != 0) consumer(lane, scratch.survivors.take());
    stage().rows += row - morsel.begin;
  }

  // A zone without a NULL is given no validity, so that a rare NULL slows only its own batch.
  void move_to(std::size_t row, Scratch& scratch) const {
    scratch.vectors.resize(widths_.size());
    scratch.zones.resize(widths_.size());
    for (std::size_t i = 0; i < widths_.size(); ++i) {
      const Column& column = *table_.columns[i];
      const Zone* const zone = column.zones ? &column.zones->by_batch[row / batch_rows] : nullptr;
      const bool has_validity = zone != nullptr ? zone->has_null : !column.valid.empty();
      scratch.zones[i] = zone;
      scratch.vectors[i] = {column.type, &column.data[row * widths_[i]],
                            has_validity ? &column.valid[row] : nullptr,
                            column.codes.empty() ? nullptr : &column.codes[row]};
    }
  }

  Table table_;
  CutoffPtr cutoff_;
  std::vector<std::size_t> widths_;
  std::vector<std::unique_ptr<Scratch>> lanes_;
  bool reads_narrow_ = false;
  bool trusts_bounds_ = false;
};

}  // namespace

OperatorPtr make_table_scan(Context& context, Stage& stage, Table table, CutoffPtr cutoff) {
  return std::make_unique<TableScan>(context, stage, std::move(table), std::move(cutoff));
}

}  // namespace assay
