#pragma once

#include "ir/integer.h"
#include "ir/value.h"

#include <optional>

namespace miniopt {

class ConstantInt;
struct MetadataNode;

/// Constants are interned and immutable: compare their addresses.
class Constant : public Value {
public:
  static bool includes(ValueKind kind) { return kind >= ValueKind::Int; }

  /// Every bit is zero: 0, +0.0, `null` or `zeroinitializer`.
  bool isZero() const;
  /// The element or field of an aggregate or vector; null if that is not known.
  Constant* member(uint64_t index) const;
  /// The value in every lane of a vector; null if they differ.
  Constant* splatValue() const;
  /// The constants that this one is built from. A global has none.
  std::span<Constant* const> parts() const;

protected:
  using Value::Value;
};

/// An integer of up to 128 bits, or a float.
class ConstantNumber : public Constant {
public:
  static bool includes(ValueKind kind) { return kind == ValueKind::Int || kind == ValueKind::Float; }
  ConstantNumber(ValueKind kind, Type* type, Integer bits) : Constant(kind, type), bits_(bits) {}
  const Integer& bits() const { return bits_; }

private:
  Integer bits_;
};

class ConstantInt : public ConstantNumber {
public:
  static bool includes(ValueKind kind) { return kind == ValueKind::Int; }
  ConstantInt(Type* type, Integer value) : ConstantNumber(ValueKind::Int, type, value) {}
  const Integer& value() const { return bits(); }
};

class ConstantFloat : public ConstantNumber {
public:
  static bool includes(ValueKind kind) { return kind == ValueKind::Float; }
  ConstantFloat(Type* type, Integer bits) : ConstantNumber(ValueKind::Float, type, bits) {}
  /// The exact value of a `float` or `double`; null for the other float types.
  std::optional<double> value() const;
};

/// What tells one compound constant from another.
///   WideInt       `text` is the decimal value of an integer wider than 128 bits; it is never folded
///   Bytes         `text` is the contents of an array of i8
///   Aggregate     `parts` are the members; a scalable vector has one, for every lane
///   Expression    `opcode` applied to `parts`; `text` is the range of an `inrange(...)`
///   Wrapped       `text` is `no_cfi` or `dso_local_equivalent`, applied to the one part
///   BlockAddress  the one part is the function, and `text` the label that it had in the input
///   InlineAsm     `text` is everything after `asm`
///   Metadata      an argument that is `node`, the one part, or else the string `text`
struct CompoundKey {
  ValueKind kind;
  Type* type;
  std::span<Constant* const> parts = {};
  std::string_view text = {};
  Opcode opcode = Opcode::None;
  Predicate predicate = {};
  Flags flags = 0;
  uint32_t inRangePart = 0; ///< The index marked `inrange`, as up to LLVM 18; 0 for none.
  Type* sourceType = nullptr;
  const MetadataNode* node = nullptr;
};

class CompoundConstant : public Constant {
public:
  static bool includes(ValueKind kind) { return kind >= ValueKind::WideInt && kind <= ValueKind::Metadata; }
  explicit CompoundConstant(const CompoundKey& key) : Constant(key.kind, key.type), key_(key) {}
  const CompoundKey& key() const { return key_; }

private:
  CompoundKey key_;
};

/// The key of a compound constant of that kind, or null.
inline const CompoundKey* keyOf(const Value* value, ValueKind kind) {
  return value->kind() == kind ? &static_cast<const CompoundConstant*>(value)->key() : nullptr;
}
/// The key of a constant expression with that opcode, or null.
inline const CompoundKey* expressionOf(const Value* value, Opcode opcode) {
  const CompoundKey* key = keyOf(value, ValueKind::Expression);
  return key && key->opcode == opcode ? key : nullptr;
}
/// The value of an integer constant, or null.
inline const Integer* intValue(const Value* value) {
  return value->is<ConstantInt>() ? &static_cast<const ConstantInt*>(value)->value() : nullptr;
}
/// The value of a `float` or `double` constant, or null.
inline std::optional<double> floatValue(const Value* value) {
  return value->is<ConstantFloat>() ? value->as<ConstantFloat>()->value() : std::nullopt;
}
inline bool isZero(const Value* value) {
  return value->is<Constant>() && static_cast<const Constant*>(value)->isZero();
}

/// For any integer type, or a vector of one. The value is truncated or sign-extended to fit.
Constant* makeInt(Type* type, Int128 value);
ConstantInt* makeInt(Context& context, const Integer& value);
ConstantInt* makeBool(Context& context, bool value);
ConstantFloat* makeFloatFromBits(Type* type, UInt128 bits);
/// Rounds to `float` or `double`.
ConstantFloat* makeFloat(Type* type, double value);
Constant* makeZero(Type* type);
Constant* makeUndef(Type* type);
/// Passes call `poisonFor` instead.
Constant* makePoison(Type* type);
/// Poison, or undef where the dialect is too old to have poison.
Constant* poisonFor(Type* type);
Constant* makeBytes(Type* type, std::string_view bytes);
/// Gives `zeroinitializer`, `undef` or `c"..."` where that says the same.
Constant* makeAggregate(Type* type, std::span<Constant* const> members);
Constant* makeSplat(Type* vectorType, Constant* lane);
/// Interns the key as it is, without folding.
Constant* makeCompound(const CompoundKey& key);
/// The same constant built from other parts.
Constant* withParts(const Constant* constant, std::span<Constant* const> parts);

} // namespace miniopt
