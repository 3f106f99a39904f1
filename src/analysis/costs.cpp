#include "analysis/costs.h"

#include "analysis/known_bits.h"

#include <algorithm>
#include <array>
#include <bit>

namespace miniopt {
namespace {

struct Cost {
  unsigned size;
  unsigned time;
};

// clang-format off
//                                 size time
constexpr Cost Nothing          = {0,   0};
constexpr Cost Simple           = {1,   1};
constexpr Cost Unseen           = {0,   1}; // Mostly folded into its users, but not when it is speculated.
constexpr Cost Branch           = {1,   2};
constexpr Cost Quotient         = {1,   5}; // By a constant: a product, and a few shifts and sums.
constexpr Cost Remainder        = {1,   6};
constexpr Cost FloatQuotient    = {1,   8}; // Also a square root.
constexpr Cost FloatRemainder   = {1,  20}; // A call of `fmod`.
constexpr Cost ShortIntrinsic   = {1,   2};
constexpr Cost OtherCall        = {1,   5};
// clang-format on

// Besides one for each case, a switch tests the range and jumps.
constexpr unsigned SwitchSize = 2;

Cost costOfCall(Builtin builtin) {
  using enum Builtin;
  if (isLifetimeMarker(builtin) || builtin == Assume) return Nothing;
  if (isMinOrMax(builtin) || isAnyOf(builtin, FAbsIntrinsic, BSwap)) return Simple;
  if (isAnyOf(builtin, AbsIntrinsic, FShl, FShr, FMulAdd, CopySign)) return ShortIntrinsic;
  return builtin == SqrtIntrinsic ? FloatQuotient : OtherCall;
}

Cost costOf(const Instruction* instruction) {
  switch (instruction->opcode()) {
  case Opcode::Phi:
  case Opcode::Br:
  case Opcode::Ret:
  case Opcode::Unreachable:
  case Opcode::Alloca:
  case Opcode::BitCast:
  case Opcode::Trunc:
  case Opcode::Freeze: return Nothing;
  case Opcode::PtrToInt:
  case Opcode::IntToPtr:
  case Opcode::ExtractValue: return Unseen;
  case Opcode::CondBr: return Branch;
  case Opcode::UDiv:
  case Opcode::SDiv: return Quotient;
  case Opcode::URem:
  case Opcode::SRem: return Remainder;
  case Opcode::FDiv: return FloatQuotient;
  case Opcode::FRem: return FloatRemainder;
  case Opcode::Call: return costOfCall(builtinOf(instruction));
  default: return Simple;
  }
}

/// The time for one register, with lanes of 8, 16, 32 and 64 bits.
struct VectorRow {
  std::array<unsigned, 4> plain;
  std::array<unsigned, 4> withBlends;
};
/// The unit has no such operation.
constexpr unsigned No = 0;

// clang-format off
//                                        SSE2              with blends
constexpr VectorRow Product            = {{ 4,  1,  4,  7}, { 4,  1,  1,  7}};
constexpr VectorRow ProductOfHalves    = {{ 4,  1,  2,  1}, { 4,  1,  1,  1}}; // Both factors fit half a lane.
constexpr VectorRow ProductWithHalf    = {{ 4,  1,  4,  5}, { 4,  1,  1,  5}};
constexpr VectorRow ByPowerOfTwo       = {{ 4,  4,  4, No}, { 4,  4,  4, No}};
constexpr VectorRow Quotients          = {{11,  4, 11, No}, { 8,  4,  8, No}}; // 16 bits have a high product.
constexpr VectorRow Remainders         = {{15,  6, 15, No}, {12,  6,  9, No}};
constexpr VectorRow LogicalShift       = {{ 3,  1,  1,  1}, { 3,  1,  1,  1}};
constexpr VectorRow ArithmeticShift    = {{ 3,  1,  1,  3}, { 3,  1,  1,  3}};
constexpr VectorRow FunnelShift        = {{ 3,  3,  3,  3}, { 3,  3,  3,  3}};
constexpr VectorRow MinOrMax           = {{ 3,  3,  3,  8}, { 1,  1,  1,  3}};
constexpr VectorRow Saturation         = {{ 1,  1,  6, 12}, { 1,  1,  4,  6}};
constexpr VectorRow BitCount           = {{ 5,  6,  7,  6}, { 6,  8, 10, 12}}; // With SSE2, a scalar is slow too.
constexpr VectorRow ZeroCount          = {{18, 20, 24, 26}, { 9, 14, 18, 23}};
constexpr VectorRow ByteSwap           = {{ 1,  3,  7,  7}, { 1,  1,  1,  1}};
constexpr VectorRow Rounding           = {{No, No, No, No}, {No, No,  2,  2}};
constexpr VectorRow Comparison         = {{ 1,  1,  1,  6}, { 1,  1,  1,  1}};
constexpr VectorRow UnsignedComparison = {{ 2,  2,  2,  7}, { 2,  2,  2,  2}};
constexpr VectorRow Blend              = {{ 2,  2,  2,  2}, { 1,  1,  1,  1}}; // Also `trunc` and `sext`.
constexpr VectorRow SignedConversion   = {{ 2,  2,  1, No}, { 2,  2,  1, No}}; // By the integer's width.
constexpr VectorRow UnsignedConversion = {{ 2,  2,  6, No}, { 2,  2,  6, No}};
constexpr VectorRow Missing            = {{No, No, No, No}, {No, No, No, No}};
// clang-format on

size_t columnFor(unsigned laneBits) {
  if (laneBits == 1) return 1; // For a mask, everything is as simple as for 16 bits.
  switch (std::bit_ceil(laneBits)) {
  case 16: return 1;
  case 32: return 2;
  case 64: return 3;
  default: return 0;
  }
}

/// The divisor is a constant: any other division might trap, and is not made in vectors.
const VectorRow& rowOfDivision(const Instruction* division) {
  if (intValue(division->operand(1))->isPowerOfTwo()) return ByPowerOfTwo;
  return division->isAnyOf(Opcode::URem, Opcode::SRem) ? Remainders : Quotients;
}

bool fitsHalfLane(const Value* factor) {
  const unsigned width = factor->type()->width();
  const uint64_t upperHalf = lowMask(width) & ~lowMask(width / 2);
  return (knownBitsOf(factor).zeros & upperHalf) == upperHalf;
}

const VectorRow& rowOfProduct(const Instruction* product) {
  const auto halves = std::ranges::count_if(product->operands(), fitsHalfLane);
  if (halves == 0) return Product;
  return halves == 1 ? ProductWithHalf : ProductOfHalves;
}

const VectorRow* rowOfCall(const Instruction* call) {
  using enum Builtin;
  const Builtin builtin = builtinOf(call);
  if (saturates(builtin)) return &Saturation;
  if (isAnyOf(builtin, CtPop, BitReverse)) return &BitCount;
  if (countsBits(builtin)) return &ZeroCount;
  if (builtin == BSwap) return &ByteSwap;
  if (isAnyOf(builtin, Floor, Ceil, FTrunc, Rint, NearbyInt, Round, FMA)) return &Rounding;
  if (isMinOrMax(builtin) || builtin == Builtin::AbsIntrinsic) return &MinOrMax;
  if (isAnyOf(builtin, Builtin::FShl, Builtin::FShr))
    return intValue(call->argument(2)) ? &FunnelShift : &Missing;
  return nullptr;
}

/// Null if a whole register takes as long as one scalar.
const VectorRow* rowOf(const Instruction* instruction) {
  if (isDivision(instruction->opcode())) return &rowOfDivision(instruction);
  switch (instruction->opcode()) {
  case Opcode::Mul: return &rowOfProduct(instruction);
  case Opcode::Shl:
  case Opcode::LShr: return &LogicalShift;
  case Opcode::AShr: return &ArithmeticShift;
  case Opcode::FRem: return &Missing;
  case Opcode::ICmp: return isUnsignedOrder(instruction->predicate()) ? &UnsignedComparison : &Comparison;
  case Opcode::Select:
  case Opcode::Trunc:
  case Opcode::SExt: return &Blend;
  case Opcode::FPToSI:
  case Opcode::SIToFP: return &SignedConversion;
  case Opcode::FPToUI:
  case Opcode::UIToFP: return &UnsignedConversion;
  case Opcode::Call: return rowOfCall(instruction);
  default: return nullptr;
  }
}

unsigned timeIn(const VectorRow& row, unsigned laneBits, VectorUnit unit) {
  return (unit.hasBlends ? row.withBlends : row.plain)[columnFor(laneBits)];
}

} // namespace

bool isRealCall(const Instruction* instruction) {
  return instruction->isCall() &&
         (!instruction->callsIntrinsic() || isMemoryTransfer(builtinOf(instruction)));
}

bool isFixedOffset(const Instruction* instruction, FunctionRef<bool(Value*)> isKnown) {
  return instruction->isAnyOf(Opcode::GetElementPtr, Opcode::BitCast) &&
         std::ranges::all_of(instruction->operands(1), isKnown);
}

unsigned sizeOf(const Instruction* instruction) {
  if (instruction->is(Opcode::Switch)) return SwitchSize + instruction->caseCount();
  const unsigned argumentMoves = isRealCall(instruction) ? instruction->argumentCount() : 0;
  return costOf(instruction).size + argumentMoves;
}

size_t sizeOf(const Block* block) {
  size_t size = 0;
  for (const Instruction* instruction : block->instructions()) size += sizeOf(instruction);
  return size;
}

size_t sizeOf(const Loop& loop) {
  size_t size = 0;
  for (const Block* block : loop.blocks()) size += sizeOf(block);
  return size;
}

unsigned timeOf(const Instruction* instruction) {
  const bool isPartOfLoad =
      instruction->isAnyOf(Opcode::ZExt, Opcode::SExt) && instruction->operand(0)->is(Opcode::Load);
  return isPartOfLoad ? 0 : costOf(instruction).time;
}

std::optional<unsigned> vectorTimeOf(const Instruction* instruction, unsigned laneBits, bool hasUniformRight,
                                     VectorUnit unit) {
  const bool canShiftEachLane = unit.hasLaneShifts && laneBits >= 32;
  if (isShift(instruction->opcode()) && !hasUniformRight && !canShiftEachLane) return std::nullopt;
  const VectorRow* row = rowOf(instruction);
  if (!row) return std::max(timeOf(instruction), Simple.time);

  if (instruction->isAnyOf(Opcode::FPToSI, Opcode::FPToUI)) laneBits = instruction->type()->width();
  if (instruction->isAnyOf(Opcode::SIToFP, Opcode::UIToFP))
    laneBits = instruction->operand(0)->type()->width();
  const unsigned time = timeIn(*row, laneBits, unit);
  if (time == No) return std::nullopt;
  return time;
}

unsigned vectorSelectTime(VectorUnit unit) { return timeIn(Blend, 32, unit); }

} // namespace miniopt
