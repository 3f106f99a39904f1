// Removes a block that holds only phis and a plain branch.
//
//   a:     br i1 %c, label %empty, label %b   =>   a: br i1 %c, label %next, label %b
//   empty: br label %next
//
// 1. Check that the phis of the successor can still tell the paths apart.
// 2. Give each of those phis an entry for each of the block's predecessors.
// 3. Send the predecessors to the successor.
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
    for (const Instruction* phi : successor->phis()) {
      const Value* direct = phi->operand(phi->anyIncomingIndex(source));
      Value* fromBlock = phi->operand(phi->anyIncomingIndex(block));
      if (direct != valueThrough(fromBlock, block, source)) return true;
    }
  }
  return false;
}

/// They are used only by the successor's phis, on the edge from this block.
bool phisOnlyFeedEdge(const Block* block) {
  for (const Instruction* phi : block->phis()) {
    for (const Use& use : phi->uses())
      if (blockOfUse(use) != block) return false;
  }
  return true;
}

/// Step 1.
bool canBypass(const Block* block) {
  const Instruction* branch = block->terminator();
  const bool doesWork = branch->previous() && !isPhi(branch->previous());
  if (doesWork || block->isEntry() || block->isAddressTaken()) return false;
  const Block* successor = branch->successor(0);
  if (successor == block || !phisOnlyFeedEdge(block)) return false;
  if (successor->hasPhis() && phisWouldConflict(block, successor)) return false;
  // These jump to an address, which a change to their list of successors would not change.
  return std::ranges::none_of(block->users(), [](const Instruction* edge) {
    return edge->isAnyOf(Opcode::CallBr, Opcode::IndirectBr);
  });
}

/// Step 2. The first source takes over the block's entry, and the others get new ones.
void spreadPhiEntries(const Block* successor, const Block* block, std::span<Block* const> sources) {
  for (Instruction* phi : successor->phis()) {
    const unsigned index = phi->anyIncomingIndex(block);
    Value* fromBlock = phi->operand(index);
    phi->setOperand(index, valueThrough(fromBlock, block, sources[0]));
    phi->setIncomingBlock(index, sources[0]);
    for (Block* source : sources.subspan(1)) phi->addIncoming(valueThrough(fromBlock, block, source), source);
  }
}

/// Step 3.
void redirectSources(Block* block, Block* successor, std::span<Block* const> sources) {
  Instruction* branch = block->terminator();
  // The debug records hold in the successor only if no other path leads there.
  if (successor->hasOneUse()) successor->firstInsertionPoint()->prependRecords(branch->takeRecords());
  if (const MetadataNode* pragmas = branch->attachment("llvm.loop")) {
    for (const Block* source : sources) source->terminator()->setAttachment("llvm.loop", pragmas);
  }
  block->function()->replaceAllUses(block, successor);
}

} // namespace

bool bypassEmptyBlock(Block* block) {
  if (!canBypass(block)) return false;
  Block* successor = block->terminator()->successor(0);
  const SmallVector<Block*> sources(block->predecessors().begin(), block->predecessors().end());
  spreadPhiEntries(successor, block, sources);
  redirectSources(block, successor, sources);
  block->erase();
  return true;
}

} // namespace miniopt
