// A `main` that runs too long for the trials may still end on the faster machine of `--run`.
#include "prove/testing.h"

#include "interp/check.h"
#include "interp/program_input.h"
#include "ir/module.h"

namespace miniopt::prove {

std::optional<Counterexample> runAsPrograms(const Question& question, uint64_t mostSteps) {
  const Module& original = question.original.module();
  const Module& changed = question.changed.module();
  if (question.original.name() != "main" || &original == &changed) return std::nullopt;
  ProgramInput input("/dev/null");
  const Referee referee(original, {.maxSteps = mostSteps}, input, false);
  if (!referee.hasOriginalEnded()) return std::nullopt;
  miniopt::Comparison comparison = referee.judge(changed, question.changedLabel);
  if (comparison.verdict != miniopt::Comparison::Verdict::Different) return std::nullopt;
  return Counterexample{.kind = "result",
                        .summary = "on empty input, the program does something else",
                        .explanation = std::move(comparison.explanation)};
}

} // namespace miniopt::prove
