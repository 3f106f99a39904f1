// reg2mem: the opposite of mem2reg. Afterwards there is no phi, and no value lives beyond its block.
//
//   merge: %x = phi i32 [ 1, %a ], [ 2, %b ]   =>   a: store i32 1, ptr %x.slot ...
//                                                   merge: %x = load i32, ptr %x.slot
//
// Allocas in the entry block, and tokens, stay as they are. So do the results of `callbr`.
#include "ir/edges.h"
#include "support/hash_map.h"
#include "transforms/pass.h"
#include "transforms/utils/control_flow.h"

namespace miniopt {
namespace {

Instruction* createSlotFor(Instruction* value) {
  Instruction* slot = IRBuilder(value->function()->entry()->first()).createAlloca(value->spelledType());
  value->function()->deriveName(slot, value, ".slot");
  return slot;
}

/// Each phi gets a slot of its own that only its edges write, so phis that read each other stay right.
void demotePhi(Instruction* phi) {
  Instruction* slot = createSlotFor(phi);
  HashSet<const Block*> done;
  for (unsigned index = 0; index < phi->operandCount(); ++index)
    if (done.insert(phi->incomingBlock(index)).second)
      IRBuilder(phi->incomingBlock(index)->terminator()).createStore(phi->operand(index), slot);
  Instruction* load = IRBuilder(phi->block()->firstInsertionPoint()).createLoad(phi->spelledType(), slot);
  phi->function()->deriveName(load, phi, "");
  phi->replaceAndErase(load);
}

void demoteValue(Instruction* value) {
  Instruction* slot = createSlotFor(value);
  for (Use& use : value->uses()) {
    if (use.user()->block() == value->block()) continue;
    Instruction* load = IRBuilder(use.user()).createLoad(value->spelledType(), slot);
    value->function()->deriveName(load, value, ".reload");
    use.set(load);
  }
  IRBuilder(value->isTerminator() ? value->successor(0)->first() : value->next()).createStore(value, slot);
}

} // namespace

Change runReg2Mem(Function& function, PassContext& context) {
  const auto isCallBr = [](const Block* block) {
    return block->terminator()->is(Opcode::CallBr) && !block->terminator()->isUnused();
  };
  if (hasFunclets(function) || std::ranges::any_of(function.blocks(), isCallBr)) return Change::None;
  size_t count = 0;
  // The result of an invoke can be stored only on its edge.
  for (const Block* block : function.blocks()) {
    Instruction* invoke = block->terminator();
    if (!invoke->is(Opcode::Invoke) || invoke->isUnused()) continue;
    splitEdge(invoke, 0);
    ++count;
  }
  for (const Block* block : function.blocks())
    for (Instruction* phi : block->phis()) {
      demotePhi(phi);
      ++count;
    }
  forEachInstruction(function, [&](Instruction* value) {
    const bool staysHere = std::ranges::all_of(
        value->users(), [&](const Instruction* user) { return user->block() == value->block(); });
    if (staysHere || !value->type()->isSized() || (value->is(Opcode::Alloca) && value->block()->isEntry()))
      return;
    demoteValue(value);
    ++count;
  });
  return changedIf(context.counted("values demoted", count) != 0, Change::ControlFlow);
}

} // namespace miniopt
