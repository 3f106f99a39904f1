// What a call promises of its arguments and its result would vanish with it. These hand it on to the load or
// call that makes the value. Only a `noundef` value counts, since only there a broken promise is undefined
// behaviour.
#pragma once

#include "ir/function.h"

namespace miniopt {

void keepPromisesOfArguments(const Instruction* call);
/// `ret` is in the copy of the callee's body.
void keepPromisesOfResult(const Instruction* call, const Instruction* ret);

} // namespace miniopt
