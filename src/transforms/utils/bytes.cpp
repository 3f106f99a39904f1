#include "transforms/utils/bytes.h"

#include "support/small_vector.h"
#include "support/text.h"

#include <climits>
#include <numeric>

namespace miniopt {
namespace {

// The widest vector register. A wider integer would be shifted in many small steps.
constexpr uint64_t MostReinterpretedBytes = 64;
// The width that LLVM prefers for the index of a lane, and the one that it demands in a shuffle's mask.
constexpr unsigned LaneIndexBits = 64;
constexpr unsigned MaskIndexBits = 32;

/// Their floats pass through registers of 80 bits.
constexpr std::string_view WideningArchitectures = "i386 i486 i586 i686 i786 i886 i986 m68k";

Value* asInteger(IRBuilder& builder, Value* value) {
  const Opcode cast = value->type()->isPointer() ? Opcode::PtrToInt : Opcode::BitCast;
  return builder.createCast(cast, value, integerOfSize(builder.context(), value->type()->storeSize()));
}

/// How many bits of the whole, as an integer, are less significant than the part at this offset.
uint64_t shiftFor(const Context& context, uint64_t offset, uint64_t partSize, uint64_t wholeSize) {
  const uint64_t bytesBelow = context.layout().isBigEndian() ? wholeSize - partSize - offset : offset;
  return CHAR_BIT * bytesBelow;
}

/// One lane comes as a scalar.
Value* takeLanes(IRBuilder& builder, Value* vector, uint64_t first, uint64_t count) {
  Context& context = builder.context();
  Type* lane = vector->type()->element();
  if (count == 1) return builder.create(Opcode::ExtractElement, lane, {vector, laneIndex(context, first)});
  Type* index = context.intType(MaskIndexBits);
  SmallVector<Constant*> mask;
  for (uint64_t next = 0; next < count; ++next) mask.push_back(makeInt(index, first + next));
  return builder.create(
      Opcode::ShuffleVector, context.vectorType(lane, count),
      {vector, poisonFor(vector->type()), makeAggregate(context.vectorType(index, count), mask)});
}

Value* extractThroughInteger(IRBuilder& builder, Value* whole, uint64_t offset, Type* type) {
  const Type* from = whole->type();
  const bool involvesPointer = from->isPointer() || type->isPointer();
  if (from->storeSize() == type->storeSize() && !involvesPointer)
    return builder.createCast(Opcode::BitCast, whole, type);

  Value* bits = asInteger(builder, whole);
  const uint64_t shift = shiftFor(builder.context(), offset, type->storeSize(), from->storeSize());
  if (shift != 0) bits = builder.createBinary(Opcode::LShr, bits, makeInt(bits->type(), shift));
  bits = builder.createResize(bits, integerOfSize(builder.context(), type->storeSize()));
  return builder.createCast(type->isPointer() ? Opcode::IntToPtr : Opcode::BitCast, bits, type);
}

/// These lanes as one integer, without a cast of the vector.
Value* joinLanes(IRBuilder& builder, Value* vector, uint64_t first, uint64_t count) {
  const uint64_t laneSize = vector->type()->element()->storeSize();
  vector = builder.createCast(Opcode::BitCast, vector, withIntegerLanes(vector->type()));
  Value* joined = nullptr;
  for (uint64_t index = 0; index < count; ++index) {
    Value* lane = takeLanes(builder, vector, first + index, 1);
    Value* placed = positionBytes(builder, lane, index * laneSize, count * laneSize);
    joined = joined ? builder.createBinary(Opcode::Or, placed, joined) : placed;
  }
  return joined;
}

/// The lanes that are not wanted go first: one that is poison would spoil a whole integer.
Value* extractFromVector(IRBuilder& builder, Value* vector, uint64_t offset, Type* type) {
  if (type->isVector()) {
    // With lanes so small that none is cut, the vector need not pass through one integer.
    Type* lane = laneDividing(vector->type(), std::gcd(offset, type->storeSize()));
    const uint64_t laneCount = vector->type()->storeSize() / lane->storeSize();
    vector = builder.createCast(Opcode::BitCast, vector, builder.context().vectorType(lane, laneCount));
  }
  const Type* from = vector->type();
  const uint64_t laneSize = from->element()->storeSize();
  const uint64_t first = offset / laneSize;
  const uint64_t last = (offset + type->storeSize() - 1) / laneSize;
  const uint64_t count = last - first + 1;
  // On a big-endian target, llc 22 miscompiles a cast such as that of `<3 x i32>` to `i96`.
  if (builder.context().layout().isBigEndian() && !type->isVector() && !std::has_single_bit(count))
    return extractThroughInteger(builder, joinLanes(builder, vector, first, count), offset % laneSize, type);
  if (count >= from->memberCount()) return extractThroughInteger(builder, vector, offset, type);

  // Bits that are wanted as something else must not be moved as floats.
  const bool keepsLanes = from->element() == type->scalar() && offset % laneSize == 0;
  if (!keepsLanes) vector = builder.createCast(Opcode::BitCast, vector, withIntegerLanes(from));
  return extractBytes(builder, takeLanes(builder, vector, first, count), offset % laneSize, type);
}

} // namespace

Type* integerOfSize(Context& context, uint64_t bytes) { return context.intType(CHAR_BIT * bytes); }

Constant* laneIndex(Context& context, uint64_t lane) { return makeInt(context.intType(LaneIndexBits), lane); }

bool isReinterpretable(const Type* type) {
  if (!type->hasKnownSize() || type->storeSize() > MostReinterpretedBytes) return false;
  // In another address space, a pointer may be more than a number.
  if (type->isPointer()) return type->addressSpace() == 0;
  // An aggregate, or a vector of pointers.
  if (type->primitiveBits() == 0) return false;
  const Type* lane = type->scalar();
  // The first two have registers of their own, and the halves of the third need not follow the byte order.
  if (isAnyOf(lane->kind(), TypeKind::X86Mmx, TypeKind::X86Amx, TypeKind::PpcFp128)) return false;
  return lane->primitiveBits() % CHAR_BIT == 0;
}

bool canReinterpret(const Context& context, const Vocabulary& vocabulary) {
  return context.layout().isKnown() && !vocabulary.isRestricted();
}

bool mayChangeWhenMoved(const Type* type, const Module& module) {
  const Type* lane = type->scalar();
  if (isAnyOf(lane->kind(), TypeKind::Half, TypeKind::BFloat)) return true;
  if (!isAnyOf(lane->kind(), TypeKind::Float, TypeKind::Double)) return false;
  const std::string_view architecture = module.triple.substr(0, module.triple.find('-'));
  // A module without a target may be compiled for any.
  return architecture.empty() || isOneOf(architecture, WideningArchitectures);
}

Type* withIntegerLanes(const Type* type) {
  return type->withScalar(integerOfSize(type->context(), type->scalar()->storeSize()));
}

Type* laneDividing(const Type* vector, uint64_t bytes) {
  Type* lane = vector->element();
  const uint64_t size = std::gcd(lane->storeSize(), bytes);
  return size == lane->storeSize() ? lane : integerOfSize(vector->context(), size);
}

Value* extractBytes(IRBuilder& builder, Value* whole, uint64_t offset, Type* type) {
  if (whole->type() == type) return whole;
  if (whole->type()->isVector()) return extractFromVector(builder, whole, offset, type);
  return extractThroughInteger(builder, whole, offset, type);
}

Value* positionBytes(IRBuilder& builder, Value* part, uint64_t offset, uint64_t size) {
  Value* bits = builder.createResize(asInteger(builder, part), integerOfSize(builder.context(), size));
  const uint64_t shift = shiftFor(builder.context(), offset, part->type()->storeSize(), size);
  return shift == 0 ? bits : builder.createBinary(Opcode::Shl, bits, makeInt(bits->type(), shift));
}

} // namespace miniopt
