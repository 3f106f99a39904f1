#include "transforms/cfg/edge_facts.h"

#include "analysis/range.h"
#include "ir/fold.h"
#include "support/small_vector.h"

#include <algorithm>

namespace miniopt {
namespace {

// Nothing is cached, so each level can multiply the time.
constexpr unsigned DeepestCondition = 4;
// How far back the only way to an edge is followed. Each test found there is tried on each compare.
constexpr unsigned MostEarlierEdges = 4;
// Each edge out of a switch searches it for its case, and each extraction a chain of insertions for its
// member.
constexpr unsigned MostSearched = 16;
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

/// What was put at that index of an aggregate, or null.
Value* insertedMember(Value* aggregate, const Value* index) {
  for (unsigned seen = 0; seen < MostSearched; ++seen) {
    if (const auto* constant = aggregate->as<Constant>()) return constant->member(intValue(index)->low64());
    const Instruction* insertion = aggregate->as(Opcode::InsertValue);
    if (!insertion || insertion->operandCount() != 3) return nullptr;
    if (insertion->operand(2) == index) return insertion->operand(1);
    aggregate = insertion->operand(0);
  }
  return nullptr;
}

/// What an earlier compare, which came out as `known` says, implies about `left asked right`.
std::optional<bool> impliedBy(const Instruction* earlier, Predicate known, Predicate asked, const Value* left,
                              const Value* right) {
  if (left != earlier->operand(0)) return std::nullopt;
  if (right == earlier->operand(1) && isAnyOf(asked, known, inverse(known))) return asked == known;

  // Both compare with constants, as where `x < 3` implies `x < 5`.
  const Integer* bound = intValue(earlier->operand(1));
  if (!bound || !intValue(right) || bound->width() > WidestRange) return std::nullopt;
  const Range possible = Range::full(bound->width()).where(known, Range::only(*bound));
  return decideCompare(asked, possible, Range::only(*intValue(right)));
}

} // namespace

EdgeFacts::EdgeFacts(const Block* source, const Block* block) : source_(source), block_(block) {
  const Block* entered = block;
  // A block with one way in knows what was decided on that way.
  for (unsigned count = 0; source && count < MostEarlierEdges; ++count) {
    learnFromEdge(source->terminator(), entered);
    entered = std::exchange(source, source->singlePredecessor());
  }
}

void EdgeFacts::learnFromEdge(const Instruction* branch, const Block* entered) {
  if (!branch->isAnyOf(Opcode::CondBr, Opcode::Switch) || branch->successorCount() > MostSearched) return;
  if (std::ranges::count(branch->successors(), entered) != 1) return;
  if (branch->is(Opcode::CondBr)) {
    outcomes_.push_back({branch->condition(), makeBool(branch->context(), branch->successor(0) == entered)});
    return;
  }
  for (unsigned index = 0; index < branch->caseCount(); ++index)
    if (branch->successor(index + 1) == entered)
      outcomes_.push_back({branch->condition(), branch->caseValue(index)});
}

Constant* EdgeFacts::evaluate(Value* value, unsigned depth) const {
  if (Value* outside = seenFromSource(value)) {
    const auto* outcome = std::ranges::find(outcomes_, outside, &Outcome::tested);
    return outcome != outcomes_.end() ? outcome->value : outside->as<Constant>();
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
  if (const Instruction* phi = value->as(Opcode::Phi)) return phi->incomingValue(source_);
  // As with the tag of an optional value that an inlined function returned.
  const Instruction* extraction = value->as(Opcode::ExtractValue);
  if (!extraction || extraction->operandCount() != 2) return nullptr;
  const Instruction* aggregates = extraction->operand(0)->as(Opcode::Phi);
  if (!aggregates || aggregates->block() != block_) return nullptr;
  return insertedMember(aggregates->incomingValue(source_), extraction->operand(1));
}

/// What is known about a compare although its operands are not, or null.
Constant* EdgeFacts::evaluateCompare(const Instruction* compare) const {
  const Value* left = seenFromSource(compare->operand(0));
  const Value* right = seenFromSource(compare->operand(1));
  if (!left || !right || compare->type()->isVector()) return nullptr;
  // As when a search returns the end that it was given.
  if (left == right && left->is<LocalValue>())
    return makeBool(compare->context(), holdsFor(compare->predicate(), outcome::Equal));
  for (const auto& [tested, value] : outcomes_) {
    const Instruction* earlier = tested->as(Opcode::ICmp);
    if (!earlier) continue;
    const Predicate known = value->isZero() ? inverse(earlier->predicate()) : earlier->predicate();
    if (const std::optional<bool> answer = impliedBy(earlier, known, compare->predicate(), left, right))
      return makeBool(compare->context(), *answer);
  }
  return nullptr;
}

} // namespace miniopt
