#pragma once

#include <fmt/core.h>
#include <stdexcept>

namespace miniopt::interp {

/// A command cannot be carried out. The prompt says why, and goes on.
struct CommandError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

template <class... Arguments>
[[noreturn]] void refuseCommand(fmt::format_string<Arguments...> text, Arguments&&... arguments) {
  throw CommandError(fmt::format(text, std::forward<Arguments>(arguments)...));
}

} // namespace miniopt::interp
