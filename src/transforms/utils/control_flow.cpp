// The edits of control_flow.h that concern one terminator or block. Its searches are in graph_search.cpp.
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

// An invoke's operands are those of a call, and then these.
constexpr size_t InvokeSuccessors = 2;

void detachFromSuccessors(const Block* block) {
  for (Block* successor : block->successors()) removePhiEntries(successor, block);
}

/// Erases backwards, up to and including `last`. Whatever still uses one of them can never run.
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
  // A call has one weight, and an invoke two.
  call->setAttachment("prof", nullptr);
  // LLVM refuses these on an invoke.
  call->setAttachment("tbaa", nullptr);
  call->setAttachment("noalias.addrspace", nullptr);
  function->deriveName(call, old, "");
  function->replaceAllUses(old, call);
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

/// A weight that is no integer counts as 1.
uint32_t weightIn(const Constant* constant) {
  if (!constant || !intValue(constant)) return 1;
  return static_cast<uint32_t>(intValue(constant)->low64());
}

} // namespace

void replaceWithBranch(Instruction* terminator, Block* destination, KeepOperands keep) {
  bool keptEdge = false;
  for (Block* successor : terminator->successors()) {
    if (successor == destination && !keptEdge)
      keptEdge = true;
    else
      removePhiEntries(successor, terminator->block());
  }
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
  recreateCall(invoke, Opcode::Call, std::span(operands).first(operands.size() - InvokeSuccessors));
  replaceWithBranch(invoke, invoke->successor(0));
}

void replaceCallWithInvoke(Instruction* call, Block* next, Block* handler) {
  SmallVector<Value*> operands(call->operands().begin(), call->operands().end());
  operands.insert(operands.end(), {next, handler});
  recreateCall(call, Opcode::Invoke, operands);
  call->erase();
}

void swapBranchTargets(Instruction* branch) {
  branch->swapOperands(1, 2); // Operand 0 is the condition.
  const MetadataNode* swapped = nullptr;
  if (const std::optional<BranchWeights> weights = weightsOf(branch))
    swapped = branch->function()->module().branchWeights(weights->ifFalse, weights->ifTrue);
  branch->setAttachment("prof", swapped);
}

std::optional<BranchWeights> weightsOf(const Instruction* branch) {
  // The tag and two weights. The word "expected" may stand between, so the weights are counted from the end.
  constexpr size_t FewestFields = 3;
  const MetadataNode* node = branch->attachment("prof");
  if (!node || node->tag() != "branch_weights" || node->fields.size() < FewestFields) return std::nullopt;
  const size_t last = node->fields.size() - 1;
  return BranchWeights{weightIn(node->fields[last - 1].constant()), weightIn(node->fields[last].constant())};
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
  if (!terminator->isAnyOf(Opcode::CondBr, Opcode::Switch)) return false;
  Block* first = terminator->successor(0);
  const Value* condition = terminator->condition();
  // Branching on undef is undefined, but lab programs do it, and going one way is kinder than trapping.
  if (condition->isUndefOrPoison()) condition = makeZero(condition->type());
  const bool hasNoChoice = std::ranges::all_of(terminator->successors(),
                                               [&](const Block* successor) { return successor == first; });
  Block* destination = hasNoChoice ? first : destinationFor(terminator, condition);
  if (!destination) return false;
  replaceWithBranch(terminator, destination);
  return true;
}

void eraseDeadBlocks(std::span<Block* const> blocks) {
  // They may branch to each other, so none is erased before all are empty.
  for (const Block* block : blocks) detachFromSuccessors(block);
  for (Block* block : blocks) eraseFromEnd(block, block->first());
  for (Block* block : blocks) {
    if (block->isAddressTaken()) {
      Instruction* end = IRBuilder(block).createUnreachable();
      end->takeRecords(); // They spoke of the erased code.
    } else {
      block->erase();
    }
  }
}

void foldSingleEntryPhis(Block* block) {
  for (Instruction* phi : block->phis()) {
    if (mustStay(phi)) continue;
    Value* entry = phi->operand(0);
    // A phi can be its own entry in a block that nothing else leads to.
    phi->replaceAndErase(entry == phi ? poisonFor(phi->type()) : entry);
  }
}

bool absorbSuccessor(Block* block) {
  Instruction* branch = block->terminator();
  if (!branch->is(Opcode::Br)) return false;
  Block* successor = branch->successor(0);
  if (successor == block || !successor->hasOneUse() || successor->isAddressTaken()) return false;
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
  for (Block* block : function.blocks()) {
    while (absorbSuccessor(block)) {
    }
  }
}

bool mustPrecedeReturn(const Instruction* instruction) {
  if (instruction->hasFlag(flag::MustTail)) return true;
  return instruction->callsIntrinsic() &&
         instruction->callee()->as<Function>()->name().starts_with("llvm.experimental.deoptimize");
}

bool mustFollowCall(const Instruction* ret) {
  const Instruction* before = ret->previous();
  // With typed pointers, a cast of the result may stand between them.
  if (before && before->is(Opcode::BitCast)) before = before->previous();
  return before && mustPrecedeReturn(before);
}

bool hasFunclets(const Function& function) {
  if (!function.personality) return false;
  return std::ranges::any_of(function.blocks(), [](const Block* block) {
    return block->isExceptionPad() && !block->firstNonPhi()->is(Opcode::LandingPad);
  });
}

} // namespace miniopt
