// Rewrites calls of known functions: a small copy or fill becomes a store, a C function becomes its
// intrinsic, a question about constant strings is answered, and a call that does nothing goes.
#include "analysis/constant_memory.h"
#include "analysis/transfers.h"
#include "ir/effects.h"
#include "transforms/peephole/combiners.h"
#include "transforms/utils/bytes.h"

namespace miniopt {
namespace {

// In bytes: what one register holds on a 64-bit machine.
constexpr uint64_t LargestSingleStore = 8;
// In instructions. Each copy searches anew, so an unlimited search would be quadratic.
constexpr unsigned FarthestWriter = 16;
constexpr unsigned BitsPerByte = 8;
// The C functions promise no alignment.
constexpr unsigned Unaligned = 1;
// Positions among the arguments of a transfer.
constexpr unsigned Destination = 0;
constexpr unsigned Source = 1;

Value* erased(Instruction* call) {
  call->erase();
  return call;
}

/// The integer or pointer type as which a copy's bytes can be loaded, or null. In a wider value than was
/// stored, poison in some bytes would spoil the rest.
Type* findCopiedType(const Transfer& copy) {
  if (copy.size == 1) return copy.call->context().intType(BitsPerByte);
  const Instruction* writer = copy.call->previous();
  for (unsigned distance = 0; writer && !mayWrite(writer) && distance < FarthestWriter; ++distance)
    writer = writer->previous();
  if (!writer || !writer->is(Opcode::Store) || !writer->isPlainAccess()) return nullptr;
  Type* type = writer->accessType();
  const bool isScalar = (type->isInteger() || type->isPointer()) && isReinterpretable(type);
  if (!isScalar || type->storeSize() != copy.size) return nullptr;
  return Address(writer->address()).distanceFrom(Address(copy.source())) == 0 ? type : nullptr;
}

Value* fillByStore(const Transfer& fill, const Vocabulary& vocabulary) {
  Type* type = fill.call->context().intType(BitsPerByte * fill.size.value());
  const Integer* byte = intValue(fill.source());
  if (!vocabulary.allows(type) || !byte) return nullptr;
  IRBuilder(fill.call).createStore(repeatByte(*byte, type), fill.destination(), fill.alignment(Destination));
  return erased(fill.call);
}

Value* copyByLoadAndStore(const Transfer& copy, const Vocabulary& vocabulary) {
  Type* type = findCopiedType(copy);
  if (!type || !vocabulary.allows(type)) return nullptr;
  // sroa does better with a slot's own types.
  if (copy.destination()->is(Opcode::Alloca) && copy.source()->is(Opcode::Alloca)) return nullptr;
  IRBuilder builder(copy.call);
  Value* value = builder.createLoad(type, copy.source(), copy.alignment(Source));
  builder.createStore(value, copy.destination(), copy.alignment(Destination));
  return erased(copy.call);
}

Value* combineTransfer(Instruction* call, const Vocabulary& vocabulary) {
  const std::optional<Transfer> transfer = Transfer::of(call);
  if (!transfer) return nullptr;
  if (transfer->size == 0 || transfer->destination() == transfer->source()) return erased(call);
  const uint64_t size = transfer->size.value_or(UINT64_MAX);
  if (size > LargestSingleStore || !std::has_single_bit(size)) return nullptr;
  if (transfer->isFill()) return fillByStore(*transfer, vocabulary);
  return copyByLoadAndStore(*transfer, vocabulary);
}

/// C's `memcpy` and its kin do, unless the declaration puts the two in different address spaces.
bool canReturnDestination(const Instruction* call) {
  return call->type() == call->argument(Destination)->type();
}

/// The intrinsics say more to other passes, and llc can expand them.
Value* useIntrinsic(Instruction* call, Builtin intrinsic, const Vocabulary& vocabulary) {
  if (!vocabulary.allows(intrinsic, Opcode::Trunc) || !canReturnDestination(call)) return nullptr;
  IRBuilder builder(call);
  Value* source = call->argument(Source);
  // C's `memset` takes its byte as an int.
  if (intrinsic == Builtin::MemSetIntrinsic)
    source = builder.createResize(source, call->context().intType(BitsPerByte));
  vocabulary.createTransfer(builder, intrinsic, call->argument(Destination), source, call->argument(2),
                            Unaligned);
  return call->argument(Destination);
}

/// `strcpy` of a known text is a copy of known size.
Value* copyConstantString(Instruction* call, const Vocabulary& vocabulary) {
  const std::optional<std::string_view> text = constantString(call->argument(Source));
  if (!text || !vocabulary.allows(Builtin::MemCpyIntrinsic)) return nullptr;
  // The size has the type of an index, which only the layout tells.
  if (!call->context().layout().isKnown() || !canReturnDestination(call)) return nullptr;
  IRBuilder builder(call);
  Value* sizeWithEnd = makeInt(call->context().indexType(), text->size() + 1);
  vocabulary.createTransfer(builder, Builtin::MemCpyIntrinsic, call->argument(Destination),
                            call->argument(Source), sizeWithEnd, Unaligned);
  return call->argument(Destination);
}

/// An `assume` of true may still say something in its bundles.
Value* eraseEmptyAssumption(Instruction* call) {
  if (call->argument(0) != makeBool(call->context(), true) || !call->signature().bundles.empty())
    return nullptr;
  return erased(call);
}

Value* foldMemCmp(const Instruction* call) {
  const bool isAlwaysEqual = isZero(call->argument(2)) || call->argument(0) == call->argument(1);
  return isAlwaysEqual ? makeZero(call->type()) : nullptr;
}

Value* foldStrLen(const Instruction* call) {
  const std::optional<std::string_view> text = constantString(call->argument(0));
  return text ? makeInt(call->type(), text->size()) : nullptr;
}

Value* foldStrCmp(const Instruction* call) {
  const std::optional<std::string_view> first = constantString(call->argument(0));
  const std::optional<std::string_view> second = constantString(call->argument(1));
  if (!first || !second) return nullptr;
  const int sign = std::clamp(first->compare(*second), -1, 1);
  return makeInt(call->type(), sign);
}

Value* useAbsIntrinsic(Instruction* call, const Vocabulary& vocabulary) {
  if (!vocabulary.allows(Builtin::AbsIntrinsic)) return nullptr;
  IRBuilder builder(call);
  Value* minimumIsPoison = makeBool(call->context(), false);
  return vocabulary.createIntrinsic(builder, Builtin::AbsIntrinsic, call->type(),
                                    {call->argument(0), minimumIsPoison});
}

} // namespace

/// The bytes left in a slot or a variable. Any other question stays, since llc may still know the size of
/// what `malloc` gave, and `_FORTIFY_SOURCE` depends on that.
Value* answerObjectSize(Instruction* call, FunctionContext&) {
  if (builtinOf(call) != Builtin::ObjectSize) return nullptr;
  const Address address(call->argument(0));
  const auto* variable = address.base->as<Variable>();
  // The linker may choose a definition of another size.
  if (variable && (!variable->initializer || variable->isReplaceable())) return nullptr;
  const std::optional<uint64_t> size = objectSize(address.base);
  const auto offset = static_cast<uint64_t>(address.offset);
  if (!size || address.termCount != 0 || offset > *size) return nullptr;
  const bool fits = static_cast<unsigned>(std::bit_width(*size)) <= call->type()->width();
  return fits ? makeInt(call->type(), *size - offset) : nullptr;
}

Value* combineCall(Instruction* call, FunctionContext& context) {
  // Such a call must stay as it is, just before its `ret`.
  if (call->hasFlag(flag::MustTail)) return nullptr;
  const Builtin builtin = builtinOf(call);
  if (isMemoryTransfer(builtin)) return combineTransfer(call, context.vocabulary);
  switch (builtin) {
  case Builtin::MemCpy: return useIntrinsic(call, Builtin::MemCpyIntrinsic, context.vocabulary);
  case Builtin::MemMove: return useIntrinsic(call, Builtin::MemMoveIntrinsic, context.vocabulary);
  case Builtin::MemSet: return useIntrinsic(call, Builtin::MemSetIntrinsic, context.vocabulary);
  case Builtin::Free: return isZero(call->argument(0)) ? erased(call) : nullptr;
  case Builtin::Assume: return eraseEmptyAssumption(call);
  case Builtin::MemCmp: return foldMemCmp(call);
  case Builtin::StrLen: return foldStrLen(call);
  case Builtin::StrCpy: return copyConstantString(call, context.vocabulary);
  case Builtin::StrCmp: return foldStrCmp(call);
  case Builtin::Abs: return useAbsIntrinsic(call, context.vocabulary);
  default: return nullptr;
  }
}

} // namespace miniopt
