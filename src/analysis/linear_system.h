// Whether linear inequalities have a solution in whole numbers, by Fourier-Motzkin elimination.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace miniopt {

/// Says that `constant` plus the sum of each unknown times its coefficient is not negative.
struct Inequality {
  /// Enough for two rounds of a deep nest, and its bounds.
  static constexpr size_t MostUnknowns = 20;

  std::array<int64_t, MostUnknowns> coefficients = {};
  int64_t constant = 0;
};

/// True is a proof. False means only that no contradiction was found.
bool areContradictory(const std::vector<Inequality>& inequalities);

} // namespace miniopt
