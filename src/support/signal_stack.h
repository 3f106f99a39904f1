#pragma once

namespace miniopt {

/// Gives this thread a spare stack, so that a signal handler can still run when the usual one has overflowed.
/// Calling it again does nothing.
void provideSignalStack();

} // namespace miniopt
