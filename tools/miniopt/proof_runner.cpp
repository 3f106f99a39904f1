#include "proof_runner.h"

#include "interp/check.h"
#include "loading.h"
#include "printer/printer.h"
#include "prove/solving.h"
#include "session/activity.h"
#include "support/output_file.h"
#include "support/parallel.h"
#include "support/platform.h"
#include "support/text.h"

#include <unistd.h>

namespace miniopt {
namespace {

using prove::Finding;
using Kind = prove::Verdict::Kind;

/// With --whole-program, the user has said that only `main` is seen from outside.
void hideAsAsked(Module& module, const Pipeline& pipeline) {
  for (const Stage& stage : pipeline) {
    if (stage.pass == findPass("internalize")) runPipeline(module, {stage}, {});
    hideAsAsked(module, stage.members);
  }
}

/// The user has no file with these two, and the counterexample speaks of them.
std::string showVersions(const prove::Question& question) {
  return fmt::format("; {}\n{}; {}\n{}", question.originalLabel, dumpFunction(question.original),
                     question.changedLabel, dumpFunction(question.changed));
}

} // namespace

ProofRunner::ProofRunner(const Session& session, const Options& options)
    : session_(session), options_(options),
      isChosen_([&options](const Function& function) { return options.functions.admits(&function); }) {
  const Execution& execution = options.execution;
  limits_ = {.time = std::chrono::duration<double>(execution.proofSeconds),
             .megabytes = execution.proofMegabytes,
             .usesSolver = execution.proves && prove::hasSolver(),
             .threads = options.threads != 0 ? options.threads : availableCores()};
  if (execution.proves && !limits_.usesSolver && !options.hidesWarnings)
    fmt::print(stderr, "miniopt: warning: z3 is not on PATH, so functions are tested, and none is proved\n");
}

/// Each text replaces the last one, and an empty one clears the line.
void ProofRunner::showProgress(const std::string& text) const {
  if (options_.showsProgress) fmt::print(stderr, "\r\033[K{}", text);
}

ExitStatus ProofRunner::conclude(const Module* original, const Module* changed) const {
  // Without --prove, 0 has always meant that the two agreed on what was run.
  const Kind enough = options_.execution.proves ? Kind::Proved : Kind::Tested;
  const std::string_view verdict = tally_.conclusion(enough);
  if (options_.execution.result)
    writeFile(*options_.execution.result,
              tally_.toJson(verdict, original, changed, options_.execution.weights));
  if (verdict == "same") return Done;
  return verdict == "different" ? VersionsDiffer : Inconclusive;
}

void ProofRunner::report(std::vector<Finding> findings) {
  beginActivity("comparing functions");
  size_t done = 0;
  const auto showNext = [&] {
    if (done < findings.size())
      showProgress(fmt::format("[{}/{}] {:.60}", done + 1, findings.size(), findings[done].subject));
  };
  showNext();
  prove::decideAll(findings, limits_, [&](const Finding& finding) {
    showProgress("");
    writeFile("-", formatFinding(finding));
    tally_.add(finding);
    ++done;
    showNext();
  });
  if (tally_.total() > 1) writeFile("-", tally_.summary() + '\n');
}

ExitStatus ProofRunner::proveAgainstInput(const Module& changed) {
  const Session original = session_.reload();
  hideAsAsked(original.module(), options_.pipeline);
  std::vector<Finding> findings = prove::pairByName(original.module(), changed, {.isChosen = isChosen_});
  if (std::ranges::all_of(findings, [](const Finding& found) { return found.verdict.kind == Kind::Note; }))
    throw FileError(fmt::format("'{}' has no function to compare with one of '{}'",
                                original.module().source().name(), changed.source().name()));
  report(std::move(findings));
  return conclude(&original.module(), &changed);
}

ExitStatus ProofRunner::compare() {
  const Session theirs = loadCompared(options_);
  return proveAgainstInput(theirs.module());
}

ExitStatus ProofRunner::provePairs() {
  std::vector<Finding> findings = prove::pairSourcesWithTargets(session_.module(), isChosen_);
  if (findings.empty())
    throw FileError(fmt::format("nothing to prove in '{}': define @src and @tgt, name some passes, or give "
                                "the optimized file with --compare",
                                session_.module().source().name()));
  report(std::move(findings));
  return conclude();
}

std::vector<Observer*> ProofRunner::startChecking() {
  if (!options_.execution.checks) return {};
  return {&steps_.emplace(limits_, isChosen_, [this](const Finding& finding) { showStep(finding); })};
}

void ProofRunner::showStep(const Finding& finding) {
  tally_.add(finding);
  showProgress("");
  const bool isWrong = finding.verdict.kind == Kind::Wrong;
  if (isWrong || (finding.verdict.kind != Kind::Proved && !options_.hidesWarnings))
    fmt::print(stderr, "{}", formatFinding(finding));
  if (isWrong && finding.question) fmt::print(stderr, "{}", showVersions(*finding.question));
  if (isWrong && firstWrongStep_.empty())
    firstWrongStep_ = fmt::format("{} on {}", finding.pass, finding.subject);
  showProgress(
      fmt::format("[{}] {} on {:.40}", countOf(tally_.total(), "step"), finding.pass, finding.subject));
}

ExitStatus ProofRunner::finishChecking() {
  beginActivity("comparing functions");
  steps_->flush();
  showProgress("");
  const ExitStatus status = conclude();
  const std::string summary = tally_.total() == 0
                                  ? "no step changed a function"
                                  : fmt::format("{}: {}", countOf(tally_.total(), "step"), tally_.summary());
  if (status == VersionsDiffer)
    throw CheckFailure(fmt::format("{} is wrong; {}\n", firstWrongStep_, summary));
  fmt::print(stderr, "miniopt: check {}: {}\n", status == Done ? "passed" : "undecided", summary);
  return status;
}

ExitStatus ProofRunner::finish() {
  if (steps_) return finishChecking();
  if (options_.pipeline.empty()) return provePairs();
  // Read again, so that what is judged is what would be written, and messages have its lines.
  const Session result(Source("<result>", toText(session_.module())), options_);
  if (result.diagnostics().hasErrors()) {
    showDiagnostics(result, options_);
    throw InternalError("the result cannot be read again");
  }
  return proveAgainstInput(result.module());
}

} // namespace miniopt
