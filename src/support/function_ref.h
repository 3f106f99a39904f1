#pragma once

#include <absl/functional/function_ref.h>

namespace miniopt {

/// A callback parameter that neither owns nor copies the callable.
using absl::FunctionRef;

} // namespace miniopt
