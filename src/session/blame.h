#pragma once

#include "session/session.h"

namespace miniopt {

/// "while printing the result: ...", unless the error names its pass already.
std::string describeInternalError(const std::exception& error);

/// For an error that came up after the first pass began: finds its cause, by optimizing the input again.
/// No more steps run than `mostSteps`. Returns the message for it.
std::string traceInternalError(const std::exception& error, const Session& session, size_t mostSteps);

} // namespace miniopt
