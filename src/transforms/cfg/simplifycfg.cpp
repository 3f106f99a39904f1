// simplifycfg: tidies the control-flow graph, and trades small branches for straight-line code.
//
//   entry: br i1 %c, label %a, label %b
//   a:     br label %end                     =>   entry: %r = select i1 %c, i32 1, i32 2
//   b:     br label %end                                 ret i32 %r
//   end:   %r = phi i32 [ 1, %a ], [ 2, %b ]
//          ret i32 %r
//
// 1. Remove the blocks that the entry does not reach.
// 2. Find the loop headers, and give the back edges of each loop the same pragmas.
// 3. Visit each block, and make the first of these rewrites that applies, until none does:
//    a. remove the block, if nothing leads to it;
//    b. tidy: remove trivial phis, fold a branch with one way to go, merge blocks, bypass an empty one;
//    c. trim what cannot run: dead ends, and handlers that are not needed;
//    d. sink what all predecessors end with;
//    e. at a switch: gather tests of one value, shrink it, or make it selects, a lookup or compares;
//    f. at a two-way branch: gather tests, hoist common code, merge conditions, or use selects.
// 4. If nothing changed, merge equal handlers and dead ends.
// 5. If anything changed, remove the blocks that are now unreachable, and go back to 3.
// 6. Make phis of the selects that the way into their block decides.
//
// The larger rewrites are listed in simplifycfg_steps.h.
//
// A block whose address is taken stays, two loops are never given one header, and control flow in Windows
// exception handling is left alone.
#include "transforms/cfg/simplifycfg_steps.h"
#include "transforms/utils/control_flow.h"
#include "transforms/utils/phis.h"

namespace miniopt {
namespace {

bool removeTrivialPhis(const Block* block) {
  bool changed = false;
  for (Instruction* phi : block->phis()) {
    Value* single = singleValueOf(phi, nullptr);
    if (!single) continue;
    phi->replaceAndErase(single);
    changed = true;
  }
  return changed;
}

bool hasPragmas(const Block* block) { return block->terminator()->attachment("llvm.loop") != nullptr; }

class CfgSimplifier {
public:
  CfgSimplifier(Function& function, FunctionContext& context)
      : function_(function), context_(context), vocabulary_(context.vocabulary),
        makesTables_(!context.hasParameter("no-switch-to-lookup")),
        speculates_(!context.hasParameter("no-speculate-blocks")),
        hoists_(!context.hasParameter("no-hoist-common-insts")),
        sinks_(!context.hasParameter("no-sink-common-insts")), isLoopHeader_(function) {}

  void run() {
    if (context_.dominators().preorder().size() != function_.blockIdLimit()) removeUnreachable();
    isLoopHeader_ = findBackEdgeTargets(function_, context_.dominators());
    alignBackEdges();
    while (visitBlocks() || mergeColdBlocks()) removeUnreachable();
    if (makesTables_) settleSelects();
    if (context_.explains()) explainBudgets();
  }

private:
  // --- Steps 1 and 2

  void removeUnreachable() {
    context_.count("unreachable blocks removed", removeUnreachableBlocks(function_));
  }

  void alignBackEdges() {
    const auto needsIt = [&](const Block* block) {
      return isLoopHeader(block) && mayHaveUnlikeBackEdges(block);
    };
    if (std::ranges::none_of(function_.blocks(), needsIt)) return;
    for (const Loop* loop : context_.loops().outerFirst()) makeBackEdgesAlike(*loop);
  }

  // --- Step 3. Each function says whether it changed anything.

  bool visitBlocks() {
    bool changed = false;
    for (Block* block : function_.blocks()) {
      while (!block->isErased() && simplify(block)) changed = true;
    }
    return changed;
  }

  /// As late as tables are made, since the loop passes need each loop to have exits of its own.
  bool mergeColdBlocks() const {
    return sinks_ && makesTables_ && took(mergeEqualColdBlocks(function_), "equal blocks merged");
  }

  /// Makes one rewrite, if there is one to make. The block may be gone afterwards.
  bool simplify(Block* block) {
    if (block->isUnused() && !block->isEntry()) return removeOrphan(block);
    if (tidy(block)) return true;
    if (trim(block)) return true;
    if (sink(block)) return true;
    if (block->terminator()->is(Opcode::Switch)) return simplifySwitch(block);
    if (block->terminator()->is(Opcode::CondBr)) return simplifyBranch(block);
    return false;
  }

  bool removeOrphan(Block* block) const {
    if (block->isAddressTaken()) return false;
    context_.done(block, "the block {} is removed, since nothing leads to it", block);
    context_.count("unreachable blocks removed");
    eraseDeadBlocks({&block, 1});
    return true;
  }

