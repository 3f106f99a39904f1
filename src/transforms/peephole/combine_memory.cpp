// Rewrites loads and stores. A load from a choice of addresses becomes a choice of loads, so that
// variables can be promoted, and what `std::min` has just compared is not loaded again.
#include "analysis/address.h"
#include "ir/effects.h"
#include "transforms/peephole/combiners.h"

namespace miniopt {
namespace {

// In instructions. Each load searches anew, so an unlimited search would be quadratic.
constexpr unsigned FarthestPhi = 16;

bool areAllReadable(OperandRange<Value> addresses, const Instruction* load) {
  return std::ranges::all_of(addresses, [&](Value* address) { return isAlwaysReadable(address, load); });
}

Value* loadLike(const Instruction* load, Value* address, Instruction* position) {
  return IRBuilder(position).createLoad(load->spelledType(), address, load->alignment());
}

Value* selectAmongLoads(Instruction* load, const Instruction* select) {
  if (!isReadableAt(select->operand(1), load) || !isReadableAt(select->operand(2), load)) return nullptr;
  Value* ifTrue = loadLike(load, select->operand(1), load);
  Value* ifFalse = loadLike(load, select->operand(2), load);
  return IRBuilder(load).createSelect(select->condition(), ifTrue, ifFalse);
}

/// The phi is shortly before the load in its block, and nothing between them writes.
bool canMoveUpTo(const Instruction* load, const Instruction* phi) {
  unsigned distance = 0;
  for (const Instruction* before = load->previous(); before != phi; before = before->previous()) {
    ++distance;
    if (!before || mayWrite(before) || distance > FarthestPhi) return false;
  }
  return true;
}

/// It writes nothing, as an invoke may, and has no two edges to one block, whose phi entries would have to
/// agree.
bool isPlainBranch(const Instruction* terminator) {
  if (terminator->is(Opcode::Br)) return true;
  return terminator->is(Opcode::CondBr) && terminator->successor(0) != terminator->successor(1);
}

Value* loadInPredecessors(Instruction* load, const Instruction* addresses) {
  if (!areAllReadable(addresses->operands(0), load) || !canMoveUpTo(load, addresses)) return nullptr;
  for (const Instruction* terminator : load->block()->users())
    if (!isPlainBranch(terminator)) return nullptr;
  Instruction* phi = IRBuilder(load).createPhi(load->spelledType(), addresses->operandCount());
  for (unsigned index = 0; index < addresses->operandCount(); ++index) {
    Block* source = addresses->incomingBlock(index);
    phi->addIncoming(loadLike(load, addresses->operand(index), source->terminator()), source);
  }
  return phi;
}

} // namespace

Value* combineLoad(Instruction* load, FunctionContext&) {
  const auto* choice = load->address()->as<Instruction>();
  if (!choice || !load->isPlainAccess()) return nullptr;
  if (choice->is(Opcode::Select)) return selectAmongLoads(load, choice);
  if (isPhi(choice)) return loadInPredecessors(load, choice);
  return nullptr;
}

/// What the memory held before is as good as poison.
Value* combineStore(Instruction* store) {
  if (!store->isPlainAccess() || store->storedValue()->kind() != ValueKind::Poison) return nullptr;
  store->erase();
  return store;
}

} // namespace miniopt
