// Tries one way of encoding after another, the cheap and general ones first.
//
// 1. If the two have the same loops, by induction.
// 2. With loops unrolled, to a growing bound. Each bound is tried with undef known only by its shade, and if
//    that does not prove it, exactly. What the solver finds there goes to the interpreter.
// 3. If that ends in a difference that the interpreter does not see, the same with all callees expanded.
#include "prove/solving.h"

#include "prove/symbolic/quantifiers.h"
#include "prove/symbolic/witness.h"
#include "prove/testing.h"

namespace miniopt::prove {
namespace {

using Clock = std::chrono::steady_clock;
using Kind = SolverReport::Kind;

constexpr unsigned Bounds[] = {2, 8};
// Each is tried as undef, in a counterexample that needs one.
constexpr size_t MostUndefArguments = 8;

/// For each defined callee, how many calls of it there are, in the function and in the callees to expand.
std::map<std::string, size_t> countCalls(const Function& function, const Expansions& expansions) {
  std::map<std::string, size_t> counts;
  Frame(function, expansions).forEachInstruction([&](const Frame& frame, const Instruction* instruction) {
    const Function* callee = instruction->isCall() ? instruction->directCallee() : nullptr;
    if (callee && callee->hasBody() && !frame.calleeAt(instruction)) ++counts[nameOf(callee)];
  });
  return counts;
}

/// With `all`, every callee that has a body. Otherwise those that one side calls more often, and so may have
/// had inlined on the other. Callers come first: their calls may account for the difference in their
/// callees'.
Expansions chooseExpansions(const Question& question, bool all) {
  Expansions expansions;
  for (bool hasGrown = true; hasGrown;) {
    std::map<std::string, size_t> original = countCalls(question.original, expansions);
    std::map<std::string, size_t> changed = countCalls(question.changed, expansions);
    hasGrown = false;
    for (const auto& [name, count] : original)
      if (all || count > changed[name]) hasGrown |= expansions.insert(name).second;
    if (hasGrown) continue;
    for (const auto& [name, count] : changed)
      if (count > original[name] || (all && count != 0)) hasGrown |= expansions.insert(name).second;
  }
  return expansions;
}

class Search {
public:
  Search(const Question& question, Deadline deadline, unsigned megabytes)
      : question_(question), deadline_(deadline), megabytes_(megabytes) {}

  SolverReport run() {
    const Expansions few = chooseExpansions(question_, false);
    SolverReport report = unrollIfSupported(few);
    if (report.kind != Kind::GaveUp || Clock::now() >= deadline_) return report;
    const Expansions all = chooseExpansions(question_, true);
    if (all == few) return report;
    if (tryInduction(all) == Induction::Proves) return {Kind::Proved};
    SolverReport second = unrollIfSupported(all);
    return isAnyOf(second.kind, Kind::GaveUp, Kind::Unsupported) ? report : second;
  }

  Induction tryInduction(const Expansions& expansions) const {
    if (Frame(question_.original, expansions).nesting().empty()) return Induction::Needless;
    for (const auto likeness : {Invariants::Likeness::SameTerm, Invariants::Likeness::SameInTrials})
      if (provesByInduction(expansions, likeness)) return Induction::Proves;
    return Induction::Fails;
  }

private:
  /// So much of the time that is left.
  smt::Limits share(unsigned parts) const {
    return {Clock::now() + (deadline_ - Clock::now()) / parts, megabytes_};
  }

  static smt::Answer ask(Comparison& comparison, Term condition, smt::Limits limits,
                         std::span<const Term> wanted = {}) {
    return smt::check(condition && comparison.setting().objects.facts(), wanted, limits);
  }

  bool provesByInduction(const Expansions& expansions, Invariants::Likeness likeness) const {
    const smt::Limits limits = share(likeness == Invariants::Likeness::SameTerm ? 3 : 2);
    try {
      const Approach approach{UndefModel::Shades, expansions, likeness};
      Comparison comparison(question_, approach, limits.deadline);
      return ask(comparison, comparison.violation(), limits).isImpossible();
    } catch (const Unsupported&) {
      return false;
    } catch (const smt::Exhausted&) {
      return false;
    }
  }

  std::optional<Counterexample> replayWithUndef(const Scenario& scenario, UndefModel model) const {
    std::optional<Counterexample> found = replay(question_, scenario, deadline_);
    const size_t tried =
        model == UndefModel::Picks ? std::min(scenario.arguments.size(), MostUndefArguments) : 0;
    for (size_t index = 0; index < tried && !found; ++index) {
      Scenario varied = scenario;
      for (Datum& datum : varied.arguments[index]) datum.state = Datum::State::Undef;
      found = replay(question_, varied, deadline_);
    }
    return found;
  }

