#pragma once

#include "interp/interpreter.h"
#include "support/function_ref.h"

namespace miniopt {

/// Like `interpret`, but prints each instruction of the functions that are shown on standard error, with the
/// values of its operands and its result.
Outcome traceProgram(const Module& module, const RunSettings& settings, ProgramInput& input,
                     FunctionRef<bool(const Function*)> isShown);

} // namespace miniopt
