// The rounds of a loop nest, as whole numbers that never wrap.
//
// A nest is described by polynomials in its counters and its *parameters*, the integers that it does not
// change. What the description takes for granted about the parameters are its *premises*. They are tested
// once before the nest, and the original runs if they fail.
#pragma once

#include "analysis/polynomial.h"

#include <vector>

namespace miniopt {

/// `for (phi = first; phi < end; phi += step)`, or with `>` for a negative step.
struct Counter {
  Instruction* phi;
  Polynomial first;
  Polynomial end;
  int64_t step;
  const Counter* outer; ///< Of the loop around it, if that is in the nest.

  Factor factor() const;
  int64_t direction() const { return step > 0 ? 1 : -1; }
  Polynomial lowest() const { return step > 0 ? first : end + 1; }
  Polynomial highest() const { return step > 0 ? end - 1 : first; }
  Polynomial distance() const { return (end - first) * direction(); }
};

/// Whether the value is the phi of this counter, or of one around it. The counter may be null.
bool isCounter(const Value* value, const Counter* innermost);
bool mentions(const Polynomial& polynomial, const Counter& counter);

/// From `lowest` to `highest`, both included.
struct Extent {
  Polynomial lowest;
  Polynomial highest;
};

class Premises {
public:
  using Arrays = std::pair<Value*, Value*>;

  /// False means that the premise can never hold. The others may then be half changed.
  [[nodiscard]] bool assumeNonNegative(const Polynomial& parametric);
  /// It fits a signed integer of so many bits, with room to spare.
  [[nodiscard]] bool assumeSmall(const Extent& extent, unsigned bits);
  [[nodiscard]] bool assumeAll(const Premises& others);
  /// The nest touches no byte through both pointers.
  void assumeApart(Value* first, Value* second);

  /// The values that a polynomial takes in all rounds, in terms of the parameters. It must be linear in the
  /// counters. The sign of a coefficient such as `8 * n` becomes a premise.
  std::optional<Extent> extentOf(const Polynomial& polynomial, const Counter* innermost);

  bool isEmpty() const { return parameters_.empty() && apart_.empty(); }
  const std::vector<Polynomial>& nonNegative() const { return nonNegative_; }
  const std::vector<Arrays>& apart() const { return apart_; }
  bool areApart(const Value* first, const Value* second) const;
  /// All that must be small is so, if each of these fits a signed integer of `parameterBits`.
  const std::vector<Value*>& parameters() const { return parameters_; }
  unsigned parameterBits() const { return parameterBits_; }

  /// Premises are tested in integers of this width.
  static constexpr unsigned TestedBits = 64;

private:
  bool assumeSmall(const Polynomial& number, unsigned bits);
  void addParameter(Value* parameter);
  std::optional<Polynomial> extremeOf(Polynomial polynomial, const Counter* innermost, int64_t direction);

  std::vector<Polynomial> nonNegative_;
  std::vector<Value*> parameters_;
  std::vector<Arrays> apart_;
  unsigned parameterBits_ = TestedBits;
};

} // namespace miniopt
