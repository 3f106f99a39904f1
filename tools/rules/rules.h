// Reads peephole rules, for the generator that compiles them and the tools that check them.
// The language is described in docs/rules.md.
#pragma once

#include <map>
#include <stdexcept>
#include <string>
#include <vector>

namespace miniopt::rules {

struct RuleError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The width variable that stands for the width 1.
inline constexpr int BoolWidth = 0;

struct Term {
  enum class Kind { Value, Constant, Literal, Operation };

  Kind kind = Kind::Literal;
  std::string name;
  std::vector<std::string> flags;
  std::vector<Term> operands;
  std::string label;     ///< The `y` of `y:(add ...)`, by which the result may reuse the instruction.
  bool isOneUse = false; ///< Written `(add! ...)`.
  int width = BoolWidth; ///< A width variable; see Rule::patternWidths.

  /// Whether it can be computed as soon as the pattern has matched.
  bool isConstant() const;
  bool hasFlag(const std::string& flag) const;
};

enum class Shape {
  Binary,  ///< Two operands and a result, all of one width.
  Compare, ///< Two operands of one width; gives an i1.
  Widen,
  Narrow,
  Select,
  Unary,     ///< On constants only, as is the next.
  Test,      ///< One operand; gives an i1.
  WidthOf,   ///< The operand's width, as a number of any width.
  IsWide,    ///< Whether the operand has more than one bit.
  Fits,      ///< Whether a constant survives a trip through the second operand's width.
  ValueTest, ///< A Test that known bits answer. It may only be a whole precondition.
  ValueCompare,
};

inline bool asksKnownBits(Shape shape) { return shape == Shape::ValueTest || shape == Shape::ValueCompare; }
inline bool isCast(Shape shape) { return shape == Shape::Widen || shape == Shape::Narrow; }

struct Operator {
  Shape shape;
  std::string code; ///< The opcode, predicate or builtin in C++; empty if it is no instruction.
  bool isCommutative = false;

  bool isBuiltin() const { return code.starts_with("Builtin"); }
};
const Operator& operatorOf(const std::string& name);
inline const Operator& operatorOf(const Term& operation) { return operatorOf(operation.name); }

/// Width variables that are known to be equal.
class WidthClasses {
public:
  int add();
  int find(int variable) const;
  void unite(int first, int second);
  int size() const { return static_cast<int>(parents_.size()); }

private:
  std::vector<int> parents_{BoolWidth};
};

struct Rule {
  std::string place; ///< File and line.
  std::string text;
  Term pattern;
  std::vector<Term> conditions;
  Term result;

  /// What any valid IR that matches the pattern satisfies, and what the whole rule needs on top of that.
  WidthClasses patternWidths;
  WidthClasses widths;
  /// Each cast's narrow and wide width variable.
  std::vector<std::pair<int, int>> casts;

  /// Such a rule serves instcombine alone, and is tried after all the others.
  bool buildsInstructions() const { return result.kind == Term::Kind::Operation && !result.isConstant(); }
};

/// Throws RuleError.
std::vector<Rule> readRules(const std::string& path);

/// Calls `visit` on the term and all below it, parents first.
template <class Visit>
void forEachTerm(const Term& term, const Visit& visit) {
  visit(term);
  for (const Term& operand : term.operands) forEachTerm(operand, visit);
}

} // namespace miniopt::rules
