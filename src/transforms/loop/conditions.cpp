#include "transforms/loop/conditions.h"

namespace miniopt {
namespace {

// Up to eight parts. It also bounds the recursion.
constexpr unsigned DeepestJoin = 3;

/// The second of the two parts, if the requirement needs both. The first is operand 0. The condition is
/// computed in the loop.
Value* secondPartOf(Requirement whole) {
  const auto* join = whole.condition->as<Instruction>();
  if (join->is(whole.holds ? Opcode::And : Opcode::Or)) return join->operand(1);
  if (!join->is(Opcode::Select)) return nullptr;
  // `a ? b : false`, or `a ? true : b`.
  const Value* shortCut = join->operand(whole.holds ? 2 : 1);
  if (shortCut != makeBool(join->context(), !whole.holds)) return nullptr;
  return join->operand(whole.holds ? 1 : 2);
}

void addParts(Requirement whole, const Loop& loop, unsigned depth, SmallVector<Requirement, 4>& parts) {
  Value* second = depth == DeepestJoin || loop.isInvariant(whole.condition) ? nullptr : secondPartOf(whole);
  if (!second) {
    parts.push_back(whole);
    return;
  }
  addParts({whole.condition->as<Instruction>()->operand(0), whole.holds}, loop, depth + 1, parts);
  addParts({second, whole.holds}, loop, depth + 1, parts);
}

} // namespace

Predicate Requirement::predicate() const {
  const Predicate written = condition->as<Instruction>()->predicate();
  return holds ? written : inverse(written);
}

SmallVector<Requirement, 4> partsOf(Requirement whole, const Loop& loop) {
  SmallVector<Requirement, 4> parts;
  addParts(whole, loop, 0, parts);
  return parts;
}

bool testsAtLatch(const Loop& loop) {
  const Instruction* branch = loop.latch()->terminator();
  if (!branch->is(Opcode::CondBr)) return false;
  return !loop.contains(branch->successor(0)) || !loop.contains(branch->successor(1));
}

Requirement requirementToStay(const Instruction* branch, const Loop& loop) {
  return {branch->condition(), loop.contains(branch->successor(0))};
}

} // namespace miniopt
