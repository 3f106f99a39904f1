// Rough figures about loops in the tree, which decide only whether a transformation is worth trying.
#pragma once

#include "transforms/nest/nest.h"

namespace miniopt::nest {

constexpr int64_t CacheLine = 64;

/// The bytes of new cache lines that the access touches in each round of the loop, up to a whole line.
int64_t trafficOf(const NestAccess& access, const Node& loop);
/// Nothing unless it is a constant.
std::optional<int64_t> roundsOf(const Node& loop);
/// A loop whose bounds are not constant is taken to be long.
double expectedRounds(const Node& loop);

// The rest is for an innermost loop.

/// In the unit of analysis/costs.h.
unsigned workOf(const Node& loop);
/// How long each round waits for a result of the one before, in the same unit. 0 if the rounds may run side
/// by side, as they do for a sum of integers.
unsigned waitOf(Nest& nest, const Node& loop, const Path& around);
/// It does not wait, has no branch and no division of integers, and walks along memory.
bool suitsVectors(Nest& nest, const Node& loop, const Path& around);

} // namespace miniopt::nest
