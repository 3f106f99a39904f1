// jump-threading: lets a predecessor skip a branch whose outcome it already knows.
//
//   a:    br label %test                                     a: br label %yes
//   b:    br label %test                                =>   b: br i1 %c, label %yes, label %no
//   test: %p = phi i1 [ true, %a ], [ %c, %b ]
//         br i1 %p, label %yes, label %no
//
// Each round has three steps:
// 1. Plan: for each edge into a small block, see whether it decides the block's branch (edge_facts.h).
// 2. Thread: give the edges that go the same way a copy of the block, which ends in a plain branch.
// 3. Clean up: add phis where a value and its copy meet, and remove what is no longer needed.
//
// An edge that brings a compare to a branch on a phi gets a copy of that branch, to spare the value.
//
// Nothing is threaded through or into a loop header, which would give the loop a second entry.
#include "ir/edges.h"
#include "ir/restrictions.h"
#include "ir/side_table.h"
#include "support/small_vector.h"
#include "transforms/cfg/edge_facts.h"
#include "transforms/pass.h"
#include "transforms/utils/cloning.h"
#include "transforms/utils/control_flow.h"
#include "transforms/utils/dead_code.h"
#include "transforms/utils/ssa_repair.h"

#include <algorithm>

namespace miniopt {
namespace {

// In simple instructions. A larger copy costs more than the branch that it saves.
constexpr unsigned LargestCopied = 8;
// A call also has its arguments to set up.
constexpr unsigned SizeOfCall = 4;
// Each predecessor is looked up in the phis.
constexpr unsigned MostSources = 200;
// One round threads each block once; the next sees what that uncovered. Each builds a dominator tree.
constexpr unsigned MostRounds = 4;

/// Coming from any of the sources, the block's branch goes to the destination.
struct Plan {
  Block* block;
  Block* destination; ///< Null if the copy is to keep the branch.
  SmallVector<Block*, 2> sources;

  bool hasSource(const Block* source) const { return std::ranges::count(sources, source) != 0; }
};

/// What the instruction adds to a copy of its block, where the branch and its condition are not needed.
unsigned sizeInCopy(const Instruction* instruction, const Instruction* branch) {
  if (instruction == branch->condition() || instruction->is(Opcode::BitCast)) return 0;
  if (instruction->is(Opcode::ExtractValue)) return 0;
  if (!instruction->isCall()) return instruction->onlyUser() == branch->condition() ? 0 : 1;
  const Builtin builtin = builtinOf(instruction);
  return builtin == Builtin::Assume || isLifetimeMarker(builtin) ? 0 : SizeOfCall;
}

/// Such a branch may still become a select, but not once there are two of it.
bool armsMeetAtOnce(const Instruction* branch) {
  const auto endOf = [](const Block* arm) {
    return arm->terminator()->is(Opcode::Br) ? arm->successors()[0] : arm;
  };
  const Block* ifTrue = branch->successor(0);
  const Block* ifFalse = branch->successor(1);
  return endOf(ifTrue) == endOf(ifFalse) || endOf(ifTrue) == ifFalse || endOf(ifFalse) == ifTrue;
}

/// Each phi keeps the entries of the edges that stay, and its twin in the copy those of the edges that move.
void dividePhiEntries(const Plan& plan, const Cloner& cloner) {
  for (Instruction* phi : plan.block->phis()) {
    auto* twin = cloner[phi]->as<Instruction>();
    for (unsigned index = phi->operandCount(); index-- > 0;) {
      // An entry is read in its predecessor, where the original names still hold.
      twin->setOperand(index, phi->operand(index));
      if (plan.hasSource(phi->incomingBlock(index)))
        phi->removeIncoming(index);
      else
        twin->removeIncoming(index);
    }
  }
}

class Threader {
public:
  Threader(Function& function, FunctionContext& context)
      : function_(function), context_(context), largest_(context.parameter("threshold", LargestCopied)),
        isLoopHeader_(function) {}

  /// Says whether anything was threaded.
  bool runRound() {
    isLoopHeader_ = findBackEdgeTargets(function_, context_.dominators());
    // All decisions are made first, while the function is still in SSA form.
    const std::vector<Plan> plans = makePlans();
    if (plans.empty()) return false;
    std::vector<Block*> copies;
    for (const Plan& plan : plans) copies.push_back(thread(plan));
    cleanUp(copies);
    return true;
  }

  /// Done once at the end, since each round meets the same blocks.
  void explainCrowdedBlocks() {
    isLoopHeader_ = findBackEdgeTargets(function_, context_.dominators());
    for (const Block* block : function_.blocks()) {
      if (!isCrowded(block) || !canCopy(block)) continue;
      context_.missed(block, "this branch is not threaded, since more than {} edges lead to it", MostSources);
    }
  }

private:
  // --- Step 1

  std::vector<Plan> makePlans() const {
    std::vector<Plan> plans;
    // A block is no source of a plan if it has one of its own, or may still get one.
    BlockTable<bool> isBusy(function_, true);
    for (Block* block : context_.dominators().reversePostorder()) {
      const size_t earlier = plans.size();
      if (canCopy(block) && !isCrowded(block)) addPlansFor(block, isBusy, plans);
      isBusy[block] = plans.size() != earlier;
    }
    return plans;
  }

  static bool isCrowded(const Block* block) { return block->predecessorCount() > MostSources; }

