#include "result.h"

#include "analysis/verifier/verifier.h"
#include "crash.h"
#include "dialect/pointees.h"
#include "ir/debug_info.h"
#include "support/check.h"

namespace miniopt {

void prepareResult(Module& module, const Options& options) {
  const unsigned threads = options.run.passes.threads;
  beginActivity("converting the result for printing");
  const bool avoidsCasts = !Vocabulary(module, options.run.passes.labSubset).allows(Opcode::BitCast);
  fitPointees(module, threads);
  if (avoidsCasts) replaceCastsWithIndexing(module);
  declareDebugIntrinsics(module);

  const bool isStillVerifiedInput = !module.isChanged && !module.dialect().typedPointers;
  if (isStillVerifiedInput) return;
  beginActivity("verifying the converted result");
  Diagnostics faults;
  verifyGlobals(module, faults);
  verifyFunctions(module.functions(), Scrutiny::Changed, threads, faults);
  if (faults.hasErrors()) throw InvalidResult(faults.all()[0].message);
}

} // namespace miniopt
