// Code that all paths have in common is kept once: hoisted above a branch, or sunk below a join.
//
//   a:   store i32 1, ptr %p; br label %end         end: %v = phi i32 [ 1, %a ], [ 2, %b ]
//   b:   store i32 2, ptr %p; br label %end    =>        store i32 %v, ptr %p
//
// Instructions that are to become one are called twins. To sink them:
// 1. Take the last instruction of each predecessor; all must do the same operation.
// 2. Check that their results are unused, or meet in one phi.
// 3. Check that they differ in one operand at most, and give that operand a phi.
// 4. Move one twin into the block, and erase the others.
#include "analysis/address.h"
#include "ir/effects.h"
#include "ir/restrictions.h"
#include "support/check.h"
#include "support/small_vector.h"
#include "transforms/cfg/simplifycfg_steps.h"
#include "transforms/utils/control_flow.h"
#include "transforms/utils/expressions.h"
#include "transforms/utils/promises.h"

namespace miniopt {
namespace {

// Twins are compared again each time their block is visited, and many predecessors rarely all end alike.
constexpr size_t MostSources = 8;

// An address takes a step or two to compute. More would not fit the budget of a select.
constexpr unsigned MostAddressSteps = 2;

// Each of so many instructions of one arm is compared with as many of the other.
constexpr unsigned MostSkipped = 6;

using Twins = SmallVector<Instruction*, MostSources>;

/// Its meaning depends on where it is called from, or it asks to be kept apart.
bool mustStayApart(const Instruction* call) {
  if (mustPrecedeReturn(call)) return true;
  if (call->callHas(Attr::NoMerge) || call->callHas(Attr::Convergent)) return true;
  return isReturnsTwiceCall(call) || call->callee()->kind() == ValueKind::InlineAsm;
}

/// Those among the first instructions of an arm that could be first.
SmallVector<Instruction*> movableStartOf(const Block* arm) {
  SmallVector<Instruction*> movable;
  bool memoryIsSame = true;
  Instruction* instruction = arm->first();
  for (unsigned seen = 0; instruction && seen < MostSkipped; ++seen) {
    const bool isArithmetic = !instruction->isCall() && isPure(instruction);
    const bool isLoad = instruction->is(Opcode::Load) && instruction->isPlainAccess();
    if (isArithmetic || (isLoad && memoryIsSame))
      movable.push_back(instruction);
    else
      memoryIsSame = false;
    instruction = instruction->next();
  }
  return movable;
}

/// An instruction of each arm, the two identical and free to move to its start. Else nulls.
std::pair<Instruction*, Instruction*> findTwinsToHoist(const Block* left, const Block* right, bool maySkip) {
  const auto areTwins = [](const Instruction* a, const Instruction* b) {
    return isIdentical(a, b) && canMerge(a, b);
  };
  if (areTwins(left->first(), right->first())) return {left->first(), right->first()};
  if (!maySkip) return {};
  const SmallVector<Instruction*> onRight = movableStartOf(right);
  if (onRight.empty()) return {};
  for (Instruction* kept : movableStartOf(left)) {
    for (Instruction* twin : onRight)
      if (areTwins(kept, twin)) return {kept, twin};
  }
  return {};
}

/// The instruction before a plain branch from another block, or null.
Instruction* lastBefore(const Instruction* edge, const Block* block) {
  if (!edge->is(Opcode::Br) || edge->block() == block) return nullptr;
  return edge->previous();
}

/// Step 1. Says whether every predecessor has a twin.
bool findTwins(const Block* block, Twins& twins) {
  for (const Instruction* edge : block->users()) {
    Instruction* last = lastBefore(edge, block);
    if (!last || twins.size() == MostSources) return false;
    twins.push_back(last);
    if (!canMerge(last, twins[0])) return false;
  }
  return twins.size() > 1;
}

/// Step 2.
bool resultsMeet(const Twins& twins) {
  if (twins[0]->isUnused()) return std::ranges::all_of(twins, &Instruction::isUnused);
  const Instruction* joiner = twins[0]->onlyUser();
  if (!joiner) return false;
  // Only a phi of the block below can need the result at the end of the twin's own.
  return std::ranges::all_of(twins, [&](const Instruction* twin) {
    return twin->onlyUser() == joiner && blockOfUse(*twin->firstUse()) == twin->block();
  });
}

bool onlyFindsAddressBefore(const Instruction* access) {
  unsigned steps = 0;
  for (const Instruction* step = access->previous(); step; step = step->previous()) {
    if (!step->isAnyOf(Opcode::GetElementPtr, Opcode::BitCast) || ++steps > MostAddressSteps) return false;
  }
  return true;
}

/// As in `c ? node->left : node->right`: without the two accesses, no branch is needed.
bool onlyChooseAddress(const Twins& twins) {
  if (twins.size() != 2 || !std::ranges::all_of(twins, &Instruction::isPlainAccess)) return false;
  const Block* head = twins[0]->block()->singlePredecessor();
  if (!head || head != twins[1]->block()->singlePredecessor()) return false;
  const Instruction* branch = head->terminator();
  if (!branch->is(Opcode::CondBr) || weightsOf(branch)) return false;
  return std::ranges::all_of(twins, onlyFindsAddressBefore);
}

/// Whether a phi may stand for this operand, and hides nothing that other passes need.
bool mayVary(const Instruction* instruction, unsigned index, bool addressMayVary) {
  Value* operand = instruction->operand(index);
  // A slot behind a phi cannot be promoted, and a `swifterror` slot may not pass through one at all.
  if (operand->type()->isPointer() && !isCertainlyInto(operand, std::not_fn(isAlloca))) return false;
  if (instruction->isCall()) {
    const bool isArgument = index != 0 && index <= instruction->argumentCount();
    // An intrinsic may insist on a constant.
    return isArgument && !instruction->callsIntrinsic();
  }
  // A load of a variable is better left to the passes that know its value.
  if (addressMayVary && operand == instruction->address())
    return !operand->is<Constant>() && mayBeRerouted(operand);
  // The second operand is a store's address, or often a constant that makes the operation cheap.
  if (index != 0) return false;
  if (instruction->is(Opcode::Store)) return true;
  const bool isArithmetic = isIntBinary(instruction->opcode()) || isCast(instruction->opcode());
  return isArithmetic && !operand->is<Constant>();
}

bool shareOperand(const Twins& twins, unsigned index) {
  const Value* first = twins[0]->operand(index);
  return std::ranges::all_of(twins, [&](const Instruction* twin) { return twin->operand(index) == first; });
}

bool canJoinOperand(const Twins& twins, unsigned index, bool expectsSelects) {
  const bool addressMayVary = expectsSelects && onlyChooseAddress(twins);
  const Type* type = twins[0]->operand(index)->type();
  return std::ranges::all_of(twins, [&](const Instruction* twin) {
    return mayVary(twin, index, addressMayVary) && twin->operand(index)->type() == type;
  });
}

/// Step 3. Afterwards the first twin can stand for all. Says no, and changes nothing, if it cannot.
bool joinOperands(const Twins& twins, Block* block, bool expectsSelects) {
  Instruction* kept = twins[0];
  std::optional<unsigned> varying;
  for (unsigned index = 0; index < kept->operandCount(); ++index) {
    if (shareOperand(twins, index)) continue;
    // A second phi would cost as much as sinking saves.
    if (varying || !canJoinOperand(twins, index, expectsSelects)) return false;
    varying = index;
  }
  if (!varying) return true;

  Instruction* phi = IRBuilder(block).createPhi(kept->operand(*varying)->spelledType(), twins.size());
  for (const Instruction* twin : twins) {
    MINIOPT_CHECK(mayBeRerouted(twin->operandUses()[*varying]));
    phi->addIncoming(twin->operand(*varying), twin->block());
  }
  kept->setOperand(*varying, phi);
  return true;
}

/// Step 4. Returns the twin that is kept.
Instruction* keepOneTwin(const Twins& twins, Instruction* position) {
  Instruction* kept = twins[0];
  kept->moveBefore(position);
  if (Instruction* joiner = kept->onlyUser()) joiner->replaceAndErase(kept);
  for (Instruction* twin : std::span(twins).subspan(1)) {
    keepCommonPromises(kept, twin);
    twin->erase();
  }
  return kept;
}

/// Moves the last instruction of all predecessors before `position`, and returns it. Else null.
Instruction* sinkLast(Block* block, Instruction* position, bool expectsSelects) {
  Twins twins;
  if (!findTwins(block, twins)) return nullptr;
  if (!resultsMeet(twins)) return nullptr;
  if (!joinOperands(twins, block, expectsSelects)) return nullptr;
  return keepOneTwin(twins, position);
}

} // namespace

bool canMerge(const Instruction* first, const Instruction* second) {
  if (!isSameOperation(first, second) || first->alignment() != second->alignment()) return false;
  if (isPinned(info(first->opcode()).effects)) return false;
  if (first->atomicity().ordering != Ordering::NotAtomic) return false;
  // A token's user must be able to tell where it came from.
  if (first->type()->is(TypeKind::Token)) return false;
  return !first->isCall() || !mustStayApart(first);
}

size_t hoistCommonCode(Block* block, bool maySkip) {
  Instruction* branch = block->terminator();
  const Block* left = branch->successor(0);
  const Block* right = branch->successor(1);
  if (!left->hasOneUse() || !right->hasOneUse()) return 0;
  size_t count = 0;
  while (true) {
    const auto [kept, twin] = findTwinsToHoist(left, right, maySkip);
    if (!kept) break;
    keepCommonPromises(kept, twin);
    kept->moveBefore(branch);
    twin->replaceAndErase(kept);
    ++count;
  }
  return count;
}

size_t sinkCommonCode(Block* block, bool expectsSelects) {
  size_t count = 0;
  Instruction* position = block->firstInsertionPoint();
  while (Instruction* sunk = sinkLast(block, position, expectsSelects)) {
    position = sunk;
    ++count;
  }
  return count;
}

void explainSinkingBudget(const Block* block, const Journal& journal) {
  if (block->predecessorCount() <= MostSources) return;
  const Instruction* first = lastBefore(block->firstUse()->user(), block);
  for (const Instruction* edge : block->users()) {
    const Instruction* last = lastBefore(edge, block);
    if (!last || !canMerge(last, first)) return;
  }
  journal.missed(block, "no common code is sunk into {}, since more than {} edges lead to it", block,
                 MostSources);
}

} // namespace miniopt
