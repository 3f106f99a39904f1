#pragma once

#include "ir/module.h"

namespace miniopt {

/// Removes all debug information; a loop's metadata keeps its pragmas. Returns whether there was any.
bool stripDebugInfo(Module& module);

} // namespace miniopt
