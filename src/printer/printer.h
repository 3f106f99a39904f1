#pragma once

#include "ir/module.h"

#include <string>

namespace miniopt {

/// Hands the whole module's text to `write`, piece by piece and in order. The text is the same for any
/// number of threads.
void printModule(const Module& module, unsigned threads, FunctionRef<void(std::string_view)> write);
std::string toText(const Module& module);

// These are for people. Values keep the numbers they had in the input, and attributes are not grouped.
std::string dumpFunction(const Function& function);
std::string dumpModule(const Module& module);
/// The variables and aliases.
std::string dumpData(const Module& module);
/// Without its type.
std::string dumpOperand(const Value* value);

} // namespace miniopt
