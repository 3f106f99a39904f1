// Usage: compile_rules OUTPUT.cpp FILE.rules...
// Turns each rule into a C++ function, and writes the two dispatchers that rule_support.h declares.
#include "rules.h"

#include <cstdio>
#include <fmt/core.h>
#include <fstream>
#include <set>

namespace miniopt::rules {
namespace {

std::string flagsOf(const Term& term) {
  static const std::map<std::string, std::string> Names = {{"nsw", "NoSignedWrap"},
                                                           {"nuw", "NoUnsignedWrap"},
                                                           {"exact", "Exact"},
                                                           {"disjoint", "Disjoint"},
                                                           {"nneg", "NonNegative"}};
  std::string text = "0";
  for (const std::string& flag : term.flags) text += " | flag::" + Names.at(flag);
  return text;
}

/// C++ for the opcode of the instructions that it can match.
std::string opcodeOf(const Operator& row) {
  if (row.shape == Shape::Compare) return "Opcode::ICmp";
  return row.isBuiltin() ? "Opcode::Call" : row.code;
}

bool hasTwoOrders(const Term& operation, bool isRoot) {
  const Operator& row = operatorOf(operation);
  if (!row.isCommutative && row.shape != Shape::Compare) return false;
  // Below the root, a constant has already been moved to the right.
  const Term::Kind right = operation.operands[1].kind;
  return isRoot || right == Term::Kind::Value || right == Term::Kind::Operation;
}

/// Each instruction of the pattern opens a loop over the orders of its operands, so that `continue` means
/// "try the next way to match".
class RuleCompiler {
public:
  explicit RuleCompiler(const Rule& rule) : rule_(rule) {}

  std::string compile(const std::string& functionName) {
    matchOperation(rule_.pattern, "root");
    checkWidths();
    if (rule_.buildsInstructions())
      forEachTerm(rule_.result, [&](const Term& term) {
        if (term.kind == Term::Kind::Operation && !term.isConstant())
          require(fmt::format("rewriter.allows({})", operatorOf(term).code));
      });
    for (const Term& condition : rule_.conditions) require(test(condition));
    const std::string result = build(rule_.result);
    return fmt::format("// {}\nValue* {}(Instruction* root, Rewriter& rewriter) {{\n{}  rewriter.rule = "
                       "\"{}\";\n  return {};\n  {}\n  return nullptr;\n}}\n\n",
                       rule_.place, functionName, code_, rule_.text, result, std::string(openLoops_, '}'));
  }

private:
  void require(const std::string& condition) { code_ += fmt::format("  if (!({})) continue;\n", condition); }

  std::string declare(const std::string& type, const std::string& value) {
    std::string name = fmt::format("v{}", ++variableCount_);
    code_ += fmt::format("  [[maybe_unused]] {} {} = {};\n", type, name, value);
    return name;
  }

  void matchOperation(const Term& term, const std::string& value) {
    const Operator& row = operatorOf(term);
    const bool isRoot = openLoops_ == 0;
    const std::string order = fmt::format("order{}", openLoops_);
    ++openLoops_;
    std::string node = value;
    if (!isRoot) {
      const std::string wanted = row.isBuiltin() ? row.code : opcodeOf(row);
      node = declare("Instruction*", fmt::format("match({}, {})", value, wanted));
      require(node);
    }
    const int orderCount = hasTwoOrders(term, isRoot) ? 2 : 1;
    code_ += fmt::format("  for (unsigned {0} = 0; {0} < {1}; ++{0}) {{\n", order, orderCount);
    if (row.shape == Shape::Compare)
      require(fmt::format("{0}->predicate() == ({1} == 0 ? {2} : swapped({2}))", node, order, row.code));
    if (!term.flags.empty()) require(fmt::format("(~{}->flags() & ({})) == 0", node, flagsOf(term)));
    if (term.isOneUse) require(node + "->hasOneUse()");
    examples_.emplace(rule_.patternWidths.find(term.width), node);
    if (!term.label.empty()) bound_[term.label] = node;
    const char* accessor = row.isBuiltin() ? "argument" : "operand";
    for (size_t index = 0; index < term.operands.size(); ++index) {
      const std::string operand = fmt::format("{}->{}({} ^ {})", node, accessor, index, order);
      matchOperand(term.operands[index], declare("Value*", operand));
    }
  }

