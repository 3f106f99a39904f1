#pragma once

#include "command_line.h"

namespace miniopt {

unsigned threadsFor(const Source& source, const Options& options);
/// Prints the messages of loading. False if one is an error.
bool showDiagnostics(const Session& session, const Options& options);

} // namespace miniopt
