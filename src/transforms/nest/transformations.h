// Each goes through the whole tree, and does what is safe and likely to pay.
#pragma once

#include "transforms/nest/attempt.h"

namespace miniopt::nest {

void interchangeLoops(Nest& nest);
void distributeLoops(Nest& nest);
void fuseLoops(Nest& nest);
void tileLoops(Nest& nest);
void unrollAndJam(Nest& nest);

/// Whether loops with these bounds may be fused.
bool areClose(const Polynomial& first, const Polynomial& second);

/// Distributes the loop, so that one node of its body has a loop to itself.
std::optional<Replacement> isolate(const Node& loop, size_t index, const Path& around, Attempt& attempt);

/// For a loop whose body is just one other: checks that nothing but the order of their accesses can keep them
/// from changing places.
bool canChangePlaces(const Node& outer, Attempt& attempt);

} // namespace miniopt::nest
