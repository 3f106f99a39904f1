#include "transforms/vector/target.h"

#include "ir/effects.h"
#include "ir/module.h"
#include "support/text.h"
#include "transforms/vector/lanes.h"

#include <algorithm>
#include <bit>

namespace miniopt {
namespace {

/// For what the back end would do lane by lane.
constexpr unsigned Scalarized = 0;

const Type* widestTypeOf(const Instruction* instruction) {
  const Type* operand = laneOperandsOf(instruction)[instruction->is(Opcode::Select) ? 1 : 0]->type();
  return operand->primitiveBits() > instruction->type()->primitiveBits() ? operand : instruction->type();
}

bool is32BitArm(std::string_view architecture) {
  if (architecture.starts_with("arm64")) return false;
  return architecture.starts_with("arm") || architecture.starts_with("thumb");
}

} // namespace

VectorTarget::VectorTarget(const Function& function, const PassContext& context) {
  const Attribute* listed = function.attributes().find("target-features");
  const std::vector<std::string_view> features = split(listed ? listed->text : "", ',');
  const auto has = [&](std::string_view feature) { return std::ranges::count(features, feature) != 0; };
  const std::string_view triple = function.module().triple;
  const std::string_view architecture = triple.substr(0, triple.find('-'));

  if (architecture == "x86_64" || has("+sse2")) {
    registerBits_ = has("+avx2") ? 256 : has("-sse2") || has("-sse") ? 0 : 128;
    hasBlends_ = has("+sse4.1");
    hasLaneShifts_ = has("+avx2");
  } else if (isOneOf(architecture, "aarch64 arm64")) {
    registerBits_ = has("-neon") ? 0 : 128;
  } else if (has("+neon")) {
    registerBits_ = 128;
    hasFloats_ = false; // 32-bit ARM's vector unit flushes the tiniest floats to zero.
  }
  // The triple alone can select that unit, which matters when the options give the width.
  if (is32BitArm(architecture)) hasFloats_ = false;
  registerBits_ = context.options.vectorBits.value_or(registerBits_);
  if (context.vocabulary.isRestricted() || function.has(Attr::NoImplicitFloat) ||
      function.has(Attr::StrictFp))
    registerBits_ = 0;
}

bool VectorTarget::holds(const Type* lane) const {
  if (lane->isInteger())
    return lane->width() == 1 ||
           (lane->width() >= 8 && lane->width() <= 64 && std::has_single_bit(lane->width()));
  return hasFloats_ && (lane->is(TypeKind::Float) || lane->is(TypeKind::Double));
}

bool VectorTarget::isLaneWise(const Instruction* instruction) const {
  const Opcode opcode = instruction->opcode();
  const Builtin builtin = builtinOf(instruction);
  const bool isIntrinsic = isMinOrMax(builtin) || builtin == Builtin::AbsIntrinsic ||
                           builtin == Builtin::FShl || builtin == Builtin::FShr ||
                           (builtin >= Builtin::FAbsIntrinsic && builtin <= Builtin::FMulAdd);
  if (!isBinary(opcode) && !isCast(opcode) && !isCompare(opcode) && opcode != Opcode::Select &&
      opcode != Opcode::FNeg && opcode != Opcode::Freeze && !isIntrinsic)
    return false;
  return effectsOf(instruction) == 0 &&
         std::ranges::all_of(laneOperandsOf(instruction),
                             [&](const Value* operand) { return holds(operand->type()); });
}

unsigned VectorTarget::registersFor(const Type* lane, unsigned lanes) const {
  return std::max<unsigned>(1, lane->primitiveBits() * lanes / registerBits_);
}

unsigned VectorTarget::scalarCost(const Instruction* instruction) {
  switch (instruction->opcode()) {
  case Opcode::Phi:
  case Opcode::Br:
  case Opcode::GetElementPtr:
  case Opcode::BitCast:
  case Opcode::Trunc:
  case Opcode::Freeze: return 0;
  case Opcode::ZExt:
  case Opcode::SExt: return instruction->operand(0)->is(Opcode::Load) ? 0 : 1;
  case Opcode::UDiv:
  case Opcode::SDiv: return 4;
  case Opcode::URem:
  case Opcode::SRem: return 6;
  case Opcode::FDiv: return 8;
  case Opcode::CondBr: return 2;
  case Opcode::Call:
    return builtinOf(instruction) == Builtin::SqrtIntrinsic   ? 8
           : builtinOf(instruction) == Builtin::FAbsIntrinsic ? 1
                                                              : 2;
  default: return 1;
  }
}

unsigned VectorTarget::costPerRegister(const Instruction* instruction, unsigned width,
                                       bool hasUniformRight) const {
  const Opcode opcode = instruction->opcode();
  const unsigned product = width == 64 ? 7 : width == 8 || (width == 32 && !hasBlends_) ? 4 : 1;
  const unsigned comparison = width == 64 && !hasBlends_ ? 6 : 1;
  if (isDivision(opcode))
    return intValue(instruction->operand(1))->isPowerOfTwo() && width < 64 ? 4
           : width == 64 ? Scalarized
                         : (opcode >= Opcode::URem ? product : 0) + (hasBlends_ ? 8 : 11);
  if (isShift(opcode))
    return !hasUniformRight && !(hasLaneShifts_ && width >= 32)    ? Scalarized
           : width == 8 || (width == 64 && opcode == Opcode::AShr) ? 3
                                                                   : 1;
  const Builtin builtin = builtinOf(instruction);
  if (isMinOrMax(builtin) || builtin == Builtin::AbsIntrinsic)
    return hasBlends_ && width < 64 ? 1 : comparison + 2;
  if (builtin == Builtin::FShl || builtin == Builtin::FShr)
    return intValue(instruction->argument(2)) ? 3 : Scalarized;
  switch (opcode) {
  case Opcode::Mul: return product;
  case Opcode::FRem: return Scalarized;
  case Opcode::ICmp:
    return comparison + (isSigned(instruction->predicate()) || isEquality(instruction->predicate()) ? 0 : 1);
  case Opcode::Select: return selectCost();
  case Opcode::Trunc: return hasBlends_ ? 1 : 2;
  case Opcode::ZExt: return 1;
  case Opcode::SExt: return hasBlends_ ? 1 : 2;
  case Opcode::FPToUI:
  case Opcode::UIToFP:
  case Opcode::FPToSI:
  case Opcode::SIToFP: {
    const Type* integer =
        instruction->type()->isInteger() ? instruction->type() : instruction->operand(0)->type();
    return integer->width() == 64                                                             ? Scalarized
           : integer->width() == 32 && (opcode == Opcode::FPToUI || opcode == Opcode::UIToFP) ? 6
           : integer->width() == 32                                                           ? 1
                                                                                              : 2;
  }
  default: return std::max(scalarCost(instruction), 1U);
  }
}

unsigned VectorTarget::vectorCost(const Instruction* instruction, unsigned lanes,
                                  bool hasUniformRight) const {
  const Type* widest = widestTypeOf(instruction);
  const unsigned each = costPerRegister(instruction, widest->primitiveBits(), hasUniformRight);
  return each == Scalarized ? lanes * (scalarCost(instruction) + 3) : each * registersFor(widest, lanes);
}

} // namespace miniopt
