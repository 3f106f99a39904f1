// Two instructions compute the same if they are one operation on the same operands, in either order where
// that makes no difference. The table finds such twins by hashing, and resolves collisions by trying the next
// slot.
#include "transforms/utils/expressions.h"

#include "analysis/call_graph.h"
#include "ir/effects.h"
#include "support/hash.h"

#include <algorithm>

namespace miniopt {
namespace {

// Even the table of a tiny function must have an empty slot, at which a lookup ends.
constexpr size_t SpareSlots = 8;

/// More than two thirds full, beyond which the runs of taken slots grow long.
bool isCrowded(size_t taken, size_t slotCount) { return taken * 3 > slotCount * 2; }

/// `index % slotCount`, for a count that is a power of two.
size_t wrap(size_t index, size_t slotCount) { return index & (slotCount - 1); }

/// A commutative operation or a compare, with its operands in a fixed order.
struct Ordered {
  Opcode opcode;
  Predicate predicate;
  const Value* low;
  const Value* high;

  bool operator==(const Ordered&) const = default;
};

std::optional<Ordered> ordered(const Instruction* instruction) {
  const Opcode opcode = instruction->opcode();
  if (!isCommutative(opcode) && !isCompare(opcode)) return std::nullopt;
  const Value* left = instruction->operand(0);
  const Value* right = instruction->operand(1);
  if (std::less()(right, left)) return Ordered{opcode, swapped(instruction->predicate()), right, left};
  return Ordered{opcode, instruction->predicate(), left, right};
}

uint32_t hashOf(const Instruction* instruction, uint64_t epoch) {
  Hasher hasher(instruction->opcode(), instruction->type(), epoch);
  if (const std::optional<Ordered> form = ordered(instruction)) {
    hasher.add(form->low);
    hasher.add(form->high);
  } else {
    hasher.add(instruction->operands());
  }
  if (isPhi(instruction)) hasher.add(instruction->block());
  return hasher.result();
}

bool computesSame(const Instruction* first, const Instruction* second) {
  if (const std::optional<Ordered> form = ordered(first)) return form == ordered(second);
  if (!isIdentical(first, second)) return false;
  if (!isPhi(first)) return true;
  // Phis must also choose alike: in one block, and by the same edges.
  for (unsigned index = 0; index < first->operandCount(); ++index)
    if (first->incomingBlock(index) != second->incomingBlock(index)) return false;
  return first->block() == second->block();
}

} // namespace

bool isSameOperation(const Instruction* first, const Instruction* second) {
  if (!first->is(second->opcode())) return false;
  if (first->type() != second->type()) return false;
  if (first->operandCount() != second->operandCount()) return false;
  if (first->predicate() != second->predicate()) return false;
  const Flags differing = first->flags() ^ second->flags();
  if ((differing & ~flag::Optional) != 0) return false;
  if (first->isCall()) {
    // This metadata is no promise that could be dropped: it names the type whose field BPF's loader looks up.
    constexpr std::string_view Relocation = "llvm.preserve.access.index";
    return &first->signature() == &second->signature() &&
           first->attachment(Relocation) == second->attachment(Relocation);
  }
  return !first->is(Opcode::GetElementPtr) || first->sourceType() == second->sourceType();
}

bool isIdentical(const Instruction* first, const Instruction* second) {
  return isSameOperation(first, second) && std::ranges::equal(first->operands(), second->operands());
}

bool isExpression(const Instruction* instruction) {
  if (instruction->type()->isVoid()) return false;
  const Effects effects = effectsOf(instruction);
  if (mayTouchMemory(effects) || isPinned(effects)) return false;
  // A coroutine may wake up on another thread, where even a pure call such as that for errno's address
  // differs.
  return !instruction->isCall() || !isUnsplitCoroutine(*instruction->function());
}

bool choosesItsResult(const Value* value) {
  constexpr Flags Liberties = flag::FastMath & ~flag::MakesPoison;
  const auto* instruction = value->as<Instruction>();
  if (!instruction) return false;
  return instruction->is(Opcode::Freeze) || instruction->hasFlag(Liberties) ||
         builtinOf(instruction) == Builtin::FMulAdd;
}

ExpressionTable::ExpressionTable(const Function& function, const DominatorTree& tree)
    : tree_(tree), slots_(std::bit_ceil(function.instructionCount() + SpareSlots)) {}

void ExpressionTable::grow() {
  std::vector<Slot> larger(slots_.size() * 2);
  for (const Slot& slot : slots_) {
    if (!slot.instruction) continue;
    size_t index = wrap(slot.key.hash, larger.size());
    while (larger[index].instruction) index = wrap(index + 1, larger.size());
    larger[index] = slot;
  }
  slots_ = std::move(larger);
}

Instruction* ExpressionTable::findOrAdd(Instruction* instruction, uint64_t epoch) {
  if (isCrowded(count_, slots_.size())) grow();
  const Key key{epoch, hashOf(instruction, epoch)};
  for (size_t index = key.hash;; ++index) {
    Slot& slot = slots_[wrap(index, slots_.size())];
    if (!slot.instruction) {
      slot = {instruction, key};
      ++count_;
      return nullptr;
    }
    if (slot.key != key || slot.instruction->isErased() || !computesSame(slot.instruction, instruction))
      continue;
    if (tree_.dominates(slot.instruction->block(), instruction->block())) return slot.instruction;
    // An entry that does not dominate this block dominates no later one either, so it can be replaced.
    slot.instruction = instruction;
    return nullptr;
  }
}

} // namespace miniopt
