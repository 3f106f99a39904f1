#pragma once

#include "analysis/loops.h"

#include <optional>

namespace miniopt {

/// What is known about one function's control flow, computed when first asked for.
class FunctionAnalyses {
public:
  explicit FunctionAnalyses(const Function& function) : function_(function) {}

  const DominatorTree& dominators();
  const DominatorTree& postDominators();
  LoopForest& loops();
  /// Ends the life of everything handed out.
  void invalidate();

private:
  const Function& function_;
  std::optional<DominatorTree> dominators_;
  std::optional<DominatorTree> postDominators_;
  std::optional<LoopForest> loops_;
};

} // namespace miniopt
