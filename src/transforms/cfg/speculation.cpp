#include "analysis/address.h"
#include "analysis/costs.h"
#include "ir/edges.h"
#include "transforms/cfg/simplifycfg_steps.h"
#include "transforms/utils/cloning.h"
#include "transforms/utils/control_flow.h"
#include "transforms/utils/dead_code.h"
#include "transforms/utils/promises.h"

namespace miniopt {
namespace {

// In simple instructions, selects included. A branch that is predicted well costs about one.
constexpr unsigned SelectBudget = 5;
constexpr unsigned ConditionBudget = 2;
constexpr unsigned TooCostly = 1000;

/// Of all but the terminator. Counting ends once it is over budget.
unsigned costOf(const Block* block) {
  unsigned cost = 0;
  for (const Instruction* instruction = block->first(); !instruction->isTerminator() && cost <= SelectBudget;
       instruction = instruction->next())
    cost += isSafeToSpeculate(instruction) ? timeOf(instruction) : TooCostly;
  return cost;
}

unsigned costOfSelect(const Type* type) {
  // llc has no instruction that chooses between two tiles.
  if (type->isAggregate() || type->is(TypeKind::X86Amx)) return TooCostly;
  return 1;
}

/// The debug records stay behind, since they held on one path only.
void hoistAll(const Block* block, Instruction* position) {
  while (!block->first()->isTerminator()) {
    prepareForSpeculation(block->first());
    block->first()->moveBefore(position);
  }
}

bool isLopsided(const Instruction* branch) {
  const std::optional<BranchWeights> weights = weightsOf(branch);
  return weights &&
         std::max(weights->ifTrue, weights->ifFalse) / 100 >= std::min(weights->ifTrue, weights->ifFalse);
}

/// Where an arm that only this branch leads to goes on; any other block is its own end.
Block* endOfArm(Block* arm) {
  return arm->hasOneUse() && !arm->isAddressTaken() && arm->terminator()->is(Opcode::Br)
             ? arm->successors()[0]
             : arm;
}

Value* createNot(IRBuilder& builder, Value* condition) {
  auto* compare = condition->as<Instruction>();
  if (!compare || !isCompare(compare->opcode()) || !compare->hasOneUse())
    return builder.createBinary(Opcode::Xor, condition, makeBool(builder.context(), true));
  return builder.createInverse(compare);
}

} // namespace

bool replaceBranchWithSelects(Block* block, const Vocabulary& vocabulary) {
  Instruction* branch = block->terminator();
  Block* const arms[] = {branch->successor(0), branch->successor(1)};
  Block* merge = endOfArm(arms[0]) == arms[1] || endOfArm(arms[0]) == endOfArm(arms[1]) ? endOfArm(arms[0])
                 : endOfArm(arms[1]) == arms[0]                                         ? arms[0]
                                                                                        : nullptr;
  if (!merge || merge == block || !vocabulary.allows(Opcode::Select) || isLopsided(branch)) return false;
  const Block* const sources[] = {arms[0] == merge ? block : arms[0], arms[1] == merge ? block : arms[1]};

  unsigned cost = 0;
  for (const Block* source : sources) cost += source == block ? 0 : costOf(source);
  for (const Instruction* phi : merge->phis()) {
    if (cost > SelectBudget) return false;
    const Value* ifTrue = phi->incomingValue(sources[0]);
    const Value* ifFalse = phi->incomingValue(sources[1]);
    if (ifTrue != ifFalse) cost += costOfSelect(phi->type());
  }
  if (cost > SelectBudget) return false;

  const MetadataNode* pragmas = nullptr;
  for (const Block* source : sources) {
    if (source == block) continue;
    hoistAll(source, branch);
    pragmas = source->terminator()->attachment("llvm.loop");
  }
  IRBuilder builder(branch);
  for (Instruction* phi : merge->phis()) {
    Value* ifTrue = phi->incomingValue(sources[0]);
    Value* chosen = builder.createSelect(branch->condition(), ifTrue, phi->incomingValue(sources[1]));
    if (chosen != ifTrue) block->function()->deriveName(chosen->as<Instruction>(), phi, "");
    phi->addIncoming(chosen, block);
    if (sources[0] == block || sources[1] == block) phi->removeIncoming(phi->incomingIndex(block));
  }
  builder.createBr(merge)->setAttachment("llvm.loop", pragmas);
  branch->erase();
  for (Block* arm : arms)
    if (arm != merge) eraseDeadBlocks({&arm, 1});
  return true;
}

bool mergeConditions(Block* block, const Vocabulary& vocabulary) {
  Block* outer = block->singlePredecessor();
  Instruction* first = outer ? outer->terminator() : nullptr;
  Instruction* second = block->terminator();
  if (!first || outer == block || !first->is(Opcode::CondBr) || block->isAddressTaken() ||
      !vocabulary.allows(Opcode::Select, Opcode::Xor))
    return false;
  const bool entersIfTrue = first->successor(0) == block;
  Block* shared = first->successor(entersIfTrue ? 1 : 0);
  const bool sharesIfTrue = second->successor(0) == shared;
  Block* other = second->successor(sharesIfTrue ? 1 : 0);
  if (second->successor(sharesIfTrue ? 0 : 1) != shared || costOf(block) > ConditionBudget ||
      weightsOf(first) || weightsOf(second))
    return false;
  for (const Instruction* phi : shared->phis())
    if (phi->incomingValue(outer) != phi->incomingValue(block)) return false;

  hoistAll(block, first);
  IRBuilder builder(first);
  Value* gate = entersIfTrue == sharesIfTrue ? createNot(builder, first->condition()) : first->condition();
  // A select, since the second condition may be poison where it used not to be looked at.
  Constant* shortCut = makeBool(block->context(), sharesIfTrue);
  Value* both = sharesIfTrue ? builder.createSelect(gate, shortCut, second->condition())
                             : builder.createSelect(gate, second->condition(), shortCut);
  Instruction* merged = builder.createCondBr(both, second->successor(0), second->successor(1));
  merged->setAttachment("llvm.loop", second->attachment("llvm.loop"));
  copyPhiEntries(other, block, outer);
  eraseWithDeadOperands(first);
  eraseDeadBlocks({&block, 1});
  return true;
}

} // namespace miniopt
