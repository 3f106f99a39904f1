#pragma once

#include "analysis/loops.h"

#include <memory>

namespace miniopt {

/// What is known about one function's control flow. Each answer is computed when first asked for, and again
/// once an edge has changed. An earlier answer stays readable until the pass ends, but is out of date.
class FunctionAnalyses {
public:
  explicit FunctionAnalyses(const Function& function);
  ~FunctionAnalyses();

  const DominatorTree& dominators();
  const DominatorTree& postDominators();
  LoopForest& loops();

  /// While this lives, the answers stay as they are, for a pass that edits parts which lie far apart.
  class Freeze {
  public:
    explicit Freeze(FunctionAnalyses& analyses);
    Freeze(const Freeze&) = delete;
    Freeze& operator=(const Freeze&) = delete;
    ~Freeze() { analyses_.isFrozen_ = false; }

  private:
    FunctionAnalyses& analyses_;
  };

  /// Between passes: frees the answers that are out of date.
  void dropOutdated();
  /// The name of a kept answer that differs from a fresh one; empty if there is none.
  std::string_view findMismatch();

private:
  struct Answers;
  Answers& current();

  const Function& function_;
  /// The newest is last.
  std::vector<std::unique_ptr<Answers>> answers_;
  bool isFrozen_ = false;
};

} // namespace miniopt
