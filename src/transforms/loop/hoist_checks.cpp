// hoist-checks: tests before a loop whether its bounds checks will all pass, and then runs a copy that has
// none.
//
//   for (i = 0; i < n; i++) {            if (n <= size)
//     if (i >= size) panic();     =>       for (i = 0; i < n; i++) a[i]++;
//     a[i]++;                            else
//   }                                      (the original loop)
//
// The copy has one exit, so it can become a memset, or be vectorized.
//
//   1. Count the rounds by the test at the bottom.
//   2. Describe each other exit as a check: a counter that must stay on one side of a bound.
//   3. A check passes in all rounds if it does in the first, and its counter has room for that many steps.
//   4. Copy the loop, let the preheader choose, and drop the checks from the copy.
//
// The code is there twice afterwards, so the loop must be small, innermost, without calls, and lose all its
// checks. indvars removes those that can be proved to pass, with no copy.
#include "analysis/costs.h"
#include "analysis/definedness.h"
#include "analysis/pragmas.h"
#include "ir/context.h"
#include "ir/effects.h"
#include "transforms/loop/conditions.h"
#include "transforms/loop/expander.h"
#include "transforms/loop/loop_copies.h"
#include "transforms/loop/loop_driver.h"
#include "transforms/loop/loop_queries.h"

#include <algorithm>

namespace miniopt {
namespace {

// In instructions. In a larger body, a few branches that are always predicted hardly count.
constexpr unsigned LargestLoop = 80;
// Each costs about five instructions whenever the loop is entered.
constexpr size_t MostChecks = 12;
// With fewer rounds, the test before the loop takes as long as the checks did.
constexpr uint64_t FewestBackEdges = 3;

/// The loop goes on while `first + step * round` compares with `bound` as `passes` says.
struct Check {
  Polynomial first;
  int64_t step;
  Predicate passes;
  Value* bound;
};

struct Plan {
  TripCount trips;
  SmallVector<Instruction*, 4> branches = {};
  std::vector<Check> checks = {}; ///< In the order in which a round makes them.
};

/// Writes the test before the loop. It counts on no promise that a counter does not wrap: the original may
/// leave through a check before it breaks that.
class TestWriter {
public:
  TestWriter(const Loop& loop, const Plan& plan) : builder_(loop.preheader()->terminator()), plan_(plan) {}

  Value* write() {
    // The first round's checks come first, in their order: one that fails hides poison in what follows.
    SmallVector<Value*> firsts;
    for (const Check& check : plan_.checks) {
      firsts.push_back(Expander(builder_).write(check.first, check.bound->type()));
      require(builder_.createCompare(check.passes, firsts.back(), check.bound));
    }
    Value* backEdges = Expander(builder_).writeBackEdges(plan_.trips);
    if (mayGoOnLonger()) require(endsAfter(backEdges));
    for (size_t index = 0; index < firsts.size(); ++index) {
      const Check& check = plan_.checks[index];
      if (check.step != 0) require(isAtMost(backEdges, stepsThatPass(check, firsts[index])));
    }
    return isNeverUndefOrPoison(all_) ? all_ : builder_.create(Opcode::Freeze, all_->type(), {all_});
  }

private:
  void require(Value* condition) {
    all_ = all_ ? builder_.createSelect(all_, condition, makeBool(builder_.context(), false)) : condition;
  }

  /// The counter may step over its bound, or the count may be one too large for its type.
  bool mayGoOnLonger() const {
    return !plan_.trips.constant && (plan_.trips.mayMissBound() || !plan_.trips.isStrict());
  }

  Value* endsAfter(Value* backEdges) {
    const TripCount& trips = plan_.trips;
    Value* moved = builder_.createBinary(Opcode::Mul, backEdges, makeInt(trips.type, trips.stride));
    Value* first = Expander(builder_).write(trips.first, trips.type);
    Value* last = builder_.createBinary(trips.rises ? Opcode::Add : Opcode::Sub, first, moved);
    return builder_.createCompare(inverse(trips.stays), last,
                                  Expander(builder_).write(trips.bound, trips.type));
  }

  /// The last value that passes, in the direction of the step. Away from the bound, that is where it wraps.
  Value* farthestPassing(const Check& check) {
    Type* type = check.bound->type();
    const bool rises = check.step > 0;
    if (holdsFor(check.passes, rises ? outcome::Less : outcome::Greater)) {
      if (holdsFor(check.passes, outcome::Equal)) return check.bound;
      return builder_.createBinary(Opcode::Add, check.bound, makeInt(type, rises ? -1 : 1));
    }
    const unsigned width = type->width();
    const Integer least = isSigned(check.passes) ? Integer::signedMin(width) : Integer(width, 0);
    return makeInt(builder_.context(), rises ? ~least : least);
  }

  /// Given that `first` passes.
  Value* stepsThatPass(const Check& check, Value* first) {
    Value* farthest = farthestPassing(check);
    Value* room = check.step > 0 ? builder_.createBinary(Opcode::Sub, farthest, first)
                                 : builder_.createBinary(Opcode::Sub, first, farthest);
    const Int128 stride = check.step > 0 ? Int128{check.step} : -Int128{check.step};
    return stride == 1 ? room : builder_.createBinary(Opcode::UDiv, room, makeInt(room->type(), stride));
  }

  Value* isAtMost(Value* left, Value* right) {
    Type* wider = left->type()->width() > right->type()->width() ? left->type() : right->type();
    left = builder_.createResize(left, wider);
    return builder_.createCompare(Predicate::Ule, left, builder_.createResize(right, wider));
  }

