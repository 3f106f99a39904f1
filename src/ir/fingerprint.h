// What stands outside the bodies is plain data, which no mutator guards. A change to it shows in a
// fingerprint.
#pragma once

#include "ir/module.h"

namespace miniopt {

/// Of a variable, an alias, or a function with the count of edits to its body.
uint64_t fingerprintOf(const Global& global);
/// Of all globals, and the module's own lists.
uint64_t fingerprintOf(const Module& module);

} // namespace miniopt
