// Trades a branch for running a few harmless instructions on both paths. All rewrites go the same way:
// 1. Recognize the shape: an if or if-else, a small switch, or two tests that share a destination.
// 2. Add up the time of what would always run, and give up if that is over budget.
// 3. Hoist those instructions above the first branch.
// 4. Let selects choose what the branch chose.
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
// Two short arms, as in the step of a merge or a search, mostly hang on data that cannot be predicted. They
// may cost this much, and have this many selects besides.
constexpr unsigned ShortArmsBudget = 4;
constexpr unsigned MostSelectsOfShortArms = 3;
constexpr unsigned ConditionBudget = 2;
// Over any budget, and small enough to be added up.
constexpr unsigned TooCostly = 1000;
// A branch that goes one way so many times as often as the other is predicted well, and beats a select.
constexpr unsigned LopsidedRatio = 100;

bool isAssumption(const Instruction* instruction) { return builtinOf(instruction) == Builtin::Assume; }

/// Of all but the terminator. Counting ends once it is over budget.
unsigned costOf(const Block* block) {
  unsigned cost = 0;
  const Instruction* instruction = block->first();
  while (!instruction->isTerminator() && cost <= SelectBudget) {
    if (!isAssumption(instruction)) cost += isSafeToSpeculate(instruction) ? timeOf(instruction) : TooCostly;
    instruction = instruction->next();
  }
  return cost;
}

unsigned costOfSelect(const Type* type) {
  // llc has no instruction that chooses between two tiles.
  if (type->isAggregate() || type->is(TypeKind::X86Amx)) return TooCostly;
  return 1;
}

/// The debug records stay behind and assumptions are dropped, since they held on one path only.
void hoistAll(const Block* block, Instruction* position) {
  while (!block->first()->isTerminator()) {
    if (isAssumption(block->first())) {
      block->first()->erase();
      continue;
    }
    prepareForSpeculation(block->first());
    block->first()->moveBefore(position);
  }
}

bool isLopsided(const Instruction* branch) {
  const std::optional<BranchWeights> weights = weightsOf(branch);
  if (!weights) return false;
  const uint32_t often = std::max(weights->ifTrue, weights->ifFalse);
  const uint32_t seldom = std::min(weights->ifTrue, weights->ifFalse);
  return often / LopsidedRatio >= seldom;
}

// --- An if or if-else

/// Where an arm that only this branch leads to goes on; any other block is its own end.
Block* endOfArm(Block* arm) {
  const bool isPrivate = arm->hasOneUse() && !arm->isAddressTaken();
  if (isPrivate && arm->terminator()->is(Opcode::Br)) return arm->successors()[0];
  return arm;
}

/// Where the two arms meet again, or null.
Block* findMerge(Block* trueArm, Block* falseArm) {
  Block* trueEnd = endOfArm(trueArm);
  Block* falseEnd = endOfArm(falseArm);
  if (trueEnd == falseArm) return falseArm; // if (c) { ... }
  if (trueEnd == falseEnd) return trueEnd;  // if (c) { ... } else { ... }
  if (falseEnd == trueArm) return trueArm;  // if (!c) { ... }
  return nullptr;
}

/// Two paths from `head` to `merge`. Each side is the block from which its path enters `merge`: an arm, or
/// the head itself where there is no arm.
struct Diamond {
  Block* head;
  Block* trueSide;
  Block* falseSide;
  Block* merge;

  bool lacksAnArm() const { return trueSide == head || falseSide == head; }
};

bool fitsSelectBudget(const Diamond& diamond) {
  unsigned cost = 0;
  for (const Block* side : {diamond.trueSide, diamond.falseSide}) {
    if (side != diamond.head) cost += costOf(side);
  }
  const bool hasShortArms = !diamond.lacksAnArm() && cost <= ShortArmsBudget;
  const unsigned budget = hasShortArms ? std::max(SelectBudget, cost + MostSelectsOfShortArms) : SelectBudget;
  for (const Instruction* phi : diamond.merge->phis()) {
    if (cost > budget) return false;
    const Value* ifTrue = phi->incomingValue(diamond.trueSide);
    const Value* ifFalse = phi->incomingValue(diamond.falseSide);
    if (ifTrue != ifFalse) cost += costOfSelect(phi->type());
  }
  return cost <= budget;
}

