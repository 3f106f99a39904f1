// Values that must be named where they are used. A pass asks here before it makes a phi, a select or a slot.
#pragma once

#include "ir/instruction.h"

namespace miniopt {

/// False for a value that no phi, select, cast or memory may carry: a token, a label, or a `swifterror` slot.
bool mayBeRerouted(const Value* value);
/// False also for a use that needs this very value: an `immarg`, or the slot of a lifetime marker.
bool mayBeRerouted(const Use& use);

} // namespace miniopt
