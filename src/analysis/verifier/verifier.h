#pragma once

#include "ir/module.h"
#include "support/diagnostic.h"

namespace miniopt {

enum class Scrutiny : uint8_t {
  Parsed,  ///< Skips what the parser has just made sure of.
  Changed, ///< Everything that a pass could break.
};

void verifyFunction(const Function& function, Scrutiny scrutiny, Diagnostics& diagnostics);
/// Linkage, initializers and attributes, but no bodies.
void verifyGlobals(const Module& module, Diagnostics& diagnostics);
void verifyFunctions(std::span<Function* const> functions, Scrutiny scrutiny, unsigned threads,
                     Diagnostics& diagnostics);

} // namespace miniopt
