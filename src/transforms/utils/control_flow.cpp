#include "transforms/utils/control_flow.h"

#include "ir/builder.h"
#include "ir/edges.h"
#include "ir/loop_edges.h"
#include "ir/module.h"
#include "ir/restrictions.h"
#include "support/check.h"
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

/// Puts the new one before the old, and gives it the old one's uses.
void recreateCall(Instruction* old, Opcode opcode, std::span<Value* const> operands) {
  Function* function = old->function();
  const DebugRecordList records = old->takeRecords();
  Instruction* call =
      IRBuilder(old).insert(function->createInstruction(opcode, old->spelledType(), operands));
  call->prependRecords(records);
  call->setSignature(&old->signature());
  call->setAttachments(old->attachments());
  call->setAttachment("prof", nullptr);
  // LLVM refuses these on an invoke.
  call->setAttachment("tbaa", nullptr);
  call->setAttachment("noalias.addrspace", nullptr);
  function->deriveName(call, old, "");
  function->replaceAllUses(old, call);
}

/// Most functions do, and so have no cycle to search for.
bool onlyBranchesForwards(const Function& function) {
  std::vector<bool> isPassed(function.blockIdLimit());
  return std::ranges::all_of(function.blocks(), [&](const Block* block) {
    isPassed[block->id()] = true;
    return std::ranges::none_of(block->successors(),
                                [&](const Block* next) -> bool { return isPassed[next->id()]; });
  });
}

bool isAlreadyEmptied(const Block* block) {
  return block->isAddressTaken() && block->first()->is(Opcode::Unreachable);
}

/// No other convergent operation may come before it in its block.
bool isConvergenceLoop(const Instruction* instruction) {
  return instruction->callsIntrinsic() &&
         instruction->callee()->as<Function>()->name() == "llvm.experimental.convergence.loop";
}

/// For a phi with one entry. No call takes a constant tile, so its phi has to stand in for it.
bool mustStay(const Instruction* phi) {
  return phi->operand(0)->is<Constant>() && !hasConstants(phi->type());
}

} // namespace

void replaceWithBranch(Instruction* terminator, Block* destination, KeepOperands keep) {
  bool keptEdge = false;
  for (Block* successor : terminator->successors())
    if (successor != destination || std::exchange(keptEdge, true))
      removePhiEntries(successor, terminator->block());
  const MetadataNode* pragmas = terminator->attachment("llvm.loop");
  if (pragmas && !closesOwnLoop(terminator, destination).value_or(false)) pragmas = nullptr;
  IRBuilder(terminator).createBr(destination)->setAttachment("llvm.loop", pragmas);
  if (keep == KeepOperands::Yes)
    terminator->erase();
  else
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
  const SmallVector<Value*> operands(invoke->operands().begin(), invoke->operands().end());
  recreateCall(invoke, Opcode::Call, std::span(operands).first(operands.size() - 2));
  replaceWithBranch(invoke, invoke->successor(0));
}

void replaceCallWithInvoke(Instruction* call, Block* next, Block* handler) {
  SmallVector<Value*> operands(call->operands().begin(), call->operands().end());
  operands.insert(operands.end(), {next, handler});
  recreateCall(call, Opcode::Invoke, operands);
  call->erase();
}

void swapBranchTargets(Instruction* branch) {
  branch->swapOperands(1, 2);
  const std::optional<BranchWeights> weights = weightsOf(branch);
  branch->setAttachment(
      "prof",
      weights ? branch->function()->module().branchWeights(weights->ifFalse, weights->ifTrue) : nullptr);
}

std::optional<BranchWeights> weightsOf(const Instruction* branch) {
  const MetadataNode* node = branch->attachment("prof");
  if (!node || node->tag() != "branch_weights" || node->fields.size() < 3) return std::nullopt;
  const auto weight = [&](size_t fromEnd) {
    const Constant* constant = node->fields[node->fields.size() - fromEnd].constant();
    return constant && intValue(constant) ? static_cast<uint32_t>(intValue(constant)->low64()) : 1;
  };
  return BranchWeights{weight(2), weight(1)};
}

