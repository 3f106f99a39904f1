#include "transforms/utils/expression_flow.h"

namespace miniopt {

FunctionExpressions::FunctionExpressions(std::span<Block* const> blocks,
                                         const HashSet<const Value*>& variables)
    : blocks_(blocks.begin(), blocks.end()), variables_(variables) {
  for (const Block* block : blocks) collect(block);
}

const Value* FunctionExpressions::variableWrittenBy(const Instruction* instruction) const {
  if (!instruction->is(Opcode::Store) || !variables_.contains(instruction->address())) return nullptr;
  return instruction->address();
}

void FunctionExpressions::collect(const Block* block) {
  HashMap<const Value*, const Instruction*> lastStoreTo;
  // A load stands for its variable within its block, until the next store.
  const auto variableOrValue = [&](Value* operand) {
    const Instruction* load = operand->as(Opcode::Load);
    if (!load || load->block() != block || !variables_.contains(load->address())) return operand;
    const Instruction* store = lookup(lastStoreTo, load->address());
    return store && load->comesBefore(store) ? operand : load->address();
  };
  for (Instruction* instruction : block->instructions()) {
    if (const Value* variable = variableWrittenBy(instruction)) lastStoreTo[variable] = instruction;
    if (instruction->isCall() || !isPlainExpression(instruction)) continue;
    ExpressionKey::Operands operands;
    for (Value* operand : instruction->operands()) operands.push_back(variableOrValue(operand));
    add(instruction, operands);
  }
}

void FunctionExpressions::add(Instruction* computation, const ExpressionKey::Operands& operands) {
  const auto [place, isNew] = factOfKey_.emplace(ExpressionKey::of(computation, operands), entries_.size());
  const size_t fact = place->second;
  if (isNew) {
    entries_.push_back({{}, operands});
    for (const Value* operand : operands) dependents_[operand].push_back(fact);
  }
  entries_[fact].computations.push_back(computation);
  factOfComputation_[computation] = fact;
}

std::optional<size_t> FunctionExpressions::factOf(const Instruction* instruction) const {
  const auto found = factOfComputation_.find(instruction);
  if (found == factOfComputation_.end()) return std::nullopt;
  return found->second;
}

/// The instructions of a block must come in the direction of the flow.
void FunctionExpressions::addEffectOf(const Instruction* instruction, DataflowProblem& problem) const {
  FactSet& gen = problem.gen[instruction->block()];
  if (const std::optional<size_t> fact = factOf(instruction)) gen.add(*fact);
  const Value* variable = variableWrittenBy(instruction);
  const auto killed = dependents_.find(variable ? variable : instruction);
  if (killed == dependents_.end()) return;
  for (const size_t fact : killed->second) {
    gen.remove(fact);
    problem.kill[instruction->block()].add(fact);
  }
}

DataflowProblem FunctionExpressions::problemFor(Flow flow) const {
  DataflowProblem problem(flow, Meet::Intersection, entries_.size(), blocks_);
  for (const Block* block : blocks_) {
    if (flow == Flow::Forward) {
      for (const Instruction* instruction : block->instructions()) addEffectOf(instruction, problem);
    } else {
      for (const Instruction* instruction : block->reversed()) addEffectOf(instruction, problem);
    }
  }
  return problem;
}

} // namespace miniopt
