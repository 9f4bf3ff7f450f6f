#include "assay/engine/pipeline/selecting_scan.hpp"

#include "assay/engine/operator/choose.hpp"
#include "assay/engine/selection/compactor.hpp"

namespace assay {
namespace {

OutputSchema schema_of(const Table& table) {
  OutputSchema schema{.most_rows = table.rows};
  for (const auto& column : table.columns)
    schema.columns.push_back({column->type, column->statistics});
  return schema;
}

}  // namespace

SelectingScan::SelectingScan(Context& query, Stage& stage, const Table& table)
    : Selector(query, schema_of(table)), stage_(stage) {}

bool SelectingScan::open() {
  if (!conjunction().open(context().scheduler.lanes())) return false;
  compacts_ = uses<Compaction>(context());
  tester_.emplace(context());
  return true;
}

void SelectingScan::emit(const Candidates& from, Selection rows, Survivors& survivors,
                         const Consumer& consumer) {
  const bool is_most = ignores_order_ && 4 * rows.count > 3 * from.batch.rows;
  const bool goes_alone = rows.is_dense() || is_most;
  if (survivors.held() != 0 && (goes_alone || survivors.held() + rows.count > batch_rows))
    consumer(from.lane, survivors.take());
  Batch batch;
  {
    const StageTimer timer(stage_);
    if (rows.is_dense()) {
      batch = lends_zones_ ? survivors.lend_whole(from) : survivors.take_whole(from);
    } else if (is_most) {
      batch = survivors.take_most(from, rows, *tester_);
    } else {
      survivors.add(from, rows);
      if (!compacts_ || survivors.held() >= batch_rows / 2) batch = survivors.take();
    }
  }
  if (batch.rows != 0) consumer(from.lane, batch);
}

}  // namespace assay
