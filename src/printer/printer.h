#pragma once

#include "ir/module.h"
#include "printer/printed_function.h"
#include "support/text_buffer.h"

#include <string>

namespace miniopt {

/// Hands the whole module's text to `write`, piece by piece and in order. The text is the same for any
/// number of threads.
void printModule(const Module& module, unsigned threads, FunctionRef<void(std::string_view)> write,
                 PrintedFunctions printed = {});
std::string toText(const Module& module);

/// Prints functions ahead of their module, for one thread. It owns the texts.
class EarlyPrinter {
public:
  PrintedFunction print(const Function& function);

private:
  Arena arena_;
  TextBuffer out_;
  std::vector<PrintedFunction::Gap> gaps_;
};

// These are for people. Values keep the numbers they had in the input, and attributes are not grouped.
std::string dumpFunction(const Function& function);
std::string dumpModule(const Module& module);
/// The variables and aliases.
std::string dumpData(const Module& module);
/// Without its type.
std::string dumpOperand(const Value* value);

} // namespace miniopt
