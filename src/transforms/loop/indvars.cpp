// indvars: computes what a loop's counters come to without running it, merges counters that move together,
// and widens those that are used as indices.
//
//   loop: %i = phi i32 [ 0, %entry ], [ %next, %loop ]
//         %sum = phi i32 [ 0, %entry ], [ %total, %loop ]     =>   end: ret i32 45
//         %total = add i32 %sum, %i   ; until %next is 10
//   end:  ret i32 %total
//
// For each loop, inner ones first:
//   1. Simplify the steps by the loop's own test (back_edge.cpp). Decide the tests that a counter passes in
//      every round, and mark a counter that cannot wrap (counter_tests.cpp).
//   2. Replace final values: where a value is a formula in the number of rounds, its uses after the loop get
//      that formula, with the trip count put in.
//   3. Merge counters that have the same start and step.
//   4. Remove counters that only count themselves.
//   5. Widen the counters that are extended to the width of addresses (widening.cpp).
//
// Final values are found for sums of counters, but not for sums of those, and only in a loop with one exit.
#include "analysis/definedness.h"
#include "ir/effects.h"
#include "transforms/loop/back_edge.h"
#include "transforms/loop/counter_tests.h"
#include "transforms/loop/expander.h"
#include "transforms/loop/loop_driver.h"
#include "transforms/loop/loop_queries.h"
#include "transforms/loop/widening.h"
#include "transforms/utils/dead_code.h"
#include "transforms/utils/expressions.h"
#include "transforms/utils/promises.h"

#include <algorithm>

