// Whether a value can be undef or poison. "Never" is a proof; false means only "not shown".
#pragma once

#include "ir/instruction.h"

namespace miniopt {

bool isNeverPoison(const Value* value);
bool isNeverUndefOrPoison(const Value* value);

} // namespace miniopt
