#include "analysis/function_analyses.h"

namespace miniopt {

const DominatorTree& FunctionAnalyses::dominators() {
  return dominators_ ? *dominators_ : dominators_.emplace(function_);
}

const DominatorTree& FunctionAnalyses::postDominators() {
  return postDominators_ ? *postDominators_
                         : postDominators_.emplace(function_, DominatorTree::Direction::Backward);
}

void FunctionAnalyses::invalidate() {
  dominators_.reset();
  postDominators_.reset();
}

} // namespace miniopt
