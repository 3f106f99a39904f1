// indvars: computes what a loop's counters come to without running it, merges counters that move together,
// and widens those that are used as indices.
//
//   loop: %i = phi i32 [ 0, %entry ], [ %next, %loop ]
//         %sum = phi i32 [ 0, %entry ], [ %total, %loop ]     =>   end: ret i32 45
//         %total = add i32 %sum, %i   ; until %next is 10
//   end:  ret i32 %total
//
// Final values are found for sums of counters, but not for sums of those, and only in a loop with one exit.
#include "analysis/definedness.h"
#include "ir/effects.h"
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
// A formula is made from no more values than this.
constexpr size_t MostSources = 96;

/// Whether the value is computed from `source` even in the first round, and so is poison if that is.
bool isComputedFrom(const Value* value, const Value* source, const Loop& loop) {
  SmallVector<const Value*> sources{value};
  for (size_t next = 0; next < std::min(sources.size(), MostSources); ++next) {
    if (sources[next] == source) return true;
    const auto* instruction = sources[next]->as<Instruction>();
    if (!instruction) continue;
    if (isPhi(instruction) && instruction->block() == loop.header())
      sources.push_back(instruction->incomingValue(loop.preheader()));
    else if (isIntBinary(instruction->opcode()) || isCast(instruction->opcode()) ||
             instruction->is(Opcode::GetElementPtr))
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

size_t replaceFinalValues(const Loop& loop, FunctionContext& context) {
  const SmallVector<Block*, 4> exiting = loop.exitingBlocks();
  if (exiting.size() != 1) return 0;
  std::vector<Instruction*> leaving;
  for (const Block* block : loop.blocks())
    std::ranges::copy_if(block->instructions(), std::back_inserter(leaving), [&](const Instruction* value) {
      return Evolution::tracks(value->type()) && isUsedOutside(value, loop);
    });
  Evolution evolution(loop, context.loops(), context.dominators());
  const std::optional<TripCount> trips =
      leaving.empty() ? std::nullopt : tripCountAt(loop, exiting[0], evolution);
  if (!trips || !Expander::canWrite(*trips, context.vocabulary)) return 0;

  IRBuilder builder(loop.preheader()->terminator());
  Value* backEdges = nullptr;
  size_t count = 0;
  for (Instruction* value : leaving) {
    const Polynomial formula = evolution.of(value);
    const bool isClosedForm = formula.allFactors([&](const Factor& factor) {
      return factor.countsRounds() ? factor.value == loop.header() : loop.isInvariant(factor.value);
    });
    if (!isClosedForm || !Expander::canWrite(formula, value->type(), context.vocabulary)) continue;
    if (context.vocabulary.isRestricted() && value->type() != trips->type) continue;
    if (!addsNoPoison(formula, value, loop)) continue;

    if (!backEdges) backEdges = Expander(builder).writeBackEdges(*trips);
    Value* result = Expander(builder, backEdges).write(formula, value->type());
    context.done(value, "after the loop, {} is computed directly", value);
    for (Use& use : value->uses())
      if (!loop.contains(use.user()->block())) use.set(result);
    ++count;
  }
  return count;
}

size_t mergeCounters(const Loop& loop, FunctionContext& context) {
  Evolution evolution(loop, context.loops(), context.dominators());
  struct Counter {
    Instruction* phi;
    Instruction* increment;
    Polynomial formula;
  };
  std::vector<Counter> counters;
  for (Instruction* phi : loop.header()->phis()) {
    Instruction* increment = phi->incomingValue(loop.latch())->as(Opcode::Add);
    if (increment && increment->operand(0) == phi && intValue(increment->operand(1)) &&
        Evolution::tracks(phi->type()) && counters.size() < MostCounters)
      counters.push_back({phi, increment, evolution.of(phi)});
  }
  size_t count = 0;
  for (const Counter& counter : counters) {
    const auto twin = std::ranges::find_if(counters, [&](const Counter& other) {
      return other.formula.equals(counter.formula) &&
             other.phi->incomingValue(loop.preheader()) == counter.phi->incomingValue(loop.preheader());
    });
    if (twin == counters.end() || twin->phi == counter.phi) continue;
    context.done(counter.phi, "{} always equals {}", counter.phi, twin->phi);
    keepCommonPromises(twin->increment, counter.increment);
    counter.phi->function()->replaceAllUses(counter.phi, twin->phi);
    ++count;
  }
  return count;
}

/// A counter that only counts itself.
size_t removeUnusedCounters(const Loop& loop) {
  size_t count = 0;
  for (Instruction* phi : loop.header()->phis()) {
    const auto* increment = phi->incomingValue(loop.latch())->as<Instruction>();
    const bool feedsOnlyItself = increment && phi->onlyUser() == increment && increment->onlyUser() == phi &&
                                 effectsOf(increment) == 0;
    if (!phi->isUnused() && !feedsOnlyItself) continue;
    phi->function()->replaceAllUses(phi, poisonFor(phi->type()));
    eraseWithDeadOperands(phi);
    ++count;
  }
  return count;
}

} // namespace

void runIndVars(Function& function, FunctionContext& context) {
  const bool widens = !context.hasParameter("no-widen");
  visitLoops(function, context, [&](const Loop& loop) {
    context.count("final values computed", replaceFinalValues(loop, context));
    mergeCounters(loop, context);
    context.count("counters removed", removeUnusedCounters(loop));
    for (Instruction* phi : loop.header()->phis())
      if (widens && widenCounter(phi, loop, context)) context.count("counters widened");
  });
}

} // namespace miniopt
