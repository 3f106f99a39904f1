// Before LLVM 22, code that promises only to write may not even read its own stores. A pass that wants to
// add such a load asks here, and the answer comes from the attributes of the function.
#pragma once

#include "analysis/address.h"
#include "ir/module.h"

namespace miniopt {

/// Whether a load may be added where the function stores. `forgetWriteOnlyCallers` must have run.
bool mayReadBackStores(const Function& function);

/// A caller's promise binds its callees too, and a function pass cannot see it. This takes such promises off
/// the calls that are not of declarations, and off the functions that make those calls.
void forgetWriteOnlyCallers(Module& module, unsigned threads);

} // namespace miniopt
