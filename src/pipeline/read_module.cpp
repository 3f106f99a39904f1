#include "pipeline/read_module.h"

#include "analysis/verifier/verifier.h"

namespace miniopt {

void readModule(Module& module, const ParseOptions& options, Diagnostics& diagnostics) {
  parseModule(module, options, diagnostics, [](const Function& function, Diagnostics& found) {
    verifyFunction(function, Scrutiny::Parsed, found);
  });
  if (!diagnostics.hasErrors()) verifyGlobals(module, diagnostics);
}

} // namespace miniopt
