// What does a function keep on its stack frame, and who can reach it? A tail call gives the frame up, and a
// loop in place of recursion uses it again. The answers come from a walk over the body and from alias
// analysis.
#pragma once

#include "analysis/alias.h"

#include <set>

namespace miniopt {

class Frame {
public:
  explicit Frame(const Function& function);

  /// What may give any callee an address in the frame, or null. If there is such a thing, ask nothing else.
  const Value* exposedBy() const { return exposedBy_; }
  /// It has an alloca whose size is not constant, or that may run more than once.
  bool isDynamic() const { return isDynamic_; }
  /// Some call must come just before its `ret`, as a `musttail` call must.
  bool hasFixedReturn() const { return hasFixedReturn_; }
  /// One of the call's operands may point into the frame.
  bool mayBeUsedBy(const Instruction* call);

  /// A slot cannot serve a second iteration if it is `swifterror`, is declared constant, or dies for good.
  bool hasSingleUseSlot();
  /// The slot has a `lifetime.start`. `hasSingleUseSlot` finds that out, and must be asked first.
  bool isStarted(const Value* slot) const { return started_.contains(slot); }

private:
  void noteCall(const Instruction* call);
  void noteSlot(const Instruction* slot);

  const Function& function_;
  AliasAnalysis aliases_;
  const Value* exposedBy_ = nullptr;
  std::set<const Value*> started_;
  bool hasSlots_ = false;
  bool hasErrorSlot_ = false; ///< One is `swifterror`.
  bool isDynamic_ = false;
  bool hasFixedReturn_ = false;
};

/// The address that a lifetime marker speaks of. Before LLVM 22, a size comes first.
inline Value* addressMarkedBy(const Instruction* marker) {
  return marker->argument(marker->argumentCount() - 1);
}

} // namespace miniopt
