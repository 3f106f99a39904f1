#pragma once

#include "ir/module.h"
#include "support/diagnostic.h"

namespace miniopt {

enum class Scrutiny : uint8_t {
  Parsed,  ///< Skips what the parser has just made sure of, and LLVM's finer rules.
  Changed, ///< Everything that a pass could break; the finer rules only if the input kept them.
};

void verifyFunction(const Function& function, Scrutiny scrutiny, Diagnostics& diagnostics);
/// Linkage, initializers and attributes, but no bodies.
void verifyGlobals(const Module& module, Diagnostics& diagnostics, Scrutiny scrutiny = Scrutiny::Changed);
void verifyFunctions(std::span<Function* const> functions, Scrutiny scrutiny, unsigned threads,
                     Diagnostics& diagnostics);
/// For a module that has been verified: the finer rules, by which LLVM refuses IR that miniopt can work on.
void findBrokenRules(const Module& module, unsigned threads, Diagnostics& diagnostics);

} // namespace miniopt
