#include "prove/prover.h"

#include "ir/module.h"
#include "prove/solving.h"
#include "prove/testing.h"
#include "support/hash_map.h"
#include "support/parallel.h"
#include "support/text.h"

#include <fmt/core.h>
#include <mutex>

namespace miniopt::prove {
namespace {

using Clock = std::chrono::steady_clock;
using Kind = Verdict::Kind;

// Most mistakes show within a few inputs, and a right function should reach the solver soon.
constexpr Effort BeforeSolving{200};
constexpr double ShareBeforeSolving = 0.2;
// Where there is no proof, the tests are all that is known.
constexpr Effort WithoutProof{2000};
constexpr double ShareAfterSolving = 0.2;
// Where induction fails, long runs find more mistakes than a few unrolled rounds do.
constexpr Effort BeforeUnrolling{2000, 40'000};
constexpr double ShareBeforeUnrolling = 0.4;
// For each second of the limit. The machine of `--run` has no clock, and takes about a tenth of that for
// these.
constexpr double StepsPerSecond = 20e6;

Deadline inShareOf(const Limits& limits, double share) {
  return Clock::now() + std::chrono::duration_cast<Clock::duration>(limits.time * share);
}

bool refutes(const std::optional<Counterexample>& counterexample) {
  return counterexample && counterexample->isConclusive;
}

std::vector<Verdict::Line> linesOf(std::span<const Instruction* const> instructions, const Source& source) {
  std::vector<Verdict::Line> lines;
  for (const Instruction* instruction : instructions) {
    if (instruction->offset() == NoOffset) continue;
    const Source::Position position = source.position(instruction->offset());
    const std::string text = fmt::format("{}{}", position.before, position.after);
    lines.push_back({source.fileAt(instruction->offset()).name, position.line, std::string(trim(text))});
  }
  return lines;
}

Verdict verdictOfTests(const Question& question, const TestReport& tests) {
  Verdict verdict{.inputs = tests.inputs, .counterexample = tests.counterexample};
  if (tests.counterexample) {
    verdict.kind = refutes(tests.counterexample) ? Kind::Wrong : Kind::Undecided;
  } else if (tests.inputs == 0) {
    verdict.reason = tests.obstacle.empty() ? "no input ran to its end" : tests.obstacle;
  } else {
    verdict.kind = Kind::Tested;
    verdict.unreached = linesOf(tests.unreached, question.changed.module().source());
  }
  return verdict;
}

void addSolversAnswer(Verdict& verdict, const SolverReport& report) {
  // What the interpreter has seen outweighs a proof, which takes the callees on trust.
  if (verdict.counterexample && !refutes(report.counterexample)) return;
  switch (report.kind) {
  case SolverReport::Kind::Proved: verdict = {.kind = Kind::Proved, .inputs = verdict.inputs}; return;
  case SolverReport::Kind::ProvedUpTo:
    verdict.kind = Kind::Bounded;
    verdict.rounds = report.rounds;
    verdict.reason.clear();
    return;
  case SolverReport::Kind::Refuted:
    verdict = {.kind = refutes(report.counterexample) ? Kind::Wrong : Kind::Undecided,
               .inputs = verdict.inputs,
               .counterexample = report.counterexample};
    return;
  case SolverReport::Kind::Unsupported:
  case SolverReport::Kind::GaveUp: break;
  }
  const char* lead = report.kind == SolverReport::Kind::GaveUp ? "gave up:" : "does not handle";
  const char* separator = verdict.reason.empty() ? "" : "; ";
  verdict.reason = fmt::format("the solver {} {}{}{}", lead, report.reason, separator, verdict.reason);
}

Verdict askBothEngines(const Question& question, const Limits& limits) {
  const Deadline end = inShareOf(limits, 1);
  const Deadline endOfTests = inShareOf(limits, ShareBeforeSolving);
  TestReport tests = testOnGeneratedInputs(question, BeforeSolving, endOfTests);
  if (refutes(tests.counterexample)) return verdictOfTests(question, tests);
  const bool testsWereQuick = Clock::now() < endOfTests;
  const auto testMore = [&](Effort effort, double share) {
    if (tests.counterexample) return;
    TestReport more = testOnGeneratedInputs(question, effort, std::min(end, inShareOf(limits, share)));
    if (more.counterexample || more.inputs > tests.inputs) tests = std::move(more);
  };

  const Induction induction = tryInduction(question, end, limits.megabytes);
  if (induction == Induction::Fails && tests.inputs == 0 && !tests.counterexample)
    tests.counterexample =
        runAsPrograms(question, static_cast<uint64_t>(limits.time.count() * StepsPerSecond));
  if (induction == Induction::Fails) testMore(BeforeUnrolling, ShareBeforeUnrolling);
  if (refutes(tests.counterexample)) return verdictOfTests(question, tests);
  const SolverReport report = induction == Induction::Proves ? SolverReport{SolverReport::Kind::Proved}
                                                             : solve(question, end, limits.megabytes);
  const bool isOpen = report.kind != SolverReport::Kind::Proved && !report.counterexample;
  if (isOpen && induction == Induction::Needless && testsWereQuick) testMore(WithoutProof, ShareAfterSolving);
  Verdict verdict = verdictOfTests(question, tests);
  addSolversAnswer(verdict, report);
  return verdict;
}

/// Fills what a module computes on first use, so that threads can share it.
void fillCaches(const Module& module) {
  module.source().position(0);
  for (const Function* function : module.functions()) function->globalOperands();
}

void fillCaches(std::span<const Finding> findings) {
  HashSet<const Module*> done;
  for (const Finding& finding : findings) {
    if (!finding.question) continue;
    for (const Module* module : {&finding.question->original.module(), &finding.question->changed.module()})
      if (done.insert(module).second) fillCaches(*module);
  }
}

void answer(Finding& finding, const Limits& limits) {
  if (!finding.question) return;
  try {
    finding.verdict = decide(*finding.question, limits);
  } catch (const std::logic_error& error) {
    // As it is, it would be traced to a pass.
    throw std::runtime_error(fmt::format("proving {} failed: {}", finding.subject, error.what()));
  }
}

} // namespace

Verdict decide(const Question& question, const Limits& limits) {
  const Clock::time_point start = Clock::now();
  Verdict verdict =
      limits.usesSolver
          ? askBothEngines(question, limits)
          : verdictOfTests(question, testOnGeneratedInputs(question, WithoutProof, inShareOf(limits, 1)));
  verdict.time = Clock::now() - start;
  return verdict;
}

void decideAll(std::span<Finding> findings, const Limits& limits, Listener listener) {
  fillCaches(findings);
  std::mutex mutex;
  std::vector<bool> isDone(findings.size());
  size_t next = 0;
  parallelFor(findings.size(), limits.threads, [&](size_t index, unsigned) {
    answer(findings[index], limits);
    const std::scoped_lock lock(mutex);
    isDone[index] = true;
    while (next < findings.size() && isDone[next]) listener(findings[next++]);
  });
}

} // namespace miniopt::prove
