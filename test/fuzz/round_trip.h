// The property that the fuzzer and the seeded tests both check.
#pragma once

#include "analysis/verifier/verifier.h"
#include "dialect/pointees.h"
#include "ir/debug_info.h"
#include "pipeline/read_module.h"
#include "printer/printer.h"

namespace miniopt {

struct Reading {
  bool isAccepted;
  std::string text; ///< The module printed, or the errors.
};

inline Reading readAndPrint(std::string_view text) {
  Module module(Source("input", text));
  Diagnostics diagnostics;
  readModule(module, {}, diagnostics);
  if (diagnostics.hasErrors()) return {false, diagnostics.render(module.source(), false)};
  fitPointees(module, 1);
  declareDebugIntrinsics(module);
  verifyFunctions(module.functions(), Scrutiny::Changed, 1, diagnostics);
  return {true, diagnostics.hasErrors()
                    ? "invalid after reading: " + diagnostics.render(module.source(), false)
                    : toText(module)};
}

/// Empty if the text is rejected with a message, or else prints, reads again, and then prints the same.
inline std::string findRoundTripFault(std::string_view text) {
  const Reading first = readAndPrint(text);
  if (!first.isAccepted) return first.text.empty() ? "rejected without a message" : "";
  const Reading second = readAndPrint(first.text);
  if (!second.isAccepted) return "the output is rejected:\n" + first.text + second.text;
  return first.text == second.text
             ? ""
             : "a second trip changes the text:\n" + first.text + "-----\n" + second.text;
}

} // namespace miniopt