/// Gives each phi of the merge one entry for the head, which holds a select.
void selectPhiEntries(const Diamond& diamond, IRBuilder& builder, Value* condition) {
  for (Instruction* phi : diamond.merge->phis()) {
    Value* ifTrue = phi->incomingValue(diamond.trueSide);
    Value* ifFalse = phi->incomingValue(diamond.falseSide);
    Value* chosen = builder.createSelect(condition, ifTrue, ifFalse);
    if (chosen != ifTrue) phi->function()->deriveName(chosen->as<Instruction>(), phi, "");
    phi->addIncoming(chosen, diamond.head);
    if (diamond.lacksAnArm()) phi->removeIncoming(phi->incomingIndex(diamond.head));
  }
}

void flatten(const Diamond& diamond) {
  Instruction* branch = diamond.head->terminator();
  const MetadataNode* pragmas = nullptr;
  for (const Block* side : {diamond.trueSide, diamond.falseSide}) {
    if (side == diamond.head) continue;
    hoistAll(side, branch);
    pragmas = side->terminator()->attachment("llvm.loop");
  }
  IRBuilder builder(branch);
  selectPhiEntries(diamond, builder, branch->condition());
  builder.createBr(diamond.merge)->setAttachment("llvm.loop", pragmas);
  branch->erase();
  for (Block* side : {diamond.trueSide, diamond.falseSide}) {
    if (side != diamond.head) eraseDeadBlocks({&side, 1});
  }
}

// --- A switch of two cases

/// For the default and each case, the block from which its path enters the block where all meet.
using SwitchSides = std::array<Block*, 3>;

/// Null unless all three ways lead to one block, directly or through an arm that does nothing.
Block* findMergeOfSwitch(const Instruction* choice, SwitchSides& sides) {
  Block* merge = nullptr;
  for (unsigned index = 0; index < sides.size(); ++index) {
    Block* arm = choice->successor(index);
    Block* end = arm->first()->is(Opcode::Br) ? endOfArm(arm) : arm;
    if (merge && end != merge) return nullptr;
    merge = end;
    sides[index] = end == arm ? choice->block() : arm;
    if (sides[index]->terminator()->attachment("llvm.loop")) return nullptr;
  }
  return merge;
}

// --- Two tests that share a destination

Value* createNot(IRBuilder& builder, Value* condition) {
  auto* compare = condition->as<Instruction>();
  const bool isOwnCompare = compare && isCompare(compare->opcode()) && compare->hasOneUse();
  if (isOwnCompare) return builder.createInverse(compare);
  return builder.createBinary(Opcode::Xor, condition, makeBool(builder.context(), true));
}

/// The successor of a two-way branch that is not `successor`.
Block* otherSuccessor(const Instruction* branch, const Block* successor) {
  return branch->successor(0) == successor ? branch->successor(1) : branch->successor(0);
}

/// The condition on which the two branches together go to the first successor of the second. It is a select
/// rather than an `and` or `or`, since the second condition may be poison where it used not to be looked at.
Value* combineConditions(IRBuilder& builder, const Instruction* first, const Instruction* second,
                         const Block* shared) {
  const bool firstSharesIfTrue = first->successor(0) == shared;
  const bool secondSharesIfTrue = second->successor(0) == shared;
  Value* gate = first->condition();
  if (firstSharesIfTrue != secondSharesIfTrue) gate = createNot(builder, gate);
  Constant* shortCut = makeBool(builder.context(), secondSharesIfTrue);
  if (secondSharesIfTrue) return builder.createSelect(gate, shortCut, second->condition()); // a || b
  return builder.createSelect(gate, second->condition(), shortCut);                         // a && b
}

bool compareSameValues(const Value* first, const Value* second) {
  if (!isCompare(first->opcode()) || !isCompare(second->opcode())) return false;
  return std::ranges::equal(first->as<Instruction>()->operands(), second->as<Instruction>()->operands());
}

