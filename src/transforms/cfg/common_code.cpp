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

constexpr size_t MostSources = 8;

bool canMerge(const Instruction* first, const Instruction* second) {
  if (!isSameOperation(first, second) || first->alignment() != second->alignment()) return false;
  if ((info(first->opcode()).effects & effect::Pinned) != 0 ||
      first->atomicity().ordering != Ordering::NotAtomic || first->type()->is(TypeKind::Token))
    return false;
  return !first->isCall() ||
         !(mustPrecedeReturn(first) || first->callHas(Attr::NoMerge) || first->callHas(Attr::Convergent) ||
           isReturnsTwiceCall(first) || first->callee()->kind() == ValueKind::InlineAsm);
}

/// Whether a phi may stand for this operand, and hides nothing that other passes need.
bool mayVary(const Instruction* instruction, unsigned index) {
  Value* operand = instruction->operand(index);
  // A slot behind a phi cannot be promoted, and a `swifterror` slot may not pass through one at all.
  if (operand->type()->isPointer() && !isCertainlyInto(operand, std::not_fn(isAlloca))) return false;
  if (instruction->isCall())
    return index != 0 && index <= instruction->argumentCount() && !instruction->callsIntrinsic();
  if (instruction->is(Opcode::Store)) return index == 0;
  return (isIntBinary(instruction->opcode()) || isCast(instruction->opcode())) && index == 0 &&
         !operand->is<Constant>();
}

/// Moves the last instruction of all predecessors before `position`, and returns it. Else null.
Instruction* sinkLast(Block* block, Instruction* position) {
  SmallVector<Instruction*, MostSources> twins;
  for (const Instruction* edge : block->users()) {
    if (!edge->is(Opcode::Br) || !edge->previous() || edge->block() == block || twins.size() == MostSources)
      return nullptr;
    twins.push_back(edge->previous());
    if (!canMerge(twins.back(), twins[0])) return nullptr;
  }
  if (twins.size() < 2) return nullptr;
  Instruction* kept = twins[0];
  Instruction* joiner = kept->onlyUser();
  for (const Instruction* twin : twins) {
    // Only a phi of this block can need the result at the end of the twin's own.
    const bool isJoined =
        joiner && twin->onlyUser() == joiner && blockOfUse(*twin->firstUse()) == twin->block();
    if (kept->isUnused() ? !twin->isUnused() : !isJoined) return nullptr;
  }
  std::optional<unsigned> varying;
  for (unsigned index = 0; index < kept->operandCount(); ++index) {
    if (std::ranges::all_of(
            twins, [&](const Instruction* twin) { return twin->operand(index) == kept->operand(index); }))
      continue;
    const auto suits = [&](const Instruction* twin) {
      return mayVary(twin, index) && twin->operand(index)->type() == kept->operand(index)->type();
    };
    if (std::exchange(varying, index) || !std::ranges::all_of(twins, suits)) return nullptr;
  }

  if (varying) {
    Instruction* phi = IRBuilder(block).createPhi(kept->operand(*varying)->spelledType(), twins.size());
    for (const Instruction* twin : twins) {
      MINIOPT_CHECK(mayBeRerouted(twin->operandUses()[*varying]));
      phi->addIncoming(twin->operand(*varying), twin->block());
    }
    kept->setOperand(*varying, phi);
  }
  kept->moveBefore(position);
  if (joiner) joiner->replaceAndErase(kept);
  for (Instruction* twin : std::span(twins).subspan(1)) {
    keepCommonPromises(kept, twin);
    twin->erase();
  }
  return kept;
}

} // namespace

size_t hoistCommonCode(Block* block) {
  Instruction* branch = block->terminator();
  const Block* left = branch->successor(0);
  const Block* right = branch->successor(1);
  if (!left->hasOneUse() || !right->hasOneUse()) return 0;
  for (size_t count = 0;; ++count) {
    Instruction* kept = left->first();
    Instruction* twin = right->first();
    if (!canMerge(kept, twin) || !isIdentical(kept, twin)) return count;
    keepCommonPromises(kept, twin);
    kept->moveBefore(branch);
    twin->replaceAndErase(kept);
  }
}

size_t sinkCommonCode(Block* block) {
  size_t count = 0;
  for (Instruction* first = sinkLast(block, block->firstInsertionPoint()); first;
       first = sinkLast(block, first))
    ++count;
  return count;
}

} // namespace miniopt
