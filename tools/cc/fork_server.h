// What miniopt-cc and the library of fork_server.cpp agree on.
#pragma once

namespace miniopt::cc {

/// Holds four file descriptors: a socket, and the three standard streams of each job after the first.
/// The server sends an `int` from `waitpid` after each job, and starts the next when it gets a request.
inline constexpr const char* ForkServerVariable = "MINIOPT_CC_FORK_SERVER";

/// The server runs its last job itself, which saves a fork, and ends with it.
enum class ServerRequest : char { NextJob, LastJob };

} // namespace miniopt::cc
