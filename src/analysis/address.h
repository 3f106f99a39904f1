#pragma once

#include "ir/function.h"
#include "support/function_ref.h"

#include <array>
#include <optional>

namespace miniopt {

/// The first version of LLVM in which code that promises only to write may read its own stores.
constexpr unsigned ReadBackVersion = 22;

/// A pointer as `base + offset + scale * index + ...`, in bytes.
struct Address {
  enum class Extension : uint8_t { None, Sign, Zero };
  struct Term {
    const Value* index;
    int64_t scale;
    Extension extension; ///< How a narrow index is widened.
  };
  static constexpr unsigned MostTerms = 4;

  Value* base = nullptr;
  int64_t offset = 0;
  unsigned termCount = 0;
  std::array<Term, MostTerms> termStorage;

  Address() = default;
  explicit Address(Value* pointer);

  std::span<const Term> terms() const { return {termStorage.data(), termCount}; }
  /// False if there is no room for another term.
  bool addIndex(const Value* index, int64_t scale, Extension extension, unsigned depth = 0);
  /// Puts in a constant for each index. False, leaving it of no use, if there is none for one of them.
  bool substitute(FunctionRef<const Constant*(const Value*)> constantFor);
  /// How many bytes this lies after `other`, if that is a constant.
  std::optional<int64_t> distanceFrom(const Address& other) const;
  /// The same place, named by the values that `block`'s phis have when it is entered from `source`.
  /// Null if the address is built from something else that the block computes.
  std::optional<Address> translated(const Block* block, const Block* source) const;

private:
  Address(Value* pointer, unsigned mostLinks);
  bool addSteps(Value* step);
};

/// A `getelementptr`, whether an instruction or a constant.
class GepView {
public:
  explicit GepView(const Value* value)
      : instruction_(value->as(Opcode::GetElementPtr)), key_(expressionOf(value, Opcode::GetElementPtr)) {}
  explicit operator bool() const { return instruction_ || key_; }

  Type* sourceType() const { return instruction_ ? instruction_->sourceType() : key_->sourceType->bare(); }
  size_t operandCount() const { return instruction_ ? instruction_->operandCount() : key_->parts.size(); }
  Value* operand(size_t index) const {
    return instruction_ ? instruction_->operand(index) : key_->parts[index];
  }

private:
  const Instruction* instruction_;
  const CompoundKey* key_;
};

/// The integer type in which offsets from this pointer are computed.
Type* indexTypeOf(const Value* pointer);
/// The pointer that this one is computed from by indexing and casts alone; nothing if the chain is too long
/// to follow, in which case it may be any.
std::optional<Value*> underlyingObject(Value* pointer);
/// The pointer is computed from a global variable, an alloca or the like. False if that is not known.
template <class Predicate>
bool isCertainlyInto(Value* pointer, const Predicate& isSuchObject) {
  const std::optional<Value*> object = underlyingObject(pointer);
  return object && isSuchObject(*object);
}
inline bool isVariable(const Value* object) { return object->is<Variable>(); }
inline bool isAlloca(const Value* object) { return object->is(Opcode::Alloca); }
/// The member of a struct, or the element of an array or vector, that the index selects.
const Type* selectedType(const Type* outer, const Value* index);
/// All that an alloca holds: an array, if it has a count other than 1. Null if the count is not a constant.
Type* allocatedType(const Instruction* slot);
/// What a variable, an alloca or a parameter is known to be aligned to. 1 for anything else.
uint64_t alignmentOfObject(const Value* object);
/// Of a variable, an alloca of fixed size, or a `byval` parameter.
std::optional<uint64_t> objectSize(const Value* object);
/// The alignment that an access has: as written, or else its type's.
uint64_t alignmentOf(const Instruction* access);
/// What is left of an alignment so many bytes on.
inline uint64_t alignmentAt(uint64_t alignment, uint64_t offset) {
  return offset == 0 ? alignment : std::min(alignment, offset & -offset);
}

/// Whether a step from its `Address::base` to the pointer is marked `inrange`, so that it may not reach all
/// that the base does.
bool hasLimitedReach(Value* pointer);
/// Whether `llvm.stackrestore` cannot free this alloca.
bool outlivesStackRestore(const Instruction* slot);
/// Whether a load with the type and alignment of `access` may be added anywhere on the way to `access`: it
/// cannot fault, and no attribute forbids it.
bool isAlwaysReadable(Value* pointer, const Instruction* access);
/// Whether such a load may be added just before `load`. An access shortly before that can show it too.
bool isReadableAt(Value* pointer, const Instruction* load);
/// Whether the instruction could run where it would not have, with no fault and no effect.
bool isSafeToSpeculate(const Instruction* instruction);

} // namespace miniopt
