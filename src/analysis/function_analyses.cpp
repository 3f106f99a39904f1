#include "analysis/function_analyses.h"

namespace miniopt {

const DominatorTree& FunctionAnalyses::dominators() {
  return dominators_ ? *dominators_ : dominators_.emplace(function_);
}

const DominatorTree& FunctionAnalyses::postDominators() {
  return postDominators_ ? *postDominators_
                         : postDominators_.emplace(function_, DominatorTree::Direction::Backward);
}

LoopForest& FunctionAnalyses::loops() { return loops_ ? *loops_ : loops_.emplace(function_, dominators()); }

void FunctionAnalyses::invalidate() {
  loops_.reset();
  dominators_.reset();
  postDominators_.reset();
}

} // namespace miniopt
