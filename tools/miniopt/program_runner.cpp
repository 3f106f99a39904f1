#include "program_runner.h"

#include "interp/debugger/debugger.h"
#include "interp/listing.h"
#include "interp/trace.h"
#include "loading.h"
#include "result_file.h"
#include "session/activity.h"
#include "support/output_file.h"
#include "support/text.h"

namespace miniopt {
namespace {

using Judgement = Comparison::Verdict;

void requireMain(const Module& module, bool isCompared) {
  if (definesMain(module)) return;
  const Source& source = module.source();
  throw RefusedInput({.kind = "no-main",
                      .message = fmt::format("cannot run '{}': it does not define @main", source.name()),
                      .file = source.files()[0].name,
                      .blamesCompared = isCompared},
                     false);
}

} // namespace

ProgramRunner::ProgramRunner(const Session& session, const Options& options)
    : session_(session), module_(session.module()), options_(options), execution_(options.execution) {
  for (const std::string& path : execution_.inputs) trials_.emplace_back().path = path;
  // A name that is misspelt is noticed before the passes run.
  trials_.front().open();
  requireMain(module_, false);
}

std::string ProgramRunner::prefixFor(const std::string& path) const {
  return trials_.size() > 1 ? interp::withoutControls(path) + ": " : "";
}

void ProgramRunner::record(std::span<const InputResult> results, const Module* original,
                           const Module& changed) const {
  if (execution_.profile != TableFormat::None) {
    Profile total;
    for (const InputResult& result : results) total.add(result.outcome().profile);
    fmt::print(stderr, "{}",
               formatProfile(total, execution_.profile, options_.functions, execution_.weights));
  }
  if (execution_.result)
    writeFile(*execution_.result, formatResult(results, original, changed, execution_.weights));
}

Outcome ProgramRunner::runOnce(Trial& trial) {
  if (!execution_.traces) return interpret(module_, execution_.settings, trial.open());
  return traceProgram(module_, execution_.settings, trial.open(),
                      [&](const Function* function) { return options_.functions.admits(function); });
}

int ProgramRunner::run() {
  beginActivity("running the program");
  if (execution_.debugs) {
    debugProgram(module_, execution_.settings, trials_.front().open(), options_.colour);
    return Done;
  }
  std::vector<InputResult> results = checkedResults();
  results.resize(trials_.size());
  for (size_t index = 0; index < trials_.size(); ++index) {
    Trial& trial = trials_[index];
    results[index].input = trial.path;
    const Outcome& outcome = results[index].changed.emplace(runOnce(trial));
    trial.input.reset();
    OutputFile("-").commit();
    if (outcome.ending == Ending::Exit) continue;
    if (trials_.size() > 1)
      fmt::print(stderr, "miniopt: on the input '{}':\n", interp::withoutControls(trial.path));
    fmt::print(stderr, "{}", outcome.report.render(module_.source(), options_.colour));
  }
  record(results, original_ ? &original_->module() : nullptr, module_);
  const InputResult& deciding = decidingResult(results);
  return deciding.outcome().status;
}

std::vector<Observer*> ProgramRunner::startChecking() {
  if (!execution_.checks) return {};
  const Module& original = original_.emplace(session_.reload()).module();
  beginActivity("running the program");
  std::vector<Observer*> checkers;
  for (Trial& trial : trials_) {
    const Referee& referee =
        trial.referee.emplace(original, execution_.settings, trial.open(), options_.colour);
    const std::string name =
        trials_.size() > 1 ? fmt::format("the input '{}'", interp::withoutControls(trial.path)) : "";
    checkers.push_back(&trial.checker.emplace(
        referee, name, [this] { record(checkedResults(), &original_->module(), module_); }));
  }
  return checkers;
}

std::vector<InputResult> ProgramRunner::checkedResults() const {
  std::vector<InputResult> results;
  for (const Trial& trial : trials_)
    if (trial.checker)
      results.push_back(InputResult::of(trial.path, trial.referee->expected(), trial.checker->last()));
  return results;
}

void ProgramRunner::finishChecking() {
  const std::vector<InputResult> results = checkedResults();
  size_t steps = 0;
  for (const Trial& trial : trials_) steps = std::max(steps, trial.checker->runs());
  if (decidingResult(results).verdict == Judgement::Same)
    fmt::print(stderr, "miniopt: check passed: the result was the same after {}{}\n", countOf(steps, "step"),
               results.size() > 1 ? fmt::format(", on {} inputs", results.size()) : "");
  for (const InputResult& result : results)
    if (result.verdict != Judgement::Same && !options_.hidesWarnings)
      fmt::print(stderr, "miniopt: warning: {}the check is inconclusive: {}", prefixFor(result.input),
                 result.explanation);
  if (!execution_.runs) record(results, &original_->module(), module_);
}

ExitStatus ProgramRunner::compare() {
  const Session session = loadCompared(options_);
  const Module& theirs = session.module();
  const std::string label = interp::withoutControls(theirs.source().files()[0].name);
  requireMain(theirs, true);

  beginActivity("running the program");
  std::vector<InputResult> results;
  for (Trial& trial : trials_) {
    const Referee referee(module_, execution_.settings, trial.open(), options_.colour);
    Comparison comparison = referee.judge(theirs, label);
    if (comparison.verdict == Judgement::Different)
      comparison.explanation += referee.showLastEvents(theirs, "in " + label, *comparison.outcome);
    results.push_back(InputResult::of(trial.path, referee.expected(), std::move(comparison)));
    writeFile("-", prefixFor(trial.path) + formatComparison(results.back(), execution_.weights));
    trial.input.reset();
  }
  record(results, &module_, theirs);
  const InputResult& deciding = decidingResult(results);
  if (deciding.verdict == Judgement::Same) return Done;
  return deciding.verdict == Judgement::Different ? VersionsDiffer : Inconclusive;
}

} // namespace miniopt
