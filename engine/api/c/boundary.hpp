// Where exceptions become statuses.
#pragma once

#include "assay/engine/api/assay.h"
#include "assay/engine/api/session.hpp"
#include "assay/kernels/support/error.hpp"

struct assay_session : assay::Session {
  using Session::Session;

  assay::ReadOptions read;  // for the files that are added next
  std::string description;  // the last that `assay_describe` gave
};

struct assay_result : assay::Result {
  [[nodiscard]] const assay::Table& kept_rows() const {
    if (table.columns.size() == table.schema.size()) return table;
    throw assay::Error("this result's rows were dropped.", assay::Error::Kind::usage);
  }

  assay::Session& session;
  std::string report;
  std::string cell;
};

namespace assay::c {

// Runs `work`, and keeps whatever it throws for `assay_error`.
assay_status guarded(const std::function<void()>& work);

// Cancels the work if a callback returned non-zero.
inline void stop_if(int asked) {
  if (asked != 0) throw Error("cancelled.", Error::Kind::cancelled);
}

}  // namespace assay::c
