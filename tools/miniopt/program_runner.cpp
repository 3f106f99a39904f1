#include "program_runner.h"

#include "crash.h"
#include "loading.h"
#include "report/outcomes.h"
#include "support/output_file.h"
#include "support/text.h"

namespace miniopt {
namespace {

void requireMain(const Module& module) {
  if (!definesMain(module))
    throw FileError(fmt::format("cannot run '{}': it does not define @main", module.source().name()));
}

std::string describeSaving(uint64_t before, uint64_t after) {
  const double percent =
      100 * (static_cast<double>(after) - static_cast<double>(before)) / static_cast<double>(before);
  return fmt::format("{} instead of {} ({})", countOf(after, "executed instruction"), before,
                     before == after
                         ? "no change"
                         : fmt::format("{:.1f}% {}", std::abs(percent), percent < 0 ? "fewer" : "more"));
}

} // namespace

ProgramRunner::ProgramRunner(const Module& module, const Options& options)
    : module_(module), options_(options), input_(options.execution.input) {
  requireMain(module);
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
  record(outcome, module_, !checker_ ? "" : checker_->doubt().empty() ? "same" : "inconclusive");
  return outcome.status;
}

Observer* ProgramRunner::startChecking() {
  if (!options_.execution.checks) return nullptr;
  original_ = loadAgain(module_, options_);
  beginActivity("running the program");
  referee_.emplace(*original_, options_.execution.settings, input_, options_.colour);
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
  const std::unique_ptr<Module> theirs = loadModule(Source::read(*options_.execution.theirs), options_);
  if (!theirs) return BadInput;
  requireMain(*theirs);

  beginActivity("running the program");
  const Referee referee(module_, options_.execution.settings, input_, options_.colour);
  if (!referee.objection().empty()) {
    writeFile("-", "inconclusive: " + referee.objection());
    record(referee.expected(), module_, "inconclusive");
    return Inconclusive;
  }
  const auto [verdict, explanation, outcome] = referee.judge(*theirs, theirs->source().name());
  const auto conclude = [&](std::string_view word, std::string_view details, ExitStatus status) {
    writeFile("-", fmt::format("{}: {}", word, details));
    record(outcome, *theirs, word);
    return status;
  };
  switch (verdict) {
  case Comparison::Verdict::Same:
    return conclude("same",
                    fmt::format("the output and the exit status agree, in {}\n",
                                describeSaving(referee.expected().profile.total, outcome.profile.total)),
                    Done);
  case Comparison::Verdict::Different:
    return conclude("different", "the two do not behave alike\n" + explanation, VersionsDiffer);
  default: return conclude("inconclusive", explanation, Inconclusive);
  }
}

} // namespace miniopt
