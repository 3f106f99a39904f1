// The largest types that a module may hold.
#pragma once

#include <cstdint>

namespace miniopt {

/// LLVM's own limit.
inline constexpr unsigned WidestInteger = 1U << 23;
/// A constant vector is stored lane by lane.
inline constexpr uint64_t MostLanes = 1U << 16;

} // namespace miniopt
