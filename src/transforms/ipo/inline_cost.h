// What inlining one call would cost, and which parts of the callee it would copy.
#pragma once

#include "transforms/pass.h"

#include <climits>

namespace miniopt {

/// Beyond any real cost, and far enough from INT_MAX that counting past it does not overflow.
constexpr int NoCostLimit = INT_MAX / 2;

/// Cold code counts for so many times less. Were it free, a chain of callees would gather any amount of it.
constexpr int ColdDivisor = 2;

/// The callee as it would be after this call's constant arguments have been folded in.
struct InlinePlan {
  /// What makes inlining impossible, whatever the cost; empty if nothing does.
  std::string_view obstacle;
  const Instruction* culprit = nullptr;
  /// In simple instructions, less what the call itself costs. Counting stops once `costWhenHot` is over the
  /// limit.
  int cost = 0;
  bool isCutShort = false;
  /// The part of the cost that lies in blocks which seldom run.
  int coldCost = 0;
  /// Outside those blocks, it calls a function.
  bool makesCalls = false;
  std::vector<Block*> liveBlocks;
  std::vector<Constant*> constants; ///< By the callee's value ids.
  uint64_t frameBytes = 0;
  bool hasDynamicAllocas = false;
  /// The allocas that move to the caller's entry block.
  std::vector<Instruction*> fixedSlots;
  /// The allocas and `byval` parameters that get lifetime markers, to keep them as short-lived as they were.
  std::vector<LocalValue*> markedSlots;

  /// For a call that may run often. Cold blocks take room, but do not make the call's own time matter less.
  int costWhenHot() const { return cost - coldCost + coldCost / ColdDivisor; }
  /// The one successor that a terminator of the callee takes, or null.
  Block* onlyDestination(const Instruction* terminator) const;
};

/// Changes nothing. `callee` is the finished function that the call names, or a copy of it.
InlinePlan planInlining(const Instruction* call, const Function& callee, int costLimit,
                        const Vocabulary& vocabulary);

} // namespace miniopt
