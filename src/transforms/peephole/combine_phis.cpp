#include "analysis/address.h"
#include "ir/fold.h"
#include "support/small_vector.h"
#include "transforms/peephole/combiners.h"

namespace miniopt {

/// `icmp eq (phi 0, 1, x), 0` becomes `phi true, false, (icmp eq x, 0)`.
Value* foldIntoPhi(Instruction* instruction, FunctionContext& context) {
  const Opcode opcode = instruction->opcode();
  const Instruction* phi = instruction->operand(0)->as<Instruction>();
  const bool takesOneValue = isCast(opcode) || ((isCompare(opcode) || isIntBinary(opcode)) &&
                                                instruction->operand(1)->is<Constant>());
  if (!takesOneValue || !phi->hasOneUse() || phi->block() != instruction->block()) return nullptr;

  SmallVector<Value*> results;
  std::optional<unsigned> computed;
  for (unsigned index = 0; index < phi->operandCount(); ++index) {
    Constant* const operands[] = {phi->operand(index)->as<Constant>(),
                                  isCast(opcode) ? nullptr : instruction->operand(1)->as<Constant>()};
    if (results.emplace_back(
            operands[0] ? foldInstruction(instruction, std::span(operands).first(instruction->operandCount()))
                        : nullptr))
      continue;
    // One entry may be computed in its block instead, as long as that does not carry it round a loop.
    const Block* source = phi->incomingBlock(index);
    const DominatorTree& tree = context.dominators();
    const bool goesForward = tree.isReachable(source) && tree.position(source) < tree.position(phi->block());
    if (std::exchange(computed, index) || !goesForward || !source->terminator()->is(Opcode::Br) ||
        isIntBinary(opcode) || !isSafeToSpeculate(instruction))
      return nullptr;
  }
  if (computed) {
    Instruction* copy = IRBuilder(phi->incomingBlock(*computed)->terminator())
                            .insert(instruction->function()->cloneInstruction(instruction));
    copy->setOperand(0, phi->operand(*computed));
    results[*computed] = copy;
  }
  Instruction* folded = IRBuilder(instruction).createPhi(instruction->spelledType(), phi->operandCount());
  for (unsigned index = 0; index < phi->operandCount(); ++index)
    folded->addIncoming(results[index], phi->incomingBlock(index));
  return folded;
}

} // namespace miniopt
