#pragma once

#include "ir/module.h"
#include "support/diagnostic.h"

namespace miniopt {

/// The dialect that the user asked for. What is left empty follows from the input.
struct Target {
  std::optional<bool> typedPointers;
  std::optional<unsigned> version;
};

/// Rewrites the module for another pointer style or LLVM version. What cannot be expressed there is an error.
void retarget(Module& module, const Target& target, Diagnostics& diagnostics);

} // namespace miniopt
