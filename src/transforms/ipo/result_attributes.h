// What the `ret`s of a function show about a pointer that it returns.
#pragma once

#include "ir/function.h"

namespace miniopt {

bool neverReturnsNull(const Function& function);
/// It returns null, or new memory to which it keeps no other pointer, as `malloc` does.
bool returnsNewMemory(const Function& function);

} // namespace miniopt
