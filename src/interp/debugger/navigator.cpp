#include "interp/debugger/navigator.h"

#include "interp/debugger/command_error.h"
#include "interp/debugger/expressions.h"
#include "interp/listing.h"

#include <csignal>

namespace miniopt::interp {
namespace {

volatile std::sig_atomic_t isInterrupted = 0;

/// After it, memory may hold other bytes or other objects.
bool mayChangeMemory(const Instruction* instruction) {
  return mayWrite(info(instruction->opcode()).effects) || instruction->isAnyOf(Opcode::Alloca, Opcode::Ret);
}

bool isFault(const Outcome& outcome) {
  return outcome.ending != Ending::Exit && outcome.ending != Ending::Limit;
}

std::string snapshotOf(const Inspector& run, const Term& place) {
  return place.address ? run.snapshot(*place.address, place.type->storeSize()) : "";
}

/// Empty if the condition is false. One that cannot be decided stops the run, lest it be missed.
std::string noticeIfHolds(const Inspector& run, const Breakpoint& breakpoint) {
  const size_t frame = run.depth() - 1;
  const std::string name = fmt::format("Breakpoint {}", breakpoint.number);
  try {
    Evaluator evaluator(run.functionAt(frame).module(), run, frame);
    return breakpoint.condition.empty() || evaluator.holds(breakpoint.condition) ? name + '\n' : "";
  } catch (const CommandError& error) {
    return fmt::format("{}, whose condition fails: {}\n", name, error.what());
  } catch (const Stop& stop) {
    return fmt::format("{}, whose condition fails: {}\n", name, stop.message);
  }
}

} // namespace

void Navigator::interrupt() { isInterrupted = 1; }

void Navigator::run(const Module& module, const RunSettings& settings, ProgramInput& input) {
  for (;;) {
    try {
      interpret(module, settings, input, *this);
    } catch (const Replay&) {
      position_ = 0;
    }
  }
}

void Navigator::addWatchpoint(const Inspector& run, Watchpoint watchpoint) {
  watchpoint.spelled = spellTerm(run, watchpoint.place);
  watchpoint.bytes = snapshotOf(run, watchpoint.place);
  watchpoints.push_back(std::move(watchpoint));
}

void Navigator::started(const Inspector& run) {
  run.placeVariables();
  for (Watchpoint& watchpoint : watchpoints) watchpoint.bytes.clear();
  mayHaveWritten_ = true;
}

void Navigator::entered(const Inspector& run) {
  activations_.resize(run.depth());
  activations_.back() = {position_};
}

unsigned Navigator::lineIdOf(const Instruction* instruction) {
  const auto [known, isNew] = lineIds_.try_emplace(instruction, 0);
  if (isNew && lineInSource(instruction).number != 0)
    known->second = idsOfLines_.try_emplace(describePlace(instruction), idsOfLines_.size() + 1).first->second;
  return known->second;
}

/// Returns whether the instruction starts a line. Without `-g`, each does.
bool Navigator::noteLine(const Instruction* instruction, size_t depth) {
  if (!instruction->location()) return !hasSourceLines(*instruction->function());
  const unsigned line = lineIdOf(instruction);
  return line != 0 && std::exchange(activations_[depth - 1].line, line) != line;
}

std::string Navigator::noticeChanges(const Inspector& run) {
  std::string notice;
  for (Watchpoint& watchpoint : watchpoints) {
    std::string bytes = snapshotOf(run, watchpoint.place);
    if (bytes == watchpoint.bytes) continue;
    const std::string spelled = bytes.empty() ? "" : spellTerm(run, watchpoint.place);
    // The start and the end of an object's life are no changes.
    if (!bytes.empty() && !watchpoint.bytes.empty())
      notice += fmt::format("Watchpoint {}: {} {} from {} to {}\n", watchpoint.number, watchpoint.expression,
                            mode_ == Mode::Moving ? "has changed" : "is about to change", watchpoint.spelled,
                            spelled);
    watchpoint.bytes = std::move(bytes);
    watchpoint.spelled = spelled;
  }
  return notice;
}

std::string Navigator::noticeBreakpoint(const Inspector& run, const Instruction* instruction,
                                        bool startsLine) const {
  for (const Breakpoint& breakpoint : breakpoints) {
    if (breakpoint.isOnSourceLine && !startsLine) continue;
    if (std::ranges::count(breakpoint.instructions, instruction) == 0) continue;
    if (std::string notice = noticeIfHolds(run, breakpoint); !notice.empty()) return notice;
  }
  return "";
}

// The constructors, `main` and the exit handlers count as one outermost frame.
bool Navigator::isInChosenFrame(size_t depth) const {
  if (motion_.frames == 0 || depth == 1) return true;
  return depth <= chosenFrames_.size() && activations_[depth - 1].enteredAt == chosenFrames_[depth - 1];
}

bool Navigator::completesUnit(size_t depth, bool startsLine) const {
  const bool isBoundary =
      motion_.unit == Motion::Unit::Instruction || (motion_.unit == Motion::Unit::Line && startsLine);
  return isBoundary && isInChosenFrame(depth);
}

void Navigator::search(const std::string& changes, const std::string& breakpoint, bool completes) {
  // Backwards, a watchpoint stops before the instruction that makes the change.
  if (!changes.empty() && position_ > firstHalt_) targets_ = {{position_ - 1, changes}};
  if (position_ == goal_) seek();
  if (position_ < firstHalt_) return;
  if (!breakpoint.empty())
    targets_ = {{position_, breakpoint}};
  else if (completes)
    targets_.push_back({position_});
  if (targets_.size() > motion_.count) targets_.pop_front();
}

void Navigator::seek() {
  mode_ = Mode::Seeking;
  goal_ = targets_.front().position;
  notice_ = targets_.front().notice;
  throw Replay();
}

void Navigator::before(const Inspector& run, const Instruction* instruction) {
  ++position_;
  const bool startsLine = noteLine(instruction, run.depth());
  const std::string changes =
      std::exchange(mayHaveWritten_, mayChangeMemory(instruction)) ? noticeChanges(run) : "";
  if (mode_ == Mode::Seeking) {
    if (position_ == goal_) halt(run, nullptr);
    return;
  }
  const std::string breakpoint = noticeBreakpoint(run, instruction, startsLine);
  const bool completes = completesUnit(run.depth(), startsLine);
  if (mode_ == Mode::Searching) return search(changes, breakpoint, completes);

  const bool isDone = completes && --motion_.count == 0;
  if (!isDone && changes.empty() && breakpoint.empty() && isInterrupted == 0) return;
  notice_ += changes + breakpoint + (isInterrupted != 0 ? "Interrupted\n" : "");
  halt(run, nullptr);
}

void Navigator::after(const Inspector& run, const Instruction* instruction) {
  const bool isAwaited = mode_ == Mode::Moving && motion_.showsResult && isInChosenFrame(run.depth());
  if (isAwaited && instruction->isCall() && !instruction->type()->isVoid())
    notice_ += fmt::format("Returned {}\n", run.spell(instruction));
}

bool Navigator::takesOutput(unsigned, std::string_view text) {
  if (mode_ != Mode::Moving) return true;
  if (!text.empty()) isOutputMidLine_ = !text.ends_with('\n');
  return false;
}

void Navigator::ended(const Inspector& run, const Outcome& outcome) {
  if (mode_ == Mode::Searching) seek();
  // A fault stands at the instruction that has begun. Any other ending comes after it.
  if (!isFault(outcome)) ++position_;
  halt(run, &outcome);
}

void Navigator::halt(const Inspector& run, const Outcome* outcome) {
  if (firstHalt_ == 0) firstHalt_ = position_;
  const uint64_t steps = position_ - firstHalt_ + (outcome && isFault(*outcome) ? 1 : 0);
  motion_ =
      prompt_(run, {std::exchange(notice_, ""), outcome, std::exchange(isOutputMidLine_, false), steps});
  isInterrupted = 0;
  chosenFrames_.clear();
  for (size_t frame = 0; frame < std::min(motion_.frames, activations_.size()); ++frame)
    chosenFrames_.push_back(activations_[frame].enteredAt);

  mode_ = motion_.direction == Motion::Direction::Backwards ? Mode::Searching : Mode::Moving;
  goal_ = position_;
  targets_ = {{firstHalt_, "This is the start of the run\n"}};
  if (motion_.direction != Motion::Direction::Forwards) throw Replay();
}

} // namespace miniopt::interp
