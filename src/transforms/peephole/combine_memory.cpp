// Rewrites loads and stores. A load from a choice of addresses becomes a choice of loads, so that
// variables can be promoted, and what `std::min` has just compared is not loaded again.
#include "analysis/address.h"
#include "ir/effects.h"
#include "support/small_vector.h"
#include "transforms/peephole/combiners.h"

namespace miniopt {
namespace {

// In instructions. Each load searches anew, so an unlimited search would be quadratic.
constexpr unsigned FarthestPhi = 16;
// Each level may double the loads. `std::clamp` has two.
constexpr unsigned DeepestSelect = 3;

bool areAllReadable(OperandRange<Value> addresses, const Instruction* load) {
  return std::ranges::all_of(addresses, [&](Value* address) { return isAlwaysReadable(address, load); });
}

Value* loadLike(const Instruction* load, Value* address, Instruction* position) {
  return IRBuilder(position).createLoad(load->spelledType(), address, load->alignment());
}

using Selects = SmallVector<const Value*>;

/// Whether each address that the select may choose can be read. Notes the selects for which that holds.
bool areAllChoicesReadable(const Instruction* select, const Instruction* load, unsigned depth,
                           Selects& readable) {
  for (Value* address : select->operands(1)) {
    const Instruction* inner = address->as(Opcode::Select);
    if (inner && depth < DeepestSelect && areAllChoicesReadable(inner, load, depth + 1, readable)) continue;
    if (!isReadableAt(address, load)) return false;
  }
  readable.push_back(select);
  return true;
}

/// An inner select is taken apart at once, since it may be poison where the outer one does not choose it.
Value* loadThrough(Instruction* load, Value* address, const Selects& readable) {
  if (std::ranges::count(readable, address) == 0) return loadLike(load, address, load);
  const auto* select = address->as<Instruction>();
  Value* ifTrue = loadThrough(load, select->operand(1), readable);
  Value* ifFalse = loadThrough(load, select->operand(2), readable);
  return IRBuilder(load).createSelect(select->condition(), ifTrue, ifFalse);
}

Value* selectAmongLoads(Instruction* load, const Instruction* select) {
  Selects readable;
  return areAllChoicesReadable(select, load, 1, readable) ? loadThrough(load, load->address(), readable)
                                                          : nullptr;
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
