// reg2mem: the opposite of mem2reg. Afterwards there is no phi, and no value lives beyond its block.
//
//   merge: %x = phi i32 [ 1, %a ], [ 2, %b ]   =>   a: store i32 1, ptr %x.slot ...
//                                                   merge: %x = load i32, ptr %x.slot
//
// 1. Split the normal edge of each invoke whose result is used, to have a place for storing that result.
// 2. Give each phi a slot. Its predecessors store to the slot, and the phi becomes a load.
// 3. Give a slot to each value that is used in another block. It is stored once, and loaded at each such use.
//
// Allocas in the entry block stay as they are, and so does what memory cannot carry: tokens, `swifterror`
// slots, and the way from a slot or global to an intrinsic that may have to see it, such as a lifetime
// marker. A function with funclets or a result of `callbr` is left alone.
//
// Under `--subset` no slot holds an `i1`. Before step 2, local_booleans.cpp widens those to `i32`.
#include "ir/edges.h"
#include "ir/effects.h"
#include "ir/restrictions.h"
#include "support/hash_map.h"
#include "transforms/memory/local_booleans.h"
#include "transforms/pass.h"
#include "transforms/utils/control_flow.h"

namespace miniopt {
namespace {

/// Where an invoke goes when its callee returns.
constexpr unsigned NormalSuccessor = 0;

bool holdsScalableVector(const Type* type) {
  if (!type->isAggregate() || type->hasKnownSize()) return type->isScalable();
  return std::ranges::any_of(type->spelledParts(), holdsScalableVector);
}

bool fitsInSlot(const Type* type) {
  if (!type->isSized() || type->is(TypeKind::X86Amx)) return false;
  // A scalable vector can be allocated by itself, but not in every aggregate.
  return type->isScalable() || !holdsScalableVector(type);
}

bool mayHaveSlot(const Instruction* value, const FunctionContext& context) {
  if (!context.vocabulary.isRestricted() || !value->type()->isInteger(1)) return fitsInSlot(value->type());
  context.warn("reg2mem leaves an i1 in a register, since --subset lacks +zext to widen it");
  context.missed(value, "{} stays in a register, since --subset lacks +zext to widen it", value);
  return false;
}

Instruction* createSlotFor(Instruction* value) {
  Instruction* slot = IRBuilder(value->function()->entry()->first()).createAlloca(value->spelledType());
  value->function()->deriveName(slot, value, ".slot");
  return slot;
}

bool endsInUsedCallBr(const Block* block) {
  return block->terminator()->is(Opcode::CallBr) && !block->terminator()->isUnused();
}

/// Step 1. Apart from `callbr`, only an invoke is a terminator with a result.
void splitInvokeEdges(Function& function, FunctionContext& context) {
  for (const Block* block : function.blocks()) {
    if (block->terminator()->isUnused()) continue;
    splitEdge(block->terminator(), NormalSuccessor);
    context.count("values demoted");
  }
}

/// Each phi gets a slot of its own that only its edges write, so phis that read each other stay right.
void demotePhi(Instruction* phi) {
  Instruction* slot = createSlotFor(phi);
  HashSet<const Block*> seen;
  for (unsigned index = 0; index < phi->operandCount(); ++index) {
    // A switch may have several edges to one block, all with the same value.
    const Block* source = phi->incomingBlock(index);
    const bool isNew = seen.insert(source).second;
    if (isNew) IRBuilder(source->terminator()).createStore(phi->operand(index), slot);
  }
  Instruction* load = IRBuilder(phi->block()->firstInsertionPoint()).createLoad(phi->spelledType(), slot);
  phi->function()->deriveName(load, phi, "");
  phi->replaceAndErase(load);
}

/// Step 2.
void demotePhis(Function& function, FunctionContext& context) {
  for (const Block* block : function.blocks()) {
    for (Instruction* phi : block->phis()) {
      if (!mayHaveSlot(phi, context)) continue;
      demotePhi(phi);
      context.count("values demoted");
    }
  }
}

/// The uses by which an intrinsic finds a slot or global. It would not find it through a load.
using DirectUses = HashSet<const Use*>;

/// A lifetime marker needs to, and so do some intrinsics that are not builtins, such as `llvm.gcroot`.
bool mayNeedToSeeObject(const Instruction* instruction) {
  if (!instruction->callsIntrinsic()) return false;
  const Builtin builtin = builtinOf(instruction);
  return builtin == Builtin::None || isLifetimeMarker(builtin);
}

bool isStep(const Value* pointer) {
  return pointer->isAnyOf(Opcode::BitCast, Opcode::AddrSpaceCast, Opcode::GetElementPtr);
}

void addWayToObject(const Use& operand, DirectUses& direct) {
  DirectUses way;
  const Use* use = &operand;
  // In unreachable code, the steps may form a circle.
  while (way.insert(use).second && isStep(use->get())) use = &use->get()->as<Instruction>()->operandUses()[0];
  const bool endsAtObject = use->get()->is(Opcode::Alloca) || use->get()->is<Constant>();
  if (endsAtObject) direct.insert(way.begin(), way.end());
}

DirectUses findDirectUses(Function& function) {
  DirectUses direct;
  forEachInstruction(function, [&](Instruction* call) {
    if (!mayNeedToSeeObject(call)) return;
    for (const Use& operand : call->operandUses()) addWayToObject(operand, direct);
  });
  return direct;
}

bool goesThroughSlot(const Use& use, const DirectUses& direct) {
  if (direct.contains(&use)) return false;
  return !isComputedIn(use.get(), use.user()->block()) && mayBeRerouted(use);
}

void demoteValue(Instruction* value, const DirectUses& direct) {
  Instruction* slot = createSlotFor(value);
  for (Use& use : value->uses()) {
    if (!goesThroughSlot(use, direct)) continue;
    Instruction* load = IRBuilder(use.user()).createLoad(value->spelledType(), slot);
    value->function()->deriveName(load, value, ".reload");
    use.set(load);
  }
  Instruction* afterValue =
      value->isTerminator() ? value->successor(NormalSuccessor)->first() : value->next();
  IRBuilder(afterValue).createStore(value, slot);
}

bool needsSlot(Instruction* value, const DirectUses& direct) {
  if (value->is(Opcode::Alloca) && value->block()->isEntry()) return false;
  // Only unreachable code can use it elsewhere, and no store may part a `musttail` call from its `ret`.
  if (value->block()->terminator()->is(Opcode::Ret)) return false;
  return std::ranges::any_of(value->uses(), [&](const Use& use) { return goesThroughSlot(use, direct); });
}

/// Step 3.
void demoteValues(Function& function, FunctionContext& context) {
  const DirectUses direct = findDirectUses(function);
  forEachInstruction(function, [&](Instruction* value) {
    if (!needsSlot(value, direct) || !mayHaveSlot(value, context)) return;
    demoteValue(value, direct);
    context.count("values demoted");
  });
}

} // namespace

void runReg2Mem(Function& function, FunctionContext& context) {
  // Their edges cannot all be split, so some stores would have no place.
  if (hasFunclets(function) || std::ranges::any_of(function.blocks(), endsInUsedCallBr)) return;
  splitInvokeEdges(function, context);
  if (context.vocabulary.isRestricted()) keepBooleansLocal(function, context);
  demotePhis(function, context);
  demoteValues(function, context);
}

} // namespace miniopt
