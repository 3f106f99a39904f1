// Makes the inputs for one rule: its pattern with widths and constants filled in, and small changes to that.
#pragma once

#include "expression.h"

namespace miniopt::rules {

/// The widths that inputs have.
inline const std::vector<unsigned> Widths{1, 2, 3, 4, 5, 8, 32, 64, 128};

/// Among them are, where a random search finds any, some to which the rule applies, and for each precondition
/// some that miss only that one.
std::vector<Expression> inputsFor(const Rule& rule, unsigned seed);

} // namespace miniopt::rules
