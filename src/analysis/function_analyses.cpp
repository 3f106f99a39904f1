// Keeps a function's trees and loops for as long as they are right. The function counts the edits to its
// edges, and a set of answers is up to date while that count is the one at which the set was begun.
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
  if (!isUsable) {
    // The older answers stay, since the running pass may hold references to them.
    answers_.push_back(std::make_unique<Answers>());
    answers_.back()->edgeEdits = edgeEdits;
  }
  return *answers_.back();
}

const DominatorTree& FunctionAnalyses::dominators() {
  std::optional<DominatorTree>& tree = current().dominators;
  if (!tree) tree.emplace(function_);
  return *tree;
}

const DominatorTree& FunctionAnalyses::postDominators() {
  std::optional<DominatorTree>& tree = current().postDominators;
  if (!tree) tree.emplace(function_, DominatorTree::Direction::Backward);
  return *tree;
}

LoopForest& FunctionAnalyses::loops() {
  std::optional<LoopForest>& forest = current().loops;
  if (!forest) forest.emplace(function_, dominators());
  return *forest;
}

FunctionAnalyses::Freeze::Freeze(FunctionAnalyses& analyses) : analyses_(analyses) {
  // The loops, and the dominators with them, are computed before the edits begin.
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
