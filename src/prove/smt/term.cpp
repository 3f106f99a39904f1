// The table of terms, and walks over them.
#include "prove/smt/term.h"

#include <algorithm>

namespace miniopt::smt {
namespace {

// Reading the clock costs about as much as making a term.
constexpr size_t RequestsBetweenClockReadings = 4096;

/// All but the operands.
auto contentsOf(const Node* node) {
  return std::tuple(node->op, node->width, node->value.low64(),
                    static_cast<uint64_t>(node->value.asUnsigned() >> 64), std::string_view(node->text),
                    node->opcode, node->low, node->marks);
}

} // namespace

size_t Terms::ByContents::operator()(const Node* node) const {
  size_t hash = boost::hash_value(contentsOf(node));
  boost::hash_range(hash, node->operands.begin(), node->operands.end());
  return hash;
}

bool Terms::ByContents::operator()(const Node* first, const Node* second) const {
  return first->operands == second->operands && contentsOf(first) == contentsOf(second);
}

Term Terms::intern(Node node) {
  ++requests_;
  if (requests_ % RequestsBetweenClockReadings == 0 && std::chrono::steady_clock::now() > deadline_)
    throw Exhausted{"the time ran out"};
  for (const Term operand : node.operands) node.marks |= operand->marks;
  if (const auto found = index_.find(&node); found != index_.end()) return Term(*found);

  if (nodes_.size() >= mostTerms_) throw Exhausted{"the formula would be too large"};
  node.id = nodes_.size();
  node.terms = this;
  const Node* stored = &nodes_.emplace_back(std::move(node));
  index_.insert(stored);
  return Term(stored);
}

Term Terms::truth(bool holds) {
  return intern({.op = Op::Constant, .width = Truth, .value = Integer(1, holds ? 1 : 0)});
}

Term Terms::number(const Integer& value) {
  return intern({.op = Op::Constant, .width = value.width(), .value = value});
}

Term Terms::number(unsigned width, Int128 value) {
  if (width == Truth) return truth(value != 0);
  if (width <= Integer::MaxWidth) return number(Integer(width, value));
  return signExtend(number(Integer::MaxWidth, value), width);
}

Term Terms::variable(std::string name, unsigned width, uint8_t marks) {
  return intern({.op = Op::Variable, .width = width, .text = std::move(name), .marks = marks});
}

Term Terms::apply(std::string name, unsigned width, std::span<const Term> operands) {
  return intern({.op = Op::Apply,
                 .width = width,
                 .operands = {operands.begin(), operands.end()},
                 .text = std::move(name)});
}

Term Terms::formula(std::string text, unsigned width, std::span<const Term> operands) {
  return intern({.op = Op::Formula,
                 .width = width,
                 .operands = {operands.begin(), operands.end()},
                 .text = std::move(text)});
}

void forEachTerm(Term root, FunctionRef<bool(Term)> isNew, FunctionRef<void(Term)> visit) {
  struct Visit {
    Term term;
    size_t nextOperand = 0;
  };
  std::vector<Visit> path;
  if (isNew(root)) path.push_back({root});
  while (!path.empty()) {
    Visit& last = path.back();
    if (last.nextOperand == last.term->operands.size()) {
      visit(last.term);
      path.pop_back();
      continue;
    }
    const Term operand = last.term->operands[last.nextOperand++];
    if (isNew(operand)) path.push_back({operand});
  }
}

Term rebuild(Term model, std::span<const Term> operands) {
  switch (model->op) {
  case Op::Constant:
  case Op::Variable: return model;
  case Op::Apply: return model->terms->apply(model->text, model->width, operands);
  case Op::Formula: return model->terms->formula(model->text, model->width, operands);
  case Op::Not: return !operands[0];
  case Op::And: return operands[0] && operands[1];
  case Op::Or: return operands[0] || operands[1];
  case Op::Choose: return choose(operands[0], operands[1], operands[2]);
  case Op::Equal: return equal(operands[0], operands[1]);
  case Op::UnsignedLess: return unsignedLess(operands[0], operands[1]);
  case Op::SignedLess: return signedLess(operands[0], operands[1]);
  case Op::Arithmetic: return arithmetic(model->opcode, operands[0], operands[1]);
  case Op::Extract: return extract(operands[0], model->low, model->width);
  case Op::Concat: return concat(operands[0], operands[1]);
  case Op::ZeroExtend: return zeroExtend(operands[0], model->width);
  case Op::SignExtend: return signExtend(operands[0], model->width);
  case Op::ForAll: return forAll(operands.subspan(1), operands[0]);
  }
  return model;
}

Term Substitution::operator()(Term term) {
  const auto isTouched = [&](Term each) { return (each->marks & marks_) != 0; };
  const auto resultFor = [&](Term each) { return isTouched(each) ? done_.at(each) : each; };
  const auto isNew = [&](Term each) { return isTouched(each) && !done_.contains(each); };
  forEachTerm(term, isNew, [&](Term each) {
    SmallVector<Term, 3> operands;
    for (const Term operand : each->operands) operands.push_back(resultFor(operand));
    const Term result = each->is(Op::Variable) ? replace_(each) : rebuild(each, operands);
    done_.emplace(each, result);
  });
  return resultFor(term);
}

std::vector<Term> variablesIn(Term term, uint8_t marks) {
  std::vector<Term> variables;
  HashSet<Term> seen;
  const auto isNew = [&](Term each) { return (each->marks & marks) != 0 && !seen.contains(each); };
  forEachTerm(term, isNew, [&](Term each) {
    seen.insert(each);
    if (each->is(Op::Variable)) variables.push_back(each);
  });
  std::ranges::sort(variables, {}, [](Term variable) { return variable->id; });
  return variables;
}

} // namespace miniopt::smt
