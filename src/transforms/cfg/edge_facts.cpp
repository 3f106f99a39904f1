#include "transforms/cfg/edge_facts.h"

#include "analysis/range.h"
#include "ir/fold.h"
#include "support/small_vector.h"

#include <algorithm>

namespace miniopt {
namespace {

// Nothing is cached, so each level can multiply the time.
constexpr unsigned DeepestCondition = 4;
// A range holds no wider integers.
constexpr unsigned WidestRange = 64;

/// As in `x & 0` and `x | -1`, where the other operand does not matter.
bool decidesAlone(const Instruction* instruction, const Constant* operand) {
  if (!operand || !intValue(operand)) return false;
  if (instruction->is(Opcode::And)) return operand->isZero();
  return instruction->is(Opcode::Or) && intValue(operand)->isAllOnes();
}

/// An operand that is not known is null, and so is the result.
Constant* foldKnown(const Instruction* instruction, std::span<Constant* const> operands) {
  if (instruction->is(Opcode::Select)) {
    const Constant* condition = operands[0];
    if (condition && intValue(condition)) return condition->isZero() ? operands[2] : operands[1];
  }
  for (Constant* operand : operands)
    if (decidesAlone(instruction, operand)) return operand;
  if (std::ranges::count(operands, nullptr) != 0) return nullptr;
  return foldInstruction(instruction, operands);
}

} // namespace

EdgeFacts::EdgeFacts(const Block* source, const Block* block) : source_(source), block_(block) {
  const Block* decider = source;
  const Block* entered = block;
  // A predecessor that only passes control on knows what its own predecessor decided.
  if (source->terminator()->is(Opcode::Br) && source->singlePredecessor()) {
    decider = source->singlePredecessor();
    entered = source;
  }
  const Instruction* branch = decider->terminator();
  if (!branch->is(Opcode::CondBr) || branch->successor(0) == branch->successor(1)) return;
  decided_ = branch->condition();
  holds_ = branch->successor(0) == entered;
}

Constant* EdgeFacts::evaluate(Value* value, unsigned depth) const {
  if (Value* outside = seenFromSource(value)) {
    if (outside == decided_) return makeBool(value->context(), holds_);
    return outside->as<Constant>();
  }
  const auto* instruction = value->as<Instruction>();
  if (depth > DeepestCondition || instruction->isCall()) return nullptr;
  // A copy of the block computes these again, and may get another result: another choice for poison, another
  // NaN, or another rounding under fast-math flags.
  if (instruction->is(Opcode::Freeze) || instruction->type()->scalar()->isFloat()) return nullptr;
  if (instruction->is(Opcode::ICmp)) {
    if (Constant* implied = evaluateCompare(instruction)) return implied;
  }
  SmallVector<Constant*> operands;
  for (Value* operand : instruction->operands()) operands.push_back(evaluate(operand, depth + 1));
  return foldKnown(instruction, operands);
}

/// Null for what the block itself computes.
Value* EdgeFacts::seenFromSource(Value* value) const {
  if (!isComputedIn(value, block_)) return value;
  const Instruction* phi = value->as(Opcode::Phi);
  return phi ? phi->incomingValue(source_) : nullptr;
}

/// What an earlier compare of the same value implies about this one, or null.
Constant* EdgeFacts::evaluateCompare(const Instruction* compare) const {
  const Instruction* earlier = decided_ ? decided_->as(Opcode::ICmp) : nullptr;
  if (!earlier || seenFromSource(compare->operand(0)) != earlier->operand(0)) return nullptr;
  const Predicate known = holds_ ? earlier->predicate() : inverse(earlier->predicate());
  const Predicate asked = compare->predicate();
  const Value* right = seenFromSource(compare->operand(1));
  if (right == earlier->operand(1) && isAnyOf(asked, known, inverse(known)))
    return makeBool(compare->context(), asked == known);

  // Both compare with constants, as where `x < 3` implies `x < 5`.
  const Integer* bound = intValue(earlier->operand(1));
  if (!bound || !right || !intValue(right)) return nullptr;
  if (bound->width() > WidestRange) return nullptr;
  const Range possible = Range::full(bound->width()).where(known, Range::only(*bound));
  const std::optional<bool> answer = decideCompare(asked, possible, Range::only(*intValue(right)));
  return answer ? makeBool(compare->context(), *answer) : nullptr;
}

} // namespace miniopt