  void matchOperand(const Term& term, const std::string& value) {
    if (term.kind == Term::Kind::Operation) return matchOperation(term, value);
    examples_.emplace(rule_.patternWidths.find(term.width), value);
    if (term.kind == Term::Kind::Literal)
      return require(fmt::format("intValue({0}) && *intValue({0}) == {1}", value,
                                 literal(term, value + "->type()->width()")));
    if (bound_.contains(term.name)) return require(value + " == " + bound_[term.name]);
    bound_[term.name] = value;
    if (term.kind == Term::Kind::Constant) require(fmt::format("intValue({})", value));
  }

  /// A matched value that has this width.
  std::string exampleOf(int width) const {
    for (const auto& [candidate, value] : examples_)
      if (rule_.widths.find(candidate) == rule_.widths.find(width)) return value;
    throw RuleError(rule_.place + ": the width of some term is left open");
  }
  std::string widthOf(int width) const {
    return rule_.widths.find(width) == BoolWidth ? "1U" : exampleOf(width) + "->type()->width()";
  }
  std::string typeOf(int width) const {
    return rule_.widths.find(width) == BoolWidth ? "root->context().boolType()"
                                                 : exampleOf(width) + "->type()";
  }

  void checkWidths() {
    // What only passes through a select may have any type.
    std::set<int> integers{BoolWidth};
    for (const Term* side : {&rule_.pattern, &rule_.result})
      forEachTerm(*side, [&](const Term& term) {
        if (term.kind == Term::Kind::Value || term.name == "select") return;
        integers.insert(rule_.widths.find(term.width));
        for (const Term& operand : term.operands) integers.insert(rule_.widths.find(operand.width));
      });
    for (const auto& [width, value] : examples_) {
      if (integers.contains(rule_.widths.find(width))) require(fmt::format("isPlainInteger({})", value));
      if (typeOf(width) != value + "->type()") require(typeOf(width) + " == " + value + "->type()");
    }
    for (const auto& [narrow, wide] : rule_.casts) require(widthOf(narrow) + " < " + widthOf(wide));
  }

  static std::string literal(const Term& term, const std::string& width) {
    if (term.name == "MIN" || term.name == "MAX")
      return fmt::format("Integer::signed{}({})", term.name == "MIN" ? "Min" : "Max", width);
    if (term.name == "true" || term.name == "false") return fmt::format("truth({})", term.name);
    return fmt::format("Integer({}, {})", width, term.name);
  }

  /// C++ for the Integer that a constant term gives.
  std::string number(const Term& term) const {
    if (term.kind == Term::Kind::Literal) return literal(term, widthOf(term.width));
    if (term.kind == Term::Kind::Constant) return fmt::format("(*intValue({}))", bound_.at(term.name));
    const Operator& row = operatorOf(term);
    if (row.shape == Shape::WidthOf)
      return fmt::format("Integer({}, {})", widthOf(term.width), widthOf(term.operands[0].width));
    if (row.shape == Shape::IsWide) return fmt::format("truth({} > 1)", widthOf(term.operands[0].width));
    const std::string first = number(term.operands[0]);
    if (isCast(row.shape))
      return fmt::format("{}.{}({})", first, term.name == "sext" ? "sext" : "zext", widthOf(term.width));
    if (row.shape == Shape::Fits)
      return fmt::format("{}Of({}, {})", term.name, first, widthOf(term.operands[1].width));
    std::string arguments = first;
    for (size_t index = 1; index < term.operands.size(); ++index)
      arguments += ", " + number(term.operands[index]);
    if (row.code.empty() || row.shape == Shape::Select) return fmt::format("{}Of({})", term.name, arguments);
    return fmt::format("compute({}, {})", row.code, arguments);
  }

  std::string test(const Term& term) {
    if (term.isConstant()) return number(term) + ".isOne()";
    const std::string value = bound_.at(term.operands[0].name);
    if (term.name == "nonneg") return fmt::format("isNonNegative({})", value);
    if (term.name == "clear") return fmt::format("hasBitsClear({}, {})", value, number(term.operands[1]));
    return fmt::format("haveNoCommonBits({}, {})", value, bound_.at(term.operands[1].name));
  }

