// Whether an integer can be 0, or a pointer null, wherever it is used. It looks at no branch.
#pragma once

#include "ir/function.h"

namespace miniopt {

/// True is a proof that the value is something else, or poison. It belongs to `function`, or is a constant.
bool isNeverZero(const Value* value, const Function& function);

/// A cast between the two types keeps every bit, and offsets are computed in all of them.
bool isAddressType(const Type* integer, const Type* pointer);

} // namespace miniopt
