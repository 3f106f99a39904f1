// The expressions of a function as the facts of a dataflow problem, and the two classic problems about them.
//
// An expression is an operation with its operands, as written. It is killed where an operand gets a new
// value: in SSA form, where that is defined. Before mem2reg, `a + b` is two loads and an `add`. So a value
// that has just been loaded from a variable may stand for the variable, and then a store kills.
#pragma once

#include "analysis/dataflow.h"
#include "support/hash_map.h"
#include "transforms/utils/expression_key.h"

namespace miniopt {

class FunctionExpressions {
public:
  struct Entry {
    /// In the order of the blocks, and within each in its own.
    std::vector<Instruction*> computations;
    /// Those of the first computation, with its variable for a value that stands for one.
    ExpressionKey::Operands operands;
  };

  /// `variables` are allocas that are only loaded and stored; there may be none. Calls are no expressions.
  FunctionExpressions(std::span<Block* const> blocks, const HashSet<const Value*>& variables);

  /// The place of an entry is the number of its fact.
  const std::vector<Entry>& entries() const { return entries_; }
  std::optional<size_t> factOf(const Instruction* instruction) const;

  /// Available: on every path to here it has been computed, and not killed since.
  DataflowProblem availability() const { return problemFor(Flow::Forward); }
  /// Very busy, or anticipated: on every path from here it will be computed before it is killed.
  DataflowProblem anticipation() const { return problemFor(Flow::Backward); }

private:
  void collect(const Block* block);
  void add(Instruction* computation, const ExpressionKey::Operands& operands);
  /// Null unless the instruction stores to a variable.
  const Value* variableWrittenBy(const Instruction* instruction) const;
  void addEffectOf(const Instruction* instruction, DataflowProblem& problem) const;
  DataflowProblem problemFor(Flow flow) const;

  std::vector<Block*> blocks_;
  HashSet<const Value*> variables_;
  std::vector<Entry> entries_;
  HashMap<ExpressionKey, size_t> factOfKey_;
  HashMap<const Instruction*, size_t> factOfComputation_;
  /// For a value or variable, the expressions that have it as an operand.
  HashMap<const Value*, std::vector<size_t>> dependents_;
};

} // namespace miniopt
