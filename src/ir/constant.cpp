#include "ir/constant.h"

#include "ir/context.h"
#include "ir/context_tables.h"
#include "support/check.h"
#include "support/hash.h"

#include <algorithm>
#include <fmt/core.h>
#include <vector>

namespace miniopt {
namespace {

template <class Number>
Number* internNumber(Type* type, const Integer& bits) {
  const uint32_t hash = Hasher(type, bits.low64(), bits.asUnsigned() >> 64).result();
  return static_cast<Number*>(type->context().tables().numbers.intern(
      hash,
      [&](const ConstantNumber& number) { return number.spelledType() == type && number.bits() == bits; },
      [&](Arena& arena) { return arena.make<Number>(type, bits); }));
}

bool sameKey(const CompoundKey& a, const CompoundKey& b) {
  return a.kind == b.kind && a.type == b.type && a.opcode == b.opcode && a.predicate == b.predicate &&
         a.flags == b.flags && a.inRangePart == b.inRangePart && a.sourceType == b.sourceType &&
         a.node == b.node && a.text == b.text && std::ranges::equal(a.parts, b.parts);
}

bool allOfKind(std::span<Constant* const> members, ValueKind kind) {
  return std::ranges::all_of(members, [&](const Constant* member) { return member->kind() == kind; });
}

} // namespace

bool Constant::isZero() const {
  if (const auto* number = as<ConstantNumber>()) return number->bits().isZero();
  if (const CompoundKey* wide = keyOf(this, ValueKind::WideInt)) return wide->text == "0";
  return kind() == ValueKind::Zero;
}

std::span<Constant* const> Constant::parts() const {
  const auto* compound = as<CompoundConstant>();
  return compound ? compound->key().parts : std::span<Constant* const>();
}

Constant* Constant::member(uint64_t index) const {
  if (!(type()->isAggregate() || type()->isVector()) || index >= type()->memberCount()) return nullptr;
  switch (kind()) {
  case ValueKind::Zero: return makeZero(type()->member(index));
  case ValueKind::Undef: return makeUndef(type()->member(index));
  case ValueKind::Poison: return makePoison(type()->member(index));
  case ValueKind::Bytes: return makeInt(type()->element(), keyOf(this, ValueKind::Bytes)->text[index]);
  case ValueKind::Aggregate: return parts()[type()->isScalable() ? 0 : index];
  default: return nullptr;
  }
}

Constant* Constant::splatValue() const {
  if (!type()->isVector()) return nullptr;
  Constant* first = member(0);
  return std::ranges::all_of(parts(), [&](const Constant* lane) { return lane == first; }) ? first : nullptr;
}

std::optional<double> ConstantFloat::value() const {
  if (type()->is(TypeKind::Double)) return std::bit_cast<double>(bits().low64());
  if (type()->is(TypeKind::Float)) return std::bit_cast<float>(static_cast<uint32_t>(bits().low64()));
  return std::nullopt;
}

Constant* makeInt(Type* type, Int128 value) {
  if (type->isVector()) return makeSplat(type, makeInt(type->element(), value));
  MINIOPT_CHECK(type->isInteger());
  if (type->width() <= Integer::MaxWidth)
    return internNumber<ConstantInt>(type, Integer(type->width(), value));
  return makeCompound({.kind = ValueKind::WideInt, .type = type, .text = fmt::format("{}", value)});
}

ConstantInt* makeInt(Context& context, const Integer& value) {
  return internNumber<ConstantInt>(context.intType(value.width()), value);
}

ConstantInt* makeBool(Context& context, bool value) { return makeInt(context, Integer(1, value ? 1 : 0)); }

ConstantFloat* makeFloatFromBits(Type* type, UInt128 bits) {
  return internNumber<ConstantFloat>(type, Integer(type->primitiveBits(), static_cast<Int128>(bits)));
}

ConstantFloat* makeFloat(Type* type, double value) {
  if (type->is(TypeKind::Double)) return makeFloatFromBits(type, std::bit_cast<uint64_t>(value));
  MINIOPT_CHECK(type->is(TypeKind::Float));
  return makeFloatFromBits(type, std::bit_cast<uint32_t>(static_cast<float>(value)));
}

Constant* makeZero(Type* type) {
  if (type->isInteger()) return makeInt(type, 0);
  if (type->isFloat()) return makeFloatFromBits(type, 0);
  return makeCompound({.kind = ValueKind::Zero, .type = type});
}

Constant* makeUndef(Type* type) { return makeCompound({.kind = ValueKind::Undef, .type = type}); }
Constant* makePoison(Type* type) { return makeCompound({.kind = ValueKind::Poison, .type = type}); }

Constant* poisonFor(Type* type) {
  return type->context().dialect.has(Feature::Poison) ? makePoison(type) : makeUndef(type);
}

Constant* makeBytes(Type* type, std::string_view bytes) {
  if (bytes.find_first_not_of('\0') == std::string_view::npos) return makeZero(type);
  return makeCompound({.kind = ValueKind::Bytes, .type = type, .text = bytes});
}

Constant* makeAggregate(Type* type, std::span<Constant* const> members) {
  if (std::ranges::all_of(members, &Constant::isZero)) return makeZero(type);
  if (allOfKind(members, ValueKind::Undef)) return makeUndef(type);
  if (allOfKind(members, ValueKind::Poison)) return makePoison(type);
  if (type->isArray() && type->element()->isInteger(8) && allOfKind(members, ValueKind::Int)) {
    std::string bytes;
    for (const Constant* member : members) bytes += static_cast<char>(intValue(member)->low64());
    return makeBytes(type, bytes);
  }
  return makeCompound({.kind = ValueKind::Aggregate, .type = type, .parts = members});
}

Constant* makeSplat(Type* vectorType, Constant* lane) {
  return makeAggregate(vectorType,
                       std::vector(vectorType->isScalable() ? 1 : vectorType->memberCount(), lane));
}

Constant* makeCompound(const CompoundKey& key) {
  const uint32_t hash =
      Hasher(key.kind, key.type, key.parts, key.text, key.opcode, key.sourceType, key.node).result();
  return key.type->context().tables().constants.intern(
      hash, [&](const Constant& constant) { return sameKey(constant.as<CompoundConstant>()->key(), key); },
      [&](Arena& arena) {
        if (isDivision(key.opcode)) key.type->context().tables().hasDividingConstant = true;
        CompoundKey saved = key;
        saved.parts = arena.copyArray(key.parts);
        saved.text = arena.copyText(key.text);
        return arena.make<CompoundConstant>(saved);
      });
}

Constant* withParts(const Constant* constant, std::span<Constant* const> parts) {
  CompoundKey key = constant->as<CompoundConstant>()->key();
  key.parts = parts;
  return key.kind == ValueKind::Aggregate ? makeAggregate(key.type, parts) : makeCompound(key);
}

} // namespace miniopt
