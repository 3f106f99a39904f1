#include "analysis/known_bits.h"

#include "ir/function.h"
#include "support/check.h"

#include <algorithm>

namespace miniopt {
namespace {

// Deeper searches seldom learn more, and each level may double the work.
constexpr unsigned DeepestSearch = 5;
constexpr unsigned WidestPhi = 4;

KnownBits compute(const Value* value, unsigned depth);

KnownBits common(KnownBits a, KnownBits b) { return {a.zeros & b.zeros, a.ones & b.ones}; }
KnownBits atMost(uint64_t largest) { return {~lowMask(std::bit_width(largest)), 0}; }
unsigned trailingZeros(KnownBits known) { return std::countr_one(known.zeros); }
uint64_t spreadSign(uint64_t bits, unsigned width) { return signExtend(bits, width); }

/// A bit of the sum is known where both operands' bits and the carry are.
KnownBits sum(KnownBits a, KnownBits b, uint64_t carry) {
  const uint64_t largest = ~a.zeros + ~b.zeros + carry;
  const uint64_t smallest = a.ones + b.ones + carry;
  const uint64_t carryKnown = ~(largest ^ a.zeros ^ b.zeros) | (smallest ^ a.ones ^ b.ones);
  const uint64_t known = (a.zeros | a.ones) & (b.zeros | b.ones) & carryKnown;
  return {~largest & known, smallest & known};
}

KnownBits ofShift(const Instruction* shift, KnownBits a, unsigned width) {
  const Integer* constant = intValue(shift->operand(1));
  const uint64_t sign = uint64_t{1} << (width - 1);
  if (!constant || constant->low64() >= width) {
    if (shift->is(Opcode::Shl)) return {lowMask(trailingZeros(a)), 0};
    return shift->is(Opcode::LShr) || (a.zeros & sign) != 0 ? atMost(~a.zeros & lowMask(width)) : KnownBits();
  }
  const auto amount = static_cast<unsigned>(constant->low64());
  if (shift->is(Opcode::Shl))
    return {a.zeros << amount | lowMask(amount) | (shift->hasFlag(flag::NoSignedWrap) ? a.zeros & sign : 0),
            a.ones << amount};
  if (shift->is(Opcode::LShr)) return {a.zeros >> amount | ~lowMask(width - amount), a.ones >> amount};
  return {spreadSign(a.zeros >> amount, width - amount), spreadSign(a.ones >> amount, width - amount)};
}

KnownBits ofBinary(const Instruction* instruction, unsigned width, unsigned depth) {
  const KnownBits a = compute(instruction->operand(0), depth);
  if (isShift(instruction->opcode())) return ofShift(instruction, a, width);
  const KnownBits b = compute(instruction->operand(1), depth);
  const uint64_t sign = uint64_t{1} << (width - 1);
  const uint64_t largestA = ~a.zeros & lowMask(width);
  const uint64_t largestB = ~b.zeros & lowMask(width);
  const uint64_t keptSign = instruction->hasFlag(flag::NoSignedWrap) ? a.zeros & b.zeros & sign : 0;
  switch (instruction->opcode()) {
  case Opcode::And: return {a.zeros | b.zeros, a.ones & b.ones};
  case Opcode::Or: return {a.zeros & b.zeros, a.ones | b.ones};
  case Opcode::Xor: return {(a.zeros & b.zeros) | (a.ones & b.ones), (a.zeros & b.ones) | (a.ones & b.zeros)};
  case Opcode::Sub: return sum(a, {b.ones, b.zeros}, 1);
  case Opcode::Add: {
    const KnownBits total = sum(a, b, 0);
    return {total.zeros | (keptSign & ~total.ones), total.ones};
  }
  case Opcode::Mul: {
    uint64_t largest = 0;
    const bool wraps = __builtin_mul_overflow(largestA, largestB, &largest);
    return {lowMask(trailingZeros(a) + trailingZeros(b)) | keptSign | (wraps ? 0 : atMost(largest).zeros), 0};
  }
  case Opcode::UDiv: return atMost(largestA / std::max<uint64_t>(b.ones, 1));
  case Opcode::URem: return atMost(std::min(largestA, largestB - 1));
  case Opcode::SDiv: return (a.zeros & b.zeros & sign) != 0 ? atMost(largestA) : KnownBits();
  default: return (a.zeros & sign) != 0 ? atMost(largestA) : KnownBits();
  }
}

KnownBits ofPhi(const Instruction* phi, unsigned width, unsigned depth) {
  if (phi->operandCount() > WidestPhi) return {};
  KnownBits known{UINT64_MAX, UINT64_MAX};
  for (const Value* value : phi->operands()) {
    // A counter keeps the low zeros of its start and its step, and its sign if it only rises.
    const Instruction* step = value->as(Opcode::Add);
    if (const Integer* amount = step && step->operand(0) == phi ? intValue(step->operand(1)) : nullptr) {
      const bool rises = step->hasFlag(flag::NoSignedWrap) && !amount->isNegative();
      known = {known.zeros & (lowMask(amount->trailingZeros()) | (rises ? uint64_t{1} << (width - 1) : 0)),
               0};
    } else {
      known = common(known, compute(value, std::max(depth, DeepestSearch - 1)));
    }
  }
  // A low bit stays zero only if no carry can reach it.
  const bool counts = std::ranges::any_of(phi->operands(), [&](const Value* value) {
    return value->is(Opcode::Add) && value->as<Instruction>()->operand(0) == phi;
  });
  if (counts) known.zeros &= lowMask(trailingZeros(known)) | uint64_t{1} << (width - 1);
  return known;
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
    return {narrow.zeros | ~lowMask(from), narrow.ones};
  }
  case Opcode::Select:
    return common(compute(instruction->operand(1), depth), compute(instruction->operand(2), depth));
  case Opcode::Phi: return ofPhi(instruction, width, depth);
  case Opcode::Call: {
    const Builtin builtin = builtinOf(instruction);
    if (isMinOrMax(builtin))
      return common(compute(instruction->argument(0), depth), compute(instruction->argument(1), depth));
    return builtin >= Builtin::CtPop && builtin <= Builtin::Cttz ? atMost(width) : KnownBits();
  }
  default: return {};
  }
}

KnownBits compute(const Value* value, unsigned depth) {
  const Type* type = value->type();
  if (type->width() > 64) return {};
  const uint64_t mask = lowMask(type->width());
  if (const Integer* constant = intValue(value)) return {~constant->low64() & mask, constant->low64()};
  if (!value->is<Instruction>() || depth > DeepestSearch) return {};
  const KnownBits known = ofInstruction(value->as<Instruction>(), type->width(), depth + 1);
  return {known.zeros & mask, known.ones & mask & ~known.zeros};
}

} // namespace

KnownBits knownBitsOf(const Value* value) {
  MINIOPT_CHECK(value->type()->isInteger());
  return compute(value, 0);
}

bool hasBitsClear(const Value* value, const Integer& mask) {
  return mask.activeBits() <= 64 && (mask.low64() & ~knownBitsOf(value).zeros) == 0;
}

bool isNonNegative(const Value* value) {
  const Type* type = value->type();
  return type->isInteger() && type->width() <= 64 && hasBitsClear(value, Integer::signedMin(type->width()));
}

bool haveNoCommonBits(const Value* first, const Value* second) {
  const Type* type = first->type();
  const uint64_t zeros = knownBitsOf(second).zeros;
  return zeros != 0 && (zeros | knownBitsOf(first).zeros) == lowMask(type->width());
}

} // namespace miniopt
