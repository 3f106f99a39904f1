// inline, always-inline: replace calls by the bodies of their callees.
//
//   define i32 @twice(i32 %x) { %y = shl i32 %x, 1  ret i32 %y }
//   %r = call i32 @twice(i32 %a)                             =>   %y.i = shl i32 %a, 1
//
// Callees are finished before their callers. In each caller:
//   1. Collect the direct calls that may be inlined, each with a limit on its cost.
//   2. Plan each one: look for obstacles (inline_obstacles.cpp), and count what the body would cost with this
//      call's constant arguments (inline_cost.cpp).
//   3. If the cost, the caller's size and its frame stay within their limits, copy the body in
//      (inline_call.cpp).
//   4. Note the callees that were turned down, and remove the blocks that nothing reaches now.
//
// A call that an inlined body brings along has already been turned down, and is not looked at again. A call
// that closes a cycle is never inlined. A caller that is `optnone`, or has funclets, gets only what is
// `alwaysinline`.
//
// `<only-new>` looks only at the calls that have become direct since the last run, as those through a known
// vtable do, and, with `<favour-loops>`, at those in a loop that keep a local in memory.
#include "transforms/ipo/inline_call.h"
#include "transforms/ipo/inline_cost.h"
#include "transforms/ipo/inline_obstacles.h"
#include "transforms/utils/control_flow.h"

#include <ranges>

namespace miniopt {
namespace {

// Limits on the cost, in simple instructions. In a longer body, the call is a small part of the time.
constexpr int UsualLimit = 45;
// With all its bonuses a limit grows fourfold, which must not overflow.
constexpr unsigned LargestLimit = NoCostLimit / 4;
// Where speed does not matter, the body may be hardly larger than the call.
constexpr int ColdLimit = 5;
// The only call of an internal function: its body moves rather than being copied.
constexpr int LastCallLimit = 3000;
// In a long chain of last calls, each body would otherwise be copied once for every caller above it.
constexpr unsigned DeepestLastCall = 12;
// Passes take more than linear time on huge functions, as does llc.
constexpr size_t LargestCaller = 20000;
// `alwaysinline` may go this many times further. Even so, a tree of such calls must not grow without bound.
constexpr size_t ForcedGrowth = 20;
// So few instructions take no more room than the call, and fit into a caller of any size.
constexpr size_t TinyCallee = 3;
// In bytes. The callees' slots now exist all at once, and a thread's stack may be small.
constexpr uint64_t LargestFrame = 1 << 16;
// A recursive caller pays for its frame at every level.
constexpr uint64_t LargestRecursiveFrame = 512;

struct Candidate {
  Instruction* call;
  int costLimit;
};

/// Once it is inlined, the callee can be removed.
bool isLastCall(const Function& callee) { return callee.isLocal() && factsOf(callee).referenceCount == 1; }

/// It is marked so, or lies on the way to an abort, or handles an exception.
bool isCold(const Instruction* call) {
  const Block* block = call->block();
  return call->callHas(Attr::Cold) || block->terminator()->is(Opcode::Unreachable) || block->isExceptionPad();
}

class Inliner {
public:
  Inliner(Function& caller, FunctionContext& context, bool weighsCost)
      : caller_(caller), context_(context), facts_(context.ownFacts),
        weighsCost_(weighsCost && !caller.has(Attr::OptNone) && !hasFunclets(caller)),
        usualLimit_(static_cast<int>(std::min(context.parameter("threshold", UsualLimit), LargestLimit))),
        sizeLimit_(std::max(LargestCaller, 2 * caller.instructionCount())) {}

  void run() {
    const std::vector<Candidate> candidates = collectCandidates();
    bool inlinedAny = false;
    // From the end, so that splitting a block never moves the same instructions twice.
    for (const auto& [call, costLimit] : std::views::reverse(candidates)) {
      const std::optional<InlinePlan> plan = planWithinLimits(call, costLimit);
      if (plan) {
        copyBodyIn(call, *plan, costLimit);
        inlinedAny = true;
      } else {
        turnedDown_.push_back(call->directCallee());
      }
    }
    if (weighsCost_)
      for (const Function* callee : turnedDown_) facts_.leftCallees.add(callee);
    if (inlinedAny) removeUnreachableBlocks(caller_);
  }

private:
  std::vector<Candidate> collectCandidates() {
    const bool onlyNew = context_.hasParameter("only-new");
    std::vector<Candidate> candidates;
    forEachInstruction(caller_, [&](Instruction* call) {
      const Function* callee = call->isCall() ? call->directCallee() : nullptr;
      if (!callee || !callee->hasBody()) return;
      if (onlyNew && facts_.leftCallees.holds(callee) && !pinsLocalInLoop(call)) return;
      if (isCandidate(call, callee))
        candidates.push_back({call, limitFor(call, callee)});
      else
        turnedDown_.push_back(callee);
    });
    return candidates;
  }

  void explainRefusal(const Instruction* call, std::string_view reason,
                      const Instruction* culprit = nullptr) const {
    context_.missed(call, "{} is not inlined: {}", call->callee(), reason).because(culprit, "here");
  }

  bool isInFavouredLoop(const Instruction* call) const {
    return context_.hasParameter("favour-loops") && context_.loops().loopOf(call->block());
  }

