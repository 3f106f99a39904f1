#include "prove/smt/script.h"

#include <fmt/args.h>
#include <fmt/format.h>

namespace miniopt::smt {
namespace {

std::string sortOf(Term term) {
  return term->width == Truth ? "Bool" : fmt::format("(_ BitVec {})", term->width);
}

std::string spellConstant(Term constant) {
  if (constant->width == Truth) return constant->isTrue() ? "true" : "false";
  return fmt::format("(_ bv{} {})", constant->value.asUnsigned(), constant->width);
}

std::string operatorOf(Term term) {
  const unsigned firstWidth = term->operands[0]->width;
  switch (term->op) {
  case Op::Not: return "not";
  case Op::And: return "and";
  case Op::Or: return "or";
  case Op::Choose: return "ite";
  case Op::Equal: return "=";
  case Op::UnsignedLess: return "bvult";
  case Op::SignedLess: return "bvslt";
  case Op::Extract: return fmt::format("(_ extract {} {})", term->low + term->width - 1, term->low);
  case Op::Concat: return "concat";
  case Op::ZeroExtend: return fmt::format("(_ zero_extend {})", term->width - firstWidth);
  case Op::SignExtend: return fmt::format("(_ sign_extend {})", term->width - firstWidth);
  // SMT-LIB spells the integer opcodes as LLVM does.
  default: return fmt::format("bv{}", info(term->opcode).name);
  }
}

} // namespace

std::string Script::functionFor(Term application) {
  std::string sorts = "(";
  for (const Term operand : application->operands) sorts += sortOf(operand) + " ";
  sorts += ") " + sortOf(application);
  const auto [entry, isNew] =
      functions_.try_emplace(application->text + sorts, fmt::format("f{}", functions_.size()));
  if (isNew) addLine(fmt::format("(declare-fun {} {})", entry->second, sorts));
  return entry->second;
}

std::string Script::spell(Term term, const Names& names) {
  if (term->is(Op::ForAll)) return spellQuantifier(term, names);
  if (term->is(Op::Formula)) {
    fmt::dynamic_format_arg_store<fmt::format_context> operands;
    for (const Term operand : term->operands) operands.push_back(names.at(operand));
    return fmt::vformat(term->text, operands);
  }
  std::string text = term->is(Op::Apply) ? functionFor(term) : operatorOf(term);
  if (term->operands.empty()) return text;
  for (const Term operand : term->operands) text += " " + names.at(operand);
  return "(" + text + ")";
}

/// What depends on a bound variable cannot be defined outside, so the body names its terms with `let`.
std::string Script::spellQuantifier(Term quantifier, Names names) {
  std::string text = "(forall (";
  for (const Term variable : std::span(quantifier->operands).subspan(1)) {
    names[variable] = fmt::format("v{}", variable->id);
    text += fmt::format("({} {})", names[variable], sortOf(variable));
  }
  text += ")\n";
  size_t openLets = 0;
  const Term body = quantifier->operands[0];
  nameAll(body, names, [&](Term, std::string_view name, std::string_view value) {
    text += fmt::format("(let (({} {}))\n", name, value);
    ++openLets;
  });
  return text + names.at(body) + std::string(openLets + 1, ')');
}

void Script::nameAll(Term root, Names& names,
                     FunctionRef<void(Term, std::string_view, std::string_view)> bind) {
  const auto giveName = [&](Term term) {
    if (term->isConstant()) {
      names[term] = spellConstant(term);
    } else if (term->is(Op::Variable)) {
      names[term] = fmt::format("v{}", term->id);
      if (declared_.insert(term).second)
        addLine(fmt::format("(declare-const {} {})", names[term], sortOf(term)));
    } else {
      const std::string value = spell(term, names);
      names[term] = fmt::format("t{}", term->id);
      bind(term, names[term], value);
    }
  };
  const auto needsVisit = [&](Term term) {
    // The walk must not go into a quantifier, which has a scope of its own.
    if (term->is(Op::ForAll) && !names.contains(term)) giveName(term);
    return !names.contains(term);
  };
  forEachTerm(root, needsVisit, giveName);
}

std::string Script::define(Term term) {
  nameAll(term, names_, [&](Term named, std::string_view name, std::string_view value) {
    addLine(fmt::format("(define-fun {} () {} {})", name, sortOf(named), value));
  });
  return names_.at(term);
}

} // namespace miniopt::smt
