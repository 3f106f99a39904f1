// Turns a switch on a three-way comparison into two branches, so that the order is never made a number.
//
//   switch (a <=> b) { case -1: A; case 0: B; case 1: C; }   =>   if (a < b) A; else if (a == b) B; else C;
//
// So Rust searches its trees and slices. Each operand is used twice, yet needs no `freeze`: if an undef in it
// could change either test, it could change the order, and then the switch was undefined already.
#include "ir/edges.h"
#include "transforms/cfg/simplifycfg_steps.h"
#include "transforms/utils/control_flow.h"
#include "transforms/utils/dead_code.h"

namespace miniopt {

bool replaceSwitchOnOrder(Block* block, FunctionRef<bool(const Block*)> isLoopHeader) {
  Instruction* choice = block->terminator();
  const Instruction* order = choice->condition()->as(Opcode::Call);
  if (!order || !isAnyOf(builtinOf(order), Builtin::SCmp, Builtin::UCmp)) return false;
  // An order with other users would stay, and weights and pragmas would be lost.
  if (!order->hasOneUse() || choice->attachment("prof") || choice->attachment("llvm.loop")) return false;

  Block* ifLess = destinationFor(choice, makeInt(order->type(), -1));
  Block* ifEqual = destinationFor(choice, makeInt(order->type(), 0));
  Block* ifGreater = destinationFor(choice, makeInt(order->type(), 1));
  // With two places to go, one test is enough, and `shrinkSwitch` is the way to it.
  if (!ifLess || ifLess == ifEqual || ifLess == ifGreater || ifEqual == ifGreater) return false;

  Predicate firstTest = builtinOf(order) == Builtin::SCmp ? Predicate::Slt : Predicate::Ult;
  Block* first = ifLess;
  Block* last = ifGreater;
  // A search that goes on should take only one branch in each round.
  if (isLoopHeader(ifGreater)) {
    firstTest = swapped(firstTest);
    std::swap(first, last);
  }

  Block* rest = block->function()->createBlock();
  block->function()->deriveName(rest, block, ".rest");
  rest->moveAfter(block);
  IRBuilder builder(choice);
  builder.createCondBr(builder.createCompare(firstTest, order->argument(0), order->argument(1)), first, rest);
  builder.setInsertPoint(rest);
  builder.setOrigin(choice);
  builder.createCondBr(builder.createCompare(Predicate::Eq, order->argument(0), order->argument(1)), ifEqual,
                       last);

  copyPhiEntries(first, block, block);
  copyPhiEntries(ifEqual, block, rest);
  copyPhiEntries(last, block, rest);
  for (Block* destination : choice->successors()) removePhiEntries(destination, block);
  eraseWithDeadOperands(choice);
  return true;
}

} // namespace miniopt
