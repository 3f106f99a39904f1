// The loop, and the flow of control within a function.
#include "prove/testing/machine.h"

#include "ir/effects.h"
#include "support/hash.h"

namespace miniopt::prove::testing {
namespace {

// The longest cycle of steps that is recognized as one.
constexpr uint64_t LongestCycle = 1000;
// This bounds the memory that one `memset` can take.
constexpr uint64_t MostStepsAtOnce = 2'000'000;
constexpr size_t MostCauses = 100'000;

/// It has the same value in every round of a loop through these blocks.
bool isInvariant(const Value* value, const HashSet<const Block*>& round, unsigned depth = 0) {
  constexpr unsigned Deepest = 6;
  const auto* instruction = value->as<Instruction>();
  if (!instruction || !round.contains(instruction->block())) return true;
  if (depth == Deepest || instruction->is(Opcode::Freeze) || !isPureButMayTrap(instruction)) return false;
  return std::ranges::all_of(instruction->operands(),
                             [&](const Value* operand) { return isInvariant(operand, round, depth + 1); });
}

/// Nothing that changes decides where control goes, so only undefined behaviour can end the loop.
bool hasNoWayOut(const HashSet<const Block*>& round) {
  return std::ranges::all_of(round, [&](const Block* block) {
    const Instruction* branch = block->terminator();
    if (std::ranges::any_of(block->instructions(), &Instruction::isCall)) return false;
    return branch->is(Opcode::Br) ||
           (branch->isAnyOf(Opcode::CondBr, Opcode::Switch) && isInvariant(branch->condition(), round));
  });
}

} // namespace

Machine::Machine(Inputs& inputs, Side side, uint64_t mostSteps)
    : memory(inputs, side, [this](const Constant* constant) { return wordOfConstant(constant); }),
      inputs_(inputs), subject_(inputs.subject), side_(side), choices_(~inputs.scenario.seed),
      mostSteps_(mostSteps) {}

uint32_t Machine::featureOf(const Block* block) {
  return Hasher(block->function()->id(), block->id()).result();
}

void Machine::start() {
  const Function& function = subject_.function(side_);
  std::vector<Row> arguments;
  for (const Argument* parameter : function.arguments()) {
    Row& row = arguments.emplace_back();
    for (const Type* scalar : scalarsOf(parameter->type()))
      row.push_back(
          inputs_.wordOf(inputs_.scenario.arguments[parameter->index()][row.size()], widthOf(scalar)));
  }
  enter(&function, nullptr, std::move(arguments));
}

void Machine::advance() {
  isPaused_ = false;
  try {
    if (!std::exchange(hasStarted_, true)) start();
    if (answer_) finishCall(*std::exchange(answer_, std::nullopt));
    if (std::exchange(isUnwinding_, false)) unwind();
    while (!isPaused_ && steps_ < mostSteps_ && !isLate()) step();
    if (isPaused_) return;
    if (side_ == Side::Changed && repeatsItself())
      event = {Event::Kind::Endless, frames_.back().at};
    else if (!isPaused_ || event.kind == Event::Kind::Call)
      throw Halt{Halt::Kind::Limit};
  } catch (Halt& halt) {
    event = {.kind = Event::Kind::Halted,
             .at = frames_.empty() ? nullptr : frames_.back().at,
             .halt = std::move(halt)};
  }
}

bool Machine::isLate() {
  if (steps_ < nextLookAtClock_) return false;
  nextLookAtClock_ = steps_ + StepsBetweenLooks;
  return std::chrono::steady_clock::now() > subject_.deadline;
}

bool Machine::repeatsItself() {
  const std::vector<Word> cells = cells_;
  const Instruction* at = frames_.back().at;
  const size_t depth = frames_.size();
  const uint64_t version = memory.version;
  HashSet<const Block*> round;
  for (uint64_t count = 0; count < LongestCycle; ++count) {
    round.insert(frames_.back().at->block());
    step();
    if (isPaused_ || frames_.size() < depth) return false;
    if (frames_.size() != depth || frames_.back().at != at) continue;
    if ((memory.version == version && cells_ == cells) || hasNoWayOut(round)) return true;
  }
  return false;
}

void Machine::charge(uint64_t steps) {
  if (steps > std::min(mostSteps_, MostStepsAtOnce)) throw Halt{Halt::Kind::Limit};
  steps_ += steps;
}

Word Machine::makePoison(const char* why, const Value* at) {
  if (causes.size() == MostCauses) return poisonWord(0);
  causes.push_back({at || frames_.empty() ? at : frames_.back().at, why});
  return poisonWord(causes.size() - 1);
}

Word Machine::noted(const Computed& computed) {
  return computed.whyPoison ? makePoison(computed.whyPoison) : computed.word;
}

UInt128 Machine::definite(const Word& word, std::string_view use) const {
  if (word.isPoison()) undefined(fmt::format("{} is poison", use), word.note);
  if (word.open != 0 && side_ == Side::Original) unsure();
  if (word.open != 0) undefined(fmt::format("{} depends on undef or uninitialized memory", use));
  return word.bits;
}

void Machine::set(const Instruction* instruction, std::span<const Word> words) {
  std::ranges::copy(words, cellsOf(instruction));
  if (trace && frames_.size() == 1 && words.size() == 1) trace->emplace_back(instruction, words[0]);
}

void Machine::jump(const Block* destination) {
  Frame& frame = frames_.back();
  const Block* source = frame.at->block();
  // All phis take their values at once.
  SmallVector<Row, 4> incoming;
  for (const Instruction* phi : destination->phis()) incoming.push_back(rowOf(phi->incomingValue(source)));
  frame.at = destination->first();
  for (Row& row : incoming) {
    if (frame.at->hasFlag(flag::FastMath))
      for (Word& word : row)
        word = noted(applyFastMath(word, frame.at->type()->scalar(), frame.at->flags(), side_));
    set(frame.at, row);
    frame.at = frame.at->next();
  }
  features.insert(featureOf(destination));
}

void Machine::executeTerminator(const Instruction* instruction) {
  switch (instruction->opcode()) {
  case Opcode::Br: return jump(instruction->successor(0));
  case Opcode::CondBr: {
    const Word condition = wordOf(instruction->condition());
    const bool isChoice = condition.open != 0 && condition.state == State::Fixed && mayFork();
    const bool holds = isChoice ? fork() : definite(condition, "the condition") != 0;
    return jump(instruction->successor(holds ? 0 : 1));
  }
  case Opcode::Switch: {
    const UInt128 value = definite(wordOf(instruction->condition()), "the condition");
    for (unsigned index = 0; index < instruction->caseCount(); ++index)
      if (wordOf(instruction->caseValue(index)).bits == value) return jump(instruction->successor(index + 1));
    return jump(instruction->successor(0));
  }
  case Opcode::Ret: return leave(instruction->operandCount() == 0 ? Row() : rowOf(instruction->operand(0)));
  case Opcode::Resume: return unwind();
  case Opcode::Unreachable: undefined("'unreachable' is reached");
  default: unsupported(fmt::format("the instruction '{}'", info(instruction->opcode()).name));
  }
}

void Machine::step() {
  ++steps_;
  const Instruction* instruction = frames_.back().at;
  if (instruction->isAnyOf(Opcode::Call, Opcode::Invoke)) return call(instruction);
  if (instruction->isTerminator()) return executeTerminator(instruction);
  switch (instruction->opcode()) {
  case Opcode::Alloca: allocate(instruction); break;
  case Opcode::Load: executeLoad(instruction); break;
  case Opcode::Store: executeStore(instruction); break;
  case Opcode::Fence:
  case Opcode::CmpXchg:
  case Opcode::AtomicRmw: executeAtomic(instruction); break;
  default: set(instruction, evaluate(instruction));
  }
  frames_.back().at = instruction->next();
}

} // namespace miniopt::prove::testing
