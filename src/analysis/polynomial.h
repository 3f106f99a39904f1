#pragma once

#include "ir/value.h"
#include "support/function_ref.h"
#include "support/small_vector.h"

#include <array>
#include <optional>
#include <span>
#include <string>

namespace miniopt {

/// An unknown of a polynomial.
struct Factor {
  enum class Kind : uint8_t {
    Signed, ///< An integer, read as signed.
    Unsigned,
    Pointer,
    Round, ///< How often the loop has gone round since it was entered. The value is its header.
    Pairs, ///< `round * (round - 1) / 2`, the sum of all earlier rounds.
  };

  Value* value = nullptr;
  Kind kind = Kind::Signed;

  bool operator==(const Factor&) const = default;
  bool countsRounds() const { return kind == Kind::Round || kind == Kind::Pairs; }
};

/// A sum of products with whole coefficients, such as `%a + 4 * %n * round + 8`.
/// A result that is too large to hold is not valid, nor is anything computed from that.
class Polynomial {
public:
  /// Both are enough for an index into an array of three dimensions, and keep each operation quick.
  static constexpr size_t MostTerms = 8;
  static constexpr size_t HighestDegree = 3;

  struct Term {
    int64_t coefficient;
    std::array<Factor, HighestDegree> storage = {};
    unsigned degree = 0;

    std::span<const Factor> factors() const { return {storage.data(), degree}; }
  };

  Polynomial(int64_t constant = 0) : constant_(constant) {}
  explicit Polynomial(Factor factor) : terms_{{1, {factor}, 1}} {}

  bool isValid() const { return isValid_; }
  int64_t constantPart() const { return constant_; }
  std::span<const Term> terms() const { return terms_; }
  std::optional<int64_t> constant() const {
    return isValid_ && terms_.empty() ? std::optional(constant_) : std::nullopt;
  }
  /// The term of the highest degree. That of a constant has no factor.
  Term leadingTerm() const;
  bool equals(const Polynomial& other) const { return (*this - other).constant() == 0; }

  friend Polynomial operator+(Polynomial left, const Polynomial& right);
  friend Polynomial operator*(const Polynomial& left, const Polynomial& right);
  friend Polynomial operator-(const Polynomial& left, const Polynomial& right) { return left + right * -1; }

  /// What the factor is multiplied by: for `3 * x * y + x + z` and `x`, that is `3 * y + 1`.
  Polynomial coefficientOf(Factor factor) const;
  Polynomial without(Factor factor) const { return *this - coefficientOf(factor) * Polynomial(factor); }
  /// The same sum of products, of other unknowns.
  Polynomial substitute(FunctionRef<Factor(Factor)> replacementOf) const;
  /// Likewise, with a polynomial in the place of each unknown.
  Polynomial compose(FunctionRef<Polynomial(const Factor&)> replacementOf) const;
  /// Null unless each coefficient is a multiple of the divisor, which is positive.
  std::optional<Polynomial> dividedBy(int64_t divisor) const;

  template <class Test>
  bool allFactors(const Test& test) const {
    return isValid_ && std::ranges::all_of(terms_, [&](const Term& term) {
             return std::ranges::all_of(term.factors(), test);
           });
  }

  std::string toText() const;

private:
  void add(const Term& term);

  int64_t constant_ = 0;
  SmallVector<Term, 2> terms_;
  bool isValid_ = true;
};

} // namespace miniopt
