#pragma once

#include "report/function_filter.h"
#include "transforms/journal.h"

namespace miniopt {

/// Writes what -dot-cfg and its kin have drawn, and prints the paths to standard error. Throws FileError.
void writeGraphs(std::span<const Remark> remarks, const FunctionFilter& filter, const std::string& folder);

} // namespace miniopt
