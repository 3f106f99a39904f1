#include "analysis/address.h"
#include "support/small_vector.h"
#include "transforms/cfg/simplifycfg_steps.h"
#include "transforms/utils/expressions.h"
#include "transforms/utils/promises.h"

namespace miniopt {
namespace {

constexpr size_t MostSources = 8;

bool canMerge(const Instruction* first, const Instruction* second) {
  if (!first || !second || !isSameOperation(first, second) || first->alignment() != second->alignment())
    return false;
  if ((info(first->opcode()).effects & effect::Pinned) != 0 ||
      first->atomicity().ordering != Ordering::NotAtomic || first->type()->is(TypeKind::Token))
    return false;
  return !first->isCall() || !(first->hasFlag(flag::MustTail) || first->callHas(Attr::NoMerge) ||
                               first->callHas(Attr::Convergent) || first->callHas(Attr::ReturnsTwice) ||
                               first->callee()->kind() == ValueKind::InlineAsm);
}

/// Whether a phi may stand for this operand, and hides nothing that other passes need.
bool mayVary(const Instruction* instruction, unsigned index) {
  Value* operand = instruction->operand(index);
  if (operand->type()->kind() <= TypeKind::Token ||
      (operand->type()->isPointer() && !isCertainlyInto(operand, std::not_fn(isAlloca))))
    return false;
  if (instruction->isCall())
    return index != 0 && index <= instruction->argumentCount() && !instruction->callsIntrinsic();
  if (instruction->is(Opcode::Store)) return index == 0;
  return (isIntBinary(instruction->opcode()) || isCast(instruction->opcode())) && index == 0 &&
         !operand->is<Constant>();
}

} // namespace

bool hoistCommonCode(Block* block) {
  Instruction* branch = block->terminator();
  const Block* left = branch->successor(0);
  const Block* right = branch->successor(1);
  if (!left->hasOneUse() || !right->hasOneUse() || left == block || right == block) return false;
  Instruction* kept = left->first();
  Instruction* twin = right->first();
  if (!canMerge(kept, twin) || !std::ranges::equal(kept->operands(), twin->operands())) return false;
  keepCommonPromises(kept, twin);
  kept->moveBefore(branch);
  twin->replaceAndErase(kept);
  return true;
}

bool sinkCommonCode(Block* block) {
  SmallVector<Instruction*, MostSources> twins;
  for (const Instruction* edge : block->users()) {
    if (!edge->is(Opcode::Br) || edge->block() == block || twins.size() == MostSources) return false;
    twins.push_back(edge->previous());
    if (!canMerge(twins.back(), twins[0])) return false;
  }
  if (twins.size() < 2) return false;
  Instruction* kept = twins[0];
  Instruction* joiner = kept->onlyUser();
  for (const Instruction* twin : twins) {
    const bool isJoined = joiner && isPhi(joiner) && joiner->block() == block && twin->onlyUser() == joiner &&
                          joiner->incomingValue(twin->block()) == twin;
    if (kept->isUnused() ? !twin->isUnused() : !isJoined) return false;
  }
  std::optional<unsigned> varying;
  for (unsigned index = 0; index < kept->operandCount(); ++index) {
    if (std::ranges::all_of(
            twins, [&](const Instruction* twin) { return twin->operand(index) == kept->operand(index); }))
      continue;
    const auto suits = [&](const Instruction* twin) {
      return mayVary(twin, index) && twin->operand(index)->type() == kept->operand(index)->type();
    };
    if (std::exchange(varying, index) || !std::ranges::all_of(twins, suits)) return false;
  }

  if (varying) {
    Instruction* phi = IRBuilder(block).createPhi(kept->operand(*varying)->spelledType(), twins.size());
    for (const Instruction* twin : twins) phi->addIncoming(twin->operand(*varying), twin->block());
    kept->setOperand(*varying, phi);
  }
  kept->moveBefore(block->firstInsertionPoint());
  if (joiner) joiner->replaceAndErase(kept);
  for (Instruction* twin : std::span(twins).subspan(1)) {
    keepCommonPromises(kept, twin);
    twin->erase();
  }
  return true;
}

} // namespace miniopt
