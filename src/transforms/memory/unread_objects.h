#pragma once

#include "transforms/pass.h"

namespace miniopt {

/// Removes an alloca or an allocation with all its users, unless one of them may read it.
void removeIfUnread(Instruction* object, const Journal& journal);

} // namespace miniopt
