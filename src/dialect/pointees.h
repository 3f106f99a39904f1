// Passes ignore what pointers point to. These steps, before and after them, make that safe.
#pragma once

#include "ir/module.h"
#include "support/diagnostic.h"

namespace miniopt {

/// Removes constant casts between pointers and the pointees of `null` and the like, so that constants which
/// mean the same are the same object.
void forgetPointees(Module& module, unsigned threads);

/// For typed output: adds a `bitcast` wherever an operand's spelling does not fit its user.
/// If `misfits` is given, each such place is also reported there as an error.
void fitPointees(Module& module, unsigned threads, Diagnostics* misfits = nullptr);
/// For a back end that knows no `bitcast`: turns each cast to a first element into a `getelementptr`.
void replaceCastsWithIndexing(Module& module);

} // namespace miniopt
