#pragma once

#include "transforms/nest/nest.h"

namespace miniopt::nest {

/// Writes the tree out beside the original loops, with a branch that chooses by the premises. Its condition
/// may be a constant.
void lower(Nest& nest);

} // namespace miniopt::nest
