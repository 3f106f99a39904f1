#include "analysis/function_analyses.h"

#include <algorithm>
#include <optional>

namespace miniopt {
namespace {

bool isSameTree(const Function& function, const DominatorTree& kept) {
  const DominatorTree fresh(function, kept.direction());
  return std::ranges::all_of(function.blocks(), [&](const Block* block) {
    if (kept.isReachable(block) != fresh.isReachable(block)) return false;
    return !fresh.isReachable(block) || kept.parent(block) == fresh.parent(block);
  });
}

const Block* headerAround(const Block* block, const LoopForest& forest) {
  const Loop* loop = forest.loopOf(block);
  return loop ? loop->header() : nullptr;
}

bool isSameForest(const Function& function, const LoopForest& kept) {
  const LoopForest fresh(function, DominatorTree(function));
  return std::ranges::all_of(function.blocks(), [&](const Block* block) {
    return headerAround(block, kept) == headerAround(block, fresh);
  });
}

} // namespace

/// For one state of the edges.
struct FunctionAnalyses::Answers {
  uint64_t edgeEdits = 0;
  std::optional<DominatorTree> dominators;
  std::optional<DominatorTree> postDominators;
  std::optional<LoopForest> loops;
};

FunctionAnalyses::FunctionAnalyses(const Function& function) : function_(function) {}
FunctionAnalyses::~FunctionAnalyses() = default;

FunctionAnalyses::Answers& FunctionAnalyses::current() {
  const uint64_t edgeEdits = function_.changes().edgeEdits();
  const bool isUsable = !answers_.empty() && (isFrozen_ || answers_.back()->edgeEdits == edgeEdits);
  if (!isUsable) answers_.emplace_back(std::make_unique<Answers>())->edgeEdits = edgeEdits;
  return *answers_.back();
}

const DominatorTree& FunctionAnalyses::dominators() {
  std::optional<DominatorTree>& tree = current().dominators;
  return tree ? *tree : tree.emplace(function_);
}

const DominatorTree& FunctionAnalyses::postDominators() {
  std::optional<DominatorTree>& tree = current().postDominators;
  return tree ? *tree : tree.emplace(function_, DominatorTree::Direction::Backward);
}

LoopForest& FunctionAnalyses::loops() {
  std::optional<LoopForest>& forest = current().loops;
  return forest ? *forest : forest.emplace(function_, dominators());
}

FunctionAnalyses::Freeze::Freeze(FunctionAnalyses& analyses) : analyses_(analyses) {
  analyses.loops();
  analyses.isFrozen_ = true;
}

void FunctionAnalyses::dropOutdated() {
  const uint64_t edgeEdits = function_.changes().edgeEdits();
  std::erase_if(answers_,
                [&](const std::unique_ptr<Answers>& answers) { return answers->edgeEdits != edgeEdits; });
}

std::string_view FunctionAnalyses::findMismatch() {
  const Answers& kept = current();
  if (kept.dominators && !isSameTree(function_, *kept.dominators)) return "dominator tree";
  if (kept.postDominators && !isSameTree(function_, *kept.postDominators)) return "post-dominator tree";
  if (kept.loops && !isSameForest(function_, *kept.loops)) return "loop forest";
  return "";
}

} // namespace miniopt
