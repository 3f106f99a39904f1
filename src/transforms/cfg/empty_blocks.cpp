#include "ir/edges.h"
#include "support/small_vector.h"
#include "transforms/cfg/simplifycfg_steps.h"

namespace miniopt {
namespace {

/// What `phi` of the successor receives when control comes from `source` by way of `block`.
Value* valueThrough(Value* fromBlock, const Block* block, const Block* source) {
  const Instruction* inner = fromBlock->as(Opcode::Phi);
  return inner && inner->block() == block ? inner->incomingValue(source) : fromBlock;
}

/// Walks both lists in step, since either can have thousands of entries.
bool hasEdge(const Block* from, const Block* to) {
  const Use* incoming = to->firstUse();
  for (const Block* successor : from->successors()) {
    if (!incoming) return false;
    if (successor == to || incoming->user()->block() == from) return true;
    incoming = incoming->next();
  }
  return false;
}

/// A source that already has an edge to the successor must give its phis the same values both ways.
bool phisWouldConflict(const Block* block, const Block* successor) {
  for (const Block* source : block->predecessors()) {
    if (!hasEdge(source, successor)) continue;
    for (const Instruction* phi : successor->phis())
      if (phi->operand(phi->anyIncomingIndex(source)) !=
          valueThrough(phi->operand(phi->anyIncomingIndex(block)), block, source))
        return true;
  }
  return false;
}

/// They are used only by the successor's phis, on the edge from this block.
bool phisOnlyFeedEdge(const Block* block) {
  for (const Instruction* phi : block->phis())
    for (const Use& use : phi->uses())
      if (blockOfUse(use) != block) return false;
  return true;
}

} // namespace

bool bypassEmptyBlock(Block* block) {
  Instruction* branch = block->terminator();
  if ((branch->previous() && !isPhi(branch->previous())) || block->isEntry() || block->isAddressTaken())
    return false;
  Block* successor = branch->successor(0);
  if (successor == block || !phisOnlyFeedEdge(block) ||
      (successor->hasPhis() && phisWouldConflict(block, successor)))
    return false;
  for (const Instruction* source : block->users())
    if (source->is(Opcode::CallBr) || source->is(Opcode::IndirectBr)) return false;

  const SmallVector<Block*> sources(block->predecessors().begin(), block->predecessors().end());
  for (Instruction* phi : successor->phis()) {
    const unsigned index = phi->anyIncomingIndex(block);
    Value* fromBlock = phi->operand(index);
    phi->setOperand(index, valueThrough(fromBlock, block, sources[0]));
    phi->setIncomingBlock(index, sources[0]);
    for (Block* source : std::span(sources).subspan(1))
      phi->addIncoming(valueThrough(fromBlock, block, source), source);
  }
  if (successor->hasOneUse()) successor->firstInsertionPoint()->prependRecords(branch->takeRecords());
  if (const MetadataNode* loop = branch->attachment("llvm.loop"))
    for (const Block* source : sources) source->terminator()->setAttachment("llvm.loop", loop);
  block->function()->replaceAllUses(block, successor);
  block->erase();
  return true;
}

} // namespace miniopt