Block* destinationFor(const Instruction* terminator, const Value* condition) {
  if (!condition->is<ConstantInt>()) return nullptr;
  if (terminator->is(Opcode::CondBr)) return terminator->successor(isZero(condition) ? 1 : 0);
  MINIOPT_CHECK(terminator->is(Opcode::Switch));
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
  enum State : uint8_t { Unseen, Passed, Reached };
  std::vector<State> states(function.blockIdLimit());
  states[function.entry()->id()] = Reached;
  // A sweep in layout order is kind to the cache. Only an edge back to a block that it has passed needs a
  // search.
  SmallVector<const Block*> pending;
  for (const Block* next : function.blocks()) {
    if (states[next->id()] == Reached)
      pending.push_back(next);
    else
      states[next->id()] = Passed;
    while (!pending.empty()) {
      const Block* block = pending.back();
      pending.pop_back();
      for (const Block* successor : block->successors())
        if (std::exchange(states[successor->id()], Reached) == Passed) pending.push_back(successor);
    }
  }
  std::vector<Block*> dead;
  for (Block* block : function.blocks())
    if (states[block->id()] != Reached && !isAlreadyEmptied(block)) dead.push_back(block);
  eraseDeadBlocks(dead);
  return dead.size();
}

void foldSingleEntryPhis(Block* block) {
  for (Instruction* phi : block->phis())
    if (!mustStay(phi))
      phi->replaceAndErase(phi->operand(0) == phi ? poisonFor(phi->type()) : phi->operand(0));
}

bool absorbSuccessor(Block* block) {
  Instruction* branch = block->terminator();
  Block* successor = branch->is(Opcode::Br) ? branch->successor(0) : nullptr;
  if (!successor || successor == block || !successor->hasOneUse() || successor->isAddressTaken())
    return false;
  if (std::ranges::any_of(successor->instructions(), isConvergenceLoop)) return false;
  if (std::ranges::any_of(successor->phis(), mustStay)) return false;
  foldSingleEntryPhis(successor);
  for (Block* next : successor->successors()) redirectPhiEntries(next, successor, block);
  branch->erase();
  block->takeInstructions(successor->first());
  successor->erase();
  return true;
}

void mergeBlocks(Function& function) {
  for (Block* block : function.blocks())
    while (absorbSuccessor(block)) {
    }
}

std::vector<bool> findBackEdgeTargets(const Function& function) {
  enum State : uint8_t { Unseen, OnPath, Finished };
  std::vector<bool> isTarget(function.blockIdLimit());
  if (onlyBranchesForwards(function)) return isTarget;
  std::vector<State> states(function.blockIdLimit());
  for (SmallVector<std::pair<const Block*, unsigned>, 32> path{{function.entry(), 0}}; !path.empty();) {
    const auto [block, index] = path.back();
    prefetchBeyond(block, index != 0);
    states[block->id()] = index == block->successors().size() ? Finished : OnPath;
    if (states[block->id()] == Finished) {
      path.pop_back();
      continue;
    }
    const Block* next = block->successors()[path.back().second++];
    if (states[next->id()] == OnPath) isTarget[next->id()] = true;
    if (states[next->id()] == Unseen) path.emplace_back(next, 0);
  }
  return isTarget;
}

bool mustPrecedeReturn(const Instruction* instruction) {
  if (instruction->hasFlag(flag::MustTail)) return true;
  return instruction->callsIntrinsic() &&
         instruction->callee()->as<Function>()->name().starts_with("llvm.experimental.deoptimize");
}

bool mustFollowCall(const Instruction* ret) {
  const Instruction* before = ret->previous();
  if (before && before->is(Opcode::BitCast)) before = before->previous();
  return before && mustPrecedeReturn(before);
}

bool hasFunclets(const Function& function) {
  return function.personality && std::ranges::any_of(function.blocks(), [](const Block* block) {
           return block->isExceptionPad() && !block->firstNonPhi()->is(Opcode::LandingPad);
         });
}

} // namespace miniopt
