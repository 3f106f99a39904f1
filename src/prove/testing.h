// The first engine: runs both versions in the interpreter, on inputs that it makes up.
#pragma once

#include "prove/question.h"
#include "prove/scenario.h"

namespace miniopt::prove {

struct TestReport {
  /// The inputs on which both ran to their end, and the original had no undefined behaviour.
  size_t inputs = 0;
  /// Made as small as the deadline allowed. A conclusive one is preferred.
  std::optional<Counterexample> counterexample = std::nullopt;
  /// If no input could be run: why not, such as "the interpreter has no 'half'".
  std::string obstacle = {};
  /// The first instruction of each block of the new version that differs from the original, and never ran.
  std::vector<const Instruction*> unreached = {};
};

struct Effort {
  size_t mostInputs;
  /// What one may cost on average, so that slow inputs are fewer.
  uint64_t stepsPerInput = 4'000;
};

/// The same question and effort get the same inputs.
TestReport testOnGeneratedInputs(const Question& question, Effort effort, Deadline deadline);

/// For `main`: runs both modules on empty input, as `--compare` would.
std::optional<Counterexample> runAsPrograms(const Question& question, uint64_t mostSteps);

/// Runs one input, and makes it smaller if the two differ on it. Nothing if the interpreter sees no
/// difference that is certain.
std::optional<Counterexample> replay(const Question& question, const Scenario& scenario, Deadline deadline);

} // namespace miniopt::prove
