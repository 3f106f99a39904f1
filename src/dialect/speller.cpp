#include "dialect/speller.h"

#include "ir/context.h"
#include "ir/type_rules.h"
#include "support/small_vector.h"

namespace miniopt {

Type* Speller::pointingTo(Type* pointee, const Type* pointer) {
  if (pointer->isPointer() && pointer->spelledPointee() == pointee) return const_cast<Type*>(pointer);
  return pointer->withScalar(pointee->context().typedPointer(pointee, pointer->scalar()->addressSpace()));
}

Type* Speller::pointeeDemandedBy(AttributeSet attributes, const Type* parameter) {
  if (!parameter->isPointer()) return nullptr;
  if (attributes.has(Attr::SwiftError) && !parameter->spelledPointee())
    return parameter->context().pointerType();
  for (const Attribute& attribute : attributes.items())
    if (attribute.type) return attribute.type;
  return nullptr;
}

Type* Speller::typedForm(Type* type) {
  if (type->isPointer() && !type->spelledPointee()) return pointingTo(type->context().intType(8), type);
  if (type->isNamed() || type->spelledParts().empty()) return type;
  if (Type* known = lookup(typedForms_, type)) return known;
  SmallVector<Type*> parts;
  for (Type* part : type->spelledParts()) parts.push_back(typedForm(part));
  return typedForms_[type] = type->withParts(parts);
}

Constant* Speller::fitExpression(CompoundKey key) {
  SmallVector<Constant*> parts;
  for (Constant* part : key.parts) {
    const bool isBase = key.sourceType && parts.empty();
    // Operands of one type must also have one spelling.
    const bool pairsUp = !key.sourceType && !parts.empty() && parts.back()->type() == part->type();
    Type* wanted = nullptr;
    if (isBase)
      wanted = pointingTo(key.sourceType, part->type());
    else if (pairsUp)
      wanted = parts.back()->spelledType();
    parts.push_back(fit(part, wanted));
  }
  const SmallVector<Value*> operands(parts.begin(), parts.end());
  if (key.sourceType)
    key.type = addressType(indexedType(key.sourceType, operands), operands);
  else if (!isCast(key.opcode))
    key.type = resultTypeOf(key.opcode, operands);
  key.parts = parts;
  return makeCompound(key);
}

Constant* Speller::fit(Constant* constant, Type* wanted) {
  const auto* compound = constant->as<CompoundConstant>();
  if (constant->parts().empty() && (!wanted || fits(constant->spelledType(), wanted))) return constant;
  if (Constant* known = lookup(fitted_, std::pair(constant, wanted))) return known;

  Constant* result = constant;
  if (compound && (constant->parts().empty() || constant->kind() == ValueKind::Aggregate)) {
    CompoundKey key = compound->key();
    if (wanted) key.type = wanted;
    SmallVector<Constant*> members;
    for (Constant* member : key.parts)
      members.push_back(fit(member, key.type->spelledMember(members.size())));
    key.parts = members;
    result = makeCompound(key);
  } else if (const CompoundKey* expression = keyOf(constant, ValueKind::Expression)) {
    CompoundKey key = *expression;
    if (wanted && isCast(key.opcode)) key.type = wanted;
    result = fitExpression(key);
  } else if (constant->kind() == ValueKind::Wrapped) {
    CompoundKey key = compound->key();
    key.type = key.parts[0]->spelledType();
    result = makeCompound(key);
  }
  if (wanted && !fits(result->spelledType(), wanted))
    result = makeCompound(
        {.kind = ValueKind::Expression, .type = wanted, .parts = {&result, 1}, .opcode = Opcode::BitCast});
  return fitted_[std::pair(constant, wanted)] = result;
}

Type* Speller::fittedType(const Signature& signature) {
  Type* type = signature.type;
  for (size_t index = 0; index < type->parameterCount(); ++index) {
    Type* parameter = type->spelledParameters()[index];
    Type* pointee = pointeeDemandedBy(signature.parameters[index], parameter);
    if (!pointee || fits(parameter, pointingTo(pointee, parameter))) continue;
    SmallVector<Type*> parts(type->spelledParts().begin(), type->spelledParts().end());
    parts[index + 1] = pointingTo(pointee, parameter);
    type = type->withParts(parts);
  }
  return type;
}

} // namespace miniopt