  /// Operands are built in statements of their own, since C++ leaves the order of arguments open.
  std::string build(const Term& term) {
    if (term.isConstant()) return fmt::format("makeInt(root->context(), {})", number(term));
    if (term.kind == Term::Kind::Value) return bound_.at(term.name);
    const Operator& row = operatorOf(term);
    std::string arguments;
    for (const Term& operand : term.operands) arguments += ", " + build(operand);
    if (isCast(row.shape)) arguments += ", " + typeOf(term.width);
    if (!term.flags.empty()) arguments += ", " + flagsOf(term);
    return declare("Value*", fmt::format("rewriter.build({}{})", row.code, arguments));
  }

  const Rule& rule_;
  std::string code_;
  size_t openLoops_ = 0;
  size_t variableCount_ = 0;
  std::map<std::string, std::string> bound_;
  std::map<int, std::string> examples_; ///< A matched value for each of the pattern's widths.
};

/// Compares have the most rules, so they are sorted further: by predicate, with the operands either way
/// round.
std::string caseOfCompares(const std::map<std::string, std::string>& callsByPredicate) {
  std::string text = "    switch (root->predicate()) {\n";
  for (const auto& [predicate, calls] : callsByPredicate)
    text += fmt::format("    case {}:\n{}    return nullptr;\n", predicate, calls);
  return text + "    default: break;\n    }\n";
}

/// "Predicate::Sgt" for "Predicate::Slt".
std::string mirrored(std::string predicate) {
  char& direction = predicate[predicate.size() - 2];
  if (direction == 'l' || direction == 'g') direction = direction == 'l' ? 'g' : 'l';
  return predicate;
}

std::string dispatcher(const std::string& name, const std::vector<Rule>& rules, bool builds) {
  std::map<std::string, std::string> cases;
  std::map<std::string, std::string> compares;
  for (size_t index = 0; index < rules.size(); ++index) {
    if (rules[index].buildsInstructions() != builds) continue;
    const Operator& row = operatorOf(rules[index].pattern);
    const std::string guard = row.isBuiltin() ? fmt::format("if (builtinOf(root) == {}) ", row.code) : "";
    const std::string call =
        fmt::format("    {}if (Value* result = rule{}(root, rewriter)) return result;\n", guard, index);
    if (row.shape != Shape::Compare)
      cases[opcodeOf(row)] += call;
    else
      for (const std::string& predicate : std::set{row.code, mirrored(row.code)}) compares[predicate] += call;
  }
  cases["Opcode::ICmp"] = caseOfCompares(compares);
  std::string text = fmt::format(
      "Value* {}(Instruction* root, Rewriter& rewriter) {{\n  switch (root->opcode()) {{\n", name);
  for (const auto& [opcode, calls] : cases)
    text += fmt::format("  case {}:\n{}    return nullptr;\n", opcode, calls);
  return text + "  default: return nullptr;\n  }\n}\n\n";
}

} // namespace
} // namespace miniopt::rules

int main(int argc, char** argv) try {
  using namespace miniopt::rules;
  constexpr int FirstRuleFile = 2; // After the program and the output.
  if (argc <= FirstRuleFile) return 1;
  std::vector<Rule> rules;
  for (int index = FirstRuleFile; index < argc; ++index)
    for (const Rule& rule : readRules(argv[index])) rules.push_back(rule);
  std::string text =
      "// Generated by compile_rules.\n#include \"transforms/peephole/rule_support.h\"\n\nnamespace "
      "miniopt::rule_support {\nnamespace {\n\n";
  for (size_t index = 0; index < rules.size(); ++index)
    text += RuleCompiler(rules[index]).compile(fmt::format("rule{}", index));
  text += "} // namespace\n\n" + dispatcher("applySimplifyingRules", rules, false) +
          dispatcher("applyCombiningRules", rules, true) + "} // namespace miniopt::rule_support\n";
  std::ofstream output(argv[1]);
  output << text << std::flush;
  return output.good() ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "error: %s\n", error.what());
  return 1;
}
