#include "prove/likeness.h"

#include "ir/global.h"
#include "ir/names.h"

#include <algorithm>

namespace miniopt::prove {
namespace {

const Constant* withoutPointerCasts(const Constant* constant) {
  while (constant->type()->isPointer() && expressionOf(constant, Opcode::BitCast))
    constant = constant->parts()[0];
  return constant;
}

bool isUndefOrPoison(const Constant* constant) {
  return constant->kind() == ValueKind::Undef || constant->kind() == ValueKind::Poison;
}

/// Any other global may have been merged with a second one, or stand for it.
bool hasOwnAddress(const Global* global) {
  return !global->isLocal() && !global->is<Alias>() && !global->isDeclaration() &&
         global->unnamedAddress == UnnamedAddress::No;
}

Likeness compareGlobals(const Global* original, const Global* changed) {
  if (nameOf(original) == nameOf(changed)) return Likeness::Refines;
  return hasOwnAddress(original) && hasOwnAddress(changed) ? Likeness::Differs : Likeness::Unknown;
}

Likeness compareMembers(const Constant* original, const Constant* changed) {
  Likeness worst = Likeness::Refines;
  for (uint64_t index = 0; index < original->type()->memberCount() && worst != Likeness::Differs; ++index) {
    const Constant* before = original->member(index);
    const Constant* after = changed->member(index);
    worst = std::max(worst, before && after ? compareConstants(before, after) : Likeness::Unknown);
  }
  return worst;
}

/// Two that are written differently may still have one value.
bool areWrittenAlike(const CompoundKey& original, const CompoundKey& changed) {
  const bool isSameOperation = original.kind == changed.kind && original.opcode == changed.opcode &&
                               original.predicate == changed.predicate && original.text == changed.text;
  if (!isSameOperation || (changed.flags & ~original.flags) != 0) return false;
  if (original.sourceType && !areAlike(original.sourceType, changed.sourceType)) return false;
  return std::ranges::equal(original.parts, changed.parts, [](const Constant* before, const Constant* after) {
    return areAlike(before->type(), after->type()) && compareConstants(before, after) == Likeness::Refines;
  });
}

} // namespace

bool areAlike(const Type* first, const Type* second) {
  if (first->isPointer() && second->isPointer()) return first->addressSpace() == second->addressSpace();
  if (first->kind() != second->kind()) return false;
  const auto havePartsAlike = [&] {
    return std::ranges::equal(first->spelledParts(), second->spelledParts(), areAlike);
  };
  if (first->isStruct()) return first->isPacked() == second->isPacked() && havePartsAlike();
  if (first->isFunction()) return first->isVariadic() == second->isVariadic() && havePartsAlike();
  if (first->isArray() || first->isVector())
    return first->memberCount() == second->memberCount() && first->isScalable() == second->isScalable() &&
           havePartsAlike();
  return toText(first) == toText(second);
}

Likeness compareConstants(const Constant* original, const Constant* changed) {
  original = withoutPointerCasts(original);
  changed = withoutPointerCasts(changed);
  if (original->kind() == ValueKind::Poison) return Likeness::Refines;
  if (original->kind() == ValueKind::Undef && changed->kind() == ValueKind::Undef) return Likeness::Refines;
  if (original->isZero() && changed->isZero()) return Likeness::Refines;
  const Type* type = original->type();
  if (type->isStruct() || type->isArray() || type->isVector()) return compareMembers(original, changed);
  if (isUndefOrPoison(changed)) return Likeness::Differs;
  if (original->kind() == ValueKind::Undef) return Likeness::Refines;

  if (original->is<ConstantNumber>() && changed->is<ConstantNumber>()) {
    const bool isSame = original->as<ConstantNumber>()->bits() == changed->as<ConstantNumber>()->bits();
    return isSame ? Likeness::Refines : Likeness::Differs;
  }
  if (original->is<Global>() && changed->is<Global>())
    return compareGlobals(original->as<Global>(), changed->as<Global>());
  const auto* before = original->as<CompoundConstant>();
  const auto* after = changed->as<CompoundConstant>();
  return before && after && areWrittenAlike(before->key(), after->key()) ? Likeness::Refines
                                                                         : Likeness::Unknown;
}

} // namespace miniopt::prove
