#include "transforms/utils/bytes.h"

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

Value* extractBytes(IRBuilder& builder, Value* whole, uint64_t offset, Type* type) {
  if (whole->type() == type) return whole;
  const Type* from = whole->type();
  if (from->isVector() && from->element() == type && offset % type->storeSize() == 0)
    return builder.create(Opcode::ExtractElement, type,
                          {whole, makeInt(builder.context().intType(64), offset / type->storeSize())});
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
