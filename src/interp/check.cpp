#include "interp/check.h"

#include "analysis/costs.h"
#include "analysis/pragmas.h"
#include "interp/last_events.h"
#include "ir/module.h"
#include "ir/names.h"
#include "support/text_buffer.h"

namespace miniopt {
namespace {

// A short original says little about how long a version may take. This many take a few hundredths of a
// second.
constexpr uint64_t StepsAlwaysAllowed = 10'000'000;
constexpr unsigned Variations = 5;
constexpr size_t ShownBytes = 70;

bool hasEnded(const Outcome& outcome) {
  return outcome.ending == Ending::Exit || outcome.ending == Ending::Abort;
}
bool agree(const Outcome& first, const Outcome& second) {
  return first.ending == second.ending && first.status == second.status && first.output == second.output;
}

size_t firstDifference(const Outcome& first, const Outcome& second) {
  return std::ranges::mismatch(first.output, second.output).in1 - first.output.begin();
}

/// Whether the version has done something that the original does not, as far as each of them got.
bool contradicts(const Outcome& original, const Outcome& version) {
  const bool isVersionOver = hasEnded(version) || version.ending == Ending::UndefinedBehaviour;
  if (hasEnded(original) && isVersionOver) return !agree(original, version);
  const size_t common = firstDifference(original, version);
  const bool originalGoesOn = common < original.output.size();
  const bool versionGoesOn = common < version.output.size();
  return (originalGoesOn || hasEnded(original)) && (versionGoesOn || hasEnded(version));
}

bool hasRun(const Function* function, const Profile& profile) {
  return std::ranges::count(profile.functions, nameOf(function), &Profile::Row::function) != 0;
}

bool hasInstruction(const Function& function, FunctionRef<bool(const Instruction*)> test) {
  return std::ranges::any_of(function.blocks(), [&](const Block* block) {
    return std::ranges::any_of(block->instructions(), test);
  });
}

/// Whether a fast-math flag, or a pragma that asks for vectors, lets a pass change how it rounds.
/// `callsGatherFloats` says that inlining may bring such arithmetic under a pragma.
bool mayRoundOtherwise(const Function& function, bool callsGatherFloats) {
  constexpr Flags Inexact = flag::FastMath & ~(flag::NoNaNs | flag::NoInfinities);
  const Attribute* zeros = function.attributes().find("no-signed-zeros-fp-math");
  const bool ignoresSignOfZero = zeros && zeros->text == "true";
  const HashSet<const Block*> forced = findBlocksForcedToVectors(function);
  return hasInstruction(function, [&](const Instruction* instruction) {
    if (instruction->type()->scalar()->isFloat() && (ignoresSignOfZero || instruction->hasFlag(Inexact)))
      return true;
    if (!forced.contains(instruction->block())) return false;
    return mayGatherFloats(instruction) || (callsGatherFloats && isRealCall(instruction));
  });
}

bool hasRunInexactCode(const Module& module, const Profile& profile) {
  std::vector<const Function*> run;
  for (const Function* function : module.functions())
    if (!function->isDeclaration() && hasRun(function, profile)) run.push_back(function);
  const bool anyGathers = std::ranges::any_of(
      run, [](const Function* function) { return hasInstruction(*function, mayGatherFloats); });
  return std::ranges::any_of(
      run, [&](const Function* function) { return mayRoundOtherwise(*function, anyGathers); });
}

std::string describeEnding(const Outcome& outcome) {
  if (outcome.ending == Ending::Exit) return fmt::format("exits with {}", outcome.status);
  if (outcome.ending == Ending::UndefinedBehaviour) return "has undefined behaviour";
  return outcome.ending == Ending::Abort ? "aborts" : "cannot be run to its end";
}

/// The output around the first difference, and the ending.
std::string summarize(std::string_view label, const Outcome& outcome, size_t difference) {
  const std::string_view output = outcome.output;
  const size_t lineStart = output.substr(0, difference).rfind('\n') + 1;
  const size_t from = std::max(lineStart, difference - std::min(difference, ShownBytes / 2));
  const size_t lineEnd = std::min(output.find('\n', from), output.size() - 1) + 1;
  TextBuffer quoted;
  printQuoted(quoted, output.substr(from, std::min(lineEnd - from, ShownBytes)));
  return fmt::format("  {}: {}; line {} of its output {} {}\n", label, describeEnding(outcome),
                     1 + std::ranges::count(output.substr(0, difference), '\n'),
                     from == lineStart ? "is" : "has", quoted.view());
}

} // namespace

Referee::Referee(const Module& original, const RunSettings& settings, ProgramInput& input, bool colour)
    : original_(original), settings_(settings), input_(input), colour_(colour) {
  settings_.captures = true;
  expected_ = interpret(original, settings_, input);
}

bool Referee::hasOriginalEnded() const { return hasEnded(expected_); }

bool Referee::canJudge() const {
  return hasEnded(expected_) || (expected_.ending == Ending::UndefinedBehaviour && !expected_.output.empty());
}

std::string Referee::render(const Outcome& outcome, const Module& module) const {
  return outcome.ending == Ending::Exit ? "" : outcome.report.render(module.source(), colour_);
}

RunSettings Referee::limitedSettings() const {
  const UInt128 allowed = UInt128{expected_.profile.total} * settings_.maxSlowdown + StepsAlwaysAllowed;
  RunSettings limited = settings_;
  if (allowed < limited.maxSteps) limited.maxSteps = allowed;
  return limited;
}

Outcome Referee::runVersion(const Module& version) const {
  const RunSettings limited = limitedSettings();
  Outcome outcome = interpret(version, limited, input_);
  if (outcome.kind == "steps" && limited.maxSteps < settings_.maxSteps) {
    outcome.kind = "slowdown";
    outcome.report.message =
        fmt::format("in {}: the program has not ended after {} instructions, where the original needs {}; "
                    "--max-slowdown sets the limit",
                    outcome.function, limited.maxSteps, expected_.profile.total);
  }
  return outcome;
}

Referee::Excuse Referee::blameOriginal() const {
  const std::string fault = render(expected_, original_);
  if (expected_.ending == Ending::UndefinedBehaviour)
    return {"original-undefined",
            fmt::format("the original has undefined behaviour, so any result is right{}\n{}",
                        expected_.output.empty() ? "" : " from there on", fault)};
  return {expected_.ending == Ending::Limit ? "original-limit" : "original-unsupported",
          "the original cannot be run to its end\n" + fault};
}

std::optional<Referee::Excuse> Referee::findExcuse(const Module& version, const Outcome& outcome,
                                                   bool isExact) const {
  if (!contradicts(expected_, outcome)) {
    if (!hasEnded(expected_)) return blameOriginal();
    const std::string fault = render(outcome, version);
    if (outcome.kind == "slowdown")
      return Excuse{"too-slow", "it runs far longer than the original\n" + fault};
    return Excuse{outcome.ending == Ending::Limit ? "limit" : "unsupported",
                  "it cannot be run to its end\n" + fault};
  }
  RunSettings varied = settings_;
  varied.checksPoison = true;
  if (const Outcome strict = settings_.checksPoison ? Outcome() : interpret(original_, varied, input_);
      strict.ending == Ending::UndefinedBehaviour && !contradicts(strict, outcome))
    return Excuse{"original-undefined",
                  "the original has undefined behaviour, which --no-poison hides but a pass may count on\n" +
                      render(strict, original_)};
  varied = settings_;
  for (varied.variation = 1; varied.variation <= Variations; ++varied.variation)
    if (!agree(interpret(original_, varied, input_), expected_))
      return Excuse{"unspecified", "the original's result depends on addresses, the bits of a NaN, a frozen "
                                   "undef, or the errno of an allocation\n"};
  const bool hasNewFault = outcome.ending == Ending::UndefinedBehaviour && hasEnded(expected_);
  if (!isExact && !hasNewFault && hasRunInexactCode(original_, expected_.profile))
    return Excuse{"rounding",
                  "the result differs, but a fast-math flag or a pragma lets the original's floats "
                  "round otherwise\n"};

  // Unknown bits are followed one operation at a time, which cannot see that some cancel out.
  if (outcome.kind != "uninitialized") return std::nullopt;
  varied = limitedSettings();
  varied.checksInitialization = false;
  for (varied.variation = 0; varied.variation <= Variations; ++varied.variation)
    if (!agree(interpret(version, varied, input_), expected_)) return std::nullopt;
  return Excuse{"uninitialized",
                "it computes with uninitialized bits, although no choice of them that was tried changes the "
                "result\n" +
                    render(outcome, version)};
}

Comparison Referee::judgeUnchanged() const {
  if (hasEnded(expected_)) return {.verdict = Comparison::Verdict::Same, .outcome = expected_};
  Excuse excuse = blameOriginal();
  return {Comparison::Verdict::Inconclusive, excuse.reason, std::move(excuse.explanation)};
}

Comparison Referee::judge(const Module& version, std::string_view label, bool isExact) const {
  if (!canJudge()) return judgeUnchanged();
  Outcome outcome = runVersion(version);
  if (hasEnded(expected_) && agree(outcome, expected_))
    return {.verdict = Comparison::Verdict::Same, .outcome = std::move(outcome)};
  if (std::optional<Excuse> excuse = findExcuse(version, outcome, isExact))
    return {Comparison::Verdict::Inconclusive, excuse->reason, std::move(excuse->explanation),
            std::move(outcome)};
  const size_t difference = firstDifference(expected_, outcome);
  std::string explanation = summarize("the original", expected_, difference) +
                            summarize(label, outcome, difference) + render(outcome, version);
  return {Comparison::Verdict::Different, "", std::move(explanation), std::move(outcome)};
}

std::string Referee::showLastEvents(const Module& version, std::string_view label,
                                    const Outcome& outcome) const {
  const size_t difference = firstDifference(expected_, outcome);
  std::string text;
  const auto show = [&](const Module& module, std::string_view name) {
    const std::vector<std::string> events = findLastEvents(module, limitedSettings(), input_, difference);
    if (!events.empty()) text += fmt::format("  the last calls and stores, {}:\n", name);
    for (const std::string& event : events) text += fmt::format("    {}\n", event);
  };
  show(original_, "in the original");
  show(version, label);
  return text;
}

Checker::Checker(const Referee& referee, std::string input, std::function<void()> onFailure)
    : referee_(referee), input_(std::move(input)), onFailure_(std::move(onFailure)),
      last_(referee.judgeUnchanged()), isGivenUp_(!referee.canJudge()) {}

void Checker::before(const Step& step) {
  if (isGivenUp_) return;
  // The inliner folds the code of other functions, by their flags.
  const bool seesOneFunction = step.function && !step.pass.has(trait::Inlines);
  isStepExact_ = seesOneFunction && !mayRoundOtherwise(*step.function, false);
}

void Checker::after(const Step& step, std::span<const Remark>) {
  if (!step.changedIr || isGivenUp_ || !definesMain(step.module)) return;
  const Outcome& previous = last_.outcome ? *last_.outcome : referee_.expected();
  if (step.function && !hasRun(step.function, previous.profile)) return;
  ++runs_;
  const std::string label = fmt::format("after {}", step.pass.name);
  last_ = referee_.judge(step.module, label, isStepExact_);
  if (last_.verdict == Comparison::Verdict::Different) {
    last_.explanation += referee_.showLastEvents(step.module, label, *last_.outcome);
    onFailure_();
    throw CheckFailure(fmt::format("{} changes what the program does{}{}\n{}", step.describe(),
                                   input_.empty() ? "" : " on ", input_, last_.explanation));
  }
  // What the original prints before its undefined behaviour is still checked after the next step.
  const bool isAsGoodAsItGets = !referee_.hasOriginalEnded() && last_.reason == "original-undefined";
  isGivenUp_ = last_.verdict == Comparison::Verdict::Inconclusive && !isAsGoodAsItGets;
  if (isGivenUp_) last_.explanation = fmt::format("after {}: {}", step.describe(), last_.explanation);
}

} // namespace miniopt
