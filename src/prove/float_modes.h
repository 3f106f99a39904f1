// The attributes with which LLVM once gave fast-math flags to a whole function.
#pragma once

#include "ir/attributes.h"
#include "ir/opcode.h"

namespace miniopt::prove {

Flags fastMathFlagsIn(AttributeSet ofFunction);

} // namespace miniopt::prove
