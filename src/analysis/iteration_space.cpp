#include "analysis/iteration_space.h"

#include "ir/instruction.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace miniopt {
namespace {

// With fewer, hardly any real nest would pass the test.
constexpr unsigned FewestParameterBits = 10;

/// Whether the number fits, with a bit to spare, as long as the parameters fit theirs.
bool fits(const Polynomial& number, unsigned bits, unsigned parameterBits) {
  // A double errs by far less than the spare bit.
  double largest = std::abs(static_cast<double>(number.constantPart()));
  for (const Polynomial::Term& term : number.terms()) {
    int exponent = 0;
    for (const Factor& factor : term.factors())
      exponent += static_cast<int>(std::min(parameterBits, factor.value->type()->width())) - 1;
    largest += std::ldexp(std::abs(static_cast<double>(term.coefficient)), exponent);
  }
  return largest <= std::ldexp(1.0, static_cast<int>(bits) - 2);
}

/// The sign that it has if the parameters are large: that of its highest term.
int64_t usualSignOf(const Polynomial& polynomial) {
  return polynomial.leadingTerm().coefficient < 0 ? -1 : 1;
}

/// Among whole numbers, `4 * n - 6 >= 0` means `n - 2 >= 0`. In that form, premises can be compared.
Polynomial inLowestTerms(const Polynomial& nonNegative) {
  int64_t divisor = 0;
  for (const Polynomial::Term& term : nonNegative.terms()) divisor = std::gcd(divisor, term.coefficient);
  const int64_t remainder = (nonNegative.constantPart() % divisor + divisor) % divisor;
  return (nonNegative - remainder).dividedBy(divisor).value_or(nonNegative);
}

} // namespace

Factor Counter::factor() const { return {phi}; }

bool isCounter(const Value* value, const Counter* innermost) {
  for (const Counter* counter = innermost; counter; counter = counter->outer)
    if (counter->phi == value) return true;
  return false;
}

bool mentions(const Polynomial& polynomial, const Counter& counter) {
  return polynomial.coefficientOf(counter.factor()).constant() != 0;
}

bool Premises::assumeNonNegative(const Polynomial& parametric) {
  if (parametric.constant()) return parametric.constantPart() >= 0;
  if (!assumeSmall(parametric, TestedBits)) return false;
  const Polynomial premise = inLowestTerms(parametric);
  const auto contradicts = [&](const Polynomial& known) {
    return (premise + known).constant().value_or(0) < 0;
  };
  if (std::ranges::any_of(nonNegative_, contradicts)) return false;
  for (Polynomial& known : nonNegative_) {
    const std::optional<int64_t> excess = (premise - known).constant();
    if (!excess) continue;
    if (*excess < 0) known = premise;
    return true;
  }
  nonNegative_.push_back(premise);
  return true;
}

bool Premises::assumeSmall(const Polynomial& number, unsigned bits) {
  if (!number.isValid() || !fits(number, bits, FewestParameterBits)) return false;
  while (!fits(number, bits, parameterBits_)) --parameterBits_;
  for (const Polynomial::Term& term : number.terms())
    for (const Factor& factor : term.factors()) addParameter(factor.value);
  return true;
}

void Premises::addParameter(Value* parameter) {
  if (std::ranges::count(parameters_, parameter) == 0) parameters_.push_back(parameter);
}

bool Premises::assumeSmall(const Extent& extent, unsigned bits) {
  return assumeSmall(extent.lowest, bits) && assumeSmall(extent.highest, bits);
}

void Premises::assumeApart(Value* first, Value* second) {
  if (!areApart(first, second)) apart_.emplace_back(first, second);
}

bool Premises::areApart(const Value* first, const Value* second) const {
  return std::ranges::any_of(apart_, [&](const Arrays& pair) {
    return (pair.first == first && pair.second == second) || (pair.first == second && pair.second == first);
  });
}

bool Premises::assumeAll(const Premises& others) {
  parameterBits_ = std::min(parameterBits_, others.parameterBits_);
  for (Value* parameter : others.parameters_) addParameter(parameter);
  for (const auto& [first, second] : others.apart_) assumeApart(first, second);
  return std::ranges::all_of(others.nonNegative_,
                             [&](const Polynomial& parametric) { return assumeNonNegative(parametric); });
}

/// Puts for each counter, from the inside out, the bound that takes the polynomial farthest in the direction.
std::optional<Polynomial> Premises::extremeOf(Polynomial polynomial, const Counter* innermost,
                                              int64_t direction) {
  const auto isParameter = [&](const Factor& factor) { return !isCounter(factor.value, innermost); };
  for (const Counter* counter = innermost; counter; counter = counter->outer) {
    const Polynomial coefficient = polynomial.coefficientOf(counter->factor());
    if (!coefficient.allFactors(isParameter)) return std::nullopt;
    const int64_t sign = usualSignOf(coefficient);
    if (!assumeNonNegative(coefficient * sign)) return std::nullopt;
    const Polynomial bound = sign == direction ? counter->highest() : counter->lowest();
    polynomial = polynomial.without(counter->factor()) + coefficient * bound;
  }
  return polynomial.isValid() ? std::optional(polynomial) : std::nullopt;
}

std::optional<Extent> Premises::extentOf(const Polynomial& polynomial, const Counter* innermost) {
  const std::optional<Polynomial> lowest = extremeOf(polynomial, innermost, -1);
  const std::optional<Polynomial> highest = extremeOf(polynomial, innermost, 1);
  if (!lowest || !highest) return std::nullopt;
  return Extent{lowest.value(), highest.value()};
}

} // namespace miniopt
