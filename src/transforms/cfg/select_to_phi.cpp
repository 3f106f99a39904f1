// Makes a phi of a select whose condition only records the way by which its block was entered.
//
//   %has = phi i1 [ true, %found ], [ false, %missing ]
//   %value = phi i32 [ %x, %found ], [ undef, %missing ]   =>   %r = phi i32 [ %x, %found ], [ %y, %missing ]
//   %r = select i1 %has, i32 %value, i32 %y
//
// That is what inlining leaves of `find().value_or(y)`. A phi needs its entries before the block begins, so
// a short arm that is computed in the block moves up to the block's immediate dominator.
#include "analysis/loops.h"
#include "ir/effects.h"
#include "ir/restrictions.h"
#include "transforms/cfg/simplifycfg_steps.h"
#include "transforms/utils/dead_code.h"
#include "transforms/utils/promises.h"

#include <algorithm>

namespace miniopt {
namespace {

// Each entry is looked up in the phis that are the arms.
constexpr unsigned MostEntries = 8;
// Paths that never reach the select pay for these. Four pack two members into one register.
constexpr unsigned MostHoisted = 4;

bool isPhiOf(const Value* value, const Block* block) {
  const Instruction* phi = value->as(Opcode::Phi);
  return phi && phi->block() == block;
}

/// Takes from `budget` one for each instruction that would have to move.
bool canHoist(const Value* value, const Instruction* position, const DominatorTree& tree, unsigned& budget) {
  if (tree.isAvailable(value, position)) return true;
  const auto* instruction = value->as<Instruction>();
  const bool isCheap = isCast(instruction->opcode()) || isIntBinary(instruction->opcode());
  if (!isCheap || !isPure(instruction) || budget == 0) return false;
  --budget;
  return std::ranges::all_of(instruction->operands(),
                             [&](const Value* operand) { return canHoist(operand, position, tree, budget); });
}

void hoist(Value* value, Instruction* position, const DominatorTree& tree) {
  if (tree.isAvailable(value, position)) return;
  auto* instruction = value->as<Instruction>();
  for (Value* operand : instruction->operands()) hoist(operand, position, tree);
  prepareForSpeculation(instruction);
  instruction->moveBefore(position);
}

/// Makes each arm a phi of the select's block, or a value from before it. Changes nothing if it cannot.
bool prepareArms(const Instruction* select, FunctionContext& context) {
  const Block* block = select->block();
  const DominatorTree& tree = context.dominators();
  SmallVector<Value*, 2> late;
  for (Value* arm : {select->operand(1), select->operand(2)})
    if (!isPhiOf(arm, block) && !tree.isAvailable(arm, block->first())) late.push_back(arm);
  if (late.empty()) return true;

  Instruction* position = tree.parent(block)->terminator();
  unsigned budget = MostHoisted;
  for (const Value* arm : late)
    if (!canHoist(arm, position, tree, budget)) return false;
  // What follows a loop must not move into it.
  const Loop* loop = context.loops().loopOf(position->block());
  if (loop && !loop->contains(block)) return false;
  for (Value* arm : late) hoist(arm, position, tree);
  return true;
}

bool recordsWayIn(const Instruction* phi) {
  const auto isKnown = [](const Value* entry) { return entry->is<ConstantInt>(); };
  return phi->type()->isInteger(1) && phi->operandCount() <= MostEntries &&
         std::ranges::all_of(phi->operands(), isKnown);
}

void replaceWithPhi(Instruction* select) {
  const auto* way = select->condition()->as<Instruction>();
  Instruction* phi = IRBuilder(select).createPhi(select->spelledType(), way->operandCount());
  for (unsigned index = 0; index < way->operandCount(); ++index) {
    Block* source = way->incomingBlock(index);
    Value* arm = select->operand(isZero(way->operand(index)) ? 2 : 1);
    if (isPhiOf(arm, select->block())) arm = arm->as<Instruction>()->incomingValue(source);
    phi->addIncoming(arm, source);
  }
  select->function()->deriveName(phi, select, "");
  Value* const operands[] = {select->operand(0), select->operand(1), select->operand(2)};
  select->replaceAndErase(phi);
  for (Value* operand : operands)
    if (auto* instruction = operand->as<Instruction>()) eraseIfDead(instruction);
}

} // namespace

size_t replaceSelectsWithPhis(const Block* block, FunctionContext& context) {
  // Listed first, since replacing one may erase phis.
  SmallVector<Instruction*> selects;
  for (const Instruction* phi : block->phis()) {
    if (!recordsWayIn(phi)) continue;
    for (Instruction* user : phi->users())
      if (user->is(Opcode::Select) && user->block() == block) selects.push_back(user);
  }
  size_t count = 0;
  for (Instruction* select : selects) {
    if (select->isErased() || !hasConstants(select->type()) || !isPhiOf(select->condition(), block)) continue;
    if (!recordsWayIn(select->condition()->as<Instruction>()) || !prepareArms(select, context)) continue;
    context.done(select, "{} becomes a phi, since the way into its block decides it", select);
    replaceWithPhi(select);
    ++count;
  }
  return count;
}

} // namespace miniopt
