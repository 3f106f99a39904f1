// What miniopt-cc and the library of fork_server.cpp agree on.
#pragma once

namespace miniopt::cc {

/// Holds four file descriptors: a socket, and the three standard streams of each job after the first.
/// The server sends an `int` from `waitpid` after each job, and starts the next when it gets a byte.
inline constexpr const char* ForkServerVariable = "MINIOPT_CC_FORK_SERVER";

} // namespace miniopt::cc
