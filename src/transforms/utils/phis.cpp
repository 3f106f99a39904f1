#include "transforms/utils/phis.h"

#include "analysis/definedness.h"
#include "ir/builder.h"
#include "ir/restrictions.h"
#include "transforms/utils/expressions.h"
#include "transforms/utils/promises.h"
#include "transforms/utils/worklist.h"

#include <algorithm>

namespace miniopt {
namespace {

/// Of a value, by id. A new phi is unneeded until it is shown to be needed.
enum State : uint8_t { Other, Unneeded, Needed };

void removeUnneeded(std::span<Instruction* const> phis, std::vector<State>& states) {
  std::vector<const Instruction*> needed;
  const auto need = [&](const Value* value) {
    const Instruction* phi = value->as(Opcode::Phi);
    if (!phi || states[phi->id()] != Unneeded) return;
    states[phi->id()] = Needed;
    needed.push_back(phi);
  };
  for (const Instruction* phi : phis)
    if (std::ranges::any_of(phi->users(),
                            [&](const Instruction* user) { return states[user->id()] == Other; }))
      need(phi);
  for (size_t next = 0; next < needed.size(); ++next) std::ranges::for_each(needed[next]->operands(), need);

  for (Instruction* phi : phis)
    if (states[phi->id()] == Unneeded) phi->dropOperands();
  for (Instruction* phi : phis)
    if (states[phi->id()] == Unneeded && !phi->isErased()) phi->erase();
}

} // namespace

Value* singleValueOf(const Instruction* phi, const DominatorTree* tree) {
  Value* single = nullptr;
  Value* indefinite = nullptr;
  for (Value* value : phi->operands()) {
    if (value == phi || value == single) continue;
    if (!value->isUndefOrPoison()) {
      if (single) return nullptr;
      single = value;
    } else if (!indefinite || value->kind() == ValueKind::Undef) {
      indefinite = value;
    }
  }
  if (!hasConstants(phi->type()) && (!single || single->is<Constant>())) return nullptr;
  if (!single) return indefinite ? indefinite : poisonFor(phi->type());
  // A value that comes in on every edge dominates the block. Otherwise that has to be shown.
  if (!indefinite) return single;
  // In old IR, the result of a `callbr` exists on its first edge only.
  if (single->is(Opcode::CallBr)) return nullptr;
  if (single->is<Instruction>() && !(tree && tree->isAvailable(single, phi))) return nullptr;
  // Undef must not turn into poison.
  const bool mayStandIn = indefinite->kind() == ValueKind::Poison || isNeverPoison(single);
  return mayStandIn ? single : nullptr;
}

bool mergesCopies(const Instruction* phi) {
  const auto* first = phi->operand(0)->as<Instruction>();
  if (!first || info(first->opcode()).effects != 0 || first->is(Opcode::Freeze)) return false;
  const auto isCopy = [&](const Value* value) {
    return value->is<Instruction>() && isSameOperation(first, value->as<Instruction>()) &&
           std::ranges::equal(first->operands(), value->as<Instruction>()->operands());
  };
  return std::ranges::all_of(phi->operands(), isCopy);
}

Value* computeOnceAt(Instruction* phi, Instruction* afterPhis) {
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
  std::vector<State> states(phis[0]->function()->valueIdLimit());
  for (const Instruction* phi : phis) states[phi->id()] = Unneeded;
  Worklist worklist;
  for (size_t index = phis.size(); index-- > 0;) worklist.push(phis[index]);
  while (Instruction* phi = worklist.pop()) {
    Value* single = states[phi->id()] != Other ? singleValueOf(phi, &tree) : nullptr;
    if (!single) continue;
    worklist.pushUsers(phi);
    phi->replaceAndErase(single);
  }
  removeUnneeded(phis, states);
}

} // namespace miniopt
