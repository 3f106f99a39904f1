// Runs two expressions side by side, with poison and undefined behaviour.
#pragma once

#include "expression.h"

#include <random>

namespace miniopt::rules {

/// Mostly one at which arithmetic changes its ways: near 0, the width, a power of two, or either end.
Number drawNumber(unsigned width, std::mt19937_64& random);

/// Describes arguments for which `after` does something that `before` could not; empty if it finds none. It
/// tries them all, poison too, if they are few, and otherwise a sample.
std::string findDifference(const Expression& before, const Expression& after);

} // namespace miniopt::rules
