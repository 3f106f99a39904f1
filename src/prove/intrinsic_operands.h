// What the intrinsics take whose meaning the two engines know. Old or hand-written IR may declare others.
#pragma once

#include "ir/function.h"

namespace miniopt::prove {

/// The name without "llvm." and the types: "llvm.sadd.sat.v4i32" gives "sadd.sat".
std::string_view stemOf(const Function& intrinsic);

/// False for one that is not listed.
bool hasUnusualOperands(const Function& intrinsic, std::string_view stem);

} // namespace miniopt::prove
