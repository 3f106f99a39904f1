// When is a phi not needed? If its entries are all one value, if they are all copies of one expression, or if
// nothing uses it but other phis that are not needed.
#include "transforms/utils/phis.h"

#include "analysis/definedness.h"
#include "ir/builder.h"
#include "ir/restrictions.h"
#include "ir/side_table.h"
#include "transforms/utils/expressions.h"
#include "transforms/utils/promises.h"
#include "transforms/utils/worklist.h"

#include <algorithm>

namespace miniopt {
namespace {

/// A new phi is unneeded until it is shown to be needed. All other values are old.
enum class State : uint8_t { Old, Unneeded, Needed };

/// Replaces each new phi that has a single value, which may leave those that use it with a single value too.
void replaceTrivial(std::span<Instruction* const> phis, const ValueTable<State>& states,
                    const DominatorTree& tree) {
  Worklist worklist;
  // Backwards, so that the first comes out first.
  for (size_t index = phis.size(); index-- > 0;) worklist.push(phis[index]);
  while (Instruction* phi = worklist.pop()) {
    if (states[phi] == State::Old) continue;
    Value* single = singleValueOf(phi, &tree);
    if (!single) continue;
    worklist.pushUsers(phi);
    phi->replaceAndErase(single);
  }
}

/// A new phi is needed if an old instruction uses it, or a needed phi does.
void markNeeded(std::span<Instruction* const> phis, ValueTable<State>& states) {
  std::vector<const Instruction*> needed;
  const auto need = [&](const Value* value) {
    const Instruction* phi = value->as(Opcode::Phi);
    if (!phi || states[phi] != State::Unneeded) return;
    states[phi] = State::Needed;
    needed.push_back(phi);
  };
  const auto isOld = [&](const Instruction* user) { return states[user] == State::Old; };
  for (const Instruction* phi : phis)
    if (std::ranges::any_of(phi->users(), isOld)) need(phi);
  for (size_t next = 0; next < needed.size(); ++next) std::ranges::for_each(needed[next]->operands(), need);
}

void eraseUnneeded(std::span<Instruction* const> phis, const ValueTable<State>& states) {
  // They may use each other, so all their uses go before any of them does.
  for (Instruction* phi : phis)
    if (states[phi] == State::Unneeded) phi->dropOperands();
  for (Instruction* phi : phis)
    if (states[phi] == State::Unneeded && !phi->isErased()) phi->erase();
}

/// Whether `value` may also take the place of the phi's entries of `indefinite`, which is undef or poison.
bool mayReplaceIndefinite(const Value* value, const Value* indefinite, const Instruction* phi,
                          const DominatorTree* tree) {
  // In old IR, the result of a `callbr` exists on its first edge only.
  if (value->is(Opcode::CallBr)) return false;
  // A value that comes in on every edge dominates the block. This one does not, so that has to be shown.
  if (value->is<Instruction>() && !(tree && tree->isAvailable(value, phi))) return false;
  // Undef must not turn into poison.
  return indefinite->kind() == ValueKind::Poison || isNeverPoison(value);
}

} // namespace

Value* singleValueOf(const Instruction* phi, const DominatorTree* tree) {
  Value* single = nullptr;
  Value* indefinite = nullptr; // Undef if an entry is, since it can stand for poison too; else poison.
  for (Value* value : phi->operands()) {
    if (value == phi || value == single) continue;
    if (value->isUndefOrPoison()) {
      if (!indefinite || value->kind() == ValueKind::Undef) indefinite = value;
      continue;
    }
    if (single) return nullptr;
    single = value;
  }
  const bool wouldBeConstant = !single || single->is<Constant>();
  if (wouldBeConstant && !hasConstants(phi->type())) return nullptr;
  if (!single) return indefinite ? indefinite : poisonFor(phi->type());
  if (!indefinite) return single;
  return mayReplaceIndefinite(single, indefinite, phi, tree) ? single : nullptr;
}

bool mergesCopies(const Instruction* phi) {
  const auto* first = phi->operand(0)->as<Instruction>();
  if (!first || info(first->opcode()).effects != 0) return false;
  // One more freeze could choose another value than the copies did.
  if (first->is(Opcode::Freeze)) return false;
  const auto isCopy = [&](const Value* value) {
    return value->is<Instruction>() && isIdentical(first, value->as<Instruction>());
  };
  return std::ranges::all_of(phi->operands(), isCopy);
}

Value* computeOnceAt(Instruction* phi, Instruction* afterPhis) {
  // A pad must stay first. Nothing follows a `catchswitch`, which also ends its block.
  Instruction* position = isExceptionPad(afterPhis->opcode()) ? afterPhis->next() : afterPhis;
  if (!position) return nullptr;
  const auto* first = phi->operand(0)->as<Instruction>();
  // Operands that reach every predecessor reach the block too.
  Instruction* once = IRBuilder(position).insert(phi->function()->cloneInstruction(first));
  for (const Value* copy : phi->operands()) keepCommonPromises(once, copy->as<Instruction>());
  phi->function()->deriveName(once, first, "");
  return once;
}

Value* computeOnceAfter(Instruction* phi) {
  return mergesCopies(phi) ? computeOnceAt(phi, phi->block()->firstNonPhi()) : nullptr;
}

void pruneNewPhis(std::span<Instruction* const> phis, const DominatorTree& tree) {
  if (phis.empty()) return;
  ValueTable<State> states(*phis[0]->function(), State::Old);
  for (const Instruction* phi : phis) states[phi] = State::Unneeded;
  replaceTrivial(phis, states, tree);
  markNeeded(phis, states);
  eraseUnneeded(phis, states);
}

} // namespace miniopt
