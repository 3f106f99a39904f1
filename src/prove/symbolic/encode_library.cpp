// The functions of the C library that optimizers know.
#include "prove/symbolic/encoder.h"

#include "support/text.h"

namespace miniopt::prove {
namespace {

// Each byte is a term of its own. Optimizers expand no longer comparison, and fold few longer strings.
constexpr uint64_t LongestComparison = 64;
constexpr uint64_t LongestKnownString = 512;

/// None of these sets `errno`, and each has an intrinsic of the same name.
constexpr std::string_view ExactMath = "fabs copysign floor ceil trunc round roundeven rint nearbyint";

bool isKnownNumber(const Scalar& value) { return value.bits->isConstant() && value == plain(value.bits); }
Term atLeastOne(Term bits) { return choose(equal(bits, 0), like(bits, 1), bits); }

/// "floor" for a call of `floor` or `floorf`, if it has the right type. Empty for any other.
std::string_view nameOfExactMath(const Instruction* call) {
  const Type* type = call->type();
  std::string_view name = call->directCallee()->name();
  if (type->is(TypeKind::Float) && name.ends_with('f'))
    name.remove_suffix(1);
  else if (!type->is(TypeKind::Double))
    return {};
  const bool takesItsType =
      call->argumentCount() == (name == "copysign" ? 2 : 1) &&
      std::ranges::all_of(call->arguments(), [&](const Value* argument) { return argument->type() == type; });
  return takesItsType && isOneOf(name, ExactMath) ? name : std::string_view();
}

/// The callee has one of the names, and gives an integer. `parameters` has `p` for a pointer, `i` for an
/// integer.
bool callsOneOf(const Instruction* call, std::string_view names, std::string_view parameters) {
  const auto fits = [](const Value* argument, char letter) {
    return letter == 'p' ? argument->type()->isPointer() : argument->type()->isInteger();
  };
  if (!isOneOf(call->directCallee()->name(), names) || call->argumentCount() != parameters.size())
    return false;
  for (unsigned index = 0; index < parameters.size(); ++index)
    if (!fits(call->argument(index), parameters[index])) return false;
  return call->type()->isInteger();
}

} // namespace

Scalar Encoder::byteAt(const Scalar& pointer, uint64_t offset) {
  return histories_.read(contentsAt(pointer), pointer.bits + like(pointer.bits, offset), {8}, values_);
}

/// All that is known is that bytes can compare equal to themselves. If they are undef, they need not.
Row Encoder::encodeLongComparison(const Call& call) {
  Row order = encodeUnknownCall(call);
  if (call.arguments[0] == call.arguments[1]) order[0].bits = order[0].bits - values_.settle(order[0]).bits;
  return order;
}

/// Only the sign of the result is laid down.
Row Encoder::encodeMemoryComparison(const Call& call) {
  const Scalar& length = call.arguments[2][0];
  if (!isKnownNumber(length) || length.bits->value.asUnsigned() > LongestComparison)
    return encodeLongComparison(call);
  const Term size = zeroExtend(length.bits, objects_.pointerBits());
  const Scalar left = access(call.instruction, call.arguments[0][0], size, 1, false);
  const Scalar right = access(call.instruction, call.arguments[1][0], size, 1, false);
  const unsigned width = call.instruction->type()->width();
  if (size->isZero()) return Row{plain(terms_.number(width, 0))};

  SmallVector<Scalar> pairs;
  for (uint64_t offset = size->value.low64(); offset-- > 0;)
    pairs.insert(pairs.end(), {byteAt(left, offset), byteAt(right, offset)});
  return Row{compute(pairs, [&](std::span<const Term> bytes) {
    const Term any = values_.model() == UndefModel::Shades ? terms_.apply("order", width, bytes)
                                                           : values_.choice("order", width);
    const Term magnitude = any & ~signBitLike(any);
    Term order = like(any, 0);
    for (size_t index = 0; index < bytes.size(); index += 2) {
      const Term isLess = unsignedLess(bytes[index], bytes[index + 1]);
      const Term ifDifferent = smt::choose(isLess, ~magnitude, atLeastOne(magnitude));
      order = smt::choose(equal(bytes[index], bytes[index + 1]), order, ifDifferent);
    }
    return Computed(order);
  })};
}

/// Of a string that is not known, it tells only whether it is empty.
Row Encoder::encodeStringLength(const Call& call) {
  const Scalar& given = call.arguments[0][0];
  const Scalar string = access(call.instruction, given, like(given.bits, 1), 1, false);
  for (uint64_t length = 0; length < LongestKnownString; ++length) {
    const Term size = like(string.bits, length + 1);
    const Scalar character = byteAt(string, length);
    const bool endsHere = isKnownNumber(character) && character.bits->isZero();
    if (endsHere || isAccessible(string, size, false)->isFalse()) {
      access(call.instruction, given, size, 1, false);
      return {plain(terms_.number(call.instruction->type()->width(), length))};
    }
    if (!isKnownNumber(character)) break;
  }
  const Scalar first = byteAt(string, 0);
  const Row length = encodeUnknownCall(call);
  return {compute(std::array{first, length[0]}, [](std::span<const Term> bits) {
    return Computed(smt::choose(equal(bits[0], 0), like(bits[1], 0), atLeastOne(bits[1])));
  })};
}

/// Memory of the caller's is freed by an event, unless the pointer is null.
void Encoder::encodeFree(const Call& call) {
  const Scalar pointer = decisive(call.arguments[0][0]);
  if (!targetsOf(pointer.object).mayBeOutside) return freeOwnObject(pointer, terms_.truth(true));

  const Term isNull = equal(pointer.bits, 0);
  State skipping = state_;
  skipping.reach = state_.reach && isNull;
  state_.reach = state_.reach && !isNull;
  encodeUnknownCall(call);
  // This rules out the responses that leave the object alive.
  const Promises promises = Promises::of(call.instruction, call.callee);
  const bool isSeenToFree = promises.mayFree() && mayWrite(promises.accessThrough(0));
  if (side_ == Side::Original && isSeenToFree) undefinedIf(isAlive(pointer.object, true));
  state_ = merge({{std::move(skipping), {}}, {state_, {}}}).state;
}

/// Those that the passes do not know, but other optimizers do.
std::optional<Row> Encoder::encodeComputingFunction(const Call& call) {
  const Instruction* instruction = call.instruction;
  const Function* callee = instruction->directCallee();
  if (!callee || callee->hasBody() || !isLibraryCall(instruction)) return std::nullopt;
  if (callsOneOf(instruction, "bcmp", "ppi")) return encodeLongComparison(call);
  const auto isNought = [&](size_t index) {
    return isKnownNumber(call.arguments[index][0]) && call.arguments[index][0].bits->isZero();
  };
  if (callsOneOf(instruction, "fwrite fread", "piip") && (isNought(1) || isNought(2)))
    return Row{plain(terms_.number(instruction->type()->width(), 0))};
  if (callsOneOf(instruction, "ffs ffsl ffsll", "i"))
    return Row{compute(call.arguments[0], [&](std::span<const Term> bits) {
      const Term zeros = zeroExtend(countTrailingZeros(bits[0]), instruction->type()->width());
      return Computed(smt::choose(equal(bits[0], 0), like(zeros, 0), zeros + like(zeros, 1)));
    })};
  const std::string_view name = nameOfExactMath(instruction);
  if (name.empty()) return std::nullopt;
  SmallVector<Scalar, 2> operands;
  for (const Row& argument : call.arguments) operands.push_back(argument[0]);
  return Row{*encodeIntrinsicLane(name, call, operands)};
}

/// Nothing if it is to be treated as a call of an unknown function.
std::optional<Row> Encoder::encodeBuiltin(const Call& call) {
  if (call.instruction->callsIntrinsic()) return encodeIntrinsic(call);
  switch (builtinOf(call.instruction)) {
  case Builtin::MemCpy:
  case Builtin::MemMove:
  case Builtin::MemSet: encodeTransfer(call, call.callee->name(), 1); return call.arguments[0];
  case Builtin::Malloc:
  case Builtin::Calloc: return Row{encodeAllocation(call)};
  case Builtin::Realloc: return encodeReallocation(call);
  case Builtin::Free: encodeFree(call); return Row();
  case Builtin::MemCmp: return encodeMemoryComparison(call);
  case Builtin::StrLen: return encodeStringLength(call);
  case Builtin::Abs:
    return Row{compute(call.arguments[0], [&](std::span<const Term> bits) {
      return encodeIntegerIntrinsic("abs", std::array{bits[0], terms_.number(1, 1)}, bits[0]->width);
    })};
  default: return encodeComputingFunction(call);
  }
}

} // namespace miniopt::prove
