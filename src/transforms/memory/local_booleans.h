#pragma once

#include "transforms/pass.h"

namespace miniopt {

/// For reg2mem under a subset: afterwards no `i1` is a phi or is used outside its block, as far as the subset
/// allows. No phi may have the result of an invoke on that invoke's own edge.
void keepBooleansLocal(Function& function, FunctionContext& context);

} // namespace miniopt
