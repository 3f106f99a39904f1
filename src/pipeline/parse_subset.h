#pragma once

#include "dialect/subset.h"

namespace miniopt {

/// Reads `lab`, or `lab+shl+i64` and the like. Throws UsageError.
Subset parseSubset(std::string_view text);

} // namespace miniopt
