// verify: checks the IR at this point of the pipeline. The input has been checked already, so a fault here is
// an earlier pass's.
#include "analysis/verifier/verifier.h"
#include "support/check.h"
#include "transforms/pass.h"

namespace miniopt {

void runVerify(Function& function, FunctionContext&) {
  Diagnostics faults;
  verifyFunction(function, Scrutiny::Changed, faults);
  if (faults.hasErrors()) throw InvalidResult(faults.all()[0].message);
}

} // namespace miniopt
