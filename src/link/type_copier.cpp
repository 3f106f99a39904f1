#include "link/type_copier.h"

#include "support/check.h"
#include "support/small_vector.h"

namespace miniopt {

Type* TypeCopier::build(const Type* type) {
  MINIOPT_CHECK(!type->isNamed());
  SmallVector<Type*> parts;
  for (const Type* part : type->spelledParts()) parts.push_back(copy(part));
  switch (type->kind()) {
  case TypeKind::Integer: return context_.intType(type->width());
  case TypeKind::Pointer:
    if (parts.empty()) return context_.pointerType(type->addressSpace());
    return context_.typedPointer(parts[0], type->addressSpace());
  case TypeKind::Array: return context_.arrayType(parts[0], type->memberCount());
  case TypeKind::Vector: return context_.vectorType(parts[0], type->memberCount(), type->isScalable());
  case TypeKind::Struct: return context_.structType(parts, type->isPacked());
  case TypeKind::Function:
    return context_.functionType(parts[0], std::span(parts).subspan(1), type->isVariadic());
  default: return context_.keywordType(type->kind());
  }
}

Type* TypeCopier::copy(const Type* type) {
  if (!type) return nullptr;
  if (Type* known = lookup(types_, type)) return known;
  Type* built = build(type);
  types_[type] = built;
  return built;
}

AttributeSet TypeCopier::copy(AttributeSet attributes) {
  if (attributes.empty()) return {};
  AttributeSet& copied = attributeSets_[attributes.identity()];
  if (!copied.empty()) return copied;
  SmallVector<Attribute> items(attributes.items().begin(), attributes.items().end());
  for (Attribute& item : items) item.type = copy(item.type);
  copied = AttributeSet(context_, items);
  return copied;
}

const Signature* TypeCopier::copy(const Signature& signature) {
  const Signature*& copied = signatures_[&signature];
  if (copied) return copied;
  SmallVector<AttributeSet> parameters;
  for (const AttributeSet attributes : signature.parameters) parameters.push_back(copy(attributes));
  copied = Signature{.type = copy(signature.type),
                     .callingConvention = signature.callingConvention,
                     .function = copy(signature.function),
                     .result = copy(signature.result),
                     .parameters = parameters}
               .intern();
  return copied;
}

} // namespace miniopt
