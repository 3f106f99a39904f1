#include "analysis/polynomial.h"

#include <gtest/gtest.h>

namespace miniopt {
namespace {

TEST(Polynomial, StaysInvalidOnceItHasOverflowed) {
  const Polynomial overflowed = Polynomial(INT64_MAX) + 1;
  EXPECT_FALSE(overflowed.isValid());
  EXPECT_FALSE((overflowed * 0).isValid());
  EXPECT_FALSE((0 * overflowed).isValid());
  EXPECT_FALSE((1 + overflowed).isValid());
  EXPECT_FALSE(overflowed.equals(overflowed));
}

} // namespace
} // namespace miniopt
