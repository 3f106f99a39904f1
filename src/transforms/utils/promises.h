// A promise, such as `nsw` or `!range`, holds where it was made. These two are all that merging and moving do
// to an instruction, and neither can reach what it means: `volatile` and atomic ordering stay.
#pragma once

#include "ir/instruction.h"

namespace miniopt {

/// Leaves `survivor` only the flags and metadata that `other` has too, so that it can stand for both.
void keepCommonPromises(Instruction* survivor, const Instruction* other);
/// Removes what would turn a bad value into undefined behaviour, from an instruction that is to run on more
/// paths.
void prepareForSpeculation(Instruction* instruction);

} // namespace miniopt
