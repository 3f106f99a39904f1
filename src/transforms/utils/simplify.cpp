#include "transforms/utils/simplify.h"

#include "ir/effects.h"
#include "ir/fold.h"
#include "transforms/utils/phis.h"
#include "transforms/utils/worklist.h"

namespace miniopt {
namespace {

Value* applyIdentity(const Instruction* instruction, Value* left, Value* right) {
  using enum Opcode;
  const Opcode opcode = instruction->opcode();
  if (const Integer* constant = intValue(right)) {
    if (constant->isZero() &&
        (opcode == Add || opcode == Sub || opcode == Or || opcode == Xor || isShift(opcode)))
      return left;
    if (constant->isZero() && (opcode == Mul || opcode == And)) return right;
    if (constant->isOne() && (opcode == Mul || opcode == SDiv || opcode == UDiv)) return left;
    if (constant->isOne() && (opcode == SRem || opcode == URem)) return makeZero(left->type());
    if (constant->isAllOnes() && (opcode == And || opcode == Or)) return opcode == And ? left : right;
  }
  if (isZero(left) && (isDivision(opcode) || isShift(opcode))) return left;
  if (left == right && (opcode == Sub || opcode == Xor)) return makeZero(left->type());
  return left == right && (opcode == And || opcode == Or) ? left : nullptr;
}

} // namespace

Value* simplify(Instruction* instruction, const DominatorTree* tree) {
  if (isPhi(instruction)) return singleValueOf(instruction, tree);
  if (Constant* folded = foldInstruction(instruction)) return folded;
  if (!isIntBinary(instruction->opcode())) return nullptr;
  Value* result = applyIdentity(instruction, instruction->operand(0), instruction->operand(1));
  return result || !isCommutative(instruction->opcode())
             ? result
             : applyIdentity(instruction, instruction->operand(1), instruction->operand(0));
}

size_t replaceToFixedPoint(const DominatorTree& tree, FunctionRef<Value*(Instruction*)> replacementFor) {
  size_t count = 0;
  Worklist again;
  const auto visit = [&](Instruction* instruction, bool isSweeping) {
    Value* replacement = instruction->type()->isVoid() ? nullptr : replacementFor(instruction);
    if (!replacement) return;
    // The sweep is still to reach every user but the phis of loops.
    for (Instruction* user : instruction->users())
      if (!isSweeping || isPhi(user)) again.push(user);
    instruction->replaceAndErase(replacement);
    ++count;
  };
  for (const Block* block : tree.reversePostorder())
    for (Instruction* instruction : block->instructions()) visit(instruction, true);
  while (Instruction* instruction = again.pop())
    if (tree.isReachable(instruction->block())) visit(instruction, false);
  return count;
}

} // namespace miniopt
