// simplifycfg: tidies the control-flow graph, and trades small branches for straight-line code.
//
//   entry: br i1 %c, label %a, label %b
//   a:     br label %end                     =>   entry: %r = select i1 %c, i32 1, i32 2
//   b:     br label %end                                 ret i32 %r
//   end:   %r = phi i32 [ 1, %a ], [ 2, %b ]
//          ret i32 %r
//
// Its steps are listed in simplifycfg_steps.h. A block whose address is taken stays, two loops are never
// given one header, and control flow in Windows exception handling is left alone.
#include "transforms/cfg/simplifycfg_steps.h"
#include "transforms/utils/control_flow.h"
#include "transforms/utils/phis.h"

namespace miniopt {
namespace {

bool removeTrivialPhis(const Block* block) {
  bool changed = false;
  for (Instruction* phi : block->phis()) {
    Value* single = singleValueOf(phi, nullptr);
    if (single) phi->replaceAndErase(single);
    changed |= single != nullptr;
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
        sinks_(!context.hasParameter("no-sink-common-insts")) {}

  bool run() {
    size_t changes = context_.counted("unreachable blocks removed", removeUnreachableBlocks(function_));
    isLoopHeader_ = findBackEdgeTargets(function_);
    changes += alignBackEdges();
    for (size_t before = SIZE_MAX; before != changes;) {
      before = changes;
      for (Block* block : function_.blocks())
        while (!block->isErased() && simplify(block)) ++changes;
      if (before != changes) context_.count("unreachable blocks removed", removeUnreachableBlocks(function_));
    }
    return changes != 0;
  }

private:
  bool isLoopHeader(const Block* block) const { return isLoopHeader_[block->id()]; }
  bool took(size_t times, std::string_view step) const { return context_.counted(step, times) != 0; }

  size_t alignBackEdges() {
    const auto needsIt = [&](const Block* block) {
      return isLoopHeader(block) && mayHaveUnlikeBackEdges(block);
    };
    if (std::ranges::none_of(function_.blocks(), needsIt)) return 0;
    size_t count = 0;
    for (const Loop* loop : context_.loops().outerFirst()) count += makeBackEdgesAlike(*loop) ? 1 : 0;
    return count;
  }

  bool leadsToHeader(const Block* block) const {
    return std::ranges::any_of(block->successors(), [&](const Block* next) { return isLoopHeader(next); });
  }

  /// Whether the terminators of a block and its only source may become one. Pragmas speak of whichever loop
  /// their branch closes, so they must never meet a new edge to a header.
  bool keepsPragmasInPlace(const Block* source, const Block* block) const {
    return !(hasPragmas(source) && leadsToHeader(block)) && !(hasPragmas(block) && leadsToHeader(source));
  }

  bool mayBypass(const Block* block) const {
    if (!block->terminator()->is(Opcode::Br)) return false;
    if (const Block* source = block->singlePredecessor()) return keepsPragmasInPlace(source, block);
    return !isLoopHeader(block) && !leadsToHeader(block) && !hasPragmas(block);
  }

  bool gather(Block* block) const {
    const Block* source = block->singlePredecessor();
    return took(source && keepsPragmasInPlace(source, block) && gatherIntoSwitch(block, vocabulary_),
                "tests added to a switch");
  }

  /// Takes one step, if there is one to take. The block may be gone afterwards.
  bool simplify(Block* block) {
    isLoopHeader_.resize(function_.blockIdLimit()); // A lookup adds a block.
    if (block->isUnused() && !block->isEntry()) {
      if (block->isAddressTaken()) return false;
      context_.done(block, "the block {} is removed, since nothing leads to it", block);
      eraseDeadBlocks({&block, 1});
      return took(1, "unreachable blocks removed");
    }
    if (removeTrivialPhis(block) || took(foldTerminator(block->terminator()), "branches folded") ||
        took(absorbSuccessor(block), "blocks merged") ||
        took(mayBypass(block) && bypassEmptyBlock(block), "empty blocks removed"))
      return true;
    if (took(trimDeadEnd(block, vocabulary_), "dead ends trimmed") ||
        took(removeNeedlessInvoke(block), "invokes made calls"))
      return true;
    if (sinks_ && !isLoopHeader(block) && took(sinkCommonCode(block), "instructions sunk")) return true;
    if (block->terminator()->is(Opcode::Switch))
      return gather(block) || took(shrinkSwitch(block, vocabulary_), "switches shrunk") ||
             took(makesTables_ && replaceSwitchWithLookup(block, vocabulary_), "switches made lookups");
    if (!block->terminator()->is(Opcode::CondBr)) return false;
    return gather(block) || (hoists_ && took(hoistCommonCode(block), "instructions hoisted")) ||
           took(speculates_ && mergeConditions(block, vocabulary_), "conditions merged") ||
           took(speculates_ && replaceBranchWithSelects(block, vocabulary_), "branches made selects");
  }

  Function& function_;
  FunctionContext& context_;
  const Vocabulary& vocabulary_;
  bool makesTables_;
  bool speculates_;
  bool hoists_;
  bool sinks_;
  std::vector<bool> isLoopHeader_;
};

} // namespace

void runSimplifyCfg(Function& function, FunctionContext& context) {
  if (!hasFunclets(function)) CfgSimplifier(function, context).run();
}

} // namespace miniopt
