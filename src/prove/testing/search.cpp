// Looks for an input on which the two differ. Inputs that reach something new are kept, and varied.
#include "prove/testing.h"

#include "prove/testing/counterexample.h"
#include "support/hash.h"

namespace miniopt::prove {
namespace testing {
namespace {

using Style = Scenario::Style;
using Verdict = Trial::Verdict;
/// The features of each side.
using Coverage = std::array<HashSet<uint32_t>, 2>;

constexpr uint64_t UsualSteps = 20'000;
constexpr uint64_t MostSteps = 62'500'000;
// Quick inputs may all take one short cut, so some of those that are cut off get a longer second try.
constexpr size_t CutOffRunsPerSecondTry = 6;
constexpr uint64_t StepsOfSecondTry = 25 * UsualSteps;
constexpr unsigned MostUnsupportedInARow = 40;
constexpr Style Styles[] = {Style::Small, Style::Signed, Style::Constants, Style::Wild,
                            Style::Tiny,  Style::Signed, Style::Constants, Style::Wild};

/// The same for blocks that do the same, whatever their values are called.
uint64_t shapeOf(const Block* block) {
  Hasher hasher;
  for (const Instruction* instruction : block->instructions()) {
    hasher.addAll(instruction->opcode(), instruction->flags(), instruction->predicate());
    for (const Value* operand : instruction->operands()) {
      hasher.addAll(operand->kind(), operand->opcode());
      if (const auto* number = operand->as<ConstantNumber>()) hasher.add(number->bits().low64());
      if (const auto* global = operand->as<Global>()) hasher.add(global->name());
    }
  }
  return hasher.wideResult();
}

class Search {
public:
  Search(const Question& question, Effort effort, Deadline deadline)
      : subject_(question, deadline), effort_(effort), deadline_(deadline) {}

  TestReport run() {
    report_.obstacle = subject_.obstacle;
    if (!report_.obstacle.empty()) return report_;
    for (; !isOver(); ++tried_)
      tryPatiently(kept_.empty() || random_.oneIn(3) ? freshInput() : variedInput());
    if (finding_) {
      shrink(subject_, *finding_, deadline_);
      report_.counterexample = explain(subject_, *finding_);
    }
    if (report_.inputs != 0 || finding_)
      report_.obstacle.clear();
    else if (unsupportedRuns_ == 0 && wasTooLong_)
      report_.obstacle = "one of the two runs too long on the inputs that were tried";
    findUnreached();
    return report_;
  }

private:
  bool isOver() const {
    const bool isRefuted = finding_ && finding_->difference.isConclusive;
    const bool isHopeless = report_.inputs == 0 && unsupportedRuns_ >= MostUnsupportedInARow;
    const bool isTooSlow = steps_ / effort_.stepsPerInput >= effort_.mostInputs && !isWaitingForEnd_;
    const bool isSpent = tried_ >= effort_.mostInputs || isTooSlow;
    return isRefuted || isHopeless || isSpent || hasOnlyOneInput_ ||
           std::chrono::steady_clock::now() > deadline_;
  }

  /// Undef and poison come last, since a counterexample without them is easier to believe.
  bool mayUseUndefinedValues() const { return tried_ > effort_.mostInputs * 3 / 4; }

  Scenario freshInput() {
    Scenario scenario{.seed = random_.next()};
    scenario.style = Styles[freshInputs_++ % std::size(Styles)];
    scenario.startsFromInitializers = subject_.isMain() || random_.oneIn(3);
    scenario.hasUndefinedValues = mayUseUndefinedValues();
    return scenario;
  }

  void varyDatum(Scenario& scenario) {
    Inputs inputs(subject_, scenario);
    const auto data = dataOf(scenario, subject_.question.original);
    if (data.empty()) return;
    // Arguments and the first replies come first, and tend to steer the most.
    const auto [datum, type] =
        data[random_.below(random_.oneIn(2) ? data.size() : std::min<size_t>(data.size(), 6))];
    if (!type) return;
    const auto& [other, otherType] = random_.pick(data);
    const bool isInteger = type->isInteger() && !datum->object;
    if (otherType == type && other != datum && random_.oneIn(4))
      *datum = *other;
    else if (isInteger && random_.oneIn(3))
      datum->bits += random_.oneIn(2) ? 1 : -1;
    else if (isInteger && random_.oneIn(6))
      datum->bits = -datum->bits;
    else
      *datum = inputs.makeUp(type);
  }

  Scenario variedInput() {
    // The latest have got furthest.
    Scenario scenario = random_.oneIn(3) ? kept_.back() : random_.pick(kept_);
    const Style usualStyle = scenario.style;
    for (uint64_t count = 1 + random_.below(3); count > 0; --count) {
      scenario.seed = random_.next();
      scenario.style = random_.pick(Styles);
      varyDatum(scenario);
    }
    if (!random_.oneIn(4)) scenario.style = usualStyle;
    // What is cut off is made up afresh.
    if (random_.oneIn(6)) scenario.memory.resize(random_.below(scenario.memory.size() + 1));
    for (auto& [callee, replies] : scenario.replies)
      if (random_.oneIn(4)) replies.resize(random_.below(replies.size() + 1));
    return scenario;
  }

