// Lets one start of clang serve several jobs. Loading and initializing LLVM's libraries takes about as long
// as compiling a small file, and miniopt-cc needs clang three times for each.
//
// This library is preloaded into `clang @file`. Its constructor runs after those of LLVM and before `main`,
// and forks a child for each job. The child returns from the constructor, and is then a clang that has just
// started. Between jobs, miniopt-cc writes other arguments into the file.
#include "fork_server.h"

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace {

constexpr int StandardStreams = 3;

int waitFor(pid_t job) {
  int ending = 0;
  if (job > 0 && waitpid(job, &ending, 0) == job) return ending;
  std::perror("miniopt-cc: error: cannot run clang");
  return W_EXITCODE(EXIT_FAILURE, 0);
}

[[gnu::constructor]] void serve() {
  char* numbers = std::getenv(miniopt::cc::ForkServerVariable);
  if (!numbers) return;
  const auto nextNumber = [&] { return static_cast<int>(std::strtol(numbers, &numbers, 10)); };
  const int channel = nextNumber();
  const int streams[StandardStreams] = {nextNumber(), nextNumber(), nextNumber()};
  // What clang starts, such as a linker, is no server.
  unsetenv(miniopt::cc::ForkServerVariable);
  unsetenv("LD_PRELOAD");
  unsetenv("LD_BIND_NOW");

  for (pid_t job = fork(); job != 0; job = fork()) {
    const int ending = waitFor(job);
    for (int stream = 0; stream < StandardStreams; ++stream) dup2(streams[stream], stream);
    auto request = miniopt::cc::ServerRequest::NextJob;
    if (write(channel, &ending, sizeof ending) < 0 || read(channel, &request, 1) != 1) _exit(EXIT_SUCCESS);
    if (request == miniopt::cc::ServerRequest::LastJob) break;
  }
  // Whoever ends the server ends its job.
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  close(channel);
  for (const int stream : streams) close(stream);
}

} // namespace
