#pragma once

#include <absl/container/inlined_vector.h>

namespace miniopt {

/// A vector that holds its first items without allocating.
template <class T, size_t InlineCount = 8>
using SmallVector = absl::InlinedVector<T, InlineCount>;

} // namespace miniopt
