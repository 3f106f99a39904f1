// reg2mem: the opposite of mem2reg. Afterwards there is no phi, and no value lives beyond its block.
//
//   merge: %x = phi i32 [ 1, %a ], [ 2, %b ]   =>   a: store i32 1, ptr %x.slot ...
//                                                   merge: %x = load i32, ptr %x.slot
//
// Allocas in the entry block stay as they are, and so does what memory cannot carry: tokens, `swifterror`
// slots, and the operands of lifetime markers. A function with funclets or a result of `callbr` is left
// alone.
#include "ir/edges.h"
#include "ir/restrictions.h"
#include "support/hash_map.h"
#include "transforms/pass.h"
#include "transforms/utils/control_flow.h"

namespace miniopt {
namespace {

bool holdsScalableVector(const Type* type) {
  if (!type->isAggregate() || type->hasKnownSize()) return type->isScalable();
  return std::ranges::any_of(type->spelledParts(), holdsScalableVector);
}

bool fitsInSlot(const Type* type) {
  if (!type->isSized() || type->is(TypeKind::X86Amx)) return false;
  return type->isScalable() || !holdsScalableVector(type);
}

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

bool goesThroughSlot(const Use& use) {
  return !isComputedIn(use.get(), use.user()->block()) && mayBeRerouted(use);
}

void demoteValue(Instruction* value) {
  Instruction* slot = createSlotFor(value);
  for (Use& use : value->uses()) {
    if (!goesThroughSlot(use)) continue;
    Instruction* load = IRBuilder(use.user()).createLoad(value->spelledType(), slot);
    value->function()->deriveName(load, value, ".reload");
    use.set(load);
  }
  IRBuilder(value->isTerminator() ? value->successor(0)->first() : value->next()).createStore(value, slot);
}

} // namespace

void runReg2Mem(Function& function, FunctionContext& context) {
  const auto isCallBr = [](const Block* block) {
    return block->terminator()->is(Opcode::CallBr) && !block->terminator()->isUnused();
  };
  if (hasFunclets(function) || std::ranges::any_of(function.blocks(), isCallBr)) return;
  size_t count = 0;
  // Any other terminator with a result is an invoke, whose result can be stored only on its edge.
  for (const Block* block : function.blocks()) {
    if (block->terminator()->isUnused()) continue;
    splitEdge(block->terminator(), 0);
    ++count;
  }
  for (const Block* block : function.blocks())
    for (Instruction* phi : block->phis()) {
      if (!fitsInSlot(phi->type())) continue;
      demotePhi(phi);
      ++count;
    }
  forEachInstruction(function, [&](Instruction* value) {
    if (value->is(Opcode::Alloca) && value->block()->isEntry()) return;
    // Only unreachable code can use it elsewhere, and no store may part a `musttail` call from its `ret`.
    if (value->block()->terminator()->is(Opcode::Ret)) return;
    if (std::ranges::none_of(value->uses(), goesThroughSlot) || !fitsInSlot(value->type())) return;
    demoteValue(value);
    ++count;
  });
  context.count("values demoted", count);
}

} // namespace miniopt
