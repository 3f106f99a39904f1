#pragma once

#include "parser/parser.h"

namespace miniopt {

/// Like `parseModule`, for a source of several files: reads them into the one module, linked.
void linkFiles(Module& module, const ParseOptions& options, Diagnostics& diagnostics, BodyCheck checkBody);

} // namespace miniopt
