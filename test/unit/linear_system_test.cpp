#include "analysis/linear_system.h"

#include <algorithm>
#include <gtest/gtest.h>
#include <random>

namespace miniopt {
namespace {

using System = std::vector<Inequality>;

// Each of three unknowns is at most this far from zero.
constexpr int64_t Reach = 3;

bool hasSolution(const System& system) {
  for (int64_t x = -Reach; x <= Reach; ++x) {
    for (int64_t y = -Reach; y <= Reach; ++y) {
      for (int64_t z = -Reach; z <= Reach; ++z) {
        const auto holds = [&](const Inequality& one) {
          return one.coefficients[0] * x + one.coefficients[1] * y + one.coefficients[2] * z + one.constant >=
                 0;
        };
        if (std::ranges::all_of(system, holds)) return true;
      }
    }
  }
  return false;
}

System randomSystem(std::mt19937& random) {
  const auto small = [&] { return static_cast<int64_t>(random() % 13) - 6; };
  System system;
  for (size_t unknown = 0; unknown < 3; ++unknown) {
    for (const int64_t sign : {-1, 1}) {
      system.push_back({{}, Reach});
      system.back().coefficients[unknown] = sign;
    }
    system.push_back({{small(), small(), small()}, small()});
    system.push_back({{small(), small(), small()}, small()});
  }
  return system;
}

TEST(LinearSystem, AgreesWithTryingEveryPoint) {
  std::mt19937 random(1);
  unsigned unsolvable = 0;
  unsigned proved = 0;
  for (unsigned round = 0; round < 1000; ++round) {
    const System system = randomSystem(random);
    if (hasSolution(system)) {
      EXPECT_FALSE(areContradictory(system)) << "in round " << round;
      continue;
    }
    ++unsolvable;
    if (areContradictory(system)) ++proved;
  }
  // It may miss those that have a solution in fractions.
  EXPECT_GT(proved, unsolvable * 3 / 4);
}

TEST(LinearSystem, KnowsThatNoWholeNumberIsAHalf) { EXPECT_TRUE(areContradictory({{{2}, -1}, {{-2}, 1}})); }

TEST(LinearSystem, ProvesNothingByAnOverflow) {
  // Zero solves the first, and -1 the second.
  EXPECT_FALSE(areContradictory({{{1}, INT64_MAX}, {{-1}, INT64_MAX}}));
  EXPECT_FALSE(areContradictory({{{INT64_MIN}, -1}, {{1}, 1}}));
}

} // namespace
} // namespace miniopt
