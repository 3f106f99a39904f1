// What attributes and metadata promise about a value. One that breaks such a promise is poison.
#pragma once

#include "analysis/range.h"
#include "ir/instruction.h"

namespace miniopt {

/// Of an argument, load or call that is an integer of up to 64 bits, from `range(...)` and `!range`.
Range promisedRange(const Value* value);
/// Of a pointer, from `nonnull` and `!nonnull`; and from `dereferenceable`, unless null is a valid address.
bool isPromisedNotNull(const Value* pointer, bool nullIsValid);

} // namespace miniopt