  bool canCopy(const Block* block) const {
    const Instruction* branch = block->terminator();
    if (!branch->isAnyOf(Opcode::CondBr, Opcode::Switch)) return false;
    // With one way in, there are no paths to tell apart.
    if (block->hasOneUse()) return false;
    if (isLoopHeader_[block] || block->isExceptionPad()) return false;
    unsigned size = 0;
    for (const Instruction* instruction = block->firstNonPhi(); instruction != branch;
         instruction = instruction->next()) {
      size += sizeInCopy(instruction, branch);
      if (size > largest_) return false;
      if (!canDuplicate(instruction) || instruction->is(Opcode::Alloca)) return false;
      if (!std::ranges::all_of(instruction->uses(), acceptsCopy)) return false;
    }
    return true;
  }

  /// In other blocks, a phi will choose between a value and its copy. A lifetime marker that is given a cast
  /// is older than LLVM 22, and takes a phi as well.
  static bool acceptsCopy(const Use& use) {
    if (blockOfUse(use) == use.get()->as<Instruction>()->block()) return true;
    return mayBeRerouted(use) || isLifetimeMarker(builtinOf(use.user()));
  }

  /// Where the block's branch goes when control comes from `source`. Null if that edge cannot be threaded.
  Block* destinationFrom(const Block* source, const Block* block) const {
    // These jump to the block's address, so they cannot be sent to a copy.
    if (source->terminator()->isAnyOf(Opcode::IndirectBr, Opcode::CallBr)) return nullptr;
    const Constant* condition = EdgeFacts(source, block).evaluate(block->terminator()->condition());
    if (!condition) return nullptr;
    Block* destination = destinationFor(block->terminator(), condition);
    if (!destination || isLoopHeader_[destination]) return nullptr;
    return destination;
  }

  /// The block only branches on a phi, whose entry is a compare that could be branched on at once.
  bool bringsCompare(const Block* source, const Block* block) const {
    const Instruction* branch = block->terminator();
    const Instruction* phi = branch->condition()->as(Opcode::Phi);
    if (!phi || phi->block() != block || !phi->hasOneUse() || block->firstNonPhi() != branch) return false;
    if (!branch->is(Opcode::CondBr) || !source->terminator()->is(Opcode::Br) || largest_ == 0) return false;
    const Value* entry = phi->incomingValue(source);
    if (!isCompare(entry->opcode()) || !isComputedIn(entry, source)) return false;
    const auto isHeader = [&](const Block* successor) { return isLoopHeader_[successor]; };
    return std::ranges::none_of(block->successors(), isHeader) && !armsMeetAtOnce(branch);
  }

  /// Adds one plan for each destination that some edge decides.
  void addPlansFor(Block* block, const BlockTable<bool>& isBusy, std::vector<Plan>& plans) const {
    const size_t first = plans.size();
    for (Block* source : block->predecessors()) {
      if (isBusy[source]) continue;
      Block* destination = destinationFrom(source, block);
      if (!destination && bringsCompare(source, block)) plans.push_back({block, nullptr, {source}});
      if (!destination) continue;
      const auto same =
          std::ranges::find(plans.begin() + first, plans.end(), destination, &Plan::destination);
      if (same == plans.end())
        plans.push_back({block, destination, {source}});
      else if (!same->hasSource(source))
        same->sources.push_back(source);
    }
  }

  // --- Step 2

  /// Returns the copy.
  Block* thread(const Plan& plan) {
    Block* block = plan.block;
    context_.count("edges threaded", plan.sources.size());
    Cloner cloner(function_, ".thread");
    if (plan.destination) cloner.map(block->terminator(), block->terminator()); // So that it is not copied.
    Block* copy = cloner.cloneBlocks({&block, 1}, plan.sources[0])[0];
    if (plan.destination) {
      context_.done(block, "coming from {}, this branch always goes to {}", plan.sources[0],
                    plan.destination);
      IRBuilder builder(copy);
      builder.setOrigin(block->terminator());
      builder.createBr(plan.destination);
    } else {
      context_.done(block, "{} gets a copy of this branch, since it computes the condition", plan.sources[0]);
    }

    dividePhiEntries(plan, cloner);
    for (Use& edge : block->uses()) {
      if (plan.hasSource(edge.user()->block())) edge.set(copy);
    }
    for (Block* successor : copy->successors()) copyPhiEntries(successor, block, copy);
    for (Instruction* original : block->instructions()) {
      if (!original->isTerminator()) repair_.noteCopy(original, copy, cloner[original]);
    }
    return copy;
  }

  // --- Step 3

  void cleanUp(std::span<Block* const> copies) {
    repair_.mend(function_, context_.dominators());
    for (const Block* copy : copies) {
      for (Instruction* instruction : copy->reversed()) eraseIfDead(instruction);
    }
    removeUnreachableBlocks(function_);
    for (Block* block : function_.blocks()) {
      if (block->hasOneUse()) foldSingleEntryPhis(block);
      while (absorbSuccessor(block)) {
      }
    }
  }

  Function& function_;
  FunctionContext& context_;
  unsigned largest_;
  BlockTable<bool> isLoopHeader_;
  SsaRepair repair_;
};

} // namespace

void runJumpThreading(Function& function, FunctionContext& context) {
  if (hasFunclets(function)) return;
  Threader threader(function, context);
  unsigned rounds = 0;
  while (rounds < MostRounds) {
    if (!threader.runRound()) break;
    ++rounds;
  }
  if (rounds == MostRounds) context.missed(&function, "threading ends after {} rounds", MostRounds);
  if (context.explains()) threader.explainCrowdedBlocks();
}

} // namespace miniopt