  bool tidy(Block* block) const {
    if (removeTrivialPhis(block)) return true;
    if (took(foldTerminator(block->terminator()), "branches folded")) return true;
    if (took(absorbSuccessor(block), "blocks merged")) return true;
    if (!mayBypass(block)) return false;
    return took(bypassEmptyBlock(block), "empty blocks removed");
  }

  bool trim(Block* block) const {
    if (took(trimDeadEnd(block, vocabulary_), "dead ends trimmed")) return true;
    return took(removeNeedlessInvoke(block), "invokes made calls");
  }

  bool sink(Block* block) const {
    if (!maySinkInto(block)) return false;
    return took(sinkCommonCode(block, speculates_ && vocabulary_.allows(Opcode::Select)),
                "instructions sunk");
  }

  bool simplifySwitch(Block* block) const {
    if (gather(block)) return true;
    if (took(shrinkSwitch(block, vocabulary_), "switches shrunk")) return true;
    if (speculates_) {
      if (took(replaceSwitchWithSelects(block, vocabulary_), "switches made selects")) return true;
    }
    if (!makesTables_) return false;
    if (took(replaceSwitchWithLookup(block, vocabulary_), "switches made lookups")) return true;
    if (vocabulary_.isRestricted()) return false;
    const auto isHeader = [&](const Block* destination) { return isLoopHeader(destination); };
    return took(replaceSwitchOnOrder(block, isHeader), "switches made compares");
  }

  bool simplifyBranch(Block* block) const {
    if (gather(block)) return true;
    if (hoists_) {
      // A header that holds more than its test keeps a nest from being interchanged.
      if (took(hoistCommonCode(block, !isLoopHeader(block)), "instructions hoisted")) return true;
    }
    if (!speculates_) return false;
    if (took(mergeConditions(block, vocabulary_), "conditions merged")) return true;
    return took(replaceBranchWithSelects(block, vocabulary_), "branches made selects");
  }

  bool gather(Block* block) const {
    const Block* source = block->singlePredecessor();
    if (!source || !keepsPragmasInPlace(source, block)) return false;
    return took(gatherIntoSwitch(block, vocabulary_), "tests added to a switch");
  }

  /// Counts a rewrite that was made so many times, and says whether it was made at all.
  bool took(size_t times, std::string_view rewrite) const {
    context_.count(rewrite, times);
    return times != 0;
  }

  /// Done once at the end, since step 3 meets the same block again and again.
  void explainBudgets() const {
    for (Block* block : function_.blocks()) {
      explainGatheringBudget(block, context_);
      if (maySinkInto(block)) explainSinkingBudget(block, context_);
    }
  }

  // --- Step 6

  /// Last of all, or step 3 would make the phi a select again, and one that waits for the real condition.
  void settleSelects() const {
    for (const Block* block : function_.blocks())
      if (block->hasPhis()) took(replaceSelectsWithPhis(block, context_), "selects made phis");
  }

  // --- What keeps loops in shape

  bool isLoopHeader(const Block* block) const { return isLoopHeader_[block]; }

  bool leadsToHeader(const Block* block) const {
    return std::ranges::any_of(block->successors(), [&](const Block* next) { return isLoopHeader(next); });
  }

  /// Sinking into a header would move code from before the loop into it.
  bool maySinkInto(const Block* block) const { return sinks_ && !isLoopHeader(block); }

  /// Whether the terminators of a block and its only source may become one. Pragmas speak of whichever loop
  /// their branch closes, so they must never meet a new edge to a header.
  bool keepsPragmasInPlace(const Block* source, const Block* block) const {
    if (hasPragmas(source) && leadsToHeader(block)) return false;
    if (hasPragmas(block) && leadsToHeader(source)) return false;
    return true;
  }

  bool mayBypass(const Block* block) const {
    if (!block->terminator()->is(Opcode::Br)) return false;
    if (const Block* source = block->singlePredecessor()) return keepsPragmasInPlace(source, block);
    // Where several edges meet at the start or the end of a loop, the block gives that loop its shape.
    return !isLoopHeader(block) && !leadsToHeader(block) && !hasPragmas(block);
  }

  Function& function_;
  FunctionContext& context_;
  const Vocabulary& vocabulary_;
  bool makesTables_;
  bool speculates_;
  bool hoists_;
  bool sinks_;
  BlockTable<bool> isLoopHeader_;
};

} // namespace

void runSimplifyCfg(Function& function, FunctionContext& context) {
  if (!hasFunclets(function)) CfgSimplifier(function, context).run();
}

} // namespace miniopt
