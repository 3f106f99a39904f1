#pragma once

#include "support/function_ref.h"

#include <cstddef>

namespace miniopt {

/// Calls `task(index, worker)` for every index below `count`, starting them in order. `worker` is below
/// `threads` and names the calling thread, for per-thread scratch space. If tasks throw, the exception of
/// the lowest index comes out.
void parallelFor(size_t count, unsigned threads, FunctionRef<void(size_t, unsigned)> task);

} // namespace miniopt
