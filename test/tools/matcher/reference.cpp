#include "reference.h"

#include <algorithm>
#include <utility>

namespace miniopt::rules {
namespace {

bool isSameValue(const Expression& expression, size_t first, size_t second) {
  const Node& a = expression.nodes[first];
  const Node& b = expression.nodes[second];
  return first == second || (a.kind == Node::Kind::Constant && b.kind == a.kind && a.number() == b.number());
}

/// Binds the leaf's name, if it is new.
bool matchLeaf(const Term& leaf, size_t place, const Expression& expression, Binding& binding) {
  const Node& node = expression.nodes[place];
  if (leaf.kind != Term::Kind::Value && node.kind != Node::Kind::Constant) return false;
  if (leaf.kind == Term::Kind::Literal) return node.number() == literalValue(leaf, node.width);
  binding.nodes.emplace(leaf.name, place);
  return isSameValue(expression, binding.nodes.at(leaf.name), place);
}

bool hasFlagsAndUses(const Node& node, const Term& operation) {
  if (operation.isOneUse && node.hasOtherUse) return false;
  return std::ranges::all_of(operation.flags,
                             [&](const std::string& flag) { return node.flags.contains(flag); });
}

/// Adds each way in which the term matches the node, given what is bound so far.
void match(const Term& term, size_t place, const Rule& rule, const Expression& expression, Binding binding,
           std::vector<Binding>& ways) {
  const Node& node = expression.nodes[place];
  binding.widths[rule.patternWidths.find(term.width)] = node.width;
  if (term.kind != Term::Kind::Operation) {
    if (matchLeaf(term, place, expression, binding)) ways.push_back(binding);
    return;
  }
  if (node.kind != Node::Kind::Instruction || !hasFlagsAndUses(node, term)) return;
  if (!term.label.empty()) binding.nodes[term.label] = place;
  for (const unsigned exchanged : {0, 1}) {
    if (term.name != (exchanged != 0 ? mirrored(node.operation) : node.operation)) continue;
    std::vector<Binding> partial{binding};
    for (size_t index = 0; index < term.operands.size(); ++index) {
      std::vector<Binding> longer;
      for (const Binding& sofar : partial)
        match(term.operands[index], node.operands[index ^ exchanged], rule, expression, sofar, longer);
      partial = std::move(longer);
    }
    ways.insert(ways.end(), partial.begin(), partial.end());
  }
}

/// The width that the match gives a variable of the whole rule; none if it gives two.
std::optional<unsigned> widthOf(int variable, const Rule& rule, const Binding& binding) {
  std::set<unsigned> widths;
  if (rule.widths.find(variable) == BoolWidth) widths.insert(1);
  for (const auto& [bound, width] : binding.widths)
    if (rule.widths.find(bound) == rule.widths.find(variable)) widths.insert(width);
  return widths.size() == 1 ? std::optional(*widths.begin()) : std::nullopt;
}

bool widthsFit(const Rule& rule, const Binding& binding) {
  for (const auto& entry : binding.widths)
    if (!widthOf(entry.first, rule, binding)) return false;
  return std::ranges::all_of(rule.casts, [&](const std::pair<int, int>& cast) {
    return widthOf(cast.first, rule, binding) < widthOf(cast.second, rule, binding);
  });
}

/// The bits that may be 1. Inputs hide bits of an argument in one way only, which is `and` with a constant.
Number possibleBits(const Expression& expression, size_t place) {
  const Node& node = expression.nodes[place];
  if (node.operation == "and") return possibleBits(expression, node.operands[1]);
  return node.kind == Node::Kind::Constant ? node.number() : Number(node.width, ~Bits{0});
}

bool holds(const Term& condition, const Rule& rule, const Expression& expression, const Binding& binding) {
  if (condition.isConstant()) return constantValue(condition, rule, expression, binding).bits != 0;
  const Number first = possibleBits(expression, binding.nodes.at(condition.operands[0].name));
  if (condition.name == "nonneg") return first.asSigned() >= 0;
  const Term& other = condition.operands[1];
  const Number second = other.isConstant() ? constantValue(other, rule, expression, binding)
                                           : possibleBits(expression, binding.nodes.at(other.name));
  return (first.bits & second.bits) == 0;
}

} // namespace

Number literalValue(const Term& literal, unsigned width) {
  if (literal.name == "MIN") return Number::signedMin(width);
  if (literal.name == "MAX") return {width, ~Number::signedMin(width).bits};
  if (literal.name == "true" || literal.name == "false") return Number::truth(literal.name == "true");
  return Number(width, std::stoll(literal.name));
}

Number constantValue(const Term& term, const Rule& rule, const Expression& expression,
                     const Binding& binding) {
  const auto width = [&](const Term& of) {
    if (const std::optional<unsigned> known = widthOf(of.width, rule, binding)) return *known;
    throw RuleError(rule.place + ": the width of some term is left open");
  };
  const auto value = [&](const Term& of) { return constantValue(of, rule, expression, binding); };
  if (term.kind == Term::Kind::Literal) return literalValue(term, width(term));
  if (term.kind == Term::Kind::Constant) return expression.nodes[binding.nodes.at(term.name)].number();
  const Term& first = term.operands.front();
  const Term& last = term.operands.back();
  switch (operatorOf(term).shape) {
  case Shape::WidthOf: return {width(term), width(first)};
  case Shape::IsWide: return Number::truth(width(first) > 1);
  case Shape::Select: return value(value(first).bits != 0 ? term.operands[1] : last);
  case Shape::Widen:
  case Shape::Narrow:
    return Number(width(term), term.name == "sext" ? value(first).asSigned() : value(first).bits);
  case Shape::Fits: {
    const Number whole = value(first);
    if (term.name == "ufits") return Number::truth(Number(width(last), whole.bits).bits == whole.bits);
    return Number::truth(Number(width(last), whole.asSigned()).asSigned() == whole.asSigned());
  }
  default: return calculationOf(term.name)(value(first), value(last));
  }
}

bool applies(const Rule& rule, const Expression& expression, std::optional<size_t> excused) {
  std::vector<Binding> ways;
  match(rule.pattern, expression.root, rule, expression, {}, ways);
  return std::ranges::any_of(ways, [&](const Binding& binding) {
    if (!widthsFit(rule, binding)) return false;
    for (size_t index = 0; index < rule.conditions.size(); ++index)
      if (index != excused && !holds(rule.conditions[index], rule, expression, binding)) return false;
    return true;
  });
}

std::string mirrored(const std::string& operation) {
  // Not from the table of operators, so that a mistake there shows.
  static const std::set<std::string> Symmetric{"add",  "mul",  "and",  "or", "xor", "smin",
                                               "smax", "umin", "umax", "eq", "ne"};
  if (Symmetric.contains(operation)) return operation;
  if (operatorOf(operation).shape != Shape::Compare) return "";
  return {operation[0], operation[1] == 'l' ? 'g' : 'l', operation[2]};
}

} // namespace miniopt::rules
