// Rewrites a getelementptr: one of constants becomes a constant, and two in a row become one.
#include "analysis/address.h"
#include "ir/type_rules.h"
#include "support/small_vector.h"
#include "transforms/peephole/combiners.h"

#include <climits>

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
    // The base is itself an expression, so count bytes from the global at its bottom.
    const Address address(gep);
    if (!address.base->is<Global>() || address.termCount != 0) return nullptr;
    if (address.offset == 0) return address.base;
    Context& context = gep->context();
    parts = {address.base->as<Constant>(), makeInt(indexTypeOf(gep), address.offset)};
    key.sourceType = context.intType(CHAR_BIT);
    const bool isInBounds = static_cast<uint64_t>(address.offset) <= objectSize(address.base).value_or(0);
    key.flags = isInBounds ? Flags{flag::InBounds} : 0;
  }
  key.parts = parts;
  return makeCompound(key);
}

/// The flags that one step keeps of two.
Flags jointFlags(const Instruction* outer, const Instruction* inner) {
  return outer->flags() & inner->flags() & flag::InBounds;
}

/// One getelementptr for two, where the outer goes on from just where the inner arrived.
Value* joinIndices(Instruction* outer, const Instruction* inner) {
  SmallVector<Value*> operands(inner->operands().begin(), inner->operands().end());
  const Type* reached = indexedType(inner->sourceType(), operands);
  if (reached->bare() != outer->sourceType()) return nullptr;
  // Each needs an index after its base.
  if (operands.size() < 2 || outer->operandCount() < 2) return nullptr;
  if (!isZero(outer->operand(1))) {
    // The outer's first index can stand in for the inner's last, if that is 0 and counts elements, not
    // fields.
    const bool stepsInArray =
        operands.size() == 2 ||
        indexedType(inner->sourceType(), std::span(operands).first(operands.size() - 1))->isArray();
    if (!isZero(operands.back()) || !stepsInArray) return nullptr;
    operands.back() = outer->operand(1);
  }
  for (Value* index : outer->operands(2)) operands.push_back(index);
  return IRBuilder(outer).createGep(inner->spelledSourceType(), operands, jointFlags(outer, inner));
}

/// One step of so many bytes for two constant steps over unrelated types.
Value* joinOffsets(Instruction* outer, const Instruction* inner, const Vocabulary& vocabulary) {
  // A step in bytes would need casts in the typed dialect, and is not in the restricted one.
  if (outer->context().dialect.typedPointers || vocabulary.isRestricted()) return nullptr;
  const std::optional<int64_t> distance = Address(outer).distanceFrom(Address(inner->operand(0)));
  if (!distance) return nullptr;
  return IRBuilder(outer).createOffset(inner->operand(0), *distance, jointFlags(outer, inner));
}

} // namespace

Value* combineGep(Instruction* gep, FunctionContext& context) {
  // It may give a vector of pointers.
  if (!gep->type()->isPointer()) return nullptr;
  const bool hasConstantIndices = std::ranges::all_of(gep->operands(1), isNumber);
  if (hasConstantIndices && gep->operand(0)->is<Constant>() && !context.vocabulary.isRestricted())
    return foldToConstant(gep);
  Instruction* inner = gep->operand(0)->as(Opcode::GetElementPtr);
  if (!inner) return nullptr;
  if (!std::ranges::all_of(inner->operands(1), isNumber)) {
    // A variable part stays apart where it may be invariant in a loop, or shared.
    if (!hasConstantIndices || !inner->hasOneUse() || inner->block() != gep->block()) return nullptr;
    return joinIndices(gep, inner);
  }
  if (Value* joined = joinIndices(gep, inner)) return joined;
  if (!hasConstantIndices) return nullptr;
  return joinOffsets(gep, inner, context.vocabulary);
}

} // namespace miniopt
