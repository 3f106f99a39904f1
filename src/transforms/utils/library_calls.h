#pragma once

#include "ir/function.h"

namespace miniopt {

/// The name of the intrinsic or C function that is called, for those that are no `Builtin`. Empty if the
/// module defines the function, or says that it is not the library's. The caller checks the types.
inline std::string_view libraryNameOf(const Instruction* call) {
  const Function* callee = call->directCallee();
  return callee && !callee->hasBody() && isLibraryCall(call) ? callee->name() : std::string_view();
}

} // namespace miniopt
