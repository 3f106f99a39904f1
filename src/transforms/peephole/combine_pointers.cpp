// Rewrites compares and differences of addresses, so that they speak of pointers rather than of casts, and of
// indices where two pointers come from one.
//
//   %end = getelementptr inbounds i32, ptr %p, i64 %n
//   %a = ptrtoint ptr %end to i64                     =>   %size = mul nsw i64 %n, 4
//   %b = ptrtoint ptr %p to i64
//   %size = sub i64 %a, %b
//
// Only the address of a pointer counts here. No rewrite puts one pointer for another where memory is reached
// through it, so `inttoptr (ptrtoint p)` stays.
#include "analysis/address.h"
#include "analysis/nonzero.h"
#include "analysis/value_ranges.h"
#include "ir/arithmetic.h"
#include "support/small_vector.h"
#include "transforms/peephole/combiners.h"

namespace miniopt {
namespace {

// Steps back from each of two pointers, in search of one that both come from. Each pair is tried.
constexpr unsigned LongestChain = 4;
// In bytes. Sums of a few such steps fit the offsets of any target with 32 bits or more.
constexpr int64_t LongestStep = int64_t{1} << 26;
constexpr unsigned NarrowestOffset = 32;
constexpr unsigned WidestOffset = 64;

/// A pointer as `base + scale * index + constant`, in bytes. Unlike an `Address`, it keeps the index whole,
/// and knows what the steps promise.
struct Offset {
  Value* base = nullptr;
  Value* index = nullptr;
  int64_t scale = 0;
  int64_t constant = 0;
  Flags flags = flag::InBounds | flag::NoUnsignedWrap;

  bool isInBounds() const { return (flags & flag::InBounds) != 0; }
  bool isNothing() const { return !index && constant == 0; }
};

bool addConstant(Offset& offset, Int128 bytes) {
  if (bytes > LongestStep || bytes < -LongestStep) return false;
  offset.constant += static_cast<int64_t>(bytes);
  return offset.constant <= LongestStep && offset.constant >= -LongestStep;
}

bool addElements(Offset& offset, Value* index, const Type* element, unsigned offsetBits) {
  if (!element->hasKnownSize() || element->allocSize() > LongestStep) return false;
  if (index->type()->width() > offsetBits) return false;
  const auto size = static_cast<int64_t>(element->allocSize());
  if (const Integer* count = intValue(index)) return addConstant(offset, count->asSigned() * size);
  if (offset.index || size == 0) return false;
  offset.index = index;
  offset.scale = size;
  return true;
}

/// Moves the base back over one step. False, leaving the offset of no use, if it cannot.
bool stepBack(Offset& offset, unsigned offsetBits) {
  const auto* step = offset.base->as<Instruction>();
  if (!step || !step->isAnyOf(Opcode::GetElementPtr, Opcode::BitCast)) return false;
  offset.base = step->operand(0);
  if (step->is(Opcode::BitCast)) return offset.base->type()->isPointer();
  offset.flags &= step->flags();
  const Type* type = step->sourceType();
  for (unsigned position = 1; position < step->operandCount(); ++position) {
    Value* index = step->operand(position);
    const Type* outer = position == 1 ? nullptr : type;
    if (outer && outer->isVector()) return false;
    if (outer) type = selectedType(outer, index);
    const bool fits = outer && outer->isStruct()
                          ? addConstant(offset, outer->memberOffset(intValue(index)->low64()))
                          : addElements(offset, index, type, offsetBits);
    if (!fits) return false;
  }
  return true;
}

/// The pointer as seen from itself, and from each that it comes from.
SmallVector<Offset> offsetsOf(Value* pointer, unsigned offsetBits) {
  SmallVector<Offset> offsets;
  Offset offset{.base = pointer};
  do offsets.push_back(offset);
  while (offsets.size() <= LongestChain && stepBack(offset, offsetBits));
  return offsets;
}

struct OffsetPair {
  Offset left;
  Offset right;
  Type* type;

