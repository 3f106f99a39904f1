// The parts of `retarget`. Each rewrites the module for the dialect that it already names; `old` is the
// input's. `readerVersion` is the LLVM that the output is meant for, which may be newer than the dialect.
#pragma once

#include "ir/module.h"
#include "support/diagnostic.h"

namespace miniopt {

void reportObstacles(const Module& module, const Dialect& old, unsigned readerVersion,
                     Diagnostics& diagnostics);
void retargetIntrinsics(Module& module, const Dialect& old, unsigned readerVersion, Diagnostics& diagnostics);
void lowerAttributes(Module& module, Diagnostics& diagnostics);
/// Gives a number to each node that is written in place, so that later steps find it.
void numberInlineNodes(Module& module);
void lowerMetadata(Module& module);

/// Fast-math flags and `nofpclass` came to structs of floats later than to floats.
bool refusesFloatPromises(const Type* type, const Dialect& dialect);
Diagnostic cannotExpress(const Module& module, SourceOffset offset, std::string_view construct);

} // namespace miniopt
