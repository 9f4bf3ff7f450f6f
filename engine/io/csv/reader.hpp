// Loads CSV in two passes. The first cuts each file into pieces and counts their rows (pieces.hpp),
// which gives every piece its place in the columns. In the second, a lane splits a piece into cells
// (grid.hpp) and parses the wanted ones straight into that place (convert.hpp).
//
// Types start as guesses from a sample (layout.hpp). A cell that contradicts one rules it out
// (guess.hpp), and that column alone is read again.
//
// Streaming takes one pass, which guesses where to cut as well (guessed_pass.hpp).
#pragma once

#include "assay/engine/io/source.hpp"

namespace assay::csv {

std::unique_ptr<Source> open(std::vector<Input> inputs, const ReadOptions& options);

}  // namespace assay::csv
