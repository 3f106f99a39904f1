// Whether a callee's body can run as part of a caller that is compiled for another processor, or other
// features of it. The functions' attributes say what each is compiled for.
#pragma once

#include "ir/function.h"

namespace miniopt {

/// The reason why it cannot, or an empty text.
std::string_view impossibleOnTarget(const Function& caller, const Function& callee);
/// It names another processor, or the two differ in a feature that does more than allow instructions.
bool isForOtherProcessor(const Function& caller, const Function& callee);

} // namespace miniopt
