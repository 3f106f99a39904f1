#pragma once

#include "command_line.h"
#include "ir/module.h"

namespace miniopt {

/// Puts back what the module's dialect needs and the passes ignore, and verifies the whole.
/// Throws InvalidResult.
void prepareResult(Module& module, const Options& options);

} // namespace miniopt
