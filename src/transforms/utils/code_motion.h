#pragma once

#include "ir/effects.h"
#include "transforms/utils/control_flow.h"

namespace miniopt {

/// Not even arithmetic may move from block to block: `setjmp` adds edges that the CFG does not show, some
/// blocks of funclets have no room, and in `strictfp` code a result depends on the rounding mode of the
/// moment.
inline bool mustKeepCodeInPlace(const Function& function) {
  return callsReturnsTwice(function) || hasFunclets(function) || function.has(Attr::StrictFp);
}

} // namespace miniopt
