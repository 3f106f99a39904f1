// Says with older instructions what a newer intrinsic does.
#pragma once

#include "ir/module.h"

namespace miniopt {

enum class Remedy : uint8_t { Drop, Operand, LibraryCall, MinMax, Abs, ThreeWay, Classify, None };

/// What stands for the call's result; null if nothing can. `stem` is the name without "llvm." and suffixes.
Value* expandIntrinsic(Instruction* call, Remedy remedy, std::string_view stem);

} // namespace miniopt
