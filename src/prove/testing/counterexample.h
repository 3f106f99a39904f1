// From an input on which the two differ to what a person reads.
#pragma once

#include "prove/testing/trial.h"

namespace miniopt::prove::testing {

struct Finding {
  Scenario scenario;
  Difference difference;
  uint64_t mostSteps;
};

/// Makes the input as small as it can while the two still differ.
void shrink(Subject& subject, Finding& finding, Deadline deadline);
Counterexample explain(Subject& subject, const Finding& finding);

/// Every argument, piece of memory, result and write of the scenario.
std::vector<std::pair<Datum*, const Type*>> dataOf(Scenario& scenario, const Function& function);
const Type* typeOf(const Piece& piece, const Function& function);
/// Null if the module of `function` has no such callee.
const Type* resultTypeOf(const std::string& callee, const Function& function);

} // namespace miniopt::prove::testing
