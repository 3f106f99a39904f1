// A function of one block, in a form that is easy to vary: the input for a rule, or what became of it.
#pragma once

#include "arithmetic.h"
#include "rules.h"

#include <set>

namespace miniopt {
class Value;
}

namespace miniopt::rules {

struct Node {
  enum class Kind { Argument, Constant, Poison, Instruction };

  Kind kind = Kind::Argument;
  unsigned width = 1;
  Bits bits = 0; ///< A constant's value, or an argument's position.
  std::string operation{};
  std::set<std::string> flags{};
  std::vector<size_t> operands{}; ///< Places in Expression::nodes.
  bool hasOtherUse = false;

  Number number() const { return {width, bits}; }
};

struct Expression {
  std::vector<unsigned> argumentWidths;
  std::vector<Node> nodes;
  size_t root = 0;

  size_t add(const Node& node);
  size_t addArgument(unsigned width);
  size_t addConstant(Number number);

  /// The nodes that the root needs, each after its operands.
  std::vector<size_t> order() const;
  /// As a definition in LLVM IR.
  std::string text(const std::string& name) const;
};

/// What definitions call, for integers of these widths.
std::string declarations(const std::vector<unsigned>& widths);

/// What miniopt's `result` is computed from. Throws RuleError for an instruction that no rule could make.
Expression readExpression(const std::vector<unsigned>& argumentWidths, const Value* result);

} // namespace miniopt::rules
