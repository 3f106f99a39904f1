#include "ir/context.h"

#include "ir/context_tables.h"
#include "ir/facts.h"
#include "ir/type_layout.h"
#include "support/check.h"
#include "support/diagnostic.h"
#include "support/hash.h"
#include "support/small_vector.h"

#include <algorithm>

namespace miniopt {

Context::Context() : tables_(std::make_unique<ContextTables>()) {
  lendFacts(nullptr);
  for (unsigned kind = 0; kind < KeywordTypeCount; ++kind)
    keywordTypes_[kind] = intern(static_cast<TypeKind>(kind), 0, false, {});
  for (const unsigned width : {1, 8, 16, 32, 64})
    intTypes_[width] = intern(TypeKind::Integer, width, false, {});
  pointerType_ = intern(TypeKind::Pointer, 0, false, {});
}

Context::~Context() = default;

void Context::lendFacts(const Facts* facts) {
  static const Facts Nothing;
  facts_ = facts ? facts : &Nothing;
}

Type* Context::intern(TypeKind kind, uint64_t count, bool variant, std::span<Type* const> parts) {
  const uint32_t hash = Hasher(kind, count, variant, parts).result();
  const auto matches = [&](const Type& type) {
    return type.kind_ == kind && type.count_ == count && type.variant_ == variant &&
           std::ranges::equal(type.parts_, parts);
  };
  if (Type* type = tables_->types.find(hash, matches)) return type;

  SmallVector<Type*> bareParts;
  if (kind != TypeKind::Pointer)
    for (const Type* part : parts) bareParts.push_back(part->bare());
  Type* twin = std::ranges::equal(bareParts, parts) ? nullptr : intern(kind, count, variant, bareParts);

  return tables_->types.intern(hash, matches, [&](Arena& arena) {
    Type* type = arena.make<Type>();
    type->context_ = this;
    type->kind_ = kind;
    type->count_ = count;
    type->variant_ = variant;
    type->parts_ = arena.copyArray(parts);
    if (twin) type->bare_ = twin;
    for (const Type* part : parts) type->nesting_ = std::max<uint16_t>(type->nesting_, part->nesting_ + 1);
    if (hasLayout_)
      TypeLayouter(layout_, arena).layOut(*type);
    else
      tables_->typesAwaitingLayout.push_back(type);
    return type;
  });
}

Type* Context::typedPointer(Type* pointee, unsigned addressSpace) {
  return intern(TypeKind::Pointer, addressSpace, false, {&pointee, 1});
}

Type* Context::arrayType(Type* element, uint64_t length) {
  return intern(TypeKind::Array, length, false, {&element, 1});
}

Type* Context::vectorType(Type* element, uint64_t length, bool scalable) {
  return intern(TypeKind::Vector, length, scalable, {&element, 1});
}

Type* Context::structType(std::span<Type* const> fields, bool packed) {
  return intern(TypeKind::Struct, 0, packed, fields);
}

Type* Context::functionType(Type* result, std::span<Type* const> parameters, bool variadic) {
  SmallVector<Type*> parts{result};
  parts.insert(parts.end(), parameters.begin(), parameters.end());
  return intern(TypeKind::Function, 0, variadic, parts);
}

Type* Context::createNamedStruct(std::string_view name) {
  Type* type = tables_->namedStructs.make<Type>();
  type->context_ = this;
  type->kind_ = TypeKind::Struct;
  type->name_ = saveText(name);
  type->opaque_ = true;
  if (hasLayout_)
    TypeLayouter(layout_, tables_->namedStructs).layOut(*type);
  else
    tables_->typesAwaitingLayout.push_back(type);
  return type;
}

void Context::setStructBody(Type* named, std::span<Type* const> fields, bool packed) {
  const auto isTooDeep = [](const Type* field) { return field->layout_.depth >= Type::MaxNesting; };
  if (std::ranges::any_of(fields, isTooDeep))
    throw errorAt(NoOffset, "'{}' nests deeper than the limit of {} levels", named->name(), Type::MaxNesting);
  named->parts_ = tables_->namedStructs.copyArray(fields);
  named->variant_ = packed;
  named->opaque_ = false;
  if (!hasLayout_) return;
  // Whatever holds it by value has been laid out without a size, and stays so.
  named->layout_ = {};
  TypeLayouter(layout_, tables_->namedStructs).layOut(*named);
}

Type* Context::setLayout(DataLayout layout) {
  MINIOPT_CHECK(!hasLayout_);
  layout_ = std::move(layout);
  hasLayout_ = true;
  TypeLayouter layouter(layout_, tables_->namedStructs);
  for (Type* type : tables_->typesAwaitingLayout)
    if (!layouter.layOut(*type)) return type;
  return nullptr;
}

std::string_view Context::saveText(std::string_view text) {
  if (text.empty()) return {};
  return *tables_->texts.intern(
      Hasher(text).result(), [&](std::string_view saved) { return saved == text; },
      [&](Arena& arena) { return arena.make<std::string_view>(arena.copyText(text)); });
}

} // namespace miniopt
