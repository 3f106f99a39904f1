// Cells and control flow.
#include "interp/translator.h"

#include "interp/watcher.h"
#include "ir/module.h"

namespace miniopt::interp {
namespace {

/// A value of an unsupported type is never computed, so one cell will do.
unsigned cellsToReserve(const Type* type) {
  try {
    return cellCount(type);
  } catch (const Stop&) {
    return 1;
  }
}

} // namespace

Translator::Place Translator::Place::member(uint64_t index) const {
  Operand start = operand + (type->isStruct() ? 0 : index * cellCount(type->element()));
  for (uint64_t field = 0; type->isStruct() && field < index; ++field)
    start += cellCount(type->member(field));
  return {start, type->member(index)};
}

Translator::Place Translator::placeOf(const Value* value) {
  const unsigned cells = cellCount(value->type());
  if (const auto known = operands_.find(value); known != operands_.end())
    return {known->second, value->type()};
  Operand operand = IsConstant | code_.constants.size();
  const auto* instruction = value->as<Instruction>();
  if (!instruction) {
    world_.appendCells(value->as<Constant>(), site_, code_.constants);
    // Each `undef` keeps its own origin.
    if (value->isUndefOrPoison()) return {operand, value->type()};
  } else if (cells == 1 && !isPhi(instruction) && !watcher_ &&
             std::ranges::all_of(instruction->users(), [&](const Instruction* user) {
               return user->block() == instruction->block() && !isPhi(user);
             })) {
    usesLeft_[value] = std::ranges::distance(instruction->uses());
    if (freeCells_.empty()) freeCells_.push_back(newCells(1));
    operand = freeCells_.back();
    freeCells_.pop_back();
  } else {
    operand = newCells(cells);
  }
  return {operands_[value] = operand, value->type()};
}

void Translator::recycleOperands(const Instruction* instruction) {
  for (const Value* operand : instruction->operands())
    if (const auto left = usesLeft_.find(operand); left != usesLeft_.end() && --left->second == 0)
      freeCells_.push_back(operands_.at(operand));
}

Step& Translator::emit(Action action, Operand result, Operand a, Operand b, uint64_t number) {
  return code_.steps.emplace_back(
      Step{.action = action, .site = site_, .result = result, .a = a, .b = b, .number = number});
}

void Translator::emitMove(Place to, Place from) {
  for (unsigned cell = 0, count = cellCount(to.type); cell < count; ++cell)
    emit(Action::Move, to.operand + cell, from.operand + cell);
}

void Translator::emitGuarded(FunctionRef<void()> translateIt) {
  const size_t before = code_.steps.size();
  const Site site = site_;
  try {
    translateIt();
  } catch (Stop& failure) {
    code_.steps.resize(before);
    site_ = site;
    emit(Action::Fail, 0, 0, 0, code_.failures.size());
    code_.failures.push_back(std::move(failure));
  }
}

void Translator::emitWatch(WatchedMoment moment, const Instruction* instruction) {
  if (watcher_ && watcher_->follows(instruction)) emit(Action::Watch).detail = static_cast<uint8_t>(moment);
}

void Translator::emitPhiMoves(const Block* source, const Block* destination) {
  const Site outer = site_;
  // All phis take their values at once, so one that another reads is saved first.
  std::vector<std::pair<Place, Place>> moves;
  for (const Instruction* phi : destination->phis()) {
    const Value* value = phi->incomingValue(source);
    if (value->is<Constant>()) site_ = world_.addSite(phi);
    moves.emplace_back(placeOf(phi), placeOf(value));
    site_ = outer;
    if (!value->is(Opcode::Phi) || value->as<Instruction>()->block() != destination) continue;
    moves.back().second = scratch(phi->type());
    emitMove(moves.back().second, placeOf(value));
  }
  for (const auto& [to, from] : moves) emitMove(to, from);
}

uint32_t Translator::emitEdge(const Block* source, const Block* destination) {
  const uint32_t start = code_.steps.size();
  // A constant that divides by zero, say, must fail only if this edge is taken.
  emitGuarded([&] { emitPhiMoves(source, destination); });
  emit(Action::Jump, 0, destination->id());
  return start;
}

Translator::Place Translator::emitWideChoice(const Instruction* instruction) {
  Type* number = instruction->context().intType(32);
  const Place choice = scratch(number);
  const Place isEqual = scratch(instruction->context().boolType());
  emitMove(choice, placeOf(makeZero(number)));
  for (unsigned index = 0; index < instruction->caseCount(); ++index) {
    emitOperation({.opcode = Opcode::ICmp, .predicate = Predicate::Eq}, isEqual,
                  {placeOf(instruction->condition()), placeOf(instruction->caseValue(index))});
    emitOperation({Opcode::Select}, choice, {isEqual, placeOf(makeInt(number, index + 1)), choice});
  }
  return choice;
}

void Translator::translateSwitch(const Instruction* instruction) {
  const Block* block = instruction->block();
  const bool isOnWide = isWide(widthOf(instruction->condition()->type()));
  const Place key = isOnWide ? emitWideChoice(instruction) : placeOf(instruction->condition());
  SwitchTable table{{}, {}, widthOf(key.type)};
  emit(Action::Switch, 0, key.operand, 0, code_.switches.size());
  HashMap<const Block*, uint32_t> edges;
  for (const Block* next : instruction->successors())
    if (!edges.contains(next)) edges.emplace(next, emitEdge(block, next));
  if (instruction->is(Opcode::Switch)) {
    table.otherwise = edges.at(instruction->successor(0));
    for (unsigned choice = 0; choice < instruction->caseCount(); ++choice)
      table.cases.emplace_back(isOnWide ? choice + 1 : intValue(instruction->caseValue(choice))->asUnsigned(),
                               edges.at(instruction->successor(choice + 1)));
  } else {
    for (const Function::AddressedBlock& addressed : function_.addressedBlocks())
      if (edges.contains(addressed.block))
        table.cases.emplace_back(world_.addressOfLabel(addressed.block), edges.at(addressed.block));
  }
  std::ranges::sort(table.cases);
  code_.switches.push_back(std::move(table));
}

void Translator::translateTerminator(const Instruction* instruction) {
  const Block* block = instruction->block();
  const size_t index = code_.steps.size();
  switch (instruction->opcode()) {
  case Opcode::Ret:
    if (instruction->operandCount() == 0)
      emit(Action::Return);
    else
      emit(Action::Return, 0, placeOf(instruction->operand(0)).operand, cellCount(function_.resultType()));
    return;
  case Opcode::Invoke:
    translateCall(instruction);
    emitWatch(WatchedMoment::After, instruction);
    [[fallthrough]];
  case Opcode::Br: emitEdge(block, instruction->successor(0)); return;
  case Opcode::CondBr: {
    emit(Action::Branch, 0, placeOf(instruction->condition()).operand);
    const uint32_t ifTrue = emitEdge(block, instruction->successor(0));
    const uint32_t ifFalse = emitEdge(block, instruction->successor(1));
    code_.steps[index].b = ifTrue;
    code_.steps[index].c = ifFalse;
    return;
  }
  case Opcode::Switch:
  case Opcode::IndirectBr: return translateSwitch(instruction);
  case Opcode::Unreachable: undefined("unreachable", "'unreachable' is reached");
  default: unsupported(fmt::format("the instruction '{}'", info(instruction->opcode()).name));
  }
}

void Translator::translateBlock(const Block* block) {
  blockStarts_[block->id()] = code_.steps.size();
  site_ = world_.addSite(block->first());
  emit(Action::Enter, 0, std::ranges::distance(block->instructions()));
  if (watcher_ && block->isEntry()) emit(Action::Watch).detail = static_cast<uint8_t>(WatchedMoment::Entered);
  for (const Instruction* instruction : block->instructions()) {
    site_ = world_.addSite(instruction);
    if (!isPhi(instruction)) {
      emitWatch(WatchedMoment::Before, instruction);
      emitGuarded([&] {
        instruction->isTerminator() ? translateTerminator(instruction) : translateInstruction(instruction);
      });
      recycleOperands(instruction);
    }
    if (!instruction->isTerminator()) emitWatch(WatchedMoment::After, instruction);
  }
}

/// Until now a jump has held the id of its block.
void Translator::resolveJumps() {
  for (Step& step : code_.steps)
    if (step.action == Action::Jump) step.a = blockStarts_[step.a];
  for (Step& step : code_.steps)
    for (Operand* target : {&step.b, &step.c})
      if (step.action == Action::Branch && code_.steps[*target].action == Action::Jump)
        *target = code_.steps[*target].a;
}

Code Translator::run() {
  code_.function = &function_;
  for (const Argument* parameter : function_.arguments())
    code_.parameters.push_back(operands_[parameter] = newCells(cellsToReserve(parameter->type())));
  code_.parameters.push_back(code_.frameCells);
  blockStarts_.resize(function_.blockIdLimit());
  for (const Block* block : function_.blocks()) translateBlock(block);
  resolveJumps();
  if (watcher_) code_.operands = std::move(operands_);
  return std::move(code_);
}

Code translate(const Function& function, World& world, const Watcher* watcher) {
  Code code = Translator(function, world, watcher).run();
  world.initializeVariables();
  return code;
}

} // namespace miniopt::interp
