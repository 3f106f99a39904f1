#include "transforms/utils/bytes.h"

#include "support/small_vector.h"
#include "support/text.h"

#include <numeric>

namespace miniopt {
namespace {

Type* integerOfSize(Context& context, uint64_t bytes) { return context.intType(8 * bytes); }

Value* asInteger(IRBuilder& builder, Value* value) {
  return builder.createCast(value->type()->isPointer() ? Opcode::PtrToInt : Opcode::BitCast, value,
                            integerOfSize(builder.context(), value->type()->storeSize()));
}

uint64_t shiftFor(const Context& context, uint64_t offset, uint64_t partSize, uint64_t wholeSize) {
  return 8 * (context.layout().isBigEndian() ? wholeSize - partSize - offset : offset);
}

Value* takeLanes(IRBuilder& builder, Value* vector, uint64_t first, uint64_t count) {
  Context& context = builder.context();
  Type* lane = vector->type()->element();
  if (count == 1)
    return builder.create(Opcode::ExtractElement, lane, {vector, makeInt(context.intType(64), first)});
  Type* index = context.intType(32);
  SmallVector<Constant*> mask;
  for (uint64_t next = 0; next < count; ++next) mask.push_back(makeInt(index, first + next));
  return builder.create(
      Opcode::ShuffleVector, context.vectorType(lane, count),
      {vector, poisonFor(vector->type()), makeAggregate(context.vectorType(index, count), mask)});
}

} // namespace

bool isReinterpretable(const Type* type) {
  if (!type->hasKnownSize() || type->storeSize() > 64) return false;
  if (type->isPointer()) return type->addressSpace() == 0;
  return type->scalar()->primitiveBits() % 8 == 0 && type->primitiveBits() != 0 &&
         type->scalar()->kind() >= TypeKind::Half && !type->scalar()->is(TypeKind::PpcFp128);
}

bool canReinterpret(const Context& context, const Vocabulary& vocabulary) {
  return context.layout().isKnown() && !vocabulary.isRestricted();
}

bool mayChangeWhenMoved(const Type* type, const Module& module) {
  const Type* lane = type->scalar();
  if (lane->is(TypeKind::Half) || lane->is(TypeKind::BFloat)) return true;
  if (!lane->is(TypeKind::Float) && !lane->is(TypeKind::Double)) return false;
  const std::string_view architecture = module.triple.substr(0, module.triple.find('-'));
  return architecture.empty() || isOneOf(architecture, "i386 i486 i586 i686 i786 i886 i986 m68k");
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
  const Type* from = whole->type();
  if (from->isVector() && type->isVector()) {
    // With lanes so small that none is cut, the vector need not pass through one integer.
    Type* lane = laneDividing(from, std::gcd(offset, type->storeSize()));
    whole = builder.createCast(Opcode::BitCast, whole,
                               builder.context().vectorType(lane, from->storeSize() / lane->storeSize()));
    from = whole->type();
  }
  if (from->isVector()) {
    // The other lanes go first: one that is poison would spoil a whole integer.
    const uint64_t laneSize = from->element()->storeSize();
    const uint64_t first = offset / laneSize;
    const uint64_t count = (offset + type->storeSize() - 1) / laneSize - first + 1;
    if (count < from->memberCount()) {
      const bool keepsLanes = from->element() == type->scalar() && offset % laneSize == 0;
      if (!keepsLanes) whole = builder.createCast(Opcode::BitCast, whole, withIntegerLanes(from));
      return extractBytes(builder, takeLanes(builder, whole, first, count), offset % laneSize, type);
    }
  }
  if (from->storeSize() == type->storeSize() && !from->isPointer() && !type->isPointer())
    return builder.createCast(Opcode::BitCast, whole, type);
  Value* bits = asInteger(builder, whole);
  if (const uint64_t shift = shiftFor(builder.context(), offset, type->storeSize(), from->storeSize()))
    bits = builder.createBinary(Opcode::LShr, bits, makeInt(bits->type(), shift));
  bits = builder.createResize(bits, integerOfSize(builder.context(), type->storeSize()));
  return builder.createCast(type->isPointer() ? Opcode::IntToPtr : Opcode::BitCast, bits, type);
}

Value* positionBytes(IRBuilder& builder, Value* part, uint64_t offset, uint64_t size) {
  Value* bits = builder.createResize(asInteger(builder, part), integerOfSize(builder.context(), size));
  const uint64_t shift = shiftFor(builder.context(), offset, part->type()->storeSize(), size);
  return shift == 0 ? bits : builder.createBinary(Opcode::Shl, bits, makeInt(bits->type(), shift));
}

} // namespace miniopt
