// The prompt of --debug.
#pragma once

#include "interp/interpreter.h"

namespace miniopt {

/// Runs `main` as the commands on standard input say, until they end.
void debugProgram(const Module& module, const RunSettings& settings, ProgramInput& input, bool colour);

} // namespace miniopt
