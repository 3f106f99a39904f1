#pragma once

#include "transforms/pass.h"

namespace miniopt {

/// What the sccp pass does. It needs no analysis, so a module pass may call it too.
void propagateConstants(Function& function, const PassContext& context);

} // namespace miniopt
