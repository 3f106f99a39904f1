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

/// A line with this alone starts another file, which is linked to those before it.
inline constexpr std::string_view NextFile = "\n---\n";

inline Source splitIntoFiles(std::string_view text) {
  std::vector<Source> files;
  for (size_t end = 0; (end = text.find(NextFile)) != std::string_view::npos;) {
    files.emplace_back("input", text.substr(0, end));
    text.remove_prefix(end + NextFile.size());
  }
  files.emplace_back("input", text);
  return Source::join(std::move(files));
}

inline Reading readAndPrint(Source source) {
  Module module(std::move(source));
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
  const Reading first = readAndPrint(splitIntoFiles(text));
  if (!first.isAccepted) return first.text.empty() ? "rejected without a message" : "";
  const Reading second = readAndPrint(Source("output", first.text));
  if (!second.isAccepted) return "the output is rejected:\n" + first.text + second.text;
  return first.text == second.text
             ? ""
             : "a second trip changes the text:\n" + first.text + "-----\n" + second.text;
}

} // namespace miniopt
