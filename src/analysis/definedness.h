// Whether a value can be undef or poison. "Never" is a proof; false means only "not shown".
#pragma once

#include "ir/instruction.h"

namespace miniopt {

bool isNeverPoison(const Value* value);
/// All its uses see one value, or all see poison, so a rewrite may add a use.
bool isNeverUndef(const Value* value);
bool isNeverUndefOrPoison(const Value* value);

} // namespace miniopt
