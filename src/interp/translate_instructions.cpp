// The instructions that neither branch nor call.
#include "interp/translator.h"

#include "ir/module.h"
#include "support/small_vector.h"

namespace miniopt::interp {
namespace {

Action shortCutFor(const Operation& operation) {
  const unsigned widest = std::max(operation.resultWidth, std::ranges::max(operation.widths));
  if (isWide(widest)) return Action::ComputeWide;
  const Flags checked = isWrappingArithmetic(operation.opcode) ? Flags{flag::NoWrap} : 0;
  if (widest > 64 || operation.variant != Operation::Variant::Plain ||
      (operation.flags & flag::MakesPoison & ~checked) != 0)
    return Action::Compute;
  switch (operation.opcode) {
  case Opcode::Add: return Action::Add;
  case Opcode::Sub: return Action::Sub;
  case Opcode::Mul: return Action::Mul;
  case Opcode::SDiv: return Action::SDiv;
  case Opcode::SRem: return Action::SRem;
  case Opcode::And: return Action::And;
  case Opcode::Or: return Action::Or;
  case Opcode::Xor: return Action::Xor;
  case Opcode::Shl: return Action::Shl;
  case Opcode::LShr: return Action::LShr;
  case Opcode::AShr: return Action::AShr;
  case Opcode::ICmp: return Action::Compare;
  case Opcode::Trunc:
  case Opcode::ZExt:
  case Opcode::Freeze: return Action::Resize;
  case Opcode::SExt: return Action::SignExtend;
  case Opcode::Select: return Action::Select;
  default:
    if (info(operation.opcode).shape != Shape::FloatBinary) return Action::Compute;
    return operation.resultWidth == 32 ? Action::Float : Action::Double;
  }
}

Action accessFor(bool stores, unsigned width) {
  switch (width) {
  case 8: return stores ? Action::Store8 : Action::Load8;
  case 16: return stores ? Action::Store16 : Action::Load16;
  case 32: return stores ? Action::Store32 : Action::Load32;
  case 64: return stores ? Action::Store64 : Action::Load64;
  default: return stores ? Action::StoreAny : Action::LoadAny;
  }
}

/// What the short cut needs to know besides its action.
uint8_t detailFor(Action action, const Operation& operation) {
  if (action == Action::Compare) return static_cast<uint8_t>(operation.predicate);
  if (isAnyOf(action, Action::Float, Action::Double)) return static_cast<uint8_t>(operation.opcode);
  return operation.flags & flag::NoWrap;
}

} // namespace

void Translator::emitScalarOperation(Operation operation, Place result, std::span<const Place> operands) {
  operation.operandCount = operands.size();
  operation.resultWidth = widthOf(result.type);
  for (size_t index = 0; index < operands.size(); ++index)
    operation.widths[index] = widthOf(operands[index].type);
  Step& step = emit(shortCutFor(operation), result.operand, operands[0].operand,
                    operands[operands.size() > 1 ? 1 : 0].operand, code_.operations.size());
  step.c = operands.back().operand;
  step.spare = 64 - operation.widths[0];
  step.resultSpare = 64 - operation.resultWidth;
  step.detail = detailFor(step.action, operation);
  code_.operations.push_back(operation);
}

void Translator::emitOperation(Operation operation, Place result, std::initializer_list<Place> operands) {
  const bool hasMembers = result.type->isAggregate() || result.type->isVector();
  if (!hasMembers) return emitScalarOperation(operation, result, operands);
  for (uint64_t index = 0; index < result.type->memberCount() && result.type->storeSize() != 0; ++index) {
    const auto part = [&](size_t which) {
      const Place whole = operands.begin()[which];
      return whole.type->isAggregate() ? whole.member(index) : whole.lane(index);
    };
    if (operands.size() == 1)
      emitOperation(operation, result.member(index), {part(0)});
    else if (operands.size() == 2)
      emitOperation(operation, result.member(index), {part(0), part(1)});
    else
      emitOperation(operation, result.member(index), {part(0), part(1), part(2)});
  }
}

void Translator::emitAccess(bool stores, Place value, Operand address) {
  const Type* lane = value.type->scalar();
  if (value.type->isVector() && !lane->isPointer() && widthOf(lane) != 8 * lane->allocSize())
    unsupported(fmt::format("'{}' in memory", toText(value.type)));
  Operand cell = value.operand;
  std::optional<Operand> moved;
  forEachPiece(value.type, 0, [&](const Type* scalar, uint64_t offset) {
    if (offset != 0 && !moved) moved = newCells(1);
    if (offset != 0) emit(Action::Offset, *moved, address, 0, offset);
    const unsigned width = scalar->isPointer() ? world_.memory.pointerBits() : widthOf(scalar);
    const bool isFlat = width != widthOf(scalar);
    const Operand inMemory = isFlat ? newCells(1) : cell;
    if (isFlat && stores) emit(Action::Narrow, inMemory, cell);
    emit(accessFor(stores, width), inMemory, offset == 0 ? address : *moved, inMemory, width);
    if (isFlat && !stores) emit(Action::Widen, cell, inMemory);
    cell += cellsFor(width);
  });
}

void Translator::translateCast(const Instruction* cast) {
  const Place from = placeOf(cast->operand(0));
  const Place to = placeOf(cast);
  const bool makesPointer = cast->is(Opcode::IntToPtr);
  if (cast->is(Opcode::BitCast) || cast->is(Opcode::AddrSpaceCast)) {
    if (laneCount(from.type) == laneCount(to.type)) return emitMove(to, from);
    emit(Action::Repack, to.operand, from.operand);
  } else if (makesPointer || from.type->scalar()->isPointer()) {
    const Place flat = scratch(cast->context().intType(world_.memory.pointerBits()));
    for (uint64_t lane = 0; lane < laneCount(to.type); ++lane) {
      if (makesPointer) {
        emitOperation({Opcode::ZExt}, flat, {from.lane(lane)});
        emit(Action::Widen, to.lane(lane).operand, flat.operand);
      } else {
        emit(Action::Narrow, flat.operand, from.lane(lane).operand);
        emitOperation({Opcode::ZExt}, to.lane(lane), {flat});
      }
    }
  } else {
    emitOperation({.opcode = cast->opcode(), .flags = cast->flags()}, to, {from});
  }
}

// `inbounds` is not checked: the access that follows can say much more than poison could.
void Translator::translateGep(const Instruction* gep) {
  for (uint64_t lane = 0; lane < laneCount(gep->type()); ++lane) {
    const Operand result = placeOf(gep).lane(lane).operand;
    Operand base = placeOf(gep->operand(0)).lane(lane).operand;
    uint64_t offset = 0;
    const uint64_t fields = walkIndices(gep, [&](const Value* index, uint64_t scale) {
      if (const Integer* constant = intValue(index))
        offset += constant->signed64() * scale;
      else
        emit(Action::Index, result, std::exchange(base, result), placeOf(index).lane(lane).operand, scale)
            .spare = 64 - std::min(widthOf(index->type()->scalar()), 64U);
    });
    if (offset + fields != 0 || base != result) emit(Action::Offset, result, base, 0, offset + fields);
  }
}

void Translator::translateShuffle(const Instruction* shuffle) {
  const std::array sources{placeOf(shuffle->operand(0)), placeOf(shuffle->operand(1))};
  const uint64_t lanes = sources[0].type->memberCount();
  for (uint64_t lane = 0; lane < shuffle->type()->memberCount(); ++lane) {
    const Integer* index = intValue(shuffle->operand(2)->as<Constant>()->member(lane));
    emitMove(placeOf(shuffle).lane(lane), index ? sources[index->low64() / lanes].lane(index->low64() % lanes)
                                                : placeOf(poisonFor(shuffle->type()->element())));
  }
}

// With one thread, these are a load and a store.
void Translator::translateAtomic(const Instruction* instruction) {
  const Operand address = placeOf(instruction->address()).operand;
  const Place operand = placeOf(instruction->operand(1));
  const Place old{placeOf(instruction).operand, operand.type};
  const Place updated = scratch(operand.type);
  const std::string_view name = instruction->atomicity().operation;
  const OpcodeInfo* arithmetic = findOpcode(name);
  const BuiltinInfo* extreme = findBuiltin(fmt::format("llvm.{}{}", name.starts_with('u') ? "" : "s", name));
  emitAccess(false, old, address);
  if (instruction->is(Opcode::CmpXchg)) {
    const Place succeeds = placeOf(instruction).member(1);
    emitOperation({.opcode = Opcode::ICmp, .predicate = Predicate::Eq}, succeeds, {old, operand});
    emitOperation({Opcode::Select}, updated, {succeeds, placeOf(instruction->operand(2)), old});
  } else if (arithmetic || (extreme && isMinOrMax(extreme->builtin))) {
    emitOperation(arithmetic ? Operation{arithmetic->opcode} : Operation{Opcode::Call, extreme->builtin},
                  updated, {old, operand});
  } else if (name == "xchg") {
    emitMove(updated, operand);
  } else {
    unsupported(fmt::format("'atomicrmw {}'", name));
  }
  emitAccess(true, updated, address);
}

void Translator::translateInstruction(const Instruction* instruction) {
  const Opcode opcode = instruction->opcode();
  const auto operand = [&](unsigned index) { return placeOf(instruction->operand(index)); };
  const auto memberOf = [&](Place whole, unsigned firstIndex) {
    for (const Value* index : instruction->operands(firstIndex))
      whole = whole.member(intValue(index)->low64());
    return whole;
  };
  const Operation operation{
      .opcode = opcode, .predicate = instruction->predicate(), .flags = instruction->flags()};
  if (isBinary(opcode) || isCompare(opcode))
    return emitOperation(operation, placeOf(instruction), {operand(0), operand(1)});
  if (isCast(opcode)) return translateCast(instruction);
  switch (opcode) {
  case Opcode::FNeg:
  case Opcode::Freeze: return emitOperation(operation, placeOf(instruction), {operand(0)});
  case Opcode::Select:
    return emitOperation(operation, placeOf(instruction), {operand(0), operand(1), operand(2)});
  case Opcode::Alloca:
    emit(Action::Allocate, placeOf(instruction).operand,
         placeOf(instruction->operandCount() != 0 ? instruction->operand(0)
                                                  : makeBool(instruction->context(), true))
             .operand,
         0, instruction->sourceType()->allocSize());
    return;
  case Opcode::Load: return emitAccess(false, placeOf(instruction), operand(0).operand);
  case Opcode::Store:
    if (!instruction->storedValue()->is<Constant>() || !instruction->accessType()->isAggregate())
      return emitAccess(true, operand(0), operand(1).operand);
    emit(Action::StoreConstant, 0, operand(1).operand);
    return;
  case Opcode::GetElementPtr: return translateGep(instruction);
  case Opcode::Fence: return;
  case Opcode::CmpXchg:
  case Opcode::AtomicRmw: return translateAtomic(instruction);
  case Opcode::Call:
  case Opcode::VaArg: return translateCall(instruction);
  case Opcode::ExtractElement:
    emit(Action::ExtractLane, placeOf(instruction).operand, operand(0).operand, operand(1).operand);
    return;
  case Opcode::InsertElement:
    emitMove(placeOf(instruction), operand(0));
    emit(Action::InsertLane, placeOf(instruction).operand, operand(1).operand, operand(2).operand);
    return;
  case Opcode::ShuffleVector: return translateShuffle(instruction);
  case Opcode::ExtractValue: return emitMove(placeOf(instruction), memberOf(operand(0), 1));
  case Opcode::InsertValue:
    emitMove(placeOf(instruction), operand(0));
    return emitMove(memberOf(placeOf(instruction), 2), operand(1));
  default: unsupported(fmt::format("the instruction '{}'", info(opcode).name));
  }
}

} // namespace miniopt::interp
