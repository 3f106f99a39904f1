#pragma once

#include "parser/parser.h"

namespace miniopt {

/// Parses the module's source, links it if it has several files, and verifies it.
void readModule(Module& module, const ParseOptions& options, Diagnostics& diagnostics);

} // namespace miniopt
