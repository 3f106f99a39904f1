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
// A call that an inlined body brings along has already been turned down. It is weighed again if it now gets a
// local or a constant, or stands in a loop. A call that closes a cycle is never inlined. A caller that is
// `optnone`, or has funclets, gets only what is `alwaysinline`.
//
// `<only-new>` looks only at the calls that have become direct since the last run, as those through a known
// vtable do, at those that have become the last of their callee, and at those that keep a local in memory.
#include "analysis/address.h"
#include "transforms/ipo/cold_code.h"
#include "transforms/ipo/inline_call.h"
#include "transforms/ipo/inline_cost.h"
#include "transforms/ipo/inline_obstacles.h"
#include "transforms/utils/control_flow.h"

namespace miniopt {
namespace {

// Limits on the cost, in simple instructions. In a longer body, the call is a small part of the time.
constexpr int UsualLimit = 45;
// With all its bonuses a limit grows fourfold, which must not overflow.
constexpr unsigned LargestLimit = NoCostLimit / 4;
// Where speed does not matter, the body may be hardly larger than the call.
constexpr int SpaceLimit = 5;
// On a cold path it may be a small destructor, whose other copies are then all that needs its body.
constexpr int ColdLimit = 8;
// A cold call that gets the address of a local keeps that in memory in the hot code too.
constexpr int ColdLimitWithLocal = 14;
// How many levels of calls that came with inlined bodies are weighed again.
constexpr unsigned DeepestSecondLook = 3;
// In instructions. Seldom does enough of a larger callee fold away to pay for weighing it again.
constexpr size_t LargestForSecondLook = 300;
// The only call of an internal function: its body moves rather than being copied.
constexpr int LastCallLimit = 3000;
// In a long chain of last calls, each large body would otherwise be copied once for every caller above it.
constexpr unsigned DeepestLastCall = 12;
constexpr int LargeBody = 200;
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

/// How often a call runs, as far as its place in the caller shows.
enum class Heat : uint8_t { Cold, Usual, SomeRounds, EveryRound };

struct Candidate {
  Instruction* call;
  Heat heat;
  unsigned depth = 0;        ///< How many inlined bodies it has come with.
  bool isSecondLook = false; ///< Then its refusal has been explained before.
};

/// Once it is inlined, the callee can be removed.
bool isLastCall(const Function& callee) { return callee.isLocal() && factsOf(callee).referenceCount == 1; }

bool isColdCall(const Instruction* call) { return call->callHas(Attr::Cold) || isCold(call->block()); }

bool isIntoLocal(Value* argument) {
  return argument->type()->isPointer() && isCertainlyInto(argument, isAlloca);
}
bool getsLocal(const Instruction* call) { return std::ranges::any_of(call->arguments(), isIntoLocal); }

/// `passed` has the locals and constants of the call that brought `inner` along.
bool getsAnyOf(const Instruction* inner, std::span<Value* const> passed) {
  if (passed.empty()) return false;
  return std::ranges::any_of(inner->arguments(), [&](Value* argument) {
    return isIntoLocal(argument) || std::ranges::count(passed, argument) != 0;
  });
}

class Inliner {
public:
  Inliner(Function& caller, FunctionContext& context, bool weighsCost)
      : caller_(caller), context_(context), facts_(context.ownFacts),
        weighsCost_(weighsCost && !caller.has(Attr::OptNone) && !hasFunclets(caller)),
        usualLimit_(static_cast<int>(std::min(context.parameter("threshold", UsualLimit), LargestLimit))),
        sizeLimit_(std::max(LargestCaller, 2 * caller.instructionCount())) {}

  void run() {
    collectCandidates();
    bool inlinedAny = false;
    // From the end, so that splitting a block never moves the same instructions twice.
    while (!candidates_.empty()) {
      const Candidate candidate = candidates_.back();
      candidates_.pop_back();
      const std::optional<InlinePlan> plan = planWithinLimits(candidate);
      if (plan) {
        copyBodyIn(candidate, *plan);
        inlinedAny = true;
      } else {
        turnedDown_.push_back(candidate.call->directCallee());
      }
    }
    if (weighsCost_)
      for (const Function* callee : turnedDown_) facts_.leftCallees.add(callee);
    if (inlinedAny) removeUnreachableBlocks(caller_);
  }

private:
  void collectCandidates() {
    const bool onlyNew = context_.hasParameter("only-new");
    forEachInstruction(caller_, [&](Instruction* call) {
      const Function* callee = call->isCall() ? call->directCallee() : nullptr;
      if (!callee || !callee->hasBody()) return;
      const bool wasTurnedDown = onlyNew && facts_.leftCallees.holds(callee);
      if (wasTurnedDown) {
        // What the locals hold may show only now.
        if (isLastCall(*callee) || getsLocal(call)) addSecondLook({call, heatOf(call)});
        return;
      }
      if (isCandidate(call, callee))
        candidates_.push_back({call, heatOf(call)});
      else
        turnedDown_.push_back(callee);
    });
  }

  void collectBroughtAlong(std::span<Instruction* const> calls, const Candidate& outer,
                           std::span<Value* const> passed) {
    if (outer.depth == DeepestSecondLook) return;
    for (Instruction* call : calls) {
      const Heat heat = isColdCall(call) ? Heat::Cold : std::min(outer.heat, Heat::SomeRounds);
      const bool isWorthSecondLook = heat == Heat::SomeRounds || getsAnyOf(call, passed);
      if (isWorthSecondLook) addSecondLook({call, heat, outer.depth + 1});
    }
  }