  /// Such a call may have been turned down inside another function, where neither loop nor local was seen.
  bool pinsLocalInLoop(const Instruction* call) const {
    const auto isLocal = [](const Value* argument) { return argument->is(Opcode::Alloca); };
    return std::ranges::any_of(call->arguments(), isLocal) && isInFavouredLoop(call);
  }

  bool isCandidate(const Instruction* call, const Function* callee) const {
    const bool isForced = isForcedInline(call);
    if (!weighsCost_ && !isForced) return false;
    const std::string_view reason = findReasonToLeave(call, callee, isForced);
    if (!reason.empty()) explainRefusal(call, reason);
    return reason.empty();
  }

  std::string_view findReasonToLeave(const Instruction* call, const Function* callee, bool isForced) const {
    if (!finishedCallee(call)) {
      if (factsOf(*callee).isRecursive) return "the call is part of a recursion";
      return "the call has only just become direct, or its labels are used elsewhere";
    }
    if (isForced) return "";
    // That would only copy its first level, and hide that two such calls are the same.
    if (factsOf(*callee).summary.callsItself) return "it calls itself";
    const bool obeysNoInline = call->callHas(Attr::NoInline) && !context_.options.ignoreNoInline;
    if (callee->has(Attr::OptNone) || obeysNoInline) return "it is marked 'noinline'";
    return "";
  }

  int limitFor(const Instruction* call, const Function* callee) const {
    if (isForcedInline(call)) return NoCostLimit;
    if (isLastCall(*callee) && factsOf(*callee).inlineDepth < DeepestLastCall && !call->callHas(Attr::Cold))
      return LastCallLimit;
    const bool wantsSmallCode = caller_.has(Attr::OptSize) || caller_.has(Attr::MinSize);
    const bool savesSpace = wantsSmallCode && !context_.hasParameter("ignore-optsize");
    if (savesSpace || isCold(call)) return std::min(usualLimit_, ColdLimit);

    const int smallBonus = usualLimit_ / 2;
    const int largeBonus = usualLimit_ * 2;
    int limit = usualLimit_;
    if (callee->has(Attr::InlineHint)) limit += smallBonus;
    // A single block merges with the code round the call, and is optimized with it.
    if (callee->entry() == callee->lastBlock()) limit += smallBonus;
    // In a loop, the call is paid for in every round.
    if (isInFavouredLoop(call)) limit += largeBonus;
    return limit;
  }

  /// Nothing if the call has to stay.
  std::optional<InlinePlan> planWithinLimits(const Instruction* call, int costLimit) const {
    const Function& callee = *call->directCallee();
    const bool isForced = isForcedInline(call);
    if (!hasRoomForBody(callee, isForced)) {
      explainRefusal(call, "the caller has grown to its limit");
      return std::nullopt;
    }
    InlinePlan plan = planInlining(call, callee, costLimit, context_.vocabulary);
    if (!plan.obstacle.empty()) {
      explainRefusal(call, plan.obstacle, plan.culprit);
      return std::nullopt;
    }
    if (plan.cost > costLimit) {
      context_.missed(call, "{} is not inlined: it costs more than the limit of {}", call->callee(),
                      costLimit);
      return std::nullopt;
    }
    if (!isForced && !hasRoomInFrame(plan.frameBytes)) {
      explainRefusal(call, "the caller's frame would grow too much");
      return std::nullopt;
    }
    return plan;
  }

  bool hasRoomForBody(const Function& callee, bool isForced) const {
    if (callee.instructionCount() <= TinyCallee) return true;
    const size_t limit = isForced ? ForcedGrowth * sizeLimit_ : sizeLimit_;
    return caller_.instructionCount() + callee.instructionCount() <= limit;
  }

  bool hasRoomInFrame(uint64_t bytes) const {
    const uint64_t limit = facts_.isRecursive ? LargestRecursiveFrame : LargestFrame;
    return bytes == 0 || frameBytes_ + bytes <= limit;
  }

  void copyBodyIn(Instruction* call, const InlinePlan& plan, int costLimit) {
    const Function* callee = call->directCallee();
    context_.done(call, "{} is inlined, at a cost of {} with a limit of {}", callee, plan.cost, costLimit);
    context_.count("calls inlined");
    frameBytes_ += plan.frameBytes;
    facts_.inlineDepth = std::max(facts_.inlineDepth, factsOf(*callee).inlineDepth + 1);
    inlineCall(call, plan, context_);
  }

  Function& caller_;
  FunctionContext& context_;
  FunctionFacts& facts_;
  bool weighsCost_; ///< Otherwise only `alwaysinline` counts.
  int usualLimit_;
  size_t sizeLimit_;        ///< A caller that is large to begin with may still double.
  uint64_t frameBytes_ = 0; ///< What inlining has added so far.
  std::vector<const Function*> turnedDown_;
};

} // namespace

void runInline(Function& function, FunctionContext& context) {
  Inliner(function, context, /*weighsCost=*/true).run();
}
void runAlwaysInline(Function& function, FunctionContext& context) {
  Inliner(function, context, /*weighsCost=*/false).run();
}

} // namespace miniopt
