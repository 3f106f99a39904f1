// inline, always-inline: replace calls by the bodies of their callees.
//
//   define i32 @twice(i32 %x) { %y = shl i32 %x, 1  ret i32 %y }
//   %r = call i32 @twice(i32 %a)                             =>   %y.i = shl i32 %a, 1
//
// Callees are finished before their callers, so a call that an inlined body brings along has already been
// turned down and is not looked at again. A call that closes a cycle is never inlined. `<only-new>` looks
// only at the calls that have become direct since the last run, as those through a known vtable do, and, with
// `<favour-loops>`, at those in a loop that keep a local in memory. A caller that is `optnone`, or has
// funclets, gets only what is `alwaysinline`.
//
// inline_obstacles.cpp says what is impossible or unwise, inline_cost.cpp what a call costs, and
// inline_attributes.cpp what becomes of the caller's attributes.
#include "transforms/ipo/inline_cost.h"
#include "transforms/ipo/inline_obstacles.h"
#include "transforms/utils/control_flow.h"

#include <climits>

namespace miniopt {
namespace {

// Limits on the cost, in simple instructions.
constexpr int UsualLimit = 45;
constexpr int ColdLimit = 5;
// The only call of an internal function: its body moves rather than being copied.
constexpr int LastCallLimit = 3000;
// In a long chain of last calls, each body would otherwise be copied once for every caller above it.
constexpr unsigned DeepestLastCall = 12;
// Passes take more than linear time on huge functions, as does llc.
constexpr size_t LargestCaller = 20000;
// A recursive caller pays for its frame at every level.
constexpr uint64_t LargestFrame = 1 << 16;
constexpr uint64_t LargestRecursiveFrame = 512;

class Inliner {
public:
  Inliner(Function& caller, FunctionContext& context, bool weighsCost)
      : caller_(caller), context_(context), facts_(context.ownFacts),
        weighsCost_(weighsCost && !caller.has(Attr::OptNone) && !hasFunclets(caller)),
        usualLimit_(static_cast<int>(context.parameter("threshold", UsualLimit))),
        sizeLimit_(std::max(LargestCaller, 2 * caller.instructionCount())) {}

  void run() {
    const bool onlyNew = context_.hasParameter("only-new");
    std::vector<std::pair<Instruction*, int>> calls;
    std::vector<const Function*> left;
    forEachInstruction(caller_, [&](Instruction* call) {
      const Function* callee = call->isCall() ? call->directCallee() : nullptr;
      if (!callee || !callee->hasBody()) return;
      if (onlyNew && facts_.leftCallees.holds(callee) && !pinsLocalInLoop(call)) return;
      if (isCandidate(call, callee))
        calls.emplace_back(call, limitFor(call, callee));
      else
        left.push_back(callee);
    });
    bool inlinedAny = false;
    // From the end, so that splitting a block never moves the same instructions twice.
    for (size_t index = calls.size(); index-- > 0;) {
      const auto [call, limit] = calls[index];
      if (tryToInline(call, limit))
        inlinedAny = true;
      else
        left.push_back(call->directCallee());
    }
    if (weighsCost_)
      for (const Function* callee : left) facts_.leftCallees.add(callee);
    if (inlinedAny) removeUnreachableBlocks(caller_);
  }

private:
  bool refuse(const Instruction* call, std::string_view reason, const Instruction* culprit = nullptr) const {
    context_.missed(call, "{} is not inlined: {}", call->callee(), reason).because(culprit, "here");
    return false;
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
    if (!finishedCallee(call))
      return refuse(call, factsOf(*callee).isRecursive
                              ? "the call is part of a recursion"
                              : "the call has only just become direct, or its labels are used elsewhere");
    if (isForced) return true;
    // That would only copy its first level, and hide that two such calls are the same.
    if (factsOf(*callee).summary.callsItself) return refuse(call, "it calls itself");
    if (callee->has(Attr::OptNone) || (call->callHas(Attr::NoInline) && !context_.options.ignoreNoInline))
      return refuse(call, "it is marked 'noinline'");
    return true;
  }

  int limitFor(const Instruction* call, const Function* callee) const {
    if (isForcedInline(call)) return INT_MAX / 2;
    if (callee->isLocal() && factsOf(*callee).referenceCount == 1 &&
        factsOf(*callee).inlineDepth < DeepestLastCall && !call->callHas(Attr::Cold))
      return LastCallLimit;
    const bool isCold = call->callHas(Attr::Cold) || call->block()->terminator()->is(Opcode::Unreachable) ||
                        call->block()->isExceptionPad();
    if (isCold || caller_.has(Attr::OptSize) || caller_.has(Attr::MinSize))
      return std::min(usualLimit_, ColdLimit);
    int limit = usualLimit_;
    if (callee->has(Attr::InlineHint)) limit += usualLimit_ / 2;
    if (callee->entry() == callee->lastBlock()) limit += usualLimit_ / 2;
    if (isInFavouredLoop(call)) limit += 2 * usualLimit_;
    return limit;
  }

  bool tryToInline(Instruction* call, int limit) {
    const Function* callee = call->directCallee();
    const bool isForced = isForcedInline(call);
    // However a budget is set, a tree of calls must not grow without bound.
    if (caller_.instructionCount() + callee->instructionCount() > (isForced ? 20 * sizeLimit_ : sizeLimit_) &&
        callee->instructionCount() > 3)
      return refuse(call, "the caller has grown to its limit");
    const InlinePlan plan = planInlining(call, *callee, limit, context_.vocabulary);
    if (!plan.obstacle.empty()) return refuse(call, plan.obstacle, plan.culprit);
    if (plan.cost > limit)
      return refuse(call,
                    context_.explains() ? fmt::format("it costs more than the limit of {}", limit) : "");
    if (!isForced && plan.frameBytes != 0 &&
        frameBytes_ + plan.frameBytes > (facts_.isRecursive ? LargestRecursiveFrame : LargestFrame))
      return refuse(call, "the caller's frame would grow too much");
    context_.done(call, "{} is inlined, at a cost of {} with a limit of {}", callee, plan.cost, limit);
    context_.count("calls inlined");
    frameBytes_ += plan.frameBytes;
    facts_.inlineDepth = std::max(facts_.inlineDepth, factsOf(*callee).inlineDepth + 1);
    inlineCall(call, plan, context_);
    return true;
  }

  Function& caller_;
  FunctionContext& context_;
  FunctionFacts& facts_;
  bool weighsCost_;
  int usualLimit_;
  size_t sizeLimit_;
  uint64_t frameBytes_ = 0;
};

} // namespace

void runInline(Function& function, FunctionContext& context) { Inliner(function, context, true).run(); }
void runAlwaysInline(Function& function, FunctionContext& context) {
  Inliner(function, context, false).run();
}

} // namespace miniopt
