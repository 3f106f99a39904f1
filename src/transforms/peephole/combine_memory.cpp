#include "analysis/address.h"
#include "ir/effects.h"
#include "ir/type_rules.h"
#include "support/small_vector.h"
#include "transforms/peephole/combiners.h"

namespace miniopt {
namespace {

bool isNumber(const Value* value) { return value->is<ConstantInt>(); }

/// No constant expression may step over one.
bool holdsScalableVector(const Type* type) {
  while (type->isArray()) type = type->element();
  return type->isScalable();
}

/// Always one level deep, however long the chain of steps that led to it.
Value* foldToConstant(Instruction* gep) {
  if (holdsScalableVector(gep->sourceType())) return nullptr;
  SmallVector<Constant*> parts;
  for (Value* operand : gep->operands()) parts.push_back(operand->as<Constant>());
  CompoundKey key{.kind = ValueKind::Expression,
                  .type = gep->spelledType(),
                  .opcode = Opcode::GetElementPtr,
                  .flags = gep->flags() & flag::InBounds,
                  .sourceType = gep->spelledSourceType()};
  if (!parts[0]->is<Global>()) {
    const Address address(gep);
    if (!address.base->is<Global>() || address.termCount != 0) return nullptr;
    if (address.offset == 0) return address.base;
    Context& context = gep->context();
    parts = {address.base->as<Constant>(), makeInt(indexTypeOf(gep), address.offset)};
    key.sourceType = context.intType(8);
    key.flags = static_cast<uint64_t>(address.offset) <= objectSize(address.base).value_or(0)
                    ? Flags{flag::InBounds}
                    : 0;
  }
  key.parts = parts;
  return makeCompound(key);
}

/// One getelementptr for two, where the outer goes on from just where the inner arrived.
Value* joinIndices(Instruction* outer, const Instruction* inner) {
  SmallVector<Value*> operands(inner->operands().begin(), inner->operands().end());
  const Type* reached = indexedType(inner->sourceType(), operands);
  if (reached->bare() != outer->sourceType() || operands.size() < 2 || outer->operandCount() < 2)
    return nullptr;
  if (!isZero(outer->operand(1))) {
    const bool stepsInArray =
        operands.size() == 2 ||
        indexedType(inner->sourceType(), std::span(operands).first(operands.size() - 1))->isArray();
    if (!isZero(operands.back()) || !stepsInArray) return nullptr;
    operands.back() = outer->operand(1);
  }
  for (Value* index : outer->operands(2)) operands.push_back(index);
  return IRBuilder(outer).createGep(inner->spelledSourceType(), operands,
                                    outer->flags() & inner->flags() & flag::InBounds);
}

} // namespace

Value* combineGep(Instruction* gep, FunctionContext& context) {
  if (!gep->type()->isPointer()) return nullptr;
  const bool hasConstantIndices = std::ranges::all_of(gep->operands(1), isNumber);
  if (hasConstantIndices && gep->operand(0)->is<Constant>() && !context.vocabulary.isRestricted())
    return foldToConstant(gep);
  Instruction* inner = gep->operand(0)->as(Opcode::GetElementPtr);
  if (!inner) return nullptr;
  // A variable part stays apart, since it may be invariant in a loop, or shared.
  if (!std::ranges::all_of(inner->operands(1), isNumber))
    return hasConstantIndices && inner->hasOneUse() && inner->block() == gep->block()
               ? joinIndices(gep, inner)
               : nullptr;
  if (Value* joined = joinIndices(gep, inner)) return joined;
  if (!hasConstantIndices || gep->context().dialect.typedPointers || context.vocabulary.isRestricted())
    return nullptr;
  const std::optional<int64_t> distance = Address(gep).distanceFrom(Address(inner->operand(0)));
  if (!distance) return nullptr;
  return IRBuilder(gep).createOffset(inner->operand(0), *distance,
                                     gep->flags() & inner->flags() & flag::InBounds);
}

/// A load from a choice of variables becomes a choice of loads, so that the variables can be promoted.
Value* combineLoad(Instruction* load, FunctionContext&) {
  auto* choice = load->address()->as<Instruction>();
  if (!choice || !load->isPlainAccess() || (!choice->is(Opcode::Select) && !isPhi(choice))) return nullptr;
  const auto isReadable = [&](Value* address) { return isAlwaysReadable(address, load); };
  if (!std::ranges::all_of(choice->operands(isPhi(choice) ? 0 : 1), isReadable)) return nullptr;
  const auto loadBefore = [&](Value* address, Instruction* position) {
    return IRBuilder(position).createLoad(load->spelledType(), address, load->alignment());
  };
  if (choice->is(Opcode::Select)) {
    Value* ifTrue = loadBefore(choice->operand(1), load);
    return IRBuilder(load).createSelect(choice->condition(), ifTrue, loadBefore(choice->operand(2), load));
  }

  constexpr unsigned Farthest = 16;
  unsigned distance = 0;
  for (const Instruction* before = load->previous(); before != choice; before = before->previous())
    if (!before || mayWrite(before) || ++distance > Farthest) return nullptr;
  for (const Instruction* edge : load->block()->users())
    if (!edge->is(Opcode::Br) && !(edge->is(Opcode::CondBr) && edge->successor(0) != edge->successor(1)))
      return nullptr;
  Instruction* phi = IRBuilder(load).createPhi(load->spelledType(), choice->operandCount());
  for (unsigned index = 0; index < choice->operandCount(); ++index)
    phi->addIncoming(loadBefore(choice->operand(index), choice->incomingBlock(index)->terminator()),
                     choice->incomingBlock(index));
  return phi;
}

} // namespace miniopt
