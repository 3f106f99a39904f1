// Keeps `nonnull`, `range` and `align` of the arguments and the result of a call that is inlined.
#pragma once

#include "dialect/vocabulary.h"

namespace miniopt {

/// Before the body is copied.
void keepPromisesOfCall(Instruction* call, const Vocabulary& vocabulary);
/// `ret` is in the copy of the callee's body.
void keepPromisesOfResult(const Instruction* call, const Instruction* ret);

} // namespace miniopt
