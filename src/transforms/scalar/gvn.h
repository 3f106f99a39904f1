#pragma once

#include "transforms/pass.h"

namespace miniopt {

void runGvn(Function& function, FunctionContext& context);

} // namespace miniopt
