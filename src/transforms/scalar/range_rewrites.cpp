#include "transforms/scalar/range_rewrites.h"

#include "ir/edges.h"

namespace miniopt {

void removeOverflowCheck(Instruction* call, const Vocabulary& vocabulary) {
  const Builtin builtin = builtinOf(call);
  const auto [opcode, noWrap] = checkedOperationOf(builtin);
  IRBuilder builder(call);
  Value* result =
      builder.createBinary(opcode, call->argument(0), call->argument(1), vocabulary.allowed(opcode, noWrap));
  if (saturates(builtin)) return call->replaceAndErase(result);

  Constant* overflows = makeBool(call->context(), false);
  for (Instruction* user : call->users())
    if (user->is(Opcode::ExtractValue)) user->replaceAndErase(isZero(user->operand(1)) ? result : overflows);
  if (call->isUnused()) return call->erase();
  Value* pair = builder.createInsertValue(poisonFor(call->type()), result, 0);
  call->replaceAndErase(builder.createInsertValue(pair, overflows, 1));
}

void narrowDivision(Instruction* division) {
  IRBuilder builder(division);
  Type* narrow = division->context().intType(QuickDivisionWidth);
  Value* dividend = builder.createResize(division->operand(0), narrow);
  Value* divisor = builder.createResize(division->operand(1), narrow);
  Value* result = builder.createBinary(division->opcode(), dividend, divisor, division->flags());
  division->replaceAndErase(builder.createResize(result, division->type()));
}

void makeDefaultUnreachable(Instruction* choice) {
  Block* block = choice->block();
  Block* deadEnd = block->function()->createBlock();
  block->function()->deriveName(deadEnd, block, ".impossible");
  deadEnd->moveAfter(block);
  IRBuilder(deadEnd).createUnreachable();
  removePhiEntries(choice->successor(0), block);
  choice->setSuccessor(0, deadEnd);
  // If that was its loop's back edge, the pragmas would pass to an outer loop.
  choice->setAttachment("llvm.loop", nullptr);
}

} // namespace miniopt
