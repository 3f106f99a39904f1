// loop-interchange: exchanges two nested loops, so that the inner one walks along memory instead of across
// it.
//
//   for (j ...) {                                  for (j ...) c[j] = 0;
//     s = 0;                                       for (k ...)
//     for (k ...) s += a[k] * b[k][j];       =>      for (j ...) c[j] += a[k] * b[k][j];
//     c[j] = s; }
//
// For each nest of two loops:
// 1. Plan: find the counters, and check that exchanging them gains and reverses no two accesses to one place
//    (interchange_plan.cpp).
// 2. Keep the original, for when the outer loop does not run, or runs so long that rows would overlap.
// 3. If the inner loop gathers a value, add a loop in front that stores its start.
// 4. Give each loop the other's counter, and move what stood between them into the inner one.
//
// Both loops must still have their tests at the top, and bounds that the outer one does not change. Between
// them may stand only arithmetic, and the store of a value that the inner loop gathers. That value is
// gathered in memory instead, in the same order, so floats keep their bits. An access that some rounds skip
// needs `inbounds` and `nsw` on its address.
#include "analysis/pragmas.h"
#include "ir/context.h"
#include "ir/edges.h"
#include "transforms/loop/expander.h"
#include "transforms/loop/interchange_plan.h"
#include "transforms/loop/loop_copies.h"
#include "transforms/loop/loop_driver.h"
#include "transforms/loop/loop_form.h"
#include "transforms/utils/promises.h"

namespace miniopt {
namespace {

using interchange::Counter;
using interchange::Nest;

/// A copy of the counter's test or step, on another value.
Instruction* applyTo(Value* counter, const Instruction* model, IRBuilder& builder) {
  Instruction* copy = builder.insert(builder.function()->cloneInstruction(model));
  copy->setOperand(0, counter);
  return copy;
}

/// Gives the header a new counter like this one, and makes that decide when the loop ends.
Instruction* addCounter(const Counter& counter, Block* preheader, Block* header, Block* latch) {
  IRBuilder builder(header->terminator());
  Instruction* phi = builder.createPhi(counter.phi->type());
  header->function()->deriveName(phi, counter.phi, "");
  header->terminator()->setOperand(0, applyTo(phi, counter.test, builder));
  builder.setInsertPoint(latch->terminator());
  phi->addIncoming(counter.start, preheader);
  phi->addIncoming(applyTo(phi, counter.step, builder), latch);
  return phi;
}

/// Adds a copy of the nest, and a test that chooses between the two. Returns the new preheader.
Block* keepOriginal(const Nest& nest) {
  const Counter& outer = nest.outerCounter;
  Block* guard = nest.outer->preheader();
  IRBuilder builder(guard->terminator());
  Value* applies = applyTo(outer.start, outer.test, builder);
  const bool mayRunTooLong = nest.mostOuterRounds < Integer::allOnes(outer.trips.type->width()).low64();
  if (mayRunTooLong) {
    Value* rounds = Expander(builder).writeBackEdges(outer.trips);
    Value* isShortEnough =
        builder.createCompare(Predicate::Ule, rounds, makeInt(outer.trips.type, nest.mostOuterRounds));
    applies = builder.createBinary(Opcode::And, applies, isShortEnough);
  }
  Value* needsOriginal = builder.createBinary(Opcode::Xor, applies, makeBool(builder.context(), true));
  versionLoop(*nest.outer, needsOriginal, ".original");
  return splitEdge(guard->terminator(), 1);
}

/// Puts a loop before `header` that stores the gathered value's start. Returns the new preheader.
Block* addStartingLoop(const Nest& nest, Block* preheader, Block* header) {
  Function& function = *header->function();
  const auto addBlockAfter = [&](Block* position) {
    Block* block = function.createBlock();
    function.deriveName(block, header, ".start");
    block->moveAfter(position);
    return block;
  };
  Block* test = addBlockAfter(preheader);
  Block* body = addBlockAfter(test);
  Block* done = addBlockAfter(body);
  preheader->terminator()->setSuccessor(0, test);
  redirectPhiEntries(header, preheader, done);
  // `addCounter` fills in the condition.
  IRBuilder(test).createCondBr(makeBool(function.context(), true), body, done);
  IRBuilder(done).createBr(header);
  IRBuilder builder(IRBuilder(body).createBr(test));
  Cloner cloner(function, ".start");
  cloner.map(nest.outerCounter.phi, addCounter(nest.outerCounter, preheader, test, body));
  cloner.map(nest.gathered, nest.gathered->incomingValue(nest.inner->preheader()));
  for (Instruction* instruction : nest.arithmetic) builder.insert(cloner.clone(instruction));
  builder.insert(cloner.clone(nest.store));
  return done;
}

void exchangeCounters(const Nest& nest, Block* preheader) {
  const Counter& outer = nest.outerCounter;
  Block* innerHeader = nest.inner->header();
  Block* innerLatch = nest.inner->latch();
  Instruction* nowOuter = addCounter(nest.innerCounter, preheader, nest.outer->header(), nest.outer->latch());
  Instruction* nowInner = addCounter(outer, nest.inner->preheader(), innerHeader, innerLatch);
  Instruction* body = splitEdge(innerHeader->terminator(), 0)->terminator();

  for (Instruction* instruction : nest.arithmetic) instruction->moveBefore(body);
  if (nest.store) {
    nest.store->moveBefore(innerLatch->terminator());
    nest.store->setOperand(0, nest.gathered->incomingValue(innerLatch));
    nest.gathered->replaceAndErase(IRBuilder(body).createLoad(
        nest.gathered->spelledType(), nest.store->address(), nest.store->alignment()));
  }
  outer.phi->replaceAndErase(nowInner);
  nest.innerCounter.phi->replaceAndErase(nowOuter);
  outer.test->erase();
  nest.innerCounter.test->erase();
}

void rewrite(const Nest& nest) {
  // That the rounds of a loop are independent was promised for the counter that it had.
  std::ranges::for_each(nest.outer->blocks(), forgetParallelAccesses);
  Block* preheader = keepOriginal(nest);
  if (nest.store) {
    // What it promised of the final value does not hold for the partial ones.
    prepareForSpeculation(nest.store);
    preheader = addStartingLoop(nest, preheader, nest.outer->header());
  }
  exchangeCounters(nest, preheader);
}

} // namespace

void runLoopInterchange(Function& function, FunctionContext& context) {
  if (context.vocabulary.isRestricted()) return;
  rebuildLoops(function, context, 1, [&](const Loop& outer) -> LoopEdit {
    if (outer.height() != 1) return nullptr;
    std::optional<Nest> nest = interchange::planNest(outer, context);
    if (!nest) return nullptr;
    return [nest = std::move(*nest), &context] {
      context.done(nest.outer->header(), "this loop and the one inside are interchanged");
      context.count("loops interchanged");
      rewrite(nest);
    };
  });
}

} // namespace miniopt
