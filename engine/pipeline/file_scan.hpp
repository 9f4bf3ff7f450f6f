#pragma once

#include "assay/engine/operator/cutoff.hpp"
#include "assay/engine/operator/operator.hpp"
#include "assay/engine/plan/plan.hpp"

namespace assay {

// The scan of files in one pass. It is a Selector that decodes a column only when a conjunct wants
// it or a row has passed them all, and then checks it against the plan's guess.
OperatorPtr make_file_scan(Context& context, Stage& stage, const plan::Scan& scan,
                           CutoffPtr cutoff);

struct FooterTrust {
  static constexpr std::string_view name = "trust-footers";
  static constexpr std::string_view summary =
      "A scan skips a Parquet row group by the range that its footer states";
  static constexpr std::string_view without =
      "A scan tests the rows, so a false footer does no harm";
  static constexpr std::string_view citation = "Moerkotte, Small Materialized Aggregates (1998)";
  static constexpr bool is_off_by_default = true;
};

}  // namespace assay
