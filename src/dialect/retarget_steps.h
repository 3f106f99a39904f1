// The parts of `retarget`. Each rewrites the module for the dialect that it already names; `old` is the
// input's.
#pragma once

#include "ir/module.h"
#include "support/diagnostic.h"

namespace miniopt {

void retargetIntrinsics(Module& module, const Dialect& old, Diagnostics& diagnostics);
void lowerAttributes(Module& module, Diagnostics& diagnostics);
void lowerMetadata(Module& module);

Diagnostic cannotExpress(const Module& module, SourceOffset offset, std::string_view construct);

} // namespace miniopt
