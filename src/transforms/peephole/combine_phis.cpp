// Removes a cycle of phis that holds one value, and moves an instruction into the phi that is its operand,
// where it folds for all entries but at most one.
//
//   icmp eq (phi 0, 1, x), 0   =>   phi true, false, (icmp eq x, 0)
//
// A test that becomes one compare, as `(a <=> b) < 0` does, counts as folding.
#include "analysis/nonzero.h"
#include "ir/fold.h"
#include "ir/restrictions.h"
#include "support/check.h"
#include "support/small_vector.h"
#include "transforms/peephole/combiners.h"

namespace miniopt {
namespace {

// Each phi searches anew, so an unlimited search would be quadratic.
constexpr size_t MostPhisInCycle = 8;

/// Its result depends on its first operand alone.
bool takesOneValue(const Instruction* instruction) {
  const Opcode opcode = instruction->opcode();
  if (isCast(opcode)) return true;
  return (isCompare(opcode) || isIntBinary(opcode)) && instruction->operand(1)->is<Constant>();
}

bool testsForZero(const Instruction* instruction) {
  return instruction->is(Opcode::ICmp) && isEquality(instruction->predicate()) &&
         isZero(instruction->operand(1));
}

/// Frontends keep a truth value as a byte, and make an i1 of it again by a `trunc` or a test.
Value* beforeWidening(const Instruction* instruction, const Value* entry) {
  const Instruction* widening = entry->as(Opcode::ZExt);
  if (!widening || widening->operand(0)->type() != instruction->type()) return nullptr;
  const bool narrows = instruction->is(Opcode::Trunc) ||
                       (testsForZero(instruction) && instruction->predicate() == Predicate::Ne);
  return narrows ? widening->operand(0) : nullptr;
}

/// What the instruction gives with `entry` as its first operand, if that takes no instruction; or null.
Value* foldFor(const Instruction* instruction, Value* entry) {
  if (Value* narrow = beforeWidening(instruction, entry)) return narrow;
  if (testsForZero(instruction) && isNeverZero(entry, *instruction->function()))
    return makeBool(instruction->context(), instruction->predicate() == Predicate::Ne);
  auto* first = entry->as<Constant>();
  if (!first) return nullptr;
  Constant* second = isCast(instruction->opcode()) ? nullptr : instruction->operand(1)->as<Constant>();
  Constant* const operands[] = {first, second};
  return foldInstruction(instruction, std::span(operands).first(instruction->operandCount()));
}

bool canComputeIn(const Block* source, const Instruction* instruction, const DominatorTree& tree) {
  // Along a back edge, it could be carried round the loop for ever.
  const bool goesForward =
      tree.isReachable(source) && tree.position(source) < tree.position(instruction->block());
  if (!goesForward) return false;
  // Paths that lead elsewhere must not pay for it.
  if (!source->terminator()->is(Opcode::Br)) return false;
  // Only a cast or a compare is thought worth moving, and neither can trap.
  return !isIntBinary(instruction->opcode());
}

} // namespace

/// Phis that take from each other, round a loop, and otherwise bring only one value.
Value* findOnlySource(Instruction* phi, FunctionContext& context) {
  SmallVector<const Value*, MostPhisInCycle> cycle{phi};
  Value* source = nullptr;
  for (size_t next = 0; next < cycle.size(); ++next) {
    for (Value* entry : cycle[next]->as<Instruction>()->operands()) {
      if (!entry->is(Opcode::Phi)) {
        if (source && entry != source) return nullptr;
        source = entry;
      } else if (std::ranges::count(cycle, entry) == 0) {
        if (cycle.size() == MostPhisInCycle) return nullptr;
        cycle.push_back(entry);
      }
    }
  }
  if (!hasConstants(phi->type())) return nullptr;
  // Every path to the phi has entered the cycle with that value, so the value dominates it.
  MINIOPT_CHECK(source != nullptr);
  context.done(phi, "{} is always {}", phi, source);
  return source;
}

Value* foldIntoPhi(Instruction* instruction, FunctionContext& context) {
  const Instruction* phi = instruction->operand(0)->as<Instruction>();
  if (!takesOneValue(instruction) || !phi->hasOneUse() || phi->block() != instruction->block())
    return nullptr;

  SmallVector<Value*> results;
  std::optional<unsigned> computed; // The entry that does not fold.
  for (unsigned index = 0; index < phi->operandCount(); ++index) {
    Value* result = foldFor(instruction, phi->operand(index));
    results.push_back(result);
    if (result) continue;
    if (!context.vocabulary.isRestricted() && canAnswerByCompares(instruction, phi->operand(index))) continue;
    // A second copy would make the code grow.
    if (computed) return nullptr;
    if (!canComputeIn(phi->incomingBlock(index), instruction, context.dominators())) return nullptr;
    computed = index;
  }
  if (computed) {
    IRBuilder builder(phi->incomingBlock(*computed)->terminator());
    Instruction* copy = builder.insert(instruction->function()->cloneInstruction(instruction));
    copy->setOperand(0, phi->operand(*computed));
    results[*computed] = copy;
  }
  for (unsigned index = 0; index < phi->operandCount(); ++index)
    if (!results[index]) results[index] = answerByCompares(instruction, phi->operand(index));
  Instruction* folded = IRBuilder(instruction).createPhi(instruction->spelledType(), phi->operandCount());
  for (unsigned index = 0; index < phi->operandCount(); ++index)
    folded->addIncoming(results[index], phi->incomingBlock(index));
  return folded;
}

} // namespace miniopt
