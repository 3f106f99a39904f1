// Arithmetic on polynomials. Like terms are added up at once, so equal polynomials differ by a plain 0.
#include "analysis/polynomial.h"

#include "ir/names.h"

#include <algorithm>
#include <fmt/core.h>

namespace miniopt {
namespace {

std::string textOf(const Factor& factor) {
  const bool hasName = factor.value->is<LocalValue>() || factor.value->is<Global>();
  std::string name = hasName ? nameOf(factor.value) : "constant";
  switch (factor.kind) {
  case Factor::Kind::Round: return fmt::format("round({})", name);
  case Factor::Kind::Pairs: return fmt::format("pairs({})", name);
  case Factor::Kind::Unsigned: return fmt::format("unsigned({})", name);
  default: return name;
  }
}

std::string textOf(const Polynomial::Term& term) {
  std::string text = term.coefficient == 1 ? "" : std::to_string(term.coefficient);
  for (const Factor& factor : term.factors()) {
    if (!text.empty()) text += " * ";
    text += textOf(factor);
  }
  return text;
}

} // namespace

void Polynomial::add(const Term& term) {
  auto* like = std::ranges::find_if(terms_, [&](const Term& other) {
    return std::ranges::is_permutation(term.factors(), other.factors());
  });
  if (term.degree == 0) {
    isValid_ &= !__builtin_add_overflow(constant_, term.coefficient, &constant_);
  } else if (like != terms_.end()) {
    isValid_ &= !__builtin_add_overflow(like->coefficient, term.coefficient, &like->coefficient);
    if (like->coefficient == 0) terms_.erase(like);
  } else if (term.coefficient != 0) {
    isValid_ &= terms_.size() < MostTerms;
    if (isValid_) terms_.push_back(term);
  }
}

Polynomial operator+(Polynomial left, const Polynomial& right) {
  left.isValid_ &= right.isValid_;
  left.add({right.constant_});
  for (const Polynomial::Term& term : right.terms_) left.add(term);
  return left;
}

Polynomial operator*(const Polynomial& left, const Polynomial& right) {
  using Term = Polynomial::Term;
  Polynomial product;
  product.isValid_ = left.isValid_;
  product.isValid_ &= right.isValid_;
  const auto addProduct = [&](Term first, const Term& second) {
    const bool overflows = __builtin_mul_overflow(first.coefficient, second.coefficient, &first.coefficient);
    if (overflows || first.degree + second.degree > Polynomial::HighestDegree) product.isValid_ = false;
    if (!product.isValid_) return;
    for (const Factor& factor : second.factors()) first.storage.at(first.degree++) = factor;
    product.add(first);
  };
  const auto addProducts = [&](const Term& first) {
    addProduct(first, {right.constant_});
    for (const Term& second : right.terms_) addProduct(first, second);
  };
  addProducts({left.constant_});
  std::ranges::for_each(left.terms_, addProducts);
  return product;
}

Polynomial Polynomial::coefficientOf(Factor factor) const {
  Polynomial result;
  result.isValid_ = isValid_;
  for (Term term : terms_) {
    const size_t index = std::ranges::find(term.factors(), factor) - term.factors().begin();
    if (index == term.degree) continue;
    // The last factor takes its place.
    --term.degree;
    term.storage[index] = term.storage[term.degree];
    result.add(term);
  }
  return result;
}

Polynomial Polynomial::substitute(FunctionRef<Factor(Factor)> replacementOf) const {
  Polynomial result = constant_;
  result.isValid_ = isValid_;
  for (Term term : terms_) {
    for (Factor& factor : std::span(term.storage).first(term.degree)) factor = replacementOf(factor);
    result.add(term);
  }
  return result;
}

Polynomial Polynomial::compose(FunctionRef<Polynomial(const Factor&)> replacementOf) const {
  Polynomial sum = constant_;
  sum.isValid_ = isValid_;
  for (const Term& term : terms_) {
    Polynomial product = term.coefficient;
    for (const Factor& factor : term.factors()) product = product * replacementOf(factor);
    sum = sum + product;
  }
  return sum;
}

Polynomial::Term Polynomial::leadingTerm() const {
  if (terms_.empty()) return {constant_};
  return *std::ranges::max_element(terms_, {}, &Term::degree);
}

std::optional<Polynomial> Polynomial::dividedBy(int64_t divisor) const {
  if (constant_ % divisor != 0) return std::nullopt;
  Polynomial quotient = *this;
  quotient.constant_ /= divisor;
  for (Term& term : quotient.terms_) {
    if (term.coefficient % divisor != 0) return std::nullopt;
    term.coefficient /= divisor;
  }
  return quotient;
}

std::string Polynomial::toText() const {
  std::string text;
  for (const Term& term : terms_) {
    if (!text.empty()) text += " + ";
    text += textOf(term);
  }
  if (text.empty()) return std::to_string(constant_);
  return constant_ == 0 ? text : fmt::format("{} + {}", text, constant_);
}

} // namespace miniopt
