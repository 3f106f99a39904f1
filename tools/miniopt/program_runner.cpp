#include "program_runner.h"

#include "loading.h"
#include "report/outcomes.h"
#include "session/activity.h"
#include "support/output_file.h"
#include "support/text.h"

namespace miniopt {
namespace {

void requireMain(const Module& module) {
  if (!definesMain(module))
    throw FileError(fmt::format("cannot run '{}': it does not define @main", module.source().name()));
}

} // namespace

ProgramRunner::ProgramRunner(const Session& session, const Options& options)
    : session_(session), module_(session.module()), options_(options), input_(options.execution.input) {
  requireMain(module_);
}

void ProgramRunner::record(const Outcome& outcome, const Module& module, std::string_view verdict) const {
  const Execution& execution = options_.execution;
  if (execution.profile != TableFormat::None)
    fmt::print(stderr, "{}", formatProfile(outcome.profile, execution.profile, options_.functions));
  if (execution.result) writeFile(*execution.result, formatResult(outcome, module.source(), verdict));
}

int ProgramRunner::run() {
  beginActivity("running the program");
  const Outcome outcome = interpret(module_, options_.execution.settings, input_);
  OutputFile("-").commit();
  if (outcome.ending != Ending::Exit)
    fmt::print(stderr, "{}", outcome.report.render(module_.source(), options_.colour));
  const char* verdict = "";
  if (checker_) verdict = checker_->doubt().empty() ? "same" : "inconclusive";
  record(outcome, module_, verdict);
  return outcome.status;
}

Observer* ProgramRunner::startChecking() {
  if (!options_.execution.checks) return nullptr;
  const Session& original = original_.emplace(session_.reload());
  beginActivity("running the program");
  referee_.emplace(original.module(), options_.execution.settings, input_, options_.colour);
  return &checker_.emplace(*referee_,
                           [this](const Outcome& outcome) { record(outcome, module_, "different"); });
}

void ProgramRunner::finishChecking() {
  const std::string& doubt = checker_->doubt();
  if (doubt.empty())
    fmt::print(stderr, "miniopt: check passed: the result was the same after {}\n",
               countOf(checker_->runs(), "step"));
  else if (!options_.hidesWarnings)
    fmt::print(stderr, "miniopt: warning: the check is inconclusive: {}", doubt);
  if (!options_.execution.runs) record(checker_->last(), module_, doubt.empty() ? "same" : "inconclusive");
}

ExitStatus ProgramRunner::compare() {
  const Session theirs(readInputs({*options_.execution.theirs}, options_), options_);
  if (!showDiagnostics(theirs, options_)) return BadInput;
  requireMain(theirs.module());

  beginActivity("running the program");
  const Referee referee(module_, options_.execution.settings, input_, options_.colour);
  if (!referee.objection().empty()) {
    writeFile("-", "inconclusive: " + referee.objection());
    record(referee.expected(), module_, "inconclusive");
    return Inconclusive;
  }
  const Comparison comparison = referee.judge(theirs.module(), theirs.module().source().name());
  writeFile("-", formatComparison(comparison, referee.expected()));
  record(comparison.outcome, theirs.module(), nameOf(comparison.verdict));
  if (comparison.verdict == Comparison::Verdict::Same) return Done;
  return comparison.verdict == Comparison::Verdict::Different ? VersionsDiffer : Inconclusive;
}

} // namespace miniopt
