// In a function with debug information, LLVM demands a location of every call that it could inline.
#pragma once

#include "ir/module.h"

namespace miniopt {

/// Line 0 means "unknown". Null only if neither the call nor its function has debug information.
const MetadataNode* locationOrLineZero(const Instruction* call);

/// A call through a pointer, or of a weak function, needs no location, but passes may turn it into one that
/// does. This gives such calls line 0.
void addMissingCallLocations(const Function& function);

} // namespace miniopt