  void addSecondLook(Candidate candidate) {
    const Instruction* call = candidate.call;
    const Function* callee = call->directCallee();
    if (!weighsCost_ || isForcedInline(call) || factsOf(*callee).isRecursive) return;
    // This comes first: another thread may be changing a callee that is not finished.
    if (!findReasonToLeave(call, callee, /*isForced=*/false).empty()) return;
    if (callee->instructionCount() > LargestForSecondLook && !movesBody(candidate)) return;
    candidate.isSecondLook = true;
    candidates_.push_back(candidate);
  }

  void explainRefusal(const Instruction* call, std::string_view reason,
                      const Instruction* culprit = nullptr) const {
    context_.missed(call, "{} is not inlined: {}", call->callee(), reason).because(culprit, "here");
  }

  const Loop* favouredLoopOf(const Instruction* call) const {
    return context_.hasParameter("favour-loops") ? context_.loops().loopOf(call->block()) : nullptr;
  }

  Heat heatOf(const Instruction* call) const {
    if (isColdCall(call)) return Heat::Cold;
    const Loop* loop = favouredLoopOf(call);
    if (!loop) return Heat::Usual;
    const Block* latch = loop->latch();
    return latch && context_.dominators().dominates(call->block(), latch) ? Heat::EveryRound
                                                                          : Heat::SomeRounds;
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

  bool movesBody(const Candidate& candidate) const {
    const Function& callee = *candidate.call->directCallee();
    // A call that came with a body is only a copy of the one that was counted.
    return candidate.depth == 0 && isLastCall(callee) && factsOf(callee).inlineDepth < DeepestLastCall &&
           !candidate.call->callHas(Attr::Cold);
  }

  bool savesSpace() const {
    const bool wantsSmallCode = caller_.has(Attr::OptSize) || caller_.has(Attr::MinSize);
    return wantsSmallCode && !context_.hasParameter("ignore-optsize");
  }

  int limitFor(const Candidate& candidate, bool calleeMakesCalls) const {
    const Instruction* call = candidate.call;
    const Heat heat = candidate.heat;
    const Function* callee = call->directCallee();
    if (isForcedInline(call)) return NoCostLimit;
    if (movesBody(candidate)) return LastCallLimit;
    if (savesSpace() || call->callHas(Attr::Cold)) return std::min(usualLimit_, SpaceLimit);
    if (heat == Heat::Cold) return std::min(usualLimit_, getsLocal(call) ? ColdLimitWithLocal : ColdLimit);

    const int smallBonus = usualLimit_ / 2;
    const int largeBonus = usualLimit_ * 2;
    int limit = usualLimit_;
    if (callee->has(Attr::InlineHint)) limit += smallBonus;
    // A single block merges with the code round the call, and is optimized with it.
    if (callee->entry() == callee->lastBlock()) limit += smallBonus;
    // Most of its calls would remain.
    if (factsOf(*callee).isRecursive) return limit;
    // In a loop, the call is paid for again and again. That matters less if the callee makes calls too, and
    // then one that some rounds skip is mostly a slow path, such as the growth of an array.
    if (heat == Heat::EveryRound) limit += calleeMakesCalls ? usualLimit_ : largeBonus;
    if (heat == Heat::SomeRounds && !calleeMakesCalls) limit += largeBonus;
    return limit;
  }

  int costFor(const Candidate& candidate, const InlinePlan& plan) const {
    const bool onlySizeCounts = candidate.heat == Heat::Cold || savesSpace() || usualLimit_ <= SpaceLimit;
    return onlySizeCounts ? plan.cost : plan.costWhenHot();
  }

  /// Nothing if the call has to stay.
  std::optional<InlinePlan> planWithinLimits(const Candidate& candidate) const {
    const Instruction* call = candidate.call;
    const Function& callee = *call->directCallee();
    const bool isForced = isForcedInline(call);
    const auto refuse = [&](std::string_view reason, const Instruction* culprit = nullptr) {
      if (!candidate.isSecondLook) explainRefusal(call, reason, culprit);
      return std::nullopt;
    };
    if (!hasRoomForBody(callee, isForced)) return refuse("the caller has grown to its limit");
    InlinePlan plan =
        planInlining(call, callee, limitFor(candidate, /*calleeMakesCalls=*/false), context_.vocabulary);
    if (!plan.obstacle.empty()) return refuse(plan.obstacle, plan.culprit);
    const int costLimit = limitFor(candidate, plan.makesCalls);
    if (plan.isCutShort || costFor(candidate, plan) > costLimit)
      return refuse(fmt::format("it costs more than the limit of {}", costLimit));
    if (!isForced && !hasRoomInFrame(plan.frameBytes))
      return refuse("the caller's frame would grow too much");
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

  void copyBodyIn(const Candidate& candidate, const InlinePlan& plan) {
    Instruction* call = candidate.call;
    const Function* callee = call->directCallee();
    context_.done(call, "{} is inlined, at a cost of {} with a limit of {}", callee, costFor(candidate, plan),
                  limitFor(candidate, plan.makesCalls));
    context_.count("calls inlined");
    frameBytes_ += plan.frameBytes;
    const bool isLarge = plan.cost > LargeBody;
    facts_.inlineDepth = std::max(facts_.inlineDepth, factsOf(*callee).inlineDepth + (isLarge ? 1 : 0));
    SmallVector<Value*> passed;
    for (Value* argument : call->arguments())
      if (argument->is<Constant>() || isIntoLocal(argument)) passed.push_back(argument);
    collectBroughtAlong(inlineCall(call, plan, context_), candidate, passed);
  }

  Function& caller_;
  FunctionContext& context_;
  FunctionFacts& facts_;
  bool weighsCost_; ///< Otherwise only `alwaysinline` counts.
  int usualLimit_;
  size_t sizeLimit_;        ///< A caller that is large to begin with may still double.
  uint64_t frameBytes_ = 0; ///< What inlining has added so far.
  std::vector<Candidate> candidates_;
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
