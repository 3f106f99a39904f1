#include "prove/testing/trial.h"

#include "ir/effects.h"

namespace miniopt::prove::testing {
namespace {

using Kind = Event::Kind;

// The new version may take so many times as many steps as the original.
constexpr uint64_t Slack = 2;

bool isUndefined(const Halt& halt) {
  return isAnyOf(halt.kind, Halt::Kind::Undefined, Halt::Kind::BrokenPromise);
}

std::string showRow(Memory& memory, const Row& row, const Type* type) {
  const Types scalars = scalarsOf(type);
  std::string text;
  for (size_t index = 0; index < row.size(); ++index)
    text += (index == 0 ? "" : ", ") + memory.show(row[index], widthOf(scalars[index]), scalars[index]);
  return type->isVector() || type->isAggregate() ? "<" + text + ">" : text;
}

std::string describeAccess(Memory& memory, const Event& event) {
  const Instruction* at = event.at;
  if (at->isCall())
    return "makes a volatile transfer to " + showRow(memory, event.values[0], at->argument(0)->type());
  const std::string_view ordering = OrderingNames[static_cast<size_t>(at->atomicity().ordering)];
  const std::string_view manner = at->hasFlag(flag::Volatile) ? "volatile" : ordering;
  std::string text = fmt::format("makes a {} {}", manner, info(at->opcode()).name);
  if (at->is(Opcode::Fence)) return text;
  if (at->is(Opcode::Store)) text += " of " + showRow(memory, event.values[1], at->accessType());
  const auto operand = [&](unsigned index) {
    return showRow(memory, event.values[1 + index], at->operand(index)->type());
  };
  if (at->is(Opcode::AtomicRmw)) text += fmt::format(" {} of {}", at->atomicity().operation, operand(1));
  if (at->is(Opcode::CmpXchg)) text += fmt::format(" from {} to {}", operand(1), operand(2));
  return text + " at " + showRow(memory, event.values[0], at->address()->type());
}

} // namespace

bool writesNothing(const Event& call) {
  return call.callee->kind == Role::Kind::Unknown && !mayWrite(memoryEffectsOfCall(call.at).any()) &&
         !call.at->callHas(Attr::NoReturn);
}

Trial::Trial(Subject& subject, Scenario& scenario, uint64_t mostSteps)
    : inputs_(subject, scenario), original(inputs_, Side::Original, mostSteps),
      changed(inputs_, Side::Changed, Slack * mostSteps), subject_(subject), scenario_(scenario),
      mostSteps_(mostSteps), refinement_(original, changed) {}

std::string Trial::describe(Machine& machine) {
  const Event& event = machine.event;
  switch (event.kind) {
  case Kind::Call: {
    std::string arguments;
    for (unsigned index = 0; index < event.values.size(); ++index)
      arguments += (index == 0 ? "" : ", ") +
                   showRow(machine.memory, event.values[index], event.at->argument(index)->type());
    return fmt::format("calls {}({})", event.callee->spelling, arguments);
  }
  case Kind::Access: return describeAccess(machine.memory, event);
  case Kind::Return:
    if (event.at->operandCount() == 0) return "returns";
    return "returns " + showRow(machine.memory, event.values[0], event.at->operand(0)->type());
  case Kind::Unwind: return "unwinds";
  case Kind::Endless: return "loops for ever";
  default: return "has undefined behaviour: " + event.halt.message;
  }
}

bool Trial::differ(std::string_view kind, std::string summary) {
  difference = {
      kind, std::move(summary), describe(original), describe(changed), original.event.at, changed.event.at};
  difference.repliesUsed = repliesUsed;
  if (difference.summary.empty())
    difference.summary = fmt::format("{}, where the original {}", difference.after, difference.before);
  return true;
}

bool Trial::differ(const Mismatch& mismatch, std::string_view kind, const std::string& when) {
  differ(mismatch.kind.empty() ? kind : mismatch.kind);
  difference.cause = changed.causes[mismatch.cause];
  difference.isConclusive = !mismatch.isHidden || !subject_.question.mayCountOnModule;
  if (mismatch.place.empty()) {
    if (changed.event.kind == Kind::Return)
      difference.summary =
          difference.after + ", not" + difference.before.substr(std::string_view("returns").size());
    return true;
  }
  difference.summary =
      fmt::format("leaves {} in {}{}, not {}", mismatch.after, mismatch.place, when, mismatch.before);
  difference.before += fmt::format(" with {} in {}", mismatch.before, mismatch.place);
  difference.after += fmt::format(" with {} in {}", mismatch.after, mismatch.place);
  return true;
}

/// The original decides, since the new version may have lost or gained attributes.
bool Trial::isPure(const Machine& machine) const {
  const Event& call = machine.event;
  if (call.kind != Kind::Call) return false;
  if (&machine == &original) return writesNothing(call);
  const bool isAwaited =
      original.event.kind == Kind::Call && original.event.callee->spelling == call.callee->spelling;
  const bool isPureInOriginal = pureCallees_.contains(call.callee->spelling);
  if (isAwaited) return isPureInOriginal && writesNothing(call);
  return isPureInOriginal || writesNothing(call);
}

void Trial::advance(Machine& machine) {
  for (machine.advance(); isPure(machine); machine.advance()) answerPureCall(machine);
}

bool Trial::originalMayEndHere() const {
  const Event& event = original.event;
  return event.kind == Kind::Call && !event.at->callHas(Attr::WillReturn) &&
         !original.isInside(Attr::WillReturn);
}

Trial::Verdict Trial::verdictOn(const Halt& halt) {
  if (halt.kind == Halt::Kind::Limit) return Verdict::TooLong;
  if (halt.kind != Halt::Kind::Unsupported) {
    obstacle = isUndefined(halt) ? "the original has undefined behaviour on the inputs that were tried"
                                 : "what it does depends on something that the interpreter cannot tell";
    return Verdict::Useless;
  }
  obstacle = halt.message;
  return Verdict::Unsupported;
}

/// A difference counts only if the original has no undefined behaviour later on.
Trial::Verdict Trial::finishOriginal(bool mayHaveEnded) {
  while (isAnyOf(original.event.kind, Kind::Call, Kind::Access)) {
    if (original.event.kind == Kind::Call && !answerCall(false)) break;
    advance(original);
  }
  // It may have been moved up from there.
  if (pureCallees_.contains(unexpectedCallee_)) return Verdict::Useless;
  if (original.event.kind != Kind::Halted) return Verdict::Different;
  const bool isCutShort = isAnyOf(original.event.halt.kind, Halt::Kind::Limit, Halt::Kind::Unsupported);
  return isCutShort && mayHaveEnded ? Verdict::Different : verdictOn(original.event.halt);
}

Trial::Verdict Trial::judgeCalleeThatNeverReturns() {
  const bool promisesToReturn =
      changed.event.at->callHas(Attr::WillReturn) || changed.isInside(Attr::WillReturn);
  if (!promisesToReturn || original.event.callee->kind != Role::Kind::Unknown) return Verdict::Same;
  differ("attributes",
         fmt::format("promises willreturn, but {} need not return", original.event.callee->spelling));
  return Verdict::Different;
}

Trial::Verdict Trial::runSideBySide() {
  inputs_.completeArguments();
  for (;;) {
    advance(original);
    if (original.event.kind == Kind::Halted) return verdictOn(original.event.halt);
    if (!changedHalt_) advance(changed);
    if (changedHalt_) changed.event = {.kind = Kind::Halted, .at = changed.event.at, .halt = *changedHalt_};
    if (changed.event.kind == Kind::Halted && !isUndefined(changed.event.halt))
      return verdictOn(changed.event.halt);
    if (compareEvents()) return finishOriginal(originalMayEndHere());
    if (isAnyOf(original.event.kind, Kind::Return, Kind::Unwind)) return Verdict::Same;
    if (original.event.kind != Kind::Call || answerCall(true)) continue;

    return judgeCalleeThatNeverReturns();
  }
}

Trial::Verdict Trial::runOnce() {
  try {
    const Verdict verdict = runSideBySide();
    const bool leansOnState =
        original.memory.hasReadMadeUpHiddenState || changed.memory.hasReadMadeUpHiddenState;
    const bool hasKnownCallers = subject_.question.original.isLocal() || subject_.question.changed.isLocal();
    const bool runsAfterConstructors = subject_.findGlobal("@llvm.global_ctors", Side::Original) != nullptr;
    if (subject_.question.mayCountOnModule && (leansOnState || hasKnownCallers || runsAfterConstructors))
      difference.isConclusive = false;
    return verdict;
  } catch (const Halt& halt) {
    return verdictOn(halt);
  }
}

/// A difference counts only if there is one whichever way the original's forks go.
Trial::Verdict Trial::run() {
  const Verdict verdict = runOnce();
  unsigned forksSeen = original.forksTaken;
  for (unsigned forks = 1; verdict == Verdict::Different && forks < 1U << forksSeen; ++forks) {
    Trial other(subject_, scenario_, mostSteps_);
    other.original.forks = forks;
    if (const Verdict otherVerdict = other.runOnce(); otherVerdict != Verdict::Different) return otherVerdict;
    // These get their replies in the order of asking, which would not be the same.
    if (!pureCalls_.empty() || !other.pureCalls_.empty()) return Verdict::Useless;
    difference.isConclusive &= other.difference.isConclusive;
    forksSeen = std::max(forksSeen, other.original.forksTaken);
  }
  return verdict;
}

} // namespace miniopt::prove::testing