  IRBuilder builder_;
  const Plan& plan_;
  Value* all_ = nullptr;
};

/// The original is now cold, and is marked as finished. The copy gets no remainder loop of the unroller's,
/// which would be a third version, unless a pragma asks for that.
void markVersions(const Loop& loop, const Block* latchOfCopy) {
  const Pragmas pragmas(loop);
  if (!pragmas.has("unroll.enable") && !pragmas.has("unroll.count")) {
    latchOfCopy->terminator()->setAttachment(
        "llvm.loop", pragmas.with("llvm.loop.unroll.runtime.disable", std::nullopt, "unroll.runtime."));
  }
  loop.latch()->terminator()->setAttachment("llvm.loop",
                                            pragmas.with("llvm.loop.isvectorized", 1, "vectorize."));
}

void hoistChecks(const Loop& loop, const Plan& plan) {
  const Cloner copy = versionLoop(loop, TestWriter(loop, plan).write(), ".unchecked");
  for (Instruction* branch : plan.branches) {
    Value* stays = makeBool(branch->context(), requirementToStay(branch, loop).holds);
    copy[branch]->as<Instruction>()->setOperand(0, stays);
  }
  markVersions(loop, copy[loop.latch()]);
}

class Planner {
public:
  Planner(const Loop& loop, FunctionContext& context)
      : loop_(loop), context_(context), evolution_(loop, context.loops(), context.dominators()) {}

  /// `exiting` has the latch, and at least one more.
  std::optional<Plan> run(SmallVector<Block*, 4> exiting) {
    const std::optional<TripCount> trips = tripCountAt(loop_, loop_.latch(), evolution_);
    if (!trips) return refuse("its number of rounds is not known when it starts");
    if (trips->constant.value_or(FewestBackEdges) < FewestBackEdges) return refuse("it has too few rounds");
    if (sizeOf(loop_) > context_.parameter("threshold", LargestLoop)) return refuse("it is too large");
    const auto isCostly = [](const Instruction* call) { return isRealCall(call) || !alwaysContinues(call); };
    if (anyInstruction(loop_, isCostly)) return refuse("it has a call");

    Plan plan{*trips};
    std::ranges::sort(exiting, {}, [&](const Block* block) { return context_.dominators().position(block); });
    for (const Block* block : exiting) {
      if (block != loop_.latch() && !addExit(block, plan))
        return refuse("one of them does not compare a counter with a bound in each round",
                      block->terminator());
    }
    if (plan.checks.size() > MostChecks) return refuse("it has too many");
    if (!canCopy(loop_)) return refuse("it cannot be copied");
    return plan;
  }

private:
  std::nullopt_t refuse(std::string_view reason, const Instruction* culprit = nullptr) const {
    context_.missed(loop_.header(), "this loop keeps its checks: {}", reason).because(culprit, "here");
    return std::nullopt;
  }

  bool addExit(const Block* exiting, Plan& plan) {
    Instruction* branch = exiting->terminator();
    if (!branch->is(Opcode::CondBr) || !context_.dominators().dominates(exiting, loop_.latch())) return false;
    for (const Requirement& part : partsOf(requirementToStay(branch, loop_), loop_)) {
      const std::optional<Check> check = describe(part);
      if (!check) return false;
      plan.checks.push_back(*check);
    }
    plan.branches.push_back(branch);
    return true;
  }

  std::optional<Check> describe(const Requirement& part) {
    if (loop_.isInvariant(part.condition)) return Check{part.holds ? 1 : 0, 0, Predicate::Eq, part.condition};
    const Instruction* compare = part.condition->as(Opcode::ICmp);
    if (!compare || !compare->operand(0)->type()->isInteger()) return std::nullopt;
    const Predicate passes = part.predicate();
    if (passes == Predicate::Eq) return std::nullopt;
    if (loop_.isInvariant(compare->operand(0)))
      return describe(compare->operand(1), swapped(passes), compare->operand(0));
    return describe(compare->operand(0), passes, compare->operand(1));
  }

  std::optional<Check> describe(Value* counter, Predicate passes, Value* bound) {
    if (!loop_.isInvariant(bound)) return std::nullopt;
    const std::optional<Recurrence> path = evolution_.recurrenceOf(counter, loop_);
    if (!path || !path.value().step.constant()) return std::nullopt;
    const int64_t step = Integer(counter->type()->width(), path->step.constantPart()).signed64();
    return Check{path->start, step, passes, bound};
  }

  const Loop& loop_;
  FunctionContext& context_;
  Evolution evolution_;
};

LoopEdit planHoisting(const Loop& loop, FunctionContext& context) {
  if (loop.height() != 0 || !testsAtLatch(loop)) return nullptr;
  const SmallVector<Block*, 4> exiting = loop.exitingBlocks();
  if (exiting.size() < 2) return nullptr;
  const Pragmas pragmas(loop);
  if (pragmas.has("isvectorized") || pragmas.onlyWhatIsAsked()) return nullptr;
  std::optional<Plan> plan = Planner(loop, context).run(exiting);
  if (!plan) return nullptr;
  return [&loop, &context, plan = std::move(*plan)] {
    context.done(loop.header(), "a test before this loop takes the place of {} in each round",
                 countOf(plan.checks.size(), "check"));
    context.count("checks hoisted", plan.checks.size());
    hoistChecks(loop, plan);
  };
}

} // namespace

void runHoistChecks(Function& function, FunctionContext& context) {
  if (context.vocabulary.isRestricted() || !context.vocabulary.allows(Opcode::Freeze)) return;
  // Innermost loops all lie apart, so one sweep is enough.
  rebuildLoops(function, context, 1, [&](const Loop& loop) { return planHoisting(loop, context); });
}

} // namespace miniopt