namespace miniopt {
namespace {

// Each counter is compared with all others.
constexpr size_t MostCounters = 32;
// Bounds the search for a factor, since a formula is made from no more values than this.
constexpr size_t MostSources = 96;

/// Whether the value is computed from `source` even in the first round, and so is poison if that is.
bool isComputedFrom(const Value* value, const Value* source, const Loop& loop) {
  SmallVector<const Value*> sources{value};
  for (size_t next = 0; next < std::min(sources.size(), MostSources); ++next) {
    if (sources[next] == source) return true;
    const auto* instruction = sources[next]->as<Instruction>();
    if (!instruction) continue;
    const Opcode opcode = instruction->opcode();
    if (isPhi(instruction) && instruction->block() == loop.header())
      sources.push_back(instruction->incomingValue(loop.preheader()));
    else if (isIntBinary(opcode) || isCast(opcode) || opcode == Opcode::GetElementPtr)
      std::ranges::copy(instruction->operands(), std::back_inserter(sources));
  }
  return false;
}

/// A step that is poison spoils the formula, even where the loop ends before the value has taken that step.
bool addsNoPoison(const Polynomial& formula, const Value* value, const Loop& loop) {
  return formula.allFactors([&](const Factor& factor) {
    return factor.countsRounds() || isNeverPoison(factor.value) || isComputedFrom(value, factor.value, loop);
  });
}

/// Whether the formula needs only the loop's number of rounds, and values from before the loop.
bool isClosedForm(const Polynomial& formula, const Loop& loop) {
  return formula.allFactors([&](const Factor& factor) {
    return factor.countsRounds() ? factor.value == loop.header() : loop.isInvariant(factor.value);
  });
}

std::vector<Instruction*> findLeavingValues(const Loop& loop) {
  std::vector<Instruction*> leaving;
  for (const Block* block : loop.blocks())
    for (Instruction* value : block->instructions())
      if (Evolution::tracks(value->type()) && isUsedOutside(value, loop)) leaving.push_back(value);
  return leaving;
}

void replaceUsesOutside(const Loop& loop, const Instruction* value, Value* replacement) {
  for (Use& use : value->uses())
    if (!loop.contains(use.user()->block())) use.set(replacement);
}

void replaceFinalValues(const Loop& loop, FunctionContext& context) {
  const SmallVector<Block*, 4> exiting = loop.exitingBlocks();
  if (exiting.size() != 1) return;
  const std::vector<Instruction*> leaving = findLeavingValues(loop);
  if (leaving.empty()) return;
  Evolution evolution(loop, context.loops(), context.dominators());
  const std::optional<TripCount> trips = tripCountAt(loop, exiting[0], evolution);
  if (!trips || !Expander::canWrite(*trips, context.vocabulary)) return;

  IRBuilder builder(loop.preheader()->terminator());
  Value* backEdges = nullptr;
  for (Instruction* value : leaving) {
    const Polynomial formula = evolution.of(value);
    if (!isClosedForm(formula, loop)) continue;
    if (!Expander::canWrite(formula, value->type(), context.vocabulary)) continue;
    // The subset has no cast to give the count another width.
    if (context.vocabulary.isRestricted() && value->type() != trips->type) continue;
    if (!addsNoPoison(formula, value, loop)) continue;

    if (!backEdges) backEdges = Expander(builder).writeBackEdges(*trips);
    Value* result = Expander(builder, backEdges).write(formula, value->type());
    context.done(value, "after the loop, {} is computed directly", value);
    context.count("final values computed");
    replaceUsesOutside(loop, value, result);
  }
}

/// A phi of the header to which each round adds a constant.
struct Counter {
  Instruction* phi;
  Instruction* increment;
  Polynomial formula;
};

std::vector<Counter> findCounters(const Loop& loop, FunctionContext& context) {
  Evolution evolution(loop, context.loops(), context.dominators());
  std::vector<Counter> counters;
  for (Instruction* phi : loop.header()->phis()) {
    Instruction* increment = phi->incomingValue(loop.latch())->as(Opcode::Add);
    const bool addsConstant = increment && increment->operand(0) == phi && intValue(increment->operand(1));
    if (!addsConstant || !Evolution::tracks(phi->type())) continue;
    if (counters.size() == MostCounters) {
      context.missed(phi, "only the first {} counters of this loop are compared", MostCounters);
      break;
    }
    counters.push_back({phi, increment, evolution.of(phi)});
  }
  return counters;
}

void mergeCounters(const Loop& loop, FunctionContext& context) {
  const std::vector<Counter> counters = findCounters(loop, context);
  const auto startOf = [&](const Counter& counter) { return counter.phi->incomingValue(loop.preheader()); };
  for (const Counter& counter : counters) {
    const auto twin = std::ranges::find_if(counters, [&](const Counter& other) {
      return other.formula.equals(counter.formula) && startOf(other) == startOf(counter);
    });
    if (twin == counters.end() || twin->phi == counter.phi) continue;
    context.done(counter.phi, "{} always equals {}", counter.phi, twin->phi);
    keepCommonPromises(twin->increment, counter.increment);
    counter.phi->function()->replaceAllUses(counter.phi, twin->phi);
  }
}

bool onlyCountsItself(const Instruction* phi, const Loop& loop) {
  const auto* increment = phi->incomingValue(loop.latch())->as<Instruction>();
  if (!increment) return false;
  return phi->onlyUser() == increment && increment->onlyUser() == phi && isPure(increment);
}

void removeUnusedCounters(const Loop& loop, FunctionContext& context) {
  for (Instruction* phi : loop.header()->phis()) {
    if (!phi->isUnused() && !onlyCountsItself(phi, loop)) continue;
    phi->function()->replaceAllUses(phi, poisonFor(phi->type()));
    eraseWithDeadOperands(phi);
    context.count("counters removed");
  }
}

} // namespace

void runIndVars(Function& function, FunctionContext& context) {
  const bool widens = !context.hasParameter("no-widen");
  visitLoops(function, context, [&](const Loop& loop) {
    simplifyBackEdge(loop, context);
    decideCounterTests(loop, context);
    markCounterThatNeverWraps(loop, context);
    replaceFinalValues(loop, context);
    mergeCounters(loop, context);
    removeUnusedCounters(loop, context);
    if (widens) widenCounters(loop, context);
  });
}

} // namespace miniopt
