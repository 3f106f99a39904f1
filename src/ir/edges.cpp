#include "ir/edges.h"

#include "ir/builder.h"
#include "ir/loop_edges.h"

namespace miniopt {

void removePhiEntries(Block* block, const Block* source) {
  for (Instruction* phi : block->phis()) phi->removeIncoming(phi->anyIncomingIndex(source));
}

void redirectPhiEntries(Block* block, const Block* oldSource, Block* newSource) {
  for (Instruction* phi : block->phis())
    for (unsigned index = 0; index < phi->operandCount(); ++index)
      if (phi->incomingBlock(index) == oldSource) phi->setIncomingBlock(index, newSource);
}

void copyPhiEntries(Block* block, const Block* model, Block* newSource) {
  for (Instruction* phi : block->phis())
    phi->addIncoming(phi->operand(phi->anyIncomingIndex(model)), newSource);
}

bool canSplitEdge(const Instruction* terminator, unsigned successor) {
  return !terminator->is(Opcode::IndirectBr) && !terminator->is(Opcode::CallBr) &&
         !terminator->successor(successor)->isExceptionPad();
}

bool isCriticalEdge(const Instruction* terminator, unsigned successor) {
  return terminator->successorCount() > 1 && !terminator->successor(successor)->hasOneUse();
}

Block* splitEdge(Instruction* terminator, unsigned successor) {
  Block* source = terminator->block();
  Block* destination = terminator->successor(successor);
  const MetadataNode* pragmas = terminator->attachment("llvm.loop");
  const std::optional<bool> takesPragmas = pragmas ? closesOwnLoop(terminator, destination) : false;
  Block* middle = source->function()->createBlock();
  source->function()->deriveName(middle, source, ".edge");
  middle->moveAfter(source);
  IRBuilder builder(middle);
  builder.setOrigin(terminator);
  Instruction* branch = builder.createBr(destination);
  // Left behind, they would speak of no loop, or of the one around it. In doubt, neither branch has them.
  if (takesPragmas.value_or(false)) branch->setAttachment("llvm.loop", pragmas);
  if (takesPragmas.value_or(true)) terminator->setAttachment("llvm.loop", nullptr);
  terminator->setSuccessor(successor, middle);
  for (Instruction* phi : destination->phis()) phi->setIncomingBlock(phi->anyIncomingIndex(source), middle);
  return middle;
}

Block* splitBlockBefore(Instruction* first, std::string_view nameSuffix) {
  Block* head = first->block();
  Block* tail = head->function()->createBlock();
  head->function()->deriveName(tail, head, nameSuffix);
  tail->moveAfter(head);
  tail->takeInstructions(first);
  for (Block* successor : tail->successors()) redirectPhiEntries(successor, head, tail);
  return tail;
}

} // namespace miniopt
