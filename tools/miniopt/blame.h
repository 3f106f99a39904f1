#pragma once

#include "command_line.h"
#include "ir/module.h"

namespace miniopt {

/// "while printing the result: ...", unless the error names its pass already.
std::string describeInternalError(const std::exception& error);

/// For an error that came up after the first pass began: finds its cause, by optimizing the input again.
/// Returns the message for it.
std::string traceInternalError(const std::exception& error, const Module& module, const Options& options);

} // namespace miniopt
