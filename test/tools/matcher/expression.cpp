#include "expression.h"

#include "ir/builtins.h"
#include "ir/module.h"

#include <fmt/format.h>

namespace miniopt::rules {
namespace {

void appendInOrder(const Expression& expression, size_t place, std::vector<size_t>& order) {
  if (std::ranges::count(order, place) != 0) return;
  for (const size_t operand : expression.nodes[place].operands) appendInOrder(expression, operand, order);
  order.push_back(place);
}

std::string nameOf(const Expression& expression, size_t place) {
  const Node& node = expression.nodes[place];
  switch (node.kind) {
  case Node::Kind::Argument: return fmt::format("%x{}", node.bits);
  case Node::Kind::Constant: return fmt::format("{}", node.number().asSigned());
  case Node::Kind::Poison: return "poison";
  default: return fmt::format("%v{}", place);
  }
}

std::string typedNameOf(const Expression& expression, size_t place) {
  return fmt::format("i{} {}", expression.nodes[place].width, nameOf(expression, place));
}

std::string instructionText(const Expression& expression, const Node& node) {
  std::string head = node.operation;
  for (const std::string& flag : node.flags) head += " " + flag;
  const std::string first = typedNameOf(expression, node.operands[0]);
  const Operator& row = operatorOf(node.operation);
  if (isCast(row.shape)) return fmt::format("{} {} to i{}", head, first, node.width);
  const std::string second = typedNameOf(expression, node.operands[1]);
  if (row.shape == Shape::Select)
    return fmt::format("select {}, {}, {}", first, second, typedNameOf(expression, node.operands[2]));
  if (row.isBuiltin())
    return fmt::format("call i{0} @llvm.{1}.i{0}({2}, {3})", node.width, head, first, second);
  return fmt::format("{}{} {}, {}", row.shape == Shape::Compare ? "icmp " : "", head, first,
                     nameOf(expression, node.operands[1]));
}

std::string operationOf(const Instruction* instruction) {
  if (instruction->is(Opcode::ICmp)) return std::string(predicateName(instruction->predicate()));
  if (!instruction->is(Opcode::Call)) return std::string(info(instruction->opcode()).name);
  return std::string(info(builtinOf(instruction)).name.substr(std::string_view("llvm.").size()));
}

size_t read(const Value* value, Expression& into) {
  Node node{.width = value->type()->width()};
  if (const auto* argument = value->as<Argument>()) {
    node.bits = argument->index();
  } else if (const Integer* number = intValue(value)) {
    node.kind = Node::Kind::Constant;
    node.bits = number->asUnsigned();
  } else if (value->kind() == ValueKind::Poison) {
    node.kind = Node::Kind::Poison;
  } else if (const auto* instruction = value->as<Instruction>()) {
    node.kind = Node::Kind::Instruction;
    node.operation = operationOf(instruction);
    for (const FlagInfo& row : flagTable())
      if ((instruction->flags() & row.bits) == row.bits) node.flags.emplace(row.name);
    for (const Value* operand : instruction->isCall() ? instruction->arguments() : instruction->operands())
      node.operands.push_back(read(operand, into));
  } else {
    throw RuleError("check_matcher cannot read a constant that is neither a number nor poison");
  }
  return into.add(node);
}

} // namespace

size_t Expression::add(const Node& node) {
  nodes.push_back(node);
  return nodes.size() - 1;
}

size_t Expression::addArgument(unsigned width) {
  argumentWidths.push_back(width);
  return add({.kind = Node::Kind::Argument, .width = width, .bits = argumentWidths.size() - 1});
}

size_t Expression::addConstant(Number number) {
  return add({.kind = Node::Kind::Constant, .width = number.width, .bits = number.bits});
}

std::vector<size_t> Expression::order() const {
  std::vector<size_t> order;
  appendInOrder(*this, root, order);
  return order;
}

std::string Expression::text(const std::string& name) const {
  std::string text = fmt::format("define i{} @{}(", nodes[root].width, name);
  for (size_t index = 0; index < argumentWidths.size(); ++index)
    text += fmt::format("{}i{} %x{}", index == 0 ? "" : ", ", argumentWidths[index], index);
  text += ") {\n";
  for (const size_t place : order()) {
    const Node& node = nodes[place];
    if (node.kind != Node::Kind::Instruction) continue;
    text += fmt::format("  %v{} = {}\n", place, instructionText(*this, node));
    if (node.hasOtherUse) text += fmt::format("  call void @use.i{0}(i{0} %v{1})\n", node.width, place);
  }
  return text + fmt::format("  ret {}\n}}\n", typedNameOf(*this, root));
}

std::string declarations(const std::vector<unsigned>& widths) {
  // The newest LLVM has every flag that a rule may set.
  std::string text = "!llvm.ident = !{!0}\n!0 = !{!\"clang version 22.1.0\"}\n";
  for (const unsigned width : widths) {
    text += fmt::format("declare void @use.i{0}(i{0})\n", width);
    for (const char* name : {"smin", "smax", "umin", "umax"})
      text += fmt::format("declare i{0} @llvm.{1}.i{0}(i{0}, i{0})\n", width, name);
  }
  return text;
}

Expression readExpression(const std::vector<unsigned>& argumentWidths, const Value* result) {
  Expression expression;
  expression.argumentWidths = argumentWidths;
  expression.root = read(result, expression);
  return expression;
}

} // namespace miniopt::rules
