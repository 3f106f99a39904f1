// Step 5 of gvn: arithmetic that has been done on the paths into a block.
//
//   then:  %s = mul i32 %a, %b           then:  %s = mul i32 %a, %b
//   else:                           =>   else:  %t.pre = mul i32 %a, %b
//   merge: %t = mul i32 %a, %b           merge: %t = phi i32 [ %s, %then ], [ %t.pre, %else ]
//
// For each predecessor, an operand that is a phi of the block is replaced by its entry, and a twin is sought
// among the users of the operands. One predecessor may lack it, if the operation costs more than a phi might.
// Loop headers are left alone, since a phi there would hide a counter.
#include "transforms/scalar/partial_redundancy.h"

#include "ir/effects.h"
#include "transforms/utils/expressions.h"
#include "transforms/utils/promises.h"

#include <array>

namespace miniopt {
namespace {

// Each instruction of a block asks about each predecessor, and there about each user of an operand.
constexpr unsigned MostPredecessors = 4;
constexpr unsigned MostUsers = 16;

using Operands = std::array<Value*, 2>;

bool isCostly(const Instruction* operation) {
  return isDivision(operation->opcode()) ||
         operation->isAnyOf(Opcode::Mul, Opcode::FMul, Opcode::FDiv, Opcode::FRem);
}

Operands operandsFrom(const Block* source, const Instruction* operation) {
  Operands operands{operation->operand(0), operation->operand(1)};
  for (Value*& operand : operands)
    if (isComputedIn(operand, operation->block()))
      operand = operand->as<Instruction>()->incomingValue(source);
  return operands;
}

Instruction* findTwinAtEnd(const Block* source, const Instruction* operation, const DominatorTree& tree) {
  const auto [left, right] = operandsFrom(source, operation);
  const auto* shared = (left->is<LocalValue>() ? left : right)->as<LocalValue>();
  if (!shared) return nullptr;
  unsigned count = 0;
  for (Instruction* user : shared->users()) {
    if (++count > MostUsers) break;
    if (!isSameOperation(user, operation) || !tree.dominates(user->block(), source)) continue;
    if (user->operand(0) == left && user->operand(1) == right) return user;
    if (isCommutative(user->opcode()) && user->operand(0) == right && user->operand(1) == left) return user;
  }
  return nullptr;
}

bool isCandidate(const Instruction* operation) {
  const Block* block = operation->block();
  const bool isArithmetic = isIntBinary(operation->opcode()) || isCostly(operation);
  if (!isArithmetic || block->isEntry() || block->singlePredecessor()) return false;
  bool usesPhi = false;
  for (const Value* operand : operation->operands()) {
    if (!isComputedIn(operand, block)) continue;
    if (!operand->is(Opcode::Phi)) return false;
    usesPhi = true;
  }
  return usesPhi || isCostly(operation);
}

Instruction* copyTo(Block* source, const Instruction* operation) {
  Instruction* copy = source->function()->cloneInstruction(operation);
  const Operands operands = operandsFrom(source, operation);
  for (unsigned index = 0; index < operands.size(); ++index) copy->setOperand(index, operands[index]);
  source->function()->deriveName(copy, operation, ".pre");
  return IRBuilder(source->terminator()).insert(copy);
}

} // namespace

Instruction* joinEarlierResults(Instruction* instruction, const DominatorTree& tree) {
  if (!isCandidate(instruction)) return nullptr;
  Block* block = instruction->block();
  SmallVector<std::pair<Block*, Instruction*>, MostPredecessors> twins;
  bool mayCopy = isCostly(instruction) && isPure(instruction);
  for (Block* source : block->predecessors()) {
    if (twins.size() == MostPredecessors || !tree.isReachable(source) || tree.dominates(block, source))
      return nullptr;
    Instruction* twin = findTwinAtEnd(source, instruction, tree);
    // Before a choice, a copy would add work to the other path.
    if (!twin && !(std::exchange(mayCopy, false) && source->terminator()->is(Opcode::Br))) return nullptr;
    twins.emplace_back(source, twin);
  }
  Instruction* phi = IRBuilder(instruction).createPhi(instruction->type(), twins.size());
  block->function()->deriveName(phi, instruction, "");
  for (const auto& [source, twin] : twins) {
    if (twin) keepCommonPromises(twin, instruction);
    phi->addIncoming(twin ? twin : copyTo(source, instruction), source);
  }
  return phi;
}

} // namespace miniopt
