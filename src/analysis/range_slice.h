#pragma once

#include "ir/side_table.h"

namespace miniopt {

/// The values and instructions that may tell something about the ranges of these phis. It is only a guess at
/// what is worth looking at.
ValueTable<bool> findWhatBearsOn(std::span<const Instruction* const> phis, const Function& function);

} // namespace miniopt