  /// A function that is slow whatever it gets has more and more steps, until it ends.
  void noteTooLong(bool takesNoInput) {
    wasTooLong_ = true;
    constexpr size_t Patience = 12;
    if (report_.inputs != 0 || (!takesNoInput && ++tooLongRuns_ % Patience != 0)) return;
    hasOnlyOneInput_ = takesNoInput && mostSteps_ == MostSteps;
    mostSteps_ = std::min(5 * mostSteps_, MostSteps);
  }

  void tryPatiently(const Scenario& scenario) {
    const bool isCutOff = tryInput(scenario, mostSteps_) == Verdict::TooLong;
    if (!isCutOff || report_.inputs == 0 || mostSteps_ >= StepsOfSecondTry) return;
    if (++cutOffRuns_ % CutOffRunsPerSecondTry != 0) return;
    if (tryInput(scenario, StepsOfSecondTry) == Verdict::Same) mostSteps_ *= 5;
  }

  Verdict tryInput(Scenario scenario, uint64_t mostSteps) {
    Trial trial(subject_, scenario, mostSteps);
    const Verdict verdict = trial.run();
    steps_ += trial.original.stepsTaken() + trial.changed.stepsTaken();
    const bool couldReadOtherwise = scenario.startsFromInitializers && !subject_.isMain();
    const bool takesNoInput = !couldReadOtherwise && dataOf(scenario, subject_.question.original).empty();
    isWaitingForEnd_ = takesNoInput && verdict == Verdict::TooLong && report_.inputs == 0;
    if (verdict == Verdict::Different && (!finding_ || trial.difference.isConclusive))
      finding_ = Finding{scenario, trial.difference, mostSteps};
    if (verdict == Verdict::TooLong) noteTooLong(takesNoInput);
    if (verdict == Verdict::Unsupported) {
      report_.obstacle = trial.obstacle;
      ++unsupportedRuns_;
    }
    if (verdict == Verdict::Useless && report_.obstacle.empty()) report_.obstacle = trial.obstacle;
    if (verdict == Verdict::Same) {
      ++report_.inputs;
      hasOnlyOneInput_ = takesNoInput && scenario.replies.empty() && !trial.changed.hasMadeChoices();
    }

    keepIfNew(std::move(scenario), trial, verdict == Verdict::Same);
    return verdict;
  }

  /// An input that fails may still be a small change away from one that gets further than any other.
  void keepIfNew(Scenario scenario, const Trial& trial, bool hasEnded) {
    Coverage& coverage = hasEnded ? reached_ : reachedInVain_;
    const size_t known = coverage[0].size() + coverage[1].size();
    for (Coverage* each : {&coverage, &reachedInVain_}) {
      (*each)[0].insert(trial.original.features.begin(), trial.original.features.end());
      (*each)[1].insert(trial.changed.features.begin(), trial.changed.features.end());
    }
    if (coverage[0].size() + coverage[1].size() > known) kept_.push_back(std::move(scenario));
  }

  void findUnreached() {
    if (finding_) return;
    HashSet<uint64_t> unchanged;
    for (const Block* block : subject_.question.original.blocks()) unchanged.insert(shapeOf(block));
    for (const Block* block : subject_.question.changed.blocks()) {
      const bool canRun =
          (block->isEntry() || !block->isUnused()) && !block->first()->is(Opcode::Unreachable);
      if (canRun && !reached_[1].contains(Machine::featureOf(block)) && !unchanged.contains(shapeOf(block)))
        report_.unreached.push_back(block->first());
    }
  }

  Subject subject_;
  Effort effort_;
  Deadline deadline_;
  Random random_{1};
  TestReport report_;
  std::optional<Finding> finding_;
  std::vector<Scenario> kept_;
  Coverage reached_;
  Coverage reachedInVain_; ///< By any input, also one that has not ended.

  size_t tried_ = 0;
  size_t freshInputs_ = 0;
  size_t tooLongRuns_ = 0;
  size_t cutOffRuns_ = 0; ///< Since an input has ended.
  size_t unsupportedRuns_ = 0;
  uint64_t steps_ = 0;
  uint64_t mostSteps_ = UsualSteps;
  bool wasTooLong_ = false;
  bool isWaitingForEnd_ = false;
  bool hasOnlyOneInput_ = false;
};

} // namespace
} // namespace testing

TestReport testOnGeneratedInputs(const Question& question, Effort effort, Deadline deadline) {
  return testing::Search(question, effort, deadline).run();
}

std::optional<Counterexample> replay(const Question& question, const Scenario& scenario, Deadline deadline) {
  using namespace testing;
  // The seed decides what the new version makes of undef and freeze, so one try may be unlucky.
  constexpr uint64_t Seeds = 24;
  Subject subject(question, deadline);
  for (uint64_t seed = 0; seed < Seeds && subject.obstacle.empty(); ++seed) {
    Finding finding{scenario, {}, 10 * UsualSteps};
    finding.scenario.seed += seed;
    if (seed >= Seeds / 2) finding.scenario.style = Styles[seed % std::size(Styles)];
    Trial trial(subject, finding.scenario, finding.mostSteps);
    if (trial.run() == Verdict::Different) {
      finding.difference = trial.difference;
      shrink(subject, finding, deadline);
      return explain(subject, finding);
    }
    if (std::chrono::steady_clock::now() > deadline) break;
  }
  return std::nullopt;
}

} // namespace miniopt::prove
