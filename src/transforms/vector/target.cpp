#include "transforms/vector/target.h"

#include "ir/context.h"
#include "ir/effects.h"
#include "ir/module.h"
#include "support/text.h"
#include "transforms/vector/lanes.h"
#include "transforms/vector/x86_vectors.h"

#include <algorithm>
#include <bit>

namespace miniopt {
namespace {

// Where the back end works lane by lane, it takes each lane's two operands out, and puts the result in.
constexpr unsigned LaneMoves = 3;

constexpr unsigned Sse2Bits = 128;
constexpr unsigned Avx2Bits = 256;
constexpr unsigned NeonBits = 128;
constexpr unsigned WasmBits = 128;

// Wider steps take as many shuffles as there are lanes.
constexpr unsigned WidestInterleaving = 4;
// Lanes this wide have shuffles that take from two registers.
constexpr unsigned ShuffledLane = 32;
// Narrower lanes are masked or shifted in two registers, and then packed.
constexpr unsigned PackingCost = 3;
// SSE2 has no shuffle of single bytes, so wider steps take several rounds of unpacking and packing.
constexpr unsigned UnpackingCost = 20;

// After an operation on an odd width, the rest of each lane must be cleared, or filled with the sign.
constexpr unsigned OddWidthCost = 1;

/// The back end keeps an odd width in the next lane that the processor has.
unsigned bitsInRegister(const Type* lane) {
  const unsigned bits = lane->primitiveBits();
  return bits == 1 ? bits : std::max(std::bit_ceil(bits), NarrowestLane);
}

bool hasOddWidth(const Type* lane) { return bitsInRegister(lane) != lane->primitiveBits(); }

const Type* widestTypeOf(const Instruction* instruction) {
  const unsigned firstData = instruction->is(Opcode::Select) ? 1 : 0;
  const Type* operand = laneOperandsOf(instruction)[firstData]->type();
  return operand->primitiveBits() > instruction->type()->primitiveBits() ? operand : instruction->type();
}

std::string_view textOf(const Function& function, std::string_view key) {
  const Attribute* attribute = function.attributes().find(key);
  return attribute ? attribute->text : "";
}

bool is32BitArm(std::string_view architecture) {
  if (architecture.starts_with("arm64")) return false;
  return architecture.starts_with("arm") || architecture.starts_with("thumb");
}

bool hasVectorForm(const Instruction* instruction) {
  const Opcode opcode = instruction->opcode();
  if (isBinary(opcode) || isCast(opcode) || isCompare(opcode)) return true;
  if (isAnyOf(opcode, Opcode::Select, Opcode::FNeg, Opcode::Freeze)) return true;
  using enum Builtin;
  const Builtin builtin = builtinOf(instruction);
  return isMinOrMax(builtin) || saturates(builtin) || countsBits(builtin) ||
         isAnyOf(builtin, AbsIntrinsic, FShl, FShr, BSwap, BitReverse) ||
         isAnyOf(builtin, FAbsIntrinsic, SqrtIntrinsic, FMulAdd, FMA, CopySign) ||
         isAnyOf(builtin, MinNum, MaxNum, Minimum, Maximum) ||
         isAnyOf(builtin, Floor, Ceil, FTrunc, Rint, NearbyInt, Round);
}

} // namespace

VectorTarget::VectorTarget(const Function& function, const FunctionContext& context) {
  const std::vector<std::string_view> features = split(textOf(function, "target-features"), ',');
  const auto has = [&](std::string_view feature) { return std::ranges::count(features, feature) != 0; };
  const std::string_view triple = function.module().triple;
  const std::string_view architecture = triple.substr(0, triple.find('-'));

  const X86Vectors x86 = x86VectorsOf(architecture, textOf(function, "target-cpu"), features);
  if (x86 >= X86Vectors::Sse2) {
    registerBits_ = x86 >= X86Vectors::Avx2 ? Avx2Bits : Sse2Bits;
    unit_.hasBlends = x86 >= X86Vectors::Sse41;
    unit_.hasLaneShifts = x86 >= X86Vectors::Avx2;
  } else if (isOneOf(architecture, "aarch64 arm64")) {
    registerBits_ = has("-neon") ? 0 : NeonBits;
  } else if (isOneOf(architecture, "wasm32 wasm64")) {
    registerBits_ = has("+simd128") ? WasmBits : 0;
    unit_.hasLaneShifts = false;
  } else if (has("+neon")) {
    registerBits_ = NeonBits;
    hasFloats_ = false; // 32-bit ARM's vector unit flushes the tiniest floats to zero.
  }
  // The triple alone can select that unit, which matters when the options give the width.
  if (is32BitArm(architecture)) hasFloats_ = false;
  registerBits_ = context.options.vectorBits.value_or(registerBits_);
  const bool forbidsVectors = function.has(Attr::NoImplicitFloat) || function.has(Attr::StrictFp);
  if (forbidsVectors || context.vocabulary.isRestricted()) registerBits_ = 0;
}

bool VectorTarget::holds(const Type* lane) const {
  if (!lane->isInteger()) return hasFloats_ && (lane->is(TypeKind::Float) || lane->is(TypeKind::Double));
  return lane->width() <= WidestLane;
}

bool VectorTarget::holdsInMemory(const Type* lane) const {
  return holds(lane) && !lane->isInteger(1) && !hasOddWidth(lane);
}

bool VectorTarget::isLaneWise(const Instruction* instruction) const {
  if (!hasVectorForm(instruction) || !isPure(instruction)) return false;
  return std::ranges::all_of(laneOperandsOf(instruction),
                             [&](const Value* operand) { return holds(operand->type()); });
}

unsigned VectorTarget::registersFor(const Type* lane, unsigned lanes) const {
  return std::max<unsigned>(1, bitsInRegister(lane) * lanes / registerBits_);
}

std::optional<unsigned> VectorTarget::interleavingCost(const Type* lane, unsigned step) const {
  if (step > WidestInterleaving || !holdsInMemory(lane)) return std::nullopt;
  if (lane->primitiveBits() == WidestLane) return 1;
  if (lane->primitiveBits() == ShuffledLane) return step == 2 ? 1 : step - 1;
  if (step == 2) return PackingCost;
  return unit_.hasBlends ? step + 1 : UnpackingCost;
}

unsigned VectorTarget::vectorCost(const Instruction* instruction, unsigned lanes, bool hasUniformRight,
                                  unsigned mostBits) const {
  const Type* widest = widestTypeOf(instruction);
  if (widest->primitiveBits() > mostBits) widest = instruction->context().intType(mostBits);
  const std::optional<unsigned> each =
      vectorTimeOf(instruction, bitsInRegister(widest), hasUniformRight, unit_);
  if (!each) return lanes * (timeOf(instruction) + LaneMoves);
  return (*each + (hasOddWidth(widest) ? OddWidthCost : 0)) * registersFor(widest, lanes);
}

} // namespace miniopt
