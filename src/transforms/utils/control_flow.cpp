#include "transforms/utils/control_flow.h"

#include "ir/builder.h"
#include "ir/context.h"
#include "ir/edges.h"
#include "support/small_vector.h"
#include "transforms/utils/dead_code.h"

#include <algorithm>

namespace miniopt {
namespace {

void detachFromSuccessors(const Block* block) {
  for (Block* successor : block->successors()) removePhiEntries(successor, block);
}

void eraseFromEnd(Block* block, const Instruction* last) {
  for (Instruction* instruction : block->reversed()) {
    if (!instruction->isUnused())
      block->function()->replaceAllUses(instruction, poisonFor(instruction->type()));
    instruction->erase();
    if (instruction == last) return;
  }
}

bool isAlreadyEmptied(const Block* block) {
  return block->isAddressTaken() && block->first()->is(Opcode::Unreachable);
}

} // namespace

void replaceWithBranch(Instruction* terminator, Block* destination) {
  bool keptEdge = false;
  for (Block* successor : terminator->successors())
    if (successor != destination || std::exchange(keptEdge, true))
      removePhiEntries(successor, terminator->block());
  IRBuilder(terminator)
      .createBr(destination)
      ->setAttachment("llvm.loop", terminator->attachment("llvm.loop"));
  eraseWithDeadOperands(terminator);
}

void cutOffAt(Instruction* instruction) {
  Block* block = instruction->block();
  detachFromSuccessors(block);
  IRBuilder builder(block);
  builder.setOrigin(instruction);
  eraseFromEnd(block, instruction);
  builder.createUnreachable();
}

void replaceInvokeWithCall(Instruction* invoke) {
  Function* function = invoke->function();
  SmallVector<Value*> operands(invoke->operands().begin(), invoke->operands().end());
  Instruction* call = IRBuilder(invoke).insert(function->createInstruction(
      Opcode::Call, invoke->spelledType(), std::span(operands).first(operands.size() - 2)));
  call->setSignature(&invoke->signature());
  call->setFlags(invoke->flags());
  call->setAttachments(invoke->attachments());
  call->setAttachment("prof", nullptr);
  function->deriveName(call, invoke, "");
  function->replaceAllUses(invoke, call);
  replaceWithBranch(invoke, invoke->successor(0));
}

Block* destinationFor(const Instruction* terminator, const Value* condition) {
  if (!condition->is<ConstantInt>()) return nullptr;
  if (terminator->is(Opcode::CondBr)) return terminator->successor(isZero(condition) ? 1 : 0);
  if (!terminator->is(Opcode::Switch)) return nullptr;
  for (unsigned index = 0; index < terminator->caseCount(); ++index)
    if (terminator->caseValue(index) == condition) return terminator->successor(index + 1);
  return terminator->successor(0);
}

bool foldTerminator(Instruction* terminator) {
  if (!terminator->is(Opcode::CondBr) && !terminator->is(Opcode::Switch)) return false;
  Block* first = terminator->successor(0);
  // Branching on undef is undefined, but lab programs do it, and going one way is kinder than trapping.
  const Value* condition = terminator->condition()->isUndefOrPoison()
                               ? makeZero(terminator->condition()->type())
                               : terminator->condition();
  const bool hasNoChoice = std::ranges::all_of(terminator->successors(),
                                               [&](const Block* successor) { return successor == first; });
  Block* destination = hasNoChoice ? first : destinationFor(terminator, condition);
  if (destination) replaceWithBranch(terminator, destination);
  return destination != nullptr;
}

void eraseDeadBlocks(std::span<Block* const> blocks) {
  std::ranges::for_each(blocks, detachFromSuccessors);
  for (Block* block : blocks) eraseFromEnd(block, block->first());
  for (Block* block : blocks) {
    if (!block->isAddressTaken())
      block->erase();
    else
      IRBuilder(block).createUnreachable()->takeRecords();
  }
}

size_t removeUnreachableBlocks(Function& function) {
  std::vector<uint8_t> isReached(function.blockIdLimit());
  isReached[function.entry()->id()] = true;
  for (SmallVector<const Block*, 32> stack{function.entry()}; !stack.empty();) {
    const Block* block = stack.back();
    stack.pop_back();
    for (const Block* successor : block->successors())
      if (!std::exchange(isReached[successor->id()], true)) stack.push_back(successor);
  }
  std::vector<Block*> dead;
  for (Block* block : function.blocks())
    if (!isReached[block->id()] && !isAlreadyEmptied(block)) dead.push_back(block);
  eraseDeadBlocks(dead);
  return dead.size();
}

void foldSingleEntryPhis(Block* block) {
  for (Instruction* phi : block->phis())
    phi->replaceAndErase(phi->operand(0) == phi ? poisonFor(phi->type()) : phi->operand(0));
}

bool absorbSuccessor(Block* block) {
  Instruction* branch = block->terminator();
  Block* successor = branch->is(Opcode::Br) ? branch->successor(0) : nullptr;
  if (!successor || successor == block || !successor->hasOneUse() || successor->isAddressTaken())
    return false;
  foldSingleEntryPhis(successor);
  for (Block* next : successor->successors()) redirectPhiEntries(next, successor, block);
  branch->erase();
  block->takeInstructions(successor->first());
  successor->erase();
  return true;
}

bool hasFunclets(const Function& function) {
  return function.personality && std::ranges::any_of(function.blocks(), [](const Block* block) {
           return block->isExceptionPad() && !block->firstNonPhi()->is(Opcode::LandingPad);
         });
}

} // namespace miniopt
