#pragma once

#include "assay/engine/expr/function.hpp"

namespace assay {

// The one way into the code that calls RE2, so that a program can put off loading it. The name is
// among `regexp_functions`.
const Function& re2_function(std::string_view name);

}  // namespace assay
