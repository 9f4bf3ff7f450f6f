#pragma once

#include "assay/engine/io/csv/pieces.hpp"

namespace assay::csv {

// A piece, split to leave out whitespace-only lines and, if asked, rows of only delimiters.
struct NonEmptyPieces {
  std::vector<Piece> pieces;
  std::size_t empty_rows = 0;  // of bare delimiters, whether or not they were left out
};

// Whether some line begins as an empty row would. This quick test rules out nearly every piece.
bool may_have_empty_row(std::string_view text, char delimiter);

NonEmptyPieces drop_empty_rows(Piece piece, Dialect dialect, bool skips_empty_rows);

}  // namespace assay::csv
