#include "interp/check.h"

#include "analysis/costs.h"
#include "analysis/pragmas.h"
#include "ir/module.h"
#include "ir/names.h"
#include "support/text_buffer.h"

namespace miniopt {
namespace {

// A version that takes this much longer than the original is probably stuck.
constexpr uint64_t SlowdownAllowed = 50;
constexpr uint64_t StepsAlwaysAllowed = 10'000'000;
constexpr unsigned Variations = 5;
constexpr size_t ShownBytes = 70;

bool hasEnded(const Outcome& outcome) {
  return outcome.ending == Ending::Exit || outcome.ending == Ending::Abort;
}
bool agree(const Outcome& first, const Outcome& second) {
  return first.ending == second.ending && first.status == second.status && first.output == second.output;
}

bool hasRun(const Function* function, const Profile& profile) {
  return std::ranges::count(profile.functions, nameOf(function), &Profile::Row::function) != 0;
}

bool hasInstruction(const Function& function, FunctionRef<bool(const Instruction*)> test) {
  return std::ranges::any_of(function.blocks(), [&](const Block* block) {
    return std::ranges::any_of(block->instructions(), test);
  });
}

/// What a pragma that asks for vectors lets a pass regroup.
bool gathersFloats(const Instruction* instruction) {
  return instruction->isAnyOf(Opcode::FAdd, Opcode::FSub, Opcode::FMul) ||
         builtinOf(instruction) == Builtin::FMulAdd;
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
    return gathersFloats(instruction) || (callsGatherFloats && isRealCall(instruction));
  });
}

bool hasRunInexactCode(const Module& module, const Profile& profile) {
  std::vector<const Function*> run;
  for (const Function* function : module.functions())
    if (!function->isDeclaration() && hasRun(function, profile)) run.push_back(function);
  const bool anyGathers = std::ranges::any_of(
      run, [](const Function* function) { return hasInstruction(*function, gathersFloats); });
  return std::ranges::any_of(
      run, [&](const Function* function) { return mayRoundOtherwise(*function, anyGathers); });
}

std::string describeEnding(const Outcome& outcome) {
  if (outcome.ending == Ending::Exit) return fmt::format("exits with {}", outcome.status);
  return outcome.ending == Ending::Abort ? "aborts" : "has undefined behaviour";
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
  if (!hasEnded(expected_))
    objection_ = fmt::format("the original {}\n{}",
                             expected_.ending == Ending::UndefinedBehaviour
                                 ? "has undefined behaviour, so any result is right"
                                 : "cannot be run to its end",
                             render(expected_, original));
}

std::string Referee::render(const Outcome& outcome, const Module& module) const {
  return outcome.ending == Ending::Exit ? "" : outcome.report.render(module.source(), colour_);
}

std::string Referee::findExcuse(const Module& version, const Outcome& outcome, const RunSettings& limited,
                                bool isExact) const {
  if (!hasEnded(outcome) && outcome.ending != Ending::UndefinedBehaviour)
    return "it cannot be run to its end\n" + render(outcome, version);
  RunSettings varied = settings_;
  varied.checksPoison = true;
  if (const Outcome strict = settings_.checksPoison ? Outcome() : interpret(original_, varied, input_);
      strict.ending == Ending::UndefinedBehaviour)
    return "the original has undefined behaviour, which --no-poison hides but a pass may count on\n" +
           render(strict, original_);
  varied = settings_;
  for (varied.variation = 1; varied.variation <= Variations; ++varied.variation)
    if (!agree(interpret(original_, varied, input_), expected_))
      return "the original's result depends on addresses, the bits of a NaN, or a frozen undef\n";
  if (!isExact && hasEnded(outcome) && hasRunInexactCode(original_, expected_.profile))
    return "the result differs, but a fast-math flag or a pragma lets the original's floats round "
           "otherwise\n";

  // Unknown bits are followed one operation at a time, which cannot see that some cancel out.
  if (outcome.kind != "uninitialized") return "";
  varied = limited;
  varied.checksInitialization = false;
  for (varied.variation = 0; varied.variation <= Variations; ++varied.variation)
    if (!agree(interpret(version, varied, input_), expected_)) return "";
  return "it computes with uninitialized bits, although no choice of them that was tried changes the "
         "result\n" +
         render(outcome, version);
}

Comparison Referee::judge(const Module& version, std::string_view label, bool isExact) const {
  RunSettings limited = settings_;
  limited.maxSteps =
      std::min(settings_.maxSteps, expected_.profile.total * SlowdownAllowed + StepsAlwaysAllowed);
  Outcome outcome = interpret(version, limited, input_);
  if (agree(outcome, expected_)) return {Comparison::Verdict::Same, "", std::move(outcome)};
  if (std::string excuse = findExcuse(version, outcome, limited, isExact); !excuse.empty())
    return {Comparison::Verdict::Inconclusive, std::move(excuse), std::move(outcome)};
  const size_t difference =
      std::ranges::mismatch(expected_.output, outcome.output).in1 - expected_.output.begin();
  std::string explanation = summarize("the original", expected_, difference) +
                            summarize(label, outcome, difference) + render(outcome, version);
  return {Comparison::Verdict::Different, std::move(explanation), std::move(outcome)};
}

void Checker::before(const Step& step) {
  if (!doubt_.empty()) return;
  // The inliner folds the code of other functions, by their flags.
  const bool seesOneFunction = step.function && !step.pass.has(trait::Inlines);
  isStepExact_ = seesOneFunction && !mayRoundOtherwise(*step.function, false);
}

void Checker::after(const Step& step, std::span<const Remark>) {
  if (!step.changedIr || !doubt_.empty() || !definesMain(step.module)) return;
  if (step.function && !hasRun(step.function, last_.profile)) return;
  ++runs_;
  Comparison comparison = referee_.judge(step.module, fmt::format("after {}", step.pass.name), isStepExact_);
  if (comparison.verdict == Comparison::Verdict::Different) {
    onFailure_(comparison.outcome);
    throw CheckFailure(
        fmt::format("{} changes what the program does\n{}", step.describe(), comparison.explanation));
  }
  if (comparison.verdict == Comparison::Verdict::Inconclusive)
    doubt_ = fmt::format("after {}: {}", step.describe(), comparison.explanation);
  last_ = std::move(comparison.outcome);
}

} // namespace miniopt
