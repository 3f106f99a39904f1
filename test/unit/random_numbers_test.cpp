#include "interp/random_numbers.h"

#include <cstdlib>
#include <gtest/gtest.h>

namespace miniopt {

TEST(RandomNumbers, AreThoseOfGlibc) {
  for (const uint32_t seed : {0U, 1U, 42U, 0x7FFFFFFFU, 0x80000000U, 0x80000001U, 0xFFFFFFFFU}) {
    RandomNumbers numbers(seed);
    srandom(seed);
    for (int count = 0; count < 100; ++count) ASSERT_EQ(numbers.next(), random()) << "seed " << seed;
  }
}

} // namespace miniopt
