// `posix_memalign` gives its new memory through a slot, and not as its result.
//
//   store ptr null, ptr %slot
//   call i32 @posix_memalign(ptr %slot, i64 64, i64 %n)
//   %p = load ptr, ptr %slot                               ; as good as the result of `malloc`
#pragma once

#include "ir/instruction.h"

namespace miniopt {

/// Whether this load is the only way out of a local that holds nothing but null and what `posix_memalign`
/// puts there.
bool fetchesAlignedAllocation(const Instruction* load);

} // namespace miniopt
