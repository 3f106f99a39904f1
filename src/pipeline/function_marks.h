// opt's options that become attributes of every function, where the passes and the back end both find them.
#pragma once

#include "ir/module.h"
#include "support/diagnostic.h"

namespace miniopt {

struct FunctionMarks {
  std::string processor;             ///< For the functions that name none.
  std::vector<std::string> features; ///< As in "+avx2". They follow a function's own, and so win.
  std::string framePointer;          ///< For the functions that do not say.
  bool hasNoBuiltins = false;
  std::vector<std::string> forbiddenBuiltins;
};

/// Warns of a processor or feature that is given for a module with no target.
void markFunctions(Module& module, const FunctionMarks& marks, Diagnostics& diagnostics);

} // namespace miniopt