/// Lets the first of two tests go to `shared` without an arm, and gives the phis there the same values from
/// both tests. This pays where the two will become one compare, as in Rust's `partial_cmp`. After it,
/// nothing stands in the way of merging them.
bool evenOutPaths(Block* outer, Block* block) {
  Instruction* first = outer->terminator();
  const Instruction* second = block->terminator();
  if (block->first() != second || !compareSameValues(first->condition(), second->condition())) return false;
  Block* arm = otherSuccessor(first, block);
  Block* shared = std::ranges::count(second->successors(), arm) != 0 ? arm : endOfArm(arm);
  if (std::ranges::count(second->successors(), shared) != 1 || shared == outer) return false;
  Block* side = arm == shared ? outer : arm;
  if (side->terminator()->attachment("llvm.loop")) return false;
  const bool armIsFirst = first->successor(0) == arm;
  const Diamond diamond{outer, armIsFirst ? side : block, armIsFirst ? block : side, shared};
  if (!fitsSelectBudget(diamond)) return false;

  if (side != outer) {
    hoistAll(arm, first);
    copyPhiEntries(shared, arm, outer);
    first->setSuccessor(armIsFirst ? 0 : 1, shared);
  }
  IRBuilder builder(first);
  for (Instruction* phi : shared->phis()) {
    Value* chosen = builder.createSelect(first->condition(), phi->incomingValue(diamond.trueSide),
                                         phi->incomingValue(diamond.falseSide));
    phi->setOperand(phi->incomingIndex(outer), chosen);
    phi->setOperand(phi->incomingIndex(block), chosen);
  }
  if (side != outer) eraseDeadBlocks({&arm, 1});
  return true;
}

} // namespace

bool replaceBranchWithSelects(Block* block, const Vocabulary& vocabulary) {
  const Instruction* branch = block->terminator();
  Block* trueArm = branch->successor(0);
  Block* falseArm = branch->successor(1);
  Block* merge = findMerge(trueArm, falseArm);
  if (!merge || merge == block) return false;
  if (!vocabulary.allows(Opcode::Select) || isLopsided(branch)) return false;
  const Diamond diamond{.head = block,
                        .trueSide = trueArm == merge ? block : trueArm,
                        .falseSide = falseArm == merge ? block : falseArm,
                        .merge = merge};
  if (!fitsSelectBudget(diamond)) return false;
  flatten(diamond);
  return true;
}

bool replaceSwitchWithSelects(Block* block, const Vocabulary& vocabulary) {
  Instruction* choice = block->terminator();
  SwitchSides sides = {};
  if (choice->successorCount() != sides.size() || choice->attachment("prof")) return false;
  Block* merge = findMergeOfSwitch(choice, sides);
  if (!merge || !vocabulary.allows(Opcode::Select)) return false;
  // Each case needs a compare, and a select for each phi.
  unsigned costOfCase = 1;
  for (const Instruction* phi : merge->phis()) {
    costOfCase += costOfSelect(phi->type());
    if (costOfCase * choice->caseCount() > SelectBudget) return false;
  }

  IRBuilder builder(choice);
  for (Instruction* phi : merge->phis()) {
    Value* chosen = phi->incomingValue(sides[0]);
    for (unsigned index = 0; index < choice->caseCount(); ++index) {
      Value* isCase = builder.createCompare(Predicate::Eq, choice->condition(), choice->caseValue(index));
      chosen = builder.createSelect(isCase, phi->incomingValue(sides[index + 1]), chosen);
    }
    for (const Block* side : sides)
      if (side == block) phi->removeIncoming(phi->incomingIndex(block));
    phi->addIncoming(chosen, block);
  }
  builder.createBr(merge);
  choice->erase();
  for (Block* side : sides)
    if (side != block) eraseDeadBlocks({&side, 1});
  return true;
}

bool mergeConditions(Block* block, const Vocabulary& vocabulary) {
  Block* outer = block->singlePredecessor();
  if (!outer || outer == block || block->isAddressTaken()) return false;
  Instruction* first = outer->terminator();
  const Instruction* second = block->terminator();
  if (!first->is(Opcode::CondBr) || !vocabulary.allows(Opcode::Select, Opcode::Xor)) return false;
  // One branch could not keep what the weights say about each. If it becomes one compare, that is worth it.
  if (weightsOf(first)) return false;
  if (!evenOutPaths(outer, block) && weightsOf(second)) return false;
  const Block* shared = otherSuccessor(first, block);
  if (second->successor(0) != shared && second->successor(1) != shared) return false;
  if (costOf(block) > ConditionBudget) return false;
  if (!phisAgree(shared, outer, block)) return false;

  hoistAll(block, first);
  IRBuilder builder(first);
  Value* both = combineConditions(builder, first, second, shared);
  Instruction* merged = builder.createCondBr(both, second->successor(0), second->successor(1));
  merged->setAttachment("llvm.loop", second->attachment("llvm.loop"));
  merged->setAttachment("prof", second->attachment("prof"));
  copyPhiEntries(otherSuccessor(second, shared), block, outer);
  eraseWithDeadOperands(first);
  eraseDeadBlocks({&block, 1});
  return true;
}

} // namespace miniopt
