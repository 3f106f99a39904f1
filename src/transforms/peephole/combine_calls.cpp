#include "analysis/constant_memory.h"
#include "analysis/transfers.h"
#include "ir/effects.h"
#include "transforms/peephole/combiners.h"
#include "transforms/utils/bytes.h"

namespace miniopt {
namespace {

Value* erased(Instruction* call) {
  call->erase();
  return call;
}

/// The integer or pointer type as which a copy's bytes can be loaded, or null. In a wider value than was
/// stored, poison in some bytes would spoil the rest.
Type* findCopiedType(const Transfer& copy) {
  if (copy.size == 1) return copy.call->context().intType(8);
  constexpr unsigned Farthest = 16;
  const Instruction* writer = copy.call->previous();
  for (unsigned distance = 0; writer && !mayWrite(writer) && distance < Farthest; ++distance)
    writer = writer->previous();
  if (!writer || !writer->is(Opcode::Store) || !writer->isPlainAccess()) return nullptr;
  Type* type = writer->accessType();
  const bool isScalar = (type->isInteger() || type->isPointer()) && isReinterpretable(type);
  if (!isScalar || type->storeSize() != copy.size) return nullptr;
  return Address(writer->address()).distanceFrom(Address(copy.source())) == 0 ? type : nullptr;
}

Value* combineTransfer(Instruction* call, const Vocabulary& vocabulary) {
  const std::optional<Transfer> transfer = Transfer::of(call);
  if (!transfer) return nullptr;
  if (transfer->size == 0 || transfer->destination() == transfer->source()) return erased(call);
  const uint64_t size = transfer->size.value_or(UINT64_MAX);
  if (size > 8 || !std::has_single_bit(size)) return nullptr;
  Type* type = transfer->isFill() ? call->context().intType(8 * size) : findCopiedType(*transfer);
  const Integer* byte = intValue(transfer->source());
  if (!type || !vocabulary.allows(type) || (transfer->isFill() && !byte)) return nullptr;
  // sroa does better with a slot's own types.
  if (!transfer->isFill() && transfer->destination()->is(Opcode::Alloca) &&
      transfer->source()->is(Opcode::Alloca))
    return nullptr;
  IRBuilder builder(call);
  Value* value = byte ? static_cast<Value*>(repeatByte(*byte, type))
                      : builder.createLoad(type, transfer->source(), transfer->alignment(1));
  builder.createStore(value, transfer->destination(), transfer->alignment(0));
  return erased(call);
}

/// C's `memcpy` and its kin do, unless the declaration puts the two in different address spaces.
bool canReturnDestination(const Instruction* call) { return call->type() == call->argument(0)->type(); }

/// The intrinsics say more to other passes, and llc can expand them.
Value* useIntrinsic(Instruction* call, Builtin intrinsic, const Vocabulary& vocabulary) {
  if (!vocabulary.allows(intrinsic, Opcode::Trunc) || !canReturnDestination(call)) return nullptr;
  IRBuilder builder(call);
  Value* source = intrinsic == Builtin::MemSetIntrinsic
                      ? builder.createResize(call->argument(1), call->context().intType(8))
                      : call->argument(1);
  vocabulary.createTransfer(builder, intrinsic, call->argument(0), source, call->argument(2), 1);
  return call->argument(0);
}

Value* copyConstantString(Instruction* call, const Vocabulary& vocabulary) {
  const std::optional<std::string_view> text = constantString(call->argument(1));
  if (!text || !vocabulary.allows(Builtin::MemCpyIntrinsic) || !call->context().layout().isKnown() ||
      !canReturnDestination(call))
    return nullptr;
  IRBuilder builder(call);
  vocabulary.createTransfer(builder, Builtin::MemCpyIntrinsic, call->argument(0), call->argument(1),
                            makeInt(call->context().indexType(), text->size() + 1), 1);
  return call->argument(0);
}

} // namespace

Value* combineCall(Instruction* call, FunctionContext& context) {
  const Builtin builtin = builtinOf(call);
  if (call->hasFlag(flag::MustTail)) return nullptr;
  if (isMemoryTransfer(builtin)) return combineTransfer(call, context.vocabulary);
  IRBuilder builder(call);
  switch (builtin) {
  case Builtin::MemCpy: return useIntrinsic(call, Builtin::MemCpyIntrinsic, context.vocabulary);
  case Builtin::MemMove: return useIntrinsic(call, Builtin::MemMoveIntrinsic, context.vocabulary);
  case Builtin::MemSet: return useIntrinsic(call, Builtin::MemSetIntrinsic, context.vocabulary);
  case Builtin::Free: return isZero(call->argument(0)) ? erased(call) : nullptr;
  case Builtin::Assume:
    return call->argument(0) == makeBool(call->context(), true) && call->signature().bundles.empty()
               ? erased(call)
               : nullptr;
  case Builtin::MemCmp:
    return isZero(call->argument(2)) || call->argument(0) == call->argument(1) ? makeZero(call->type())
                                                                               : nullptr;
  case Builtin::StrLen: {
    const std::optional<std::string_view> text = constantString(call->argument(0));
    return text ? makeInt(call->type(), text->size()) : nullptr;
  }
  case Builtin::StrCpy: return copyConstantString(call, context.vocabulary);
  case Builtin::StrCmp: {
    const std::optional<std::string_view> first = constantString(call->argument(0));
    const std::optional<std::string_view> second = constantString(call->argument(1));
    return first && second ? makeInt(call->type(), std::clamp(first->compare(*second), -1, 1)) : nullptr;
  }
  case Builtin::Abs:
    if (!context.vocabulary.allows(Builtin::AbsIntrinsic)) return nullptr;
    return context.vocabulary.createIntrinsic(builder, Builtin::AbsIntrinsic, call->type(),
                                              {call->argument(0), makeBool(call->context(), false)});
  default: return nullptr;
  }
}

} // namespace miniopt
