// Rewrites arithmetic that reports overflow, or saturates, as plain arithmetic where that is no dearer, since
// every other pass understands that. A clamped sum of widened numbers goes the other way.
//
//   %r = call { i8, i1 } @llvm.umul.with.overflow.i8(i8 %n, i8 4)
//   %bytes = extractvalue %r, 0   =>   %bytes = shl i8 %n, 2
//   %over = extractvalue %r, 1         %over = icmp ugt i8 %n, 63
//
// The call is replaced by a pair that is built with `insertvalue`, which the extracts then see through.
#include "analysis/known_bits.h"
#include "ir/effects.h"
#include "transforms/peephole/combiners.h"

namespace miniopt {
namespace {

// In instructions. Each call searches anew, so an unlimited search would be quadratic.
constexpr unsigned FarthestAssumption = 8;
// The positions in the pair.
constexpr unsigned Number = 0;
constexpr unsigned Overflowed = 1;

bool extracts(const Value* value, const Instruction* pair, unsigned member) {
  const Instruction* extract = value->as(Opcode::ExtractValue);
  return extract && extract->operand(0) == pair && intValue(extract->operand(1))->low64() == member;
}

bool isOnlyUsedFor(const Instruction* pair, unsigned member) {
  return std::ranges::all_of(pair->users(), [&](const Value* user) { return extracts(user, pair, member); });
}

/// `assume(!overflowed)` is sure to follow.
bool isAssumedToFit(const Instruction* call) {
  const Instruction* next = call->next();
  for (unsigned distance = 0; next && distance < FarthestAssumption; ++distance, next = next->next()) {
    const Instruction* negation =
        builtinOf(next) == Builtin::Assume ? next->argument(0)->as(Opcode::Xor) : nullptr;
    if (negation && extracts(negation->operand(0), call, Overflowed) &&
        negation->operand(1) == makeBool(call->context(), true))
      return true;
    if (!alwaysContinues(next)) break;
  }
  return false;
}

bool alwaysFits(const Instruction* call, const CheckedOperation& operation) {
  if (call->argument(0)->type()->width() > Range::MaxWidth) return false;
  const Flags proven =
      provenFlags(operation.opcode, rangeFromBits(call->argument(0)), rangeFromBits(call->argument(1)));
  return (proven & operation.noWrap) != 0;
}

Value* pairOf(Instruction* call, Value* number, Value* overflowed) {
  IRBuilder builder(call);
  Value* half = builder.createInsertValue(poisonFor(call->type()), number, Number);
  return builder.createInsertValue(half, overflowed, Overflowed);
}

struct Limit {
  Predicate predicate;
  Integer bound;
};

/// The operation with this constant overflows just where `left predicate bound` holds.
std::optional<Limit> limitFor(const CheckedOperation& operation, const Integer& right) {
  const unsigned width = right.width();
  const bool adds = operation.opcode == Opcode::Add;
  if (operation.noWrap == flag::NoUnsignedWrap) {
    if (operation.opcode == Opcode::Sub) return Limit{Predicate::Ult, right};
    if (adds || right.isZero()) return Limit{Predicate::Ugt, ~right};
    return Limit{Predicate::Ugt, Integer::allOnes(width).udiv(right)};
  }
  if (operation.opcode == Opcode::Mul) return std::nullopt;
  const bool rises = adds != right.isNegative();
  const Integer end = rises ? Integer::signedMax(width) : Integer::signedMin(width);
  return Limit{rises ? Predicate::Sgt : Predicate::Slt, adds ? end - right : end + right};
}

Value* splitOffTest(Instruction* call, const CheckedOperation& operation, const Vocabulary& vocabulary) {
  const Integer* right = intValue(call->argument(1));
  const std::optional<Limit> limit = right ? limitFor(operation, *right) : std::nullopt;
  if (!limit) return nullptr;
  const bool needsNumber = !isOnlyUsedFor(call, Overflowed);
  // llc makes one instruction again of an unsigned sum and its test, but not of a signed one.
  if (needsNumber && operation.noWrap == flag::NoSignedWrap) return nullptr;
  Value* left = needsNumber ? forRepeatedUse(call->argument(0), call, vocabulary) : call->argument(0);
  if (!left) return nullptr;
  IRBuilder builder(call);
  Value* number = builder.createBinary(operation.opcode, left, call->argument(1));
  return pairOf(call, number,
                builder.createCompare(limit->predicate, left, makeInt(call->context(), limit->bound)));
}

Value* combineOverflow(Instruction* call, const CheckedOperation& operation, FunctionContext& context) {
  const bool fits = alwaysFits(call, operation) || isAssumedToFit(call);
  if (!fits && !isOnlyUsedFor(call, Number)) return splitOffTest(call, operation, context.vocabulary);
  context.done(call, "{} needs no test for overflow", call);
  Value* number = IRBuilder(call).createBinary(operation.opcode, call->argument(0), call->argument(1),
                                               fits ? operation.noWrap : 0);
  return pairOf(call, number, makeBool(call->context(), false));
}

/// The value of the narrow type of which this is the extension, or null.
Value* beforeExtension(Value* wide, Opcode extension, Type* narrow) {
  if (const Integer* constant = intValue(wide)) {
    const Integer low = constant->zext(narrow->width());
    const Integer back =
        extension == Opcode::SExt ? low.sext(constant->width()) : low.zext(constant->width());
    return back == *constant ? makeInt(wide->context(), low) : nullptr;
  }
  const Instruction* cast = wide->as(extension);
  return cast && cast->operand(0)->type() == narrow ? cast->operand(0) : nullptr;
}

/// A number, and the constants between which one or two calls of `min` and `max` keep it.
struct Clamp {
  const Instruction* number = nullptr;
  const Integer* low = nullptr;
  const Integer* high = nullptr;
};

Clamp clampOf(const Instruction* call) {
  Clamp clamp{call};
  while (clamp.number && (clamp.number == call || clamp.number->hasOneUse())) {
    const Builtin builtin = builtinOf(clamp.number);
    if (!isAnyOf(builtin, Builtin::SMin, Builtin::SMax)) break;
    const Integer*& bound = builtin == Builtin::SMax ? clamp.low : clamp.high;
    if (bound || !intValue(clamp.number->argument(1))) return {};
    bound = intValue(clamp.number->argument(1));
    clamp.number = clamp.number->argument(0)->as<Instruction>();
  }
  return clamp;
}

/// The intrinsic that clamps such a sum or difference of extended numbers just so; or `None`.
Builtin saturationFor(const Clamp& clamp, Opcode extension, unsigned narrowWidth) {
  const unsigned width = clamp.number->type()->width();
  const bool adds = clamp.number->is(Opcode::Add);
  const auto is = [](const Integer* bound, const Integer& wanted) { return bound && *bound == wanted; };
  if (extension == Opcode::SExt) {
    const Integer largest = Integer::lowBits(width, narrowWidth - 1);
    if (!is(clamp.high, largest) || !is(clamp.low, ~largest)) return Builtin::None;
    return adds ? Builtin::SAddSat : Builtin::SSubSat;
  }
  // A sum of two unsigned numbers can be only too large, and a difference only too small.
  const bool endsAtZero = is(clamp.low, Integer(width, 0));
  const bool endsAtLargest = is(clamp.high, Integer::lowBits(width, narrowWidth));
  if (adds) return endsAtLargest && (!clamp.low || endsAtZero) ? Builtin::UAddSat : Builtin::None;
  return endsAtZero && (!clamp.high || endsAtLargest) ? Builtin::USubSat : Builtin::None;
}

Value* findSaturation(Instruction* call, FunctionContext& context) {
  const Clamp clamp = clampOf(call);
  const Instruction* sum = clamp.number;
  if (!sum || !sum->isAnyOf(Opcode::Add, Opcode::Sub) || !sum->hasOneUse()) return nullptr;
  const auto* first = sum->operand(0)->as<Instruction>();
  if (!first || !first->isAnyOf(Opcode::SExt, Opcode::ZExt)) return nullptr;
  Type* narrow = first->operand(0)->type();
  const bool isUsualWidth = narrow->isInteger(8) || narrow->isInteger(16) || narrow->isInteger(32);
  // The wide sum must have room for a carry and a sign.
  if (!isUsualWidth || sum->type()->width() < narrow->width() + 2) return nullptr;
  Value* second = beforeExtension(sum->operand(1), first->opcode(), narrow);
  const Builtin builtin = saturationFor(clamp, first->opcode(), narrow->width());
  if (!second || builtin == Builtin::None || !context.vocabulary.allows(builtin)) return nullptr;
  context.done(call, "{} saturates in {}", call, narrow);
  IRBuilder builder(call);
  Value* result = context.vocabulary.createIntrinsic(builder, builtin, narrow, {first->operand(0), second});
  return builder.createCast(first->opcode(), result, call->type());
}

} // namespace

Value* combineCheckedArithmetic(Instruction* call, FunctionContext& context) {
  const Builtin builtin = builtinOf(call);
  if (isAnyOf(builtin, Builtin::SMin, Builtin::SMax)) return findSaturation(call, context);
  if (!reportsOverflow(builtin) && !saturates(builtin)) return nullptr;
  const CheckedOperation operation = checkedOperationOf(builtin);
  if (reportsOverflow(builtin)) return combineOverflow(call, operation, context);
  if (!alwaysFits(call, operation)) return nullptr;
  return IRBuilder(call).createBinary(operation.opcode, call->argument(0), call->argument(1),
                                      operation.noWrap);
}

} // namespace miniopt
