#include "pipeline/read_module.h"

#include "analysis/verifier/verifier.h"
#include "link/linker.h"

namespace miniopt {

void readModule(Module& module, const ParseOptions& options, Diagnostics& diagnostics) {
  const auto read = module.source().files().size() == 1 ? parseModule : linkFiles;
  read(module, options, diagnostics, [](const Function& function, Diagnostics& found) {
    verifyFunction(function, Scrutiny::Parsed, found);
  });
  if (!diagnostics.hasErrors()) verifyGlobals(module, diagnostics, Scrutiny::Parsed);
  if (diagnostics.hasErrors()) return;

  Diagnostics broken;
  findBrokenRules(module, options.threads, broken);
  module.inputBreaksLlvmRules = broken.hasErrors();
  for (Diagnostic rule : broken.all()) {
    if (options.strict)
      diagnostics.add(rule);
    else
      diagnostics.warn(rule.hint("LLVM refuses this, and may refuse the output too"));
  }
}

} // namespace miniopt
