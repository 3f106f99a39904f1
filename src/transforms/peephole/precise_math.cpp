// Each function makes its argument small, and then sums a power series. Only operations that IEEE 754 rounds
// correctly are used, so every host gets the same bits.
#include "transforms/peephole/precise_math.h"

#include <cmath>
#include <numbers>

namespace miniopt {
namespace {

constexpr Precise One{1};
constexpr Precise Two{2};
constexpr Precise Unknown{NAN};
constexpr Precise Pi{0x1.921fb54442d18p+1, 0x1.1a62633145c07p-53};
constexpr Precise Ln2{0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56};

// With so many, what is left of each series here is below the errors of rounding.
constexpr int Terms = 25;
// Reducing a larger argument would lose too many digits, or lead out of a double's range.
constexpr double LargestReduced = 512;
// A difference of ordinary numbers that is smaller than this has lost too many digits.
constexpr double SmallestDifference = 0x1p-24;
// They leave a sixteenth of a half turn at most.
constexpr int AngleHalvings = 3;

// --- Arithmetic

Precise exactSum(double a, double b) {
  const double sum = a + b;
  const double partOfB = sum - a;
  return {sum, (a - (sum - partOfB)) + (b - partOfB)};
}

Precise operator+(Precise a, Precise b) {
  const Precise highs = exactSum(a.high, b.high);
  return exactSum(highs.high, highs.low + a.low + b.low);
}

Precise operator-(Precise a) { return {-a.high, -a.low}; }
Precise operator-(Precise a, Precise b) { return a + -b; }

Precise operator*(Precise a, Precise b) {
  const double product = a.high * b.high;
  const double roundedAway = std::fma(a.high, b.high, -product);
  return exactSum(product, roundedAway + a.high * b.low + a.low * b.high);
}

Precise operator/(Precise a, Precise b) {
  const Precise guess{a.high / b.high};
  return exactSum(guess.high, (a - guess * b).high / b.high);
}

Precise whole(int number) { return {static_cast<double>(number)}; }

Precise squareRoot(Precise x) {
  const Precise guess{std::sqrt(x.high)};
  return x.high == 0 ? guess : (guess + x / guess) / Two;
}

Precise unlessCancelled(Precise x) { return std::abs(x.high) < SmallestDifference ? Unknown : x; }

/// z + z * factor / 3 + z * factor^2 / 5 + ...
Precise oddSeries(Precise z, Precise factor) {
  Precise sum;
  for (int term = Terms; term >= 0; --term) sum = sum * factor + One / whole(2 * term + 1);
  return z * sum;
}

// --- Functions

Precise exponential(Precise x) {
  if (!std::isless(std::abs(x.high), LargestReduced)) return Unknown;
  const auto doublings = static_cast<int>(std::round(x.high / Ln2.high));
  const Precise rest = x - Ln2 * whole(doublings);
  Precise sum = One;
  for (int term = Terms; term > 0; --term) sum = One + sum * rest / whole(term);
  return sum * Precise{std::ldexp(1.0, doublings)};
}

Precise logarithm(double x) {
  if (x <= 0) return Unknown;
  const int doublings = std::ilogb(x * std::numbers::sqrt2);
  const Precise nearOne{std::ldexp(x, -doublings)};
  const Precise z = (nearOne - One) / (nearOne + One);
  return Two * oddSeries(z, z * z) + Ln2 * whole(doublings);
}

Precise power(double base, double exponent) {
  if (base < 0 && exponent != std::trunc(exponent)) return Unknown;
  const Precise magnitude = exponential(Precise{exponent} * logarithm(std::abs(base)));
  return base < 0 && std::fmod(exponent, 2) != 0 ? -magnitude : magnitude;
}

Precise sine(Precise x) {
  if (std::abs(x.high) > LargestReduced) return Unknown;
  const Precise turn = Two * Pi;
  const Precise rest = x - turn * Precise{std::round(x.high / turn.high)};
  Precise sum = One;
  for (int term = Terms; term > 0; --term) sum = One - sum * rest * rest / whole(2 * term * (2 * term + 1));
  return unlessCancelled(rest * sum);
}

Precise cosine(Precise x) { return sine(x + Pi / Two); }

Precise arcTangent(Precise x) {
  for (int step = 0; step < AngleHalvings; ++step) x = x / (One + squareRoot(One + x * x));
  return whole(1 << AngleHalvings) * oddSeries(x, -(x * x));
}

Precise arcSine(Precise x) { return Two * arcTangent(x / (One + squareRoot((One - x) * (One + x)))); }

Precise angleOf(double y, double x) {
  const Precise angle = arcTangent(Precise{y} / Precise{x});
  if (x > 0) return angle;
  return std::signbit(y) ? angle - Pi : angle + Pi;
}

} // namespace

Precise computePrecisely(std::string_view name, double x, std::optional<double> y) {
  if (y) {
    if (name == "pow") return power(x, *y);
    return name == "atan2" ? angleOf(x, *y) : Unknown;
  }
  const Precise argument{x};
  if (name == "exp") return exponential(argument);
  if (name == "exp2") return exponential(argument * Ln2);
  if (name == "log") return logarithm(x);
  if (name == "log2") return logarithm(x) / Ln2;
  if (name == "log10") return logarithm(x) / logarithm(10);
  if (name == "sin") return sine(argument);
  if (name == "cos") return cosine(argument);
  if (name == "tan") return sine(argument) / cosine(argument);
  if (name == "asin") return arcSine(argument);
  if (name == "acos") return unlessCancelled(Pi / Two - arcSine(argument));
  return name == "atan" ? arcTangent(argument) : Unknown;
}

} // namespace miniopt