  /// The violation is known to be possible.
  std::optional<Counterexample> findCounterexample(Comparison& comparison, Term violation) const {
    Witness witness(comparison);
    for (const Term wish : {witness.isOrdinary(), witness.fitsInterpreter()}) {
      const smt::Answer answer = ask(comparison, violation && wish, share(2), witness.wanted());
      if (!answer.isPossible()) continue;
      const UndefModel model = comparison.setting().approach.undefModel;
      if (auto found = replayWithUndef(witness.scenarioFor(answer.model), model)) return found;
    }
    return std::nullopt;
  }

  /// For a comparison in which no violation is possible.
  SolverReport conclude(Comparison& comparison) const {
    const Term isCutOff = comparison.isCutOff();
    if (ask(comparison, isCutOff, share(4)).isImpossible()) return {Kind::Proved};
    if (!ask(comparison, !isCutOff, share(2)).isPossible())
      return {.kind = Kind::GaveUp, .reason = "no run ends within the bound on its loops"};
    return {.kind = Kind::ProvedUpTo, .rounds = comparison.setting().approach.mostRounds};
  }

  /// Nothing if there is no violation.
  std::optional<SolverReport> findViolation(Comparison& comparison, unsigned parts) const {
    smt::Answer answer{smt::Answer::Kind::Unknown};
    for (const bool isExact : {false, true}) {
      if (isExact && !comparison.hasChoices()) break;
      const Term violation = (isExact ? forAllOfOriginal : forLikelyOfOriginal)(comparison.violation());
      answer = ask(comparison, violation, share(isExact || !comparison.hasChoices() ? parts : 2));
      if (answer.isImpossible()) return std::nullopt;
      if (!answer.isPossible()) continue;
      if (auto found = findCounterexample(comparison, violation))
        return SolverReport{.kind = Kind::Refuted, .counterexample = std::move(found)};
    }
    constexpr std::string_view Unconfirmed =
        "the solver found a difference that the interpreter does not confirm";
    return SolverReport{.kind = Kind::GaveUp,
                        .reason = answer.isPossible() ? std::string(Unconfirmed) : answer.reason};
  }

  SolverReport tryBound(const Expansions& expansions, unsigned bound) const {
    {
      const Approach approach{UndefModel::Shades, expansions, std::nullopt, bound};
      Comparison comparison(question_, approach, deadline_);
      if (ask(comparison, comparison.violation(), share(4)).isImpossible()) return conclude(comparison);
    }
    {
      const Approach approach{UndefModel::PlainInputs, expansions, std::nullopt, bound};
      Comparison comparison(question_, approach, deadline_);
      if (std::optional<SolverReport> failure = findViolation(comparison, 1)) return *failure;
    }
    const Approach approach{UndefModel::Picks, expansions, std::nullopt, bound};
    Comparison comparison(question_, approach, deadline_);
    std::optional<SolverReport> failure = findViolation(comparison, 1);
    if (!failure) return conclude(comparison);
    if (failure->kind == Kind::GaveUp)
      failure->reason = "it is right where no input is undef; for undef, " + failure->reason;
    return *failure;
  }

  SolverReport unroll(const Expansions& expansions) const {
    std::optional<SolverReport> best;
    for (const unsigned bound : Bounds) {
      SolverReport report{Kind::GaveUp};
      try {
        report = tryBound(expansions, bound);
      } catch (const smt::Exhausted& exhausted) {
        report.reason = exhausted.reason;
      }
      const bool isFinal = isAnyOf(report.kind, Kind::Proved, Kind::Refuted);
      if (isFinal) return report;
      const bool needsHigherBound = report.reason.starts_with("no run");
      if (report.kind == Kind::GaveUp && !needsHigherBound) return best.value_or(report);
      if (!best || report.kind == Kind::ProvedUpTo) best = report;
    }
    return *best;
  }

  SolverReport unrollIfSupported(const Expansions& expansions) const {
    try {
      return unroll(expansions);
    } catch (const Unsupported& unsupported) {
      return {.kind = Kind::Unsupported, .reason = unsupported.what};
    }
  }

  const Question& question_;
  Deadline deadline_;
  unsigned megabytes_;
};

} // namespace

bool hasSolver() { return smt::isZ3Installed(); }

Induction tryInduction(const Question& question, Deadline deadline, unsigned megabytes) {
  try {
    return Search(question, deadline, megabytes).tryInduction(chooseExpansions(question, false));
  } catch (const Unsupported&) {
    return Induction::Fails;
  }
}

SolverReport solve(const Question& question, Deadline deadline, unsigned megabytes) {
  try {
    return Search(question, deadline, megabytes).run();
  } catch (const Unsupported& unsupported) {
    return {.kind = Kind::Unsupported, .reason = unsupported.what};
  }
}

} // namespace miniopt::prove
