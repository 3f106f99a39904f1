// simplifycfg: tidies the control-flow graph.
//
//   entry: br i1 true, label %a, label %b
//   a:     br label %end                     =>   entry: ret i32 1
//   b:     br label %end
//   end:   %r = phi i32 [ 1, %a ], [ 2, %b ]
//          ret i32 %r
//
// It folds constant branches, removes unreachable and empty blocks, and joins blocks that always follow
// each other. A block whose address is taken stays, as does all control flow in Windows exception handling.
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

/// Takes one step, if there is one to take. The block may be gone afterwards.
bool simplifyBlock(Block* block, PassContext& context) {
  const auto counted = [&](bool changed, std::string_view what) {
    if (changed) context.count(what);
    return changed;
  };
  if (block->isUnused() && !block->isEntry()) {
    if (block->isAddressTaken()) return false;
    context.done(block, "the block {} is removed, since nothing leads to it", block);
    eraseDeadBlocks({&block, 1});
    return counted(true, "unreachable blocks removed");
  }
  return removeTrivialPhis(block) || counted(foldTerminator(block->terminator()), "branches folded") ||
         counted(absorbSuccessor(block), "blocks merged") ||
         counted(bypassEmptyBlock(block), "empty blocks removed");
}

} // namespace

Change runSimplifyCfg(Function& function, PassContext& context) {
  if (hasFunclets(function)) return Change::None;
  bool changedAny = false;
  for (bool changed = true; changed; changedAny |= changed) {
    const size_t unreachable = removeUnreachableBlocks(function);
    context.count("unreachable blocks removed", unreachable);
    changedAny |= unreachable != 0;
    changed = false;
    for (Block* block : function.blocks())
      while (!block->isErased() && simplifyBlock(block, context)) changed = true;
  }
  return changedIf(changedAny, Change::ControlFlow);
}

} // namespace miniopt