  bool isInBounds() const { return left.isInBounds() && right.isInBounds(); }
  /// They differ by a whole number of elements of one size, and perhaps a constant.
  bool hasOneScale() const { return !left.index || !right.index || left.scale == right.scale; }
  int64_t scale() const { return left.index ? left.scale : right.scale; }
};

std::optional<OffsetPair> fromCommonBase(Value* left, Value* right) {
  if (!left->is<Instruction>() && !right->is<Instruction>()) return std::nullopt;
  Type* type = indexTypeOf(left);
  const unsigned bits = type->width();
  if (!isAddressType(type, left->type()) || bits < NarrowestOffset || bits > WidestOffset)
    return std::nullopt;
  const SmallVector<Offset> rightOffsets = offsetsOf(right, bits);
  for (const Offset& first : offsetsOf(left, bits))
    for (const Offset& second : rightOffsets)
      if (first.base == second.base) return OffsetPair{first, second, type};
  return std::nullopt;
}

Value* wideIndex(IRBuilder& builder, const Offset& offset, Type* type) {
  return offset.index ? builder.createResize(offset.index, type, /*isSigned=*/true) : makeZero(type);
}

/// Within an object addresses do not wrap, so they are in the order of their offsets, which have signs.
Predicate forOffsets(Predicate predicate) {
  if (isEquality(predicate)) return predicate;
  return static_cast<Predicate>(static_cast<unsigned>(predicate) | outcome::Signed);
}

Value* compareIndices(Instruction* compare) {
  const std::optional<OffsetPair> pair = fromCommonBase(compare->operand(0), compare->operand(1));
  if (!pair || !pair->hasOneScale() || isSigned(compare->predicate())) return nullptr;
  const auto& [left, right, type] = *pair;
  const int64_t scale = std::max<int64_t>(pair->scale(), 1);
  // Otherwise different indices may wrap round to one address.
  if (!pair->isInBounds() && (scale != 1 || !isEquality(compare->predicate()))) return nullptr;
  const int64_t gap = right.constant - left.constant;
  if (gap % scale != 0 || (gap != 0 && left.index && right.index)) return nullptr;
  IRBuilder builder(compare);
  Value* first = wideIndex(builder, left, type);
  Value* second = wideIndex(builder, right, type);
  // The gap goes to a side that has no index.
  if (!right.index)
    second = makeInt(type, gap / scale);
  else if (!left.index)
    first = makeInt(type, -gap / scale);
  return builder.createCompare(forOffsets(compare->predicate()), first, second);
}

/// The operand of a cast that keeps all of an address, or null.
Value* beforeCast(Value* value, Opcode opcode) {
  const Instruction* cast = value->as(opcode);
  if (!cast) return nullptr;
  Value* operand = cast->operand(0);
  const bool keepsAll = opcode == Opcode::PtrToInt ? isAddressType(cast->type(), operand->type())
                                                   : isAddressType(operand->type(), cast->type());
  return keepsAll ? operand : nullptr;
}

Value* compareBeforeCasts(Instruction* compare) {
  const Opcode opcode = compare->operand(0)->type()->isPointer() ? Opcode::IntToPtr : Opcode::PtrToInt;
  Value* left = beforeCast(compare->operand(0), opcode);
  if (!left) return nullptr;
  Value* right =
      isZero(compare->operand(1)) ? makeZero(left->type()) : beforeCast(compare->operand(1), opcode);
  if (!right || right->type() != left->type()) return nullptr;
  return IRBuilder(compare).createCompare(compare->predicate(), left, right);
}

/// No step within an object leads to null, nor away from it.
Value* testBaseForNull(Instruction* compare) {
  const Instruction* gep = compare->operand(0)->as(Opcode::GetElementPtr);
  if (!gep || !gep->hasFlag(flag::InBounds) || gep->operand(0)->is<Constant>()) return nullptr;
  if (gep->type()->addressSpace() != 0 || mayUseNull(*compare->function())) return nullptr;
  return IRBuilder(compare).createCompare(compare->predicate(), gep->operand(0), compare->operand(1));
}

/// `(c ? p : null) == null` becomes `c ? p == null : true`, if an arm settles it.
Value* testArmsForNull(Instruction* compare) {
  const Instruction* select = compare->operand(0)->as(Opcode::Select);
  if (!select) return nullptr;
  const auto answerFor = [&](const Value* arm) -> Value* {
    if (!isZero(arm) && !isNeverZero(arm, *compare->function())) return nullptr;
    return makeBool(compare->context(), isZero(arm) == (compare->predicate() == Predicate::Eq));
  };
  Value* ifTrue = answerFor(select->operand(1));
  Value* ifFalse = answerFor(select->operand(2));
  const bool pays = (ifTrue && ifFalse) || ((ifTrue || ifFalse) && select->hasOneUse());
  if (!pays) return nullptr;
  IRBuilder builder(compare);
  if (!ifTrue) ifTrue = builder.createCompare(compare->predicate(), select->operand(1), compare->operand(1));
  if (!ifFalse)
    ifFalse = builder.createCompare(compare->predicate(), select->operand(2), compare->operand(1));
  return builder.createSelect(select->condition(), ifTrue, ifFalse);
}

/// The number of bytes of which `index` is the exact count in elements of this size, or null.
Value* bytesCountedBy(Value* index, int64_t size) {
  if (size == 1) return index;
  const auto* quotient = index->as<Instruction>();
  const Integer* by = quotient && quotient->hasFlag(flag::Exact) ? intValue(quotient->operand(1)) : nullptr;
  if (!by) return nullptr;
  const Integer one(by->width(), 1);
  const std::optional<Integer> divisor =
      isShift(quotient->opcode()) ? evaluateBinary(Opcode::Shl, one, *by) : *by;
  return divisor == Integer(by->width(), size) ? quotient->operand(0) : nullptr;
}

/// The `q` of `p + (q - p)`, which has the same address, but need not reach the same object.
Value* endOfRoundTrip(Value* pointer) {
  if (!pointer->is(Opcode::GetElementPtr)) return nullptr;
  Offset offset{.base = pointer};
  const Type* type = indexTypeOf(pointer);
  if (type->width() < NarrowestOffset || type->width() > WidestOffset) return nullptr;
  if (!stepBack(offset, type->width()) || !offset.index || offset.constant != 0) return nullptr;
  Value* bytes = bytesCountedBy(offset.index, offset.scale);
  const Instruction* difference = bytes ? bytes->as(Opcode::Sub) : nullptr;
  if (!difference || beforeCast(difference->operand(1), Opcode::PtrToInt) != offset.base) return nullptr;
  Value* end = beforeCast(difference->operand(0), Opcode::PtrToInt);
  return end && end->type() == pointer->type() ? end : nullptr;
}

/// For an instruction that looks only at the addresses of its operands.
Value* skipRoundTrips(Instruction* user) {
  for (unsigned index = 0; index < user->operandCount(); ++index) {
    if (Value* end = endOfRoundTrip(user->operand(index))) {
      user->setOperand(index, end);
      return user;
    }
  }
  return nullptr;
}

} // namespace

Value* comparePointers(Instruction* compare, FunctionContext&) {
  if (Value* result = compareBeforeCasts(compare)) return result;
  if (!compare->operand(0)->type()->isPointer()) return nullptr;
  if (isEquality(compare->predicate()) && isZero(compare->operand(1))) {
    if (Value* result = testBaseForNull(compare)) return result;
    if (Value* result = testArmsForNull(compare)) return result;
  }
  if (Value* result = skipRoundTrips(compare)) return result;
  return compareIndices(compare);
}

Value* subtractPointers(Instruction* difference, FunctionContext& context) {
  Value* end = beforeCast(difference->operand(0), Opcode::PtrToInt);
  Value* start = end ? beforeCast(difference->operand(1), Opcode::PtrToInt) : nullptr;
  const std::optional<OffsetPair> pair = start ? fromCommonBase(end, start) : std::nullopt;
  if (!pair || !pair->hasOneScale()) return nullptr;
  const auto& [left, right, type] = *pair;
  const int64_t gap = left.constant - right.constant;
  context.done(difference, "{} is computed from the offsets from {}", difference, left.base);

  // The distance within an object fits, but with a gap the other part of it need not.
  Flags flags = pair->isInBounds() && (gap == 0 || !right.index) ? Flags{flag::NoSignedWrap} : 0;
  const bool goesForward = (left.flags & flag::NoUnsignedWrap) != 0 ||
                           (left.isInBounds() && gap == 0 && difference->hasFlag(flag::NoUnsignedWrap));
  if (goesForward && right.isNothing()) flags |= flag::NoUnsignedWrap;
  IRBuilder builder(difference);
  Value* count = wideIndex(builder, left, type);
  if (right.index) count = builder.createBinary(Opcode::Sub, count, wideIndex(builder, right, type), flags);
  Value* bytes = builder.createBinary(Opcode::Mul, count, makeInt(type, pair->scale()), flags);
  return gap == 0 ? bytes
                  : builder.createBinary(Opcode::Add, bytes, makeInt(type, gap), flags & flag::NoSignedWrap);
}

/// The folder makes no constant expression. As one, the address can be an entry of a phi that folds.
Value* combineIntToPtr(Instruction* cast, FunctionContext&) {
  Constant* number = cast->operand(0)->as<ConstantInt>();
  if (!number || !isAddressType(number->type(), cast->type())) return nullptr;
  return makeCompound({.kind = ValueKind::Expression,
                       .type = cast->spelledType(),
                       .parts = {&number, 1},
                       .opcode = Opcode::IntToPtr});
}

Value* combinePtrToInt(Instruction* cast, FunctionContext&) {
  if (Value* result = skipRoundTrips(cast)) return result;
  // Rust makes a pointer without provenance by stepping from null.
  const Instruction* gep = cast->operand(0)->as(Opcode::GetElementPtr);
  if (!gep || !isZero(gep->operand(0)) || gep->operandCount() != 2) return nullptr;
  const bool countsBytes = gep->sourceType()->isInteger(8) && gep->operand(1)->type() == cast->type();
  return countsBytes && isAddressType(cast->type(), gep->type()) ? gep->operand(1) : nullptr;
}

} // namespace miniopt
