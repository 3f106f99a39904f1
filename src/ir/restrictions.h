// What may not be done with some values. A pass asks here before it makes a phi, a select, a slot or a
// constant.
#pragma once

#include "ir/instruction.h"

namespace miniopt {

/// False for a value that no phi, select, cast or memory may carry: a token, a label, or a `swifterror` slot.
bool mayBeRerouted(const Value* value);
/// False also for a use that needs this very value: an `immarg`, or the slot of a lifetime marker.
bool mayBeRerouted(const Use& use);

/// False for `x86_amx` and `x86_mmx`, whose values only instructions can make.
bool hasConstants(const Type* type);
/// Old IR may hide a division in a constant expression. Passes see none in a body (`exposeDivisions`), and
/// must bring none in from an initializer.
bool hidesDivision(const Value* value);
/// Whether any constant of the module does.
bool hasDividingConstant(const Context& context);
/// Whether any instruction has ever been given `!tbaa` or `!tbaa.struct`.
bool hasSeenTypeTags(const Context& context);

/// Whether that argument of an intrinsic is an `immarg`, even if its declaration does not say so.
bool mustBeImmediate(const Instruction* call, unsigned index);

} // namespace miniopt
