// Who calls whom, which functions are recursive, and in what order to visit callees before their callers.
// Tarjan's algorithm finds the cycles; a depth-first walk then orders the functions within each.
#pragma once

#include "ir/module.h"
#include "support/grouped.h"

namespace miniopt {

/// Who calls whom directly, among the functions that have a body.
class CallGraph {
public:
  explicit CallGraph(const Module& module);

  /// Each once, in the order of first call.
  std::span<Function* const> callees(const Function* function) const { return callees_[function->id()]; }
  /// Whether it can reach itself through direct calls.
  bool isRecursive(const Function* function) const { return isRecursive_[function->id()]; }

  /// Callees before their callers. A cycle has to be cut somewhere, and is cut at calls of large
  /// functions, which would not be inlined anyway; never, if it can be helped, at one of an `alwaysinline`
  /// function.
  const std::vector<Function*>& calleeFirst() const { return order_; }

private:
  class ComponentFinder;

  void orderComponent(std::span<Function* const> members);
  void orderFrom(Function* root);

  Grouped<Function*> callees_;
  std::vector<bool> isRecursive_;
  std::vector<uint8_t> isOrdered_;
  std::vector<Function*> order_;
};

/// It may suspend in the middle, and go on later, perhaps on another thread.
bool isUnsplitCoroutine(const Function& function);

/// More runs than its instructions show: a naked function's assembly reads the arguments, prologue data is
/// machine code, and a coroutine goes on after it has returned.
bool hasHiddenCode(const Function& function);

/// For people: declarations too, but no intrinsics, each once. Null stands for the calls through a pointer.
std::vector<const Function*> allCalleesOf(const Function& function);

} // namespace miniopt
