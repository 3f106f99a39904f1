// What stands in the way of inlining, whatever it costs.
#pragma once

#include "dialect/vocabulary.h"

namespace miniopt {

/// `alwaysinline`, on the call or its callee. It overrides what is unwise, but not what is impossible.
bool isForcedInline(const Instruction* call);

/// Each gives the reason, or an empty text. The call must be direct, and its callee finished.
std::string_view findObstacleAtCall(const Instruction* call, const Vocabulary& vocabulary);
std::string_view findObstacleInBody(const Instruction* instruction, bool isForced);

} // namespace miniopt
