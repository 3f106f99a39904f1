// What stands in the way of inlining, whatever it costs.
#pragma once

#include "dialect/vocabulary.h"

namespace miniopt {

/// `alwaysinline`, on the call or its callee. It overrides what is unwise, but not what is impossible.
bool isForcedInline(const Instruction* call);

/// Null unless the value is the `blockaddress` of one of that function's blocks.
Block* findAddressedBlock(const Function& function, const Value* value);

/// Each gives the reason, or an empty text. `callee` is as for `planInlining`.
std::string_view findObstacleAtCall(const Instruction* call, const Function& callee,
                                    const Vocabulary& vocabulary);
std::string_view findObstacleInBody(const Instruction* instruction, const Function& caller, bool isForced);

} // namespace miniopt
