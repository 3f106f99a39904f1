// The first run only counts the events, so that the second needs to spell out no more than the last few.
#include "interp/last_events.h"

#include "interp/inspector.h"
#include "interp/listing.h"
#include "interp/watcher.h"
#include "ir/names.h"

namespace miniopt {
namespace interp {
namespace {

// Enough to reach from an output back through a small function, and few enough to read.
constexpr uint64_t ShownEvents = 12;

std::string spellCallee(const Inspector& run, const Instruction* call) {
  return call->callee()->is<Global>() ? nameOf(call->callee()) : run.spell(call->callee());
}

std::string spellEvent(const Inspector& run, const Instruction* instruction) {
  if (!instruction->isCall())
    return fmt::format("store {} to {}", run.spell(instruction->storedValue()),
                       run.spell(instruction->address()));
  std::string arguments;
  for (const Value* argument : instruction->arguments())
    arguments += (arguments.empty() ? "" : ", ") + run.spell(argument);
  return fmt::format("call {}({})", spellCallee(run, instruction), arguments);
}

class EventRecorder : public Watcher {
public:
  struct HasArrived {};

  /// The first `skipped` events are only counted.
  EventRecorder(size_t position, uint64_t skipped) : position_(position), skipped_(skipped) {}

  bool follows(const Instruction* instruction) const override {
    if (instruction->callsIntrinsic()) return isMemoryTransfer(builtinOf(instruction));
    return instruction->isCall() || instruction->is(Opcode::Store);
  }

  void before(const Inspector& run, const Instruction* instruction) override {
    if (++count <= skipped_) return;
    lines.push_back(fmt::format("{}: {}", describePlace(instruction), spellEvent(run, instruction)));
    unanswered_ = instruction;
  }

  void after(const Inspector& run, const Instruction* instruction) override {
    if (instruction->type()->isVoid() || ++count <= skipped_) return;
    if (std::exchange(unanswered_, nullptr) == instruction)
      lines.back() += " = " + run.spell(instruction);
    else
      lines.push_back(fmt::format("{}: {} returns {}", describePlace(instruction),
                                  spellCallee(run, instruction), run.spell(instruction)));
  }

  bool takesOutput(unsigned stream, std::string_view text) override {
    if (stream == 1) written_ += text.size();
    if (written_ > position_) throw HasArrived();
    return false;
  }

  uint64_t count = 0;
  std::vector<std::string> lines;

private:
  size_t position_;
  uint64_t skipped_;
  size_t written_ = 0;
  /// The call that the last line is about.
  const Instruction* unanswered_ = nullptr;
};

} // namespace
} // namespace interp

std::vector<std::string> findLastEvents(const Module& module, const RunSettings& settings,
                                        ProgramInput& input, size_t position) {
  const auto record = [&](uint64_t skipped) {
    interp::EventRecorder recorder(position, skipped);
    try {
      interpret(module, settings, input, recorder);
    } catch (const interp::EventRecorder::HasArrived&) {
      return recorder;
    }
    return recorder;
  };
  const uint64_t count = record(UINT64_MAX).count;
  return record(count - std::min(count, interp::ShownEvents)).lines;
}

} // namespace miniopt
