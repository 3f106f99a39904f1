// An unknown is eliminated by adding each of its lower bounds to each of its upper bounds, scaled so that it
// cancels. When none is left, a contradiction reads `-1 >= 0`. Leaving out an inequality is always safe, and
// is what happens to one that overflows or is one too many.
#include "analysis/linear_system.h"

#include "support/whole_numbers.h"

#include <algorithm>
#include <numeric>
#include <optional>

namespace miniopt {
namespace {

// Each elimination may square their number.
constexpr size_t MostInequalities = 96;

class System {
public:
  void add(Inequality inequality);
  bool isContradictory() const { return isContradictory_; }
  /// The unknown whose elimination makes the fewest new inequalities. Nothing if none is left.
  std::optional<size_t> cheapestUnknown() const;
  System without(size_t unknown) const;

private:
  std::vector<Inequality> inequalities_;
  bool isContradictory_ = false;
};

/// Among whole numbers, `2x - 1 >= 0` means `x - 1 >= 0`.
void divideBy(Inequality& inequality, int64_t divisor) {
  for (int64_t& coefficient : inequality.coefficients) coefficient /= divisor;
  inequality.constant = divideDown(inequality.constant, divisor);
}

void System::add(Inequality inequality) {
  int64_t divisor = 0;
  for (const int64_t coefficient : inequality.coefficients) {
    // It could not be negated.
    if (coefficient == INT64_MIN) return;
    if (coefficient != 0) divisor = std::gcd(divisor, coefficient);
  }
  if (divisor == 0) {
    isContradictory_ |= inequality.constant < 0;
    return;
  }
  if (divisor != 1) divideBy(inequality, divisor);
  const auto alike = std::ranges::find(inequalities_, inequality.coefficients, &Inequality::coefficients);
  if (alike != inequalities_.end())
    alike->constant = std::min(alike->constant, inequality.constant);
  else if (inequalities_.size() < MostInequalities)
    inequalities_.push_back(inequality);
}

std::optional<size_t> System::cheapestUnknown() const {
  std::optional<size_t> cheapest;
  size_t fewest = SIZE_MAX;
  for (size_t unknown = 0; unknown < Inequality::MostUnknowns; ++unknown) {
    size_t lowerBounds = 0;
    size_t upperBounds = 0;
    for (const Inequality& inequality : inequalities_) {
      if (inequality.coefficients[unknown] > 0) ++lowerBounds;
      if (inequality.coefficients[unknown] < 0) ++upperBounds;
    }
    const bool occurs = lowerBounds + upperBounds != 0;
    if (!occurs || lowerBounds * upperBounds >= fewest) continue;
    cheapest = unknown;
    fewest = lowerBounds * upperBounds;
  }
  return cheapest;
}

std::optional<Inequality> cancel(const Inequality& lower, const Inequality& upper, size_t unknown) {
  bool overflows = false;
  const auto scaledSum = [&](int64_t ofLower, int64_t ofUpper) {
    overflows |= __builtin_mul_overflow(ofLower, -upper.coefficients[unknown], &ofLower);
    overflows |= __builtin_mul_overflow(ofUpper, lower.coefficients[unknown], &ofUpper);
    overflows |= __builtin_add_overflow(ofLower, ofUpper, &ofLower);
    return ofLower;
  };
  Inequality sum;
  std::ranges::transform(lower.coefficients, upper.coefficients, sum.coefficients.begin(), scaledSum);
  sum.constant = scaledSum(lower.constant, upper.constant);
  return overflows ? std::nullopt : std::optional(sum);
}

System System::without(size_t unknown) const {
  System rest;
  for (const Inequality& inequality : inequalities_)
    if (inequality.coefficients[unknown] == 0) rest.inequalities_.push_back(inequality);
  for (const Inequality& lower : inequalities_) {
    if (lower.coefficients[unknown] <= 0) continue;
    for (const Inequality& upper : inequalities_) {
      if (upper.coefficients[unknown] >= 0) continue;
      if (const std::optional<Inequality> sum = cancel(lower, upper, unknown)) rest.add(*sum);
    }
  }
  return rest;
}

} // namespace

bool areContradictory(const std::vector<Inequality>& inequalities) {
  System system;
  for (const Inequality& inequality : inequalities) system.add(inequality);
  while (!system.isContradictory()) {
    const std::optional<size_t> unknown = system.cheapestUnknown();
    if (!unknown) return false;
    system = system.without(*unknown);
  }
  return true;
}

} // namespace miniopt
