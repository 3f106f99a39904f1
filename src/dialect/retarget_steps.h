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

/// Whether the reader checks pointees that the input does not have.
bool needsNewPointees(const Dialect& old, const Dialect& dialect);
/// Whether it is `i8`, to which an opaque pointer points in typed output.
bool isDefaultPointee(const Type* type);
/// Fast-math flags and `nofpclass` came to structs of floats later than to floats.
bool refusesFloatPromises(const Type* type, const Dialect& dialect);
Diagnostic cannotExpress(const Module& module, SourceOffset offset, std::string_view construct);

} // namespace miniopt
