// Paths: blocks, edges, and the entry and exits of a function.
#include "prove/symbolic/encoder.h"

#include <fmt/format.h>

namespace miniopt::prove {
namespace {

constexpr unsigned CountBits = 32;
constexpr unsigned SelectorBits = 32;

} // namespace

Encoder::Encoder(Setting& setting, Side side)
    : setting_(setting), side_(side), terms_(setting.terms), objects_(setting.objects),
      histories_(setting.histories), values_(setting.terms, setting.approach.undefModel, side),
      function_(setting.frameOf(side).function()), promises_(Promises::of(function_)) {}

void Encoder::undefinedIf(Term condition) {
  const Term happens = state_.reach && condition;
  if (!happens->isFalse()) trace_.undefined.push_back(happens);
}

void Encoder::unconfirmedIf(Term condition) {
  if (side_ == Side::Changed) undefinedIf(condition);
}

void Encoder::doubtIf(Term condition) {
  const Term happens = state_.reach && condition;
  if (!happens->isFalse()) trace_.doubts.push_back(happens);
}

Scalar Encoder::decisive(const Scalar& value) {
  undefinedIf(values_.isIllDefined(value));
  Scalar single = values_.settle(value);
  single.isPoison = terms_.truth(false);
  return single;
}

/// At most one of the edges is taken. Phis and allocas are merged alike, so mem2reg changes no term.
Encoder::Edge Encoder::merge(std::vector<Edge> edges) {
  if (edges.empty()) return {{.reach = terms_.truth(false), .cells = {}, .regions = {}}, {}};
  Edge merged = std::move(edges[0]);
  State& state = merged.state;
  for (const Edge& edge : std::span(edges).subspan(1)) {
    const Term isTaken = edge.state.reach;
    state.reach = state.reach || isTaken;
    merged.values = choose(isTaken, edge.values, merged.values);
    state.cells.resize(std::max(state.cells.size(), edge.state.cells.size()));
    for (size_t index = 0; index < edge.state.cells.size(); ++index) {
      const Scalar& cell = edge.state.cells[index];
      if (cell.exists())
        state.cells[index] = state.cells[index].exists() ? choose(isTaken, cell, state.cells[index]) : cell;
    }
    state.regions.resize(std::max(state.regions.size(), edge.state.regions.size()));
    for (size_t index = 0; index < edge.state.regions.size(); ++index) {
      const Contents contents = edge.state.regions[index];
      if (contents)
        state.regions[index] =
            state.regions[index] ? histories_.choose(isTaken, contents, state.regions[index]) : contents;
    }
  }
  return merged;
}

void Encoder::follow(const Instruction* terminator, const Block* destination, State state) {
  if (state.reach->isFalse()) return;
  const Block* source = terminator->block();
  Row values;
  for (const Instruction* phi : destination->phis()) {
    const Row incoming = valueOf(phi->incomingValue(source));
    values.insert(values.end(), incoming.begin(), incoming.end());
  }
  active_->incoming[destination].push_back({std::move(state), std::move(values)});
  const Loop* left = active_->frame.forest().loopOf(source);
  for (; left && !left->contains(destination); left = left->parent()) ++active_->exitsTaken[left];
}

void Encoder::followIf(Term condition, const Instruction* terminator, const Block* destination) {
  State state = state_;
  state.reach = state.reach && condition;
  follow(terminator, destination, std::move(state));
}

void Encoder::encodeTerminator(const Instruction* terminator) {
  switch (terminator->opcode()) {
  case Opcode::Br: return follow(terminator, terminator->successor(0), state_);
  case Opcode::CondBr: {
    const Term holds = isSet(decisive(scalarOf(terminator->condition())).bits);
    followIf(holds, terminator, terminator->successor(0));
    return followIf(!holds, terminator, terminator->successor(1));
  }
  case Opcode::Switch: {
    const Term value = decisive(scalarOf(terminator->condition())).bits;
    Term isOther = terms_.truth(true);
    for (unsigned index = 0; index < terminator->caseCount(); ++index) {
      const Term isCase = equal(value, scalarOf(terminator->caseValue(index)).bits);
      followIf(isCase, terminator, terminator->successor(index + 1));
      isOther = isOther && !isCase;
    }
    return followIf(isOther, terminator, terminator->successor(0));
  }
  case Opcode::Ret: {
    const Function& function = active_->frame.function();
    Row value = terminator->operandCount() != 0 ? valueOf(terminator->operand(0)) : Row();
    value = applyAttributes(std::move(value), function.resultType(), function.signature().result);
    if (function.signature().result.has(Attr::Dereferenceable))
      for (const Scalar& pointer : value) undefinedIf(isOwnLocal(values_.settle(pointer).object));
    return active_->returns.push_back({state_, std::move(value)});
  }
  case Opcode::Resume: {
    const Row exception = valueOf(terminator->operand(0));
    const bool isUsual = exception.size() == 2 && exception[0].bits->width == objects_.pointerBits();
    if (!isUsual || exception[1].bits->width != SelectorBits) throw Unsupported{"an exception of that type"};
    std::ranges::copy(exception, &state_.cells[ExceptionObject]);
    return active_->unwinds.push_back({state_, {}});
  }
  case Opcode::Invoke: encodeCall(terminator); return follow(terminator, terminator->successor(0), state_);
  case Opcode::Unreachable: return undefinedIf(terms_.truth(true));
  default: throw Unsupported{fmt::format("the instruction '{}'", info(terminator->opcode()).name)};
  }
}

void Encoder::encodeInstruction(const Instruction* instruction) {
  checkMetadata(instruction);
  if (instruction->isTerminator()) return encodeTerminator(instruction);
  Row result;
  switch (instruction->opcode()) {
  case Opcode::Alloca: return encodeAlloca(instruction);
  case Opcode::Store: return encodeStore(instruction);
  case Opcode::Call: return encodeCall(instruction);
  case Opcode::Load: result = applyMetadata(encodeLoad(instruction), instruction); break;
  case Opcode::Fence:
  case Opcode::CmpXchg:
  case Opcode::AtomicRmw: result = encodeOrderedAccess(instruction); break;
  case Opcode::LandingPad: {
    const Type* type = instruction->type();
    const bool isUsual = type->isStruct() && type->memberCount() == 2 && type->member(0)->isPointer();
    if (!isUsual || !type->member(1)->isInteger(SelectorBits)) throw Unsupported{"an exception of that type"};
    result = {state_.cells[ExceptionObject], state_.cells[ExceptionSelector]};
    break;
  }
  default: {
    const OperandRange<Value> operands = instruction->operands();
    const bool isGep = instruction->is(Opcode::GetElementPtr);
    result = encodeExpression({.opcode = instruction->opcode(),
                               .type = instruction->type(),
                               .operands = {operands.begin(), operands.end()},
                               .flags = instruction->flags(),
                               .predicate = instruction->predicate(),
                               .sourceType = isGep ? instruction->sourceType() : nullptr});
    if (instruction->is(Opcode::IntToPtr)) result = applyMetadata(std::move(result), instruction);
  }
  }
  active_->values[instruction] = std::move(result);
}

void Encoder::runBlock(const Block* block) {
  Edge entry = merge(std::exchange(active_->incoming[block], {}));
  if (entry.state.reach->isFalse()) return;
  state_ = std::move(entry.state);
  const Scalar* next = entry.values.data();
  for (const Instruction* phi : block->phis()) {
    Row value(next, next + scalarsOf(phi->type()).size());
    next += value.size();
    if (phi->flags() != 0)
      for (Scalar& lane : value)
        lane = computeFloat("", {Opcode::Phi, phi->type(), {phi}, phi->flags()}, {&lane, 1});
    active_->values[phi] = std::move(value);
  }
  for (const Instruction* instruction = block->firstNonPhi(); instruction;
       instruction = instruction->next()) {
    if (state_.reach->isFalse()) return;
    encodeInstruction(instruction);
  }
}

void Encoder::runBlocks(const Loop* loop) {
  for (const Block* block : active_->frame.blocksOf(loop)) {
    const Loop* inner = active_->frame.forest().loopOf(block);
    if (inner == loop) {
      runBlock(block);
      continue;
    }
    const bool wasInLoop = std::exchange(active_->isInLoop, true);
    if (setting_.invariants)
      encodeOneRound(*inner);
    else
      unroll(*inner);
    active_->isInLoop = wasInLoop;
  }
}

Scalar Encoder::copyByValue(const Argument* parameter, const Scalar& given) {
  const Type* type = parameter->attributes().find(Attr::ByVal)->type;
  const Term size = terms_.number(objects_.pointerBits(), type->allocSize());
  const Attribute* alignment = parameter->attributes().find(Attr::Align);
  const Object& copy = addToStack(parameter, size, alignment ? alignment->number : 1, type);
  noteBirth(copy);
  const Scalar source = decisive(given);
  undefinedIf(!isAccessible(source, size, false));
  // It is the caller that makes the copy.
  if (const Instruction* call = active_->frame.call())
    access(call, source, size, 1, false);
  else if (!mayWrite(promises_.accessThrough(parameter->index())))
    readOnlyCopies_.insert(&copy);
  const Scalar pointer = objects_.pointerTo(copy);
  regionOf(copy) = histories_.copy(histories_.undef(), pointer.bits, size, contentsAt(source), source.bits);
  return pointer;
}

/// Returns the merged edges that return, and those that unwind.
std::pair<Encoder::Edge, Encoder::Edge> Encoder::runFrame(const Frame& frame, std::vector<Row> arguments) {
  const Function& function = frame.function();
  if (function.has(Attr::Naked) || function.has(Attr::PresplitCoroutine) || function.prologueData)
    throw Unsupported{"a function that does more than its instructions show"};
  Activation activation{.frame = frame,
                        .values = ValueTable<Row>(function),
                        .incoming = BlockTable<std::vector<Edge>>(function),
                        .isInLoop = active_ && active_->isInLoop};
  Activation* const caller = std::exchange(active_, &activation);
  for (const Argument* parameter : function.arguments()) {
    Row value =
        applyAttributes(std::move(arguments[parameter->index()]), parameter->type(), parameter->attributes());
    if (parameter->attributes().has(Attr::ByVal)) value = {copyByValue(parameter, value[0])};
    activation.values[parameter] = std::move(value);
  }
  activation.incoming[function.entry()].push_back({state_, {}});
  runBlocks(nullptr);

  std::pair exits(merge(std::move(activation.returns)), merge(std::move(activation.unwinds)));
  for (Edge* exit : {&exits.first, &exits.second}) {
    if (exit->state.reach->isFalse()) continue;
    state_ = std::move(exit->state);
    for (const Object* local : activation.stack) setLifetime(*local, false);
    exit->state = std::move(state_);
  }
  active_ = caller;
  return exits;
}

Exit Encoder::finish(Edge edge, const Row& value) {
  state_ = std::move(edge.state);
  if (state_.reach->isFalse()) return {state_.reach};
  for (const Scalar& scalar : value) letEscape(scalar);
  return {state_.reach, value, viewOf([&](const Object* object) {
            if (!object || !object->isLocal()) return terms_.truth(true);
            return flagOf(*object, IsAliveFlag) && flagOf(*object, HasEscapedFlag);
          })};
}

Trace Encoder::run() {
  values_.restart();
  trace_ = {.isCutOff = terms_.truth(false)};
  if (setting_.invariants) trace_.loops.resize(setting_.frameOf(side_).nesting().size());
  const Scalar zero = plain(terms_.number(CountBits, 0));
  state_ = {.reach = terms_.truth(true),
            .cells = {zero, zero, objects_.nullPointer(), plain(terms_.number(SelectorBits, 0))},
            .regions = {histories_.initial("memory", 0)}};
  for (const Object& object : objects_.all())
    if (!object.isLocal()) regionOf(object) = initialContentsOf(object);
  checkNewPromises();

  for (const Argument* parameter : function_.arguments()) {
    Row value = unknownOf(fmt::format("argument {}", parameter->index()), parameter->type(), {}, true);
    const bool isTracked = setting_.tracksParameters && parameter->type()->scalar()->isPointer();
    for (Scalar& scalar : value) scalar.via = like(scalar.via, isTracked ? parameter->index() + 1 : 0);
    trace_.arguments.push_back(std::move(value));
  }
  auto [returning, unwinding] = runFrame(setting_.frameOf(side_), trace_.arguments);

  Row exception;
  if (!unwinding.state.reach->isFalse())
    exception = {unwinding.state.cells[ExceptionObject], unwinding.state.cells[ExceptionSelector]};
  trace_.unwinding = finish(std::move(unwinding), exception);
  if (promises_.noUnwind) undefinedIf(terms_.truth(true));
  const Row result = returning.values;
  trace_.returning = finish(std::move(returning), result);
  checkExit(trace_.returning, trace_.arguments);
  return std::move(trace_);
}

} // namespace miniopt::prove
