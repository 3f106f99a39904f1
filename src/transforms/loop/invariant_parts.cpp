// Instructions that vary, but hide work that does not:
//
//   x / d             =>   x * (1 / d)        if `arcp` allows it
//   i < n && i < m    =>   i < min(n, m)      which also gives the loop a trip count
#include "transforms/loop/invariant_parts.h"

#include "analysis/definedness.h"
#include "ir/context.h"
#include "transforms/loop/conditions.h"
#include "transforms/utils/dead_code.h"

namespace miniopt {
namespace {

void replace(Instruction* old, Value* replacement) {
  old->function()->replaceAllUses(old, replacement);
  eraseWithDeadOperands(old);
}

void hoistReciprocal(Instruction* division, const Loop& loop, FunctionContext& context) {
  Value* divisor = division->operand(1);
  if (!division->hasFlag(flag::Reciprocal) || !loop.isInvariant(divisor) || divisor->is<Constant>()) return;
  Type* type = division->type();
  if (!type->scalar()->is(TypeKind::Float) && !type->scalar()->is(TypeKind::Double)) return;
  if (division->function()->has(Attr::StrictFp)) return;
  context.done(division, "{} becomes a product with the reciprocal of {}", division, divisor);
  context.count("reciprocals hoisted");

  Constant* one = makeFloat(type->scalar(), 1);
  if (type->isVector()) one = makeSplat(type, one);
  // The reciprocal may be infinite where no quotient is.
  const Flags flags = division->flags() & ~flag::MakesPoison;
  Instruction* reciprocal =
      IRBuilder(loop.preheader()->terminator()).create(Opcode::FDiv, type, {one, divisor}, flags);
  division->function()->deriveName(reciprocal, divisor, ".reciprocal");
  replace(division,
          IRBuilder(division).create(Opcode::FMul, type, {division->operand(0), reciprocal}, flags));
}

/// `moving predicate bound`
struct BoundTest {
  Value* moving;
  Predicate predicate;
  Value* bound;
};

std::optional<BoundTest> boundTestOf(const Requirement& part, const Loop& loop) {
  const Instruction* compare = part.condition->as(Opcode::ICmp);
  if (!compare || !compare->hasOneUse() || isEquality(compare->predicate())) return std::nullopt;
  Value* left = compare->operand(0);
  Value* right = compare->operand(1);
  if (!left->type()->isInteger()) return std::nullopt;
  if (loop.isInvariant(right)) return BoundTest{left, part.predicate(), right};
  if (loop.isInvariant(left)) return BoundTest{right, swapped(part.predicate()), left};
  return std::nullopt;
}

Builtin tighterBoundFor(Predicate predicate) {
  if (holdsFor(predicate, outcome::Less)) return isSigned(predicate) ? Builtin::SMin : Builtin::UMin;
  return isSigned(predicate) ? Builtin::SMax : Builtin::UMax;
}

/// Returns whether it has merged the two tests that `join` needs in order to be `holds`.
bool mergeBounds(Instruction* join, bool holds, const Loop& loop, FunctionContext& context) {
  const SmallVector<Requirement, 4> parts = partsOf({join, holds}, loop);
  if (parts.size() != 2) return false;
  const std::optional<BoundTest> first = boundTestOf(parts[0], loop);
  const std::optional<BoundTest> second = boundTestOf(parts[1], loop);
  if (!first || !second || first.value().moving != second.value().moving) return false;
  if (first->predicate != second->predicate) return false;
  const Builtin tighter = tighterBoundFor(first->predicate);
  if (!context.vocabulary.allows(tighter, Opcode::Freeze)) return false;
  context.done(join, "{} compares {} with one bound, which is computed before the loop", join, first->moving);
  context.count("bounds merged");

  IRBuilder builder(loop.preheader()->terminator());
  Value* other = second->bound;
  // A select does not look at the second test once the first has decided.
  if (join->is(Opcode::Select) && !isNeverPoison(other))
    other = builder.create(Opcode::Freeze, other->type(), {other});
  Value* bound = context.vocabulary.createIntrinsic(builder, tighter, other->type(), {first->bound, other});
  const Predicate predicate = holds ? first->predicate : inverse(first->predicate);
  replace(join, IRBuilder(join).createCompare(predicate, first->moving, bound));
  return true;
}

} // namespace

void hoistInvariantPart(Instruction* instruction, const Loop& loop, FunctionContext& context) {
  if (instruction->is(Opcode::FDiv)) {
    hoistReciprocal(instruction, loop, context);
    return;
  }
  if (!instruction->isAnyOf(Opcode::And, Opcode::Or, Opcode::Select)) return;
  if (!instruction->type()->isInteger(1)) return;
  if (!mergeBounds(instruction, true, loop, context)) mergeBounds(instruction, false, loop, context);
}

} // namespace miniopt
