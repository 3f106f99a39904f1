// Evaluates a sum of powers of one float by Horner's rule, where that takes fewer products.
//
//   x + x * x * 0.5 + x * x * x * 0.25 + y   =>   ((x * 0.25 + 0.5) * x + 1) * x + y
//
// 1. Take the sum apart into its terms, and read each as `coefficient * variable ^ degree`.
// 2. Choose the variable of the highest degree. The other terms are added as they are.
// 3. Rewrite, if nothing else needs the products that made the powers, and they outnumber the degree.
//
// Every sum and product needs `reassoc` and `nsz`, and what is made has the flags that they all share. The
// coefficients must be normal numbers.
#include "transforms/peephole/combine_polynomials.h"

#include "ir/builder.h"
#include "support/small_vector.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace miniopt {
namespace {

constexpr Flags Algebra = flag::Reassociate | flag::NoSignedZeros;
// These bound the work on one sum. The series in math libraries are shorter.
constexpr size_t MostSums = 16;
constexpr unsigned HighestDegree = 12;
// Products may share operands, so each is counted as often as it is reached.
constexpr unsigned MostProductsInTerm = 16;

struct Power {
  Value* variable; ///< Null for a constant.
  unsigned degree;
  double coefficient;
};

struct Term {
  Value* value;
  bool isSubtracted;
  Power power;
};

bool mayRegroup(const Value* value, const Instruction* beside) {
  const auto* instruction = value->as<Instruction>();
  return instruction && (instruction->flags() & Algebra) == Algebra &&
         instruction->block() == beside->block();
}

bool isSum(const Value* value) { return value->isAnyOf(Opcode::FAdd, Opcode::FSub); }

bool isPartOfSum(const Value* value, const Instruction* sum) {
  return isSum(value) && mayRegroup(value, sum) && value->as<Instruction>()->hasOneUse();
}

class HornerRewrite {
public:
  explicit HornerRewrite(Instruction* root) : root_(root) {}

  Value* apply() {
    collectTerms(root_, false);
    const Power highest =
        std::ranges::max(terms_, {}, [](const Term& term) { return term.power.degree; }).power;
    variable_ = highest.variable;
    degree_ = highest.degree;
    if (degree_ < 2 || degree_ > HighestDegree || !gatherCoefficients()) return nullptr;
    return savesProducts() ? build() : nullptr;
  }

private:
  void collectTerms(Value* value, bool isSubtracted) {
    if (value == root_ || (isPartOfSum(value, root_) && sums_.size() < MostSums)) {
      const auto* sum = value->as<Instruction>();
      sums_.push_back(sum);
      collectTerms(sum->operand(0), isSubtracted);
      collectTerms(sum->operand(1), isSubtracted != sum->is(Opcode::FSub));
      return;
    }
    unsigned budget = MostProductsInTerm;
    terms_.push_back({value, isSubtracted, powerOf(value, budget)});
  }

  /// What cannot be taken apart is a variable of its own.
  Power powerOf(Value* value, unsigned& budget) const {
    if (const std::optional<double> constant = floatValue(value)) return {nullptr, 0, *constant};
    const Power itself{value, 1, 1};
    const Instruction* product = value->as(Opcode::FMul);
    if (!product || !mayRegroup(product, root_) || budget == 0) return itself;
    --budget;
    const Power left = powerOf(product->operand(0), budget);
    const Power right = powerOf(product->operand(1), budget);
    if (left.variable && right.variable && left.variable != right.variable) return itself;
    return {left.variable ? left.variable : right.variable, left.degree + right.degree,
            left.coefficient * right.coefficient};
  }

  double rounded(double number) const {
    return root_->type()->is(TypeKind::Float) ? static_cast<float>(number) : number;
  }

  bool isNormal(double number) const {
    return root_->type()->is(TypeKind::Float) ? std::isnormal(static_cast<float>(number))
                                              : std::isnormal(number);
  }

  bool gatherCoefficients() {
    for (const Term& term : terms_) {
      if (term.power.variable != variable_) continue;
      double& coefficient = coefficients_[term.power.degree];
      coefficient += term.isSubtracted ? -term.power.coefficient : term.power.coefficient;
      if (!isNormal(coefficient)) return false;
      collectProducts(term.value);
    }
    return true;
  }

  void collectProducts(const Value* value) {
    const Instruction* product = value->as(Opcode::FMul);
    if (!product || product == variable_ || std::ranges::count(products_, product) != 0) return;
    products_.push_back(product);
    for (const Value* factor : product->operands()) collectProducts(factor);
  }

  bool savesProducts() const {
    const auto isReplaced = [&](const Instruction* user) {
      return std::ranges::count(products_, user) != 0 || std::ranges::count(sums_, user) != 0;
    };
    return products_.size() > degree_ && std::ranges::all_of(products_, [&](const Instruction* product) {
             return std::ranges::all_of(product->users(), isReplaced);
           });
  }

  Value* build() const {
    Flags flags = flag::FastMath;
    for (const Instruction* sum : sums_) flags &= sum->flags();
    for (const Instruction* product : products_) flags &= product->flags();
    const auto coefficientOf = [&](unsigned degree) {
      return makeFloat(root_->type(), rounded(coefficients_[degree]));
    };
    IRBuilder builder(root_);
    Value* result = builder.createBinary(Opcode::FMul, variable_, coefficientOf(degree_), flags);
    for (unsigned degree = degree_ - 1; degree != 0; --degree) {
      if (coefficients_[degree] != 0)
        result = builder.createBinary(Opcode::FAdd, result, coefficientOf(degree), flags);
      result = builder.createBinary(Opcode::FMul, result, variable_, flags);
    }
    for (const Term& term : terms_)
      if (term.power.variable != variable_)
        result =
            builder.createBinary(term.isSubtracted ? Opcode::FSub : Opcode::FAdd, result, term.value, flags);
    return result;
  }

  Instruction* root_;
  SmallVector<Term> terms_;
  SmallVector<const Instruction*> sums_;
  SmallVector<const Instruction*> products_;
  Value* variable_ = nullptr;
  unsigned degree_ = 0;
  std::array<double, HighestDegree + 1> coefficients_ = {};
};

} // namespace

Value* applyHornersRule(Instruction* sum) {
  if (!mayRegroup(sum, sum)) return nullptr;
  const bool goesOn = sum->hasOneUse() && isSum(sum->onlyUser()) && mayRegroup(sum->onlyUser(), sum);
  return goesOn ? nullptr : HornerRewrite(sum).apply();
}

} // namespace miniopt
