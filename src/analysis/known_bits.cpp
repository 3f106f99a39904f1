// Answers which bits of an integer are always 0 or always 1. It works them out from those of the operands, a
// few levels deep, and remembers nothing between questions.
#include "analysis/known_bits.h"

#include "analysis/promised_range.h"
#include "ir/function.h"
#include "support/check.h"

#include <algorithm>

namespace miniopt {
namespace {

// Deeper searches seldom learn more, and each level may double the work.
constexpr unsigned DeepestSearch = 5;
// Each entry is a search of its own, and many entries seldom agree on a bit.
constexpr unsigned WidestPhi = 4;
// What the masks of KnownBits hold.
constexpr unsigned WidestInteger = 64;

KnownBits compute(const Value* value, unsigned depth);

KnownBits common(KnownBits a, KnownBits b) { return {a.zeros & b.zeros, a.ones & b.ones}; }
KnownBits atMost(uint64_t largest) { return {~lowMask(std::bit_width(largest)), 0}; }
unsigned trailingZeros(KnownBits known) { return std::countr_one(known.zeros); }
uint64_t signBit(unsigned width) { return uint64_t{1} << (width - 1); }
bool hasSignClear(KnownBits known, unsigned width) { return (known.zeros & signBit(width)) != 0; }
uint64_t largestValue(KnownBits known, unsigned width) { return ~known.zeros & lowMask(width); }
KnownBits inverted(KnownBits known) { return {known.ones, known.zeros}; }
uint64_t spreadSign(uint64_t bits, unsigned width) { return signExtend(bits, width); }

/// A bit of the sum is known where both operands' bits and the carry are.
KnownBits sum(KnownBits a, KnownBits b, uint64_t carry) {
  const uint64_t largest = ~a.zeros + ~b.zeros + carry;
  const uint64_t smallest = a.ones + b.ones + carry;
  // A carry is known if even the largest sum lacks it, or even the smallest has it.
  const uint64_t carryKnown = ~(largest ^ a.zeros ^ b.zeros) | (smallest ^ a.ones ^ b.ones);
  const uint64_t known = (a.zeros | a.ones) & (b.zeros | b.ones) & carryKnown;
  return {~largest & known, smallest & known};
}

KnownBits ofUnknownShift(Opcode opcode, KnownBits a, unsigned width) {
  if (opcode == Opcode::Shl) return {lowMask(trailingZeros(a)), 0};
  const bool shiftsZerosIn = opcode == Opcode::LShr || hasSignClear(a, width);
  return shiftsZerosIn ? atMost(largestValue(a, width)) : KnownBits();
}

KnownBits ofShift(const Instruction* shift, KnownBits a, unsigned width) {
  const Integer* constant = intValue(shift->operand(1));
  if (!constant || constant->low64() >= width) return ofUnknownShift(shift->opcode(), a, width);
  const auto amount = static_cast<unsigned>(constant->low64());
  if (shift->is(Opcode::Shl)) {
    const uint64_t keptSign = shift->hasFlag(flag::NoSignedWrap) ? a.zeros & signBit(width) : 0;
    return {a.zeros << amount | lowMask(amount) | keptSign, a.ones << amount};
  }
  if (shift->is(Opcode::LShr)) return {a.zeros >> amount | ~lowMask(width - amount), a.ones >> amount};
  return {spreadSign(a.zeros >> amount, width - amount), spreadSign(a.ones >> amount, width - amount)};
}

/// The low zeros of the factors add up, and the largest factors bound the product.
uint64_t zerosOfProduct(KnownBits a, KnownBits b, unsigned width) {
  const uint64_t lowZeros = lowMask(trailingZeros(a) + trailingZeros(b));
  uint64_t largest = 0;
  const bool wraps = __builtin_mul_overflow(largestValue(a, width), largestValue(b, width), &largest);
  return wraps ? lowZeros : lowZeros | atMost(largest).zeros;
}

KnownBits ofBinary(const Instruction* instruction, unsigned width, unsigned depth) {
  const KnownBits a = compute(instruction->operand(0), depth);
  if (isShift(instruction->opcode())) return ofShift(instruction, a, width);
  const KnownBits b = compute(instruction->operand(1), depth);
  const uint64_t largestA = largestValue(a, width);
  const uint64_t largestB = largestValue(b, width);
  // With `nsw`, the sum or product of two that are not negative is not negative.
  const uint64_t keptSign = instruction->hasFlag(flag::NoSignedWrap) ? a.zeros & b.zeros & signBit(width) : 0;
  switch (instruction->opcode()) {
  case Opcode::And: return {a.zeros | b.zeros, a.ones & b.ones};
  case Opcode::Or: return {a.zeros & b.zeros, a.ones | b.ones};
  case Opcode::Xor: return {(a.zeros & b.zeros) | (a.ones & b.ones), (a.zeros & b.ones) | (a.ones & b.zeros)};
  case Opcode::Sub: return sum(a, inverted(b), 1); // a - b is a + ~b + 1.
  case Opcode::Add: {
    const KnownBits total = sum(a, b, 0);
    return {total.zeros | (keptSign & ~total.ones), total.ones};
  }
  case Opcode::Mul: return {zerosOfProduct(a, b, width) | keptSign, 0};
  case Opcode::UDiv: return atMost(largestA / std::max<uint64_t>(b.ones, 1));
  case Opcode::URem: return atMost(std::min(largestA, largestB - 1));
  case Opcode::SDiv: return hasSignClear(common(a, b), width) ? atMost(largestA) : KnownBits();
  case Opcode::SRem: return hasSignClear(a, width) ? atMost(largestA) : KnownBits();
  default: return {};
  }
}

/// The entry as an instruction, if it is `add phi, x`.
const Instruction* asStepOf(const Instruction* phi, const Value* entry) {
  const Instruction* step = entry->as(Opcode::Add);
  return step && step->operand(0) == phi ? step : nullptr;
}

/// A counter keeps the low zeros of its start and its step, and its sign if it only rises.
uint64_t zerosKeptBy(const Instruction* step, const Integer& amount, unsigned width) {
  const uint64_t lowZeros = lowMask(amount.trailingZeros());
  const bool rises = step->hasFlag(flag::NoSignedWrap) && !amount.isNegative();
  return rises ? lowZeros | signBit(width) : lowZeros;
}

KnownBits ofPhi(const Instruction* phi, unsigned width, unsigned depth) {
  if (phi->operandCount() > WidestPhi) return {};
  // Entries are searched only briefly, since they may lead round a loop.
  const unsigned entryDepth = std::max(depth, DeepestSearch - 1);
  KnownBits known{UINT64_MAX, UINT64_MAX};
  bool counts = false;
  for (const Value* entry : phi->operands()) {
    const Instruction* step = asStepOf(phi, entry);
    counts |= step != nullptr;
    const Integer* amount = step ? intValue(step->operand(1)) : nullptr;
    if (amount)
      known = {known.zeros & zerosKeptBy(step, *amount, width), 0};
    else
      known = common(known, compute(entry, entryDepth));
  }
  // A low bit stays zero only if no carry can reach it.
  if (counts) known.zeros &= lowMask(trailingZeros(known)) | signBit(width);
  return known;
}

/// The high bits that both ends share.
KnownBits ofRange(const Range& range) {
  const uint64_t shared = ~lowMask(std::bit_width(range.unsignedMin ^ range.unsignedMax));
  return {~range.unsignedMin & shared, range.unsignedMin & shared};
}

KnownBits ofFunnelShift(const Instruction* call, bool isLeft, unsigned width, unsigned depth) {
  const Integer* constant = intValue(call->argument(2));
  if (!constant || constant->low64() % width == 0) return {};
  const unsigned amount = constant->low64() % width;
  const unsigned left = isLeft ? amount : width - amount;
  const KnownBits high = compute(call->argument(0), depth);
  const bool rotates = call->argument(0) == call->argument(1);
  const KnownBits low = rotates ? high : compute(call->argument(1), depth);
  return {high.zeros << left | low.zeros >> (width - left), high.ones << left | low.ones >> (width - left)};
}

KnownBits ofCall(const Instruction* call, unsigned width, unsigned depth) {
  const Builtin builtin = builtinOf(call);
  const auto argument = [&](unsigned index) { return compute(call->argument(index), depth); };
  switch (builtin) {
  case Builtin::UMin:
    return atMost(std::min(largestValue(argument(0), width), largestValue(argument(1), width)));
  case Builtin::SMax: {
    const KnownBits a = argument(0);
    const KnownBits b = argument(1);
    const KnownBits shared = common(a, b);
    return {shared.zeros | ((a.zeros | b.zeros) & signBit(width)), shared.ones};
  }
  case Builtin::SMin:
  case Builtin::UMax: return common(argument(0), argument(1));
  case Builtin::USubSat: return atMost(largestValue(argument(0), width));
  // The flag makes poison of the one value whose magnitude does not fit.
  case Builtin::AbsIntrinsic: return {isZero(call->argument(1)) ? 0 : signBit(width), 0};
  case Builtin::FShl:
  case Builtin::FShr: return ofFunnelShift(call, builtin == Builtin::FShl, width, depth);
  // Only 0 gives the whole width, and the flag makes poison of that.
  case Builtin::Ctlz:
  case Builtin::Cttz: return atMost(isZero(call->argument(1)) ? width : width - 1);
  case Builtin::CtPop: return atMost(width);
  default: return {};
  }
}

/// The low zeros of the address of a slot, or of a parameter that has `align`.
KnownBits ofAddress(const Value* pointer) {
  uint64_t alignment = 0;
  if (const Instruction* slot = pointer->as(Opcode::Alloca)) alignment = slot->alignment();
  if (const auto* argument = pointer->as<Argument>())
    if (const Attribute* align = argument->attributes().find(Attr::Align)) alignment = align->number;
  return {alignment == 0 ? 0 : alignment - 1, 0};
}

KnownBits ofInstruction(const Instruction* instruction, unsigned width, unsigned depth) {
  if (isIntBinary(instruction->opcode())) return ofBinary(instruction, width, depth);
  switch (instruction->opcode()) {
  case Opcode::Trunc: return compute(instruction->operand(0), depth);
  case Opcode::ZExt:
  case Opcode::SExt: {
    const unsigned from = instruction->operand(0)->type()->width();
    const KnownBits narrow = compute(instruction->operand(0), depth);
    if (instruction->is(Opcode::SExt)) return {spreadSign(narrow.zeros, from), spreadSign(narrow.ones, from)};
    const unsigned mostBits = instruction->hasFlag(flag::NonNegative) ? from - 1 : from;
    return {narrow.zeros | ~lowMask(mostBits), narrow.ones};
  }
  case Opcode::Select:
    return common(compute(instruction->operand(1), depth), compute(instruction->operand(2), depth));
  case Opcode::Phi: return ofPhi(instruction, width, depth);
  case Opcode::PtrToInt: return ofAddress(instruction->operand(0));
  case Opcode::Call: return ofCall(instruction, width, depth);
  default: return {};
  }
}

KnownBits compute(const Value* value, unsigned depth) {
  const Type* type = value->type();
  if (type->width() > WidestInteger) return {};
  const uint64_t mask = lowMask(type->width());
  if (const Integer* constant = intValue(value)) return {~constant->low64() & mask, constant->low64()};
  KnownBits known;
  if (const std::optional<Range> promised = promisedRangeOf(value))
    known = ofRange(*promised);
  else if (value->is<Instruction>() && depth <= DeepestSearch)
    known = ofInstruction(value->as<Instruction>(), type->width(), depth + 1);
  return {known.zeros & mask, known.ones & mask & ~known.zeros};
}

} // namespace

KnownBits knownBitsOf(const Value* value) {
  MINIOPT_CHECK(value->type()->isInteger());
  return compute(value, 0);
}

std::optional<Range> promisedRangeOf(const Value* value) {
  // Most values have no promise, and this is asked at each step of a search.
  if (const auto* argument = value->as<Argument>()) {
    if (!argument->attributes().has(Attr::Range)) return std::nullopt;
  } else if (value->isAnyOf(Opcode::Load, Opcode::Call, Opcode::Invoke)) {
    const auto* instruction = value->as<Instruction>();
    const bool hasAttribute = instruction->isCall() && instruction->signature().result.has(Attr::Range);
    if (!hasAttribute && !instruction->attachment("range")) return std::nullopt;
  } else {
    return std::nullopt;
  }
  return value->type()->width() <= WidestInteger ? std::optional(promisedRange(value)) : std::nullopt;
}

Range rangeFromBits(const Value* value) {
  const unsigned width = value->type()->width();
  if (const std::optional<Range> promised = promisedRangeOf(value)) return *promised;
  // Known bits cannot say that the high bits equal the sign.
  if (const Instruction* extension = value->as(Opcode::SExt))
    return rangeOfCast(Opcode::SExt, rangeFromBits(extension->operand(0)), width);
  const KnownBits known = knownBitsOf(value);
  return Range::ofUnsigned(width, known.ones, largestValue(known, width));
}

bool hasBitsClear(const Value* value, const Integer& mask) {
  return mask.activeBits() <= WidestInteger && (mask.low64() & ~knownBitsOf(value).zeros) == 0;
}

bool isNonNegative(const Value* value) {
  const Type* type = value->type();
  return type->isInteger() && type->width() <= WidestInteger &&
         hasBitsClear(value, Integer::signedMin(type->width()));
}

bool haveNoCommonBits(const Value* first, const Value* second) {
  const Type* type = first->type();
  const uint64_t zeros = knownBitsOf(second).zeros;
  return zeros != 0 && (zeros | knownBitsOf(first).zeros) == lowMask(type->width());
}

} // namespace miniopt
