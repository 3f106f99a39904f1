#include "transforms/vector/target.h"

#include "ir/effects.h"
#include "ir/module.h"
#include "support/text.h"
#include "transforms/vector/lanes.h"

#include <algorithm>
#include <bit>

namespace miniopt {
namespace {

// Where the back end works lane by lane, it takes each lane's two operands out, and puts the result in.
constexpr unsigned LaneMoves = 3;

const Type* widestTypeOf(const Instruction* instruction) {
  const Type* operand = laneOperandsOf(instruction)[instruction->is(Opcode::Select) ? 1 : 0]->type();
  return operand->primitiveBits() > instruction->type()->primitiveBits() ? operand : instruction->type();
}

bool is32BitArm(std::string_view architecture) {
  if (architecture.starts_with("arm64")) return false;
  return architecture.starts_with("arm") || architecture.starts_with("thumb");
}

} // namespace

VectorTarget::VectorTarget(const Function& function, const FunctionContext& context) {
  const Attribute* listed = function.attributes().find("target-features");
  const std::vector<std::string_view> features = split(listed ? listed->text : "", ',');
  const auto has = [&](std::string_view feature) { return std::ranges::count(features, feature) != 0; };
  const std::string_view triple = function.module().triple;
  const std::string_view architecture = triple.substr(0, triple.find('-'));

  if (architecture == "x86_64" || has("+sse2")) {
    registerBits_ = has("+avx2") ? 256 : has("-sse2") || has("-sse") ? 0 : 128;
    unit_.hasBlends = has("+sse4.1");
    unit_.hasLaneShifts = has("+avx2");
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

unsigned VectorTarget::vectorCost(const Instruction* instruction, unsigned lanes,
                                  bool hasUniformRight) const {
  const Type* widest = widestTypeOf(instruction);
  const std::optional<unsigned> each =
      vectorTimeOf(instruction, widest->primitiveBits(), hasUniformRight, unit_);
  if (!each) return lanes * (timeOf(instruction) + LaneMoves);
  return *each * registersFor(widest, lanes);
}

} // namespace miniopt
