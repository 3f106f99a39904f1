// What the intrinsics take whose meaning the two engines know. Old or hand-written IR may declare others.
#pragma once

#include "ir/function.h"

namespace miniopt::prove {

/// `stem` is the intrinsic's name without "llvm." and the types. False for one that is not listed.
bool hasUnusualOperands(const Function& intrinsic, std::string_view stem);

} // namespace miniopt::prove
