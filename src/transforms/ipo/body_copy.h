#pragma once

#include "ir/function.h"

namespace miniopt {

/// Gives `to`, a declaration of the same type, a copy of the body. A new entry block branches to the copy.
void copyBody(const Function& from, Function& to);

} // namespace miniopt
