#include "clang.h"

#include "files.h"
#include "fork_server.h"

#include <array>
#include <elf.h>
#include <fcntl.h>
#include <iostream>
#include <sys/socket.h>
#include <unistd.h>
#include <utility>

namespace miniopt::cc {
namespace {

constexpr unsigned NewestClang = 22;
constexpr unsigned OldestClang = 14;

// Linux grants a command at least this much. A longer one goes through a response file.
constexpr size_t LongestCommand = 128 << 10;

std::string findClang() {
  if (std::string chosen = environmentVariable("MINIOPT_CLANG"); !chosen.empty()) return chosen;
  Words names;
  for (unsigned version = NewestClang; version >= OldestClang; --version)
    names.push_back("clang-" + std::to_string(version));
  names.emplace_back("clang");
  for (const std::string& name : names) {
    std::string path = findProgram(name);
    if (!path.empty() && !areSameFile(path, "/proc/self/exe")) return path;
  }
  throw std::runtime_error("cannot find clang; install it, or name it in MINIOPT_CLANG");
}

std::string serverLibrary() { return besideThisProgram("../lib/miniopt/fork-server.so"); }

/// A script would not see its arguments, and a tool that is preloaded already may be watching for each start.
bool canBecomeServer(const std::string& program) {
  const std::string library = serverLibrary();
  const bool canPreload = access(library.c_str(), R_OK) == 0 && !containsAny(library, {" ", ":"});
  return canPreload && !std::getenv("LD_PRELOAD") &&
         MappedFile(findProgram(program)).bytes().starts_with(ELFMAG);
}

bool fitsResponseFile(const Words& arguments) {
  return !has(arguments, {""}) && !hasPrefix(arguments, {"--rsp-quoting", "--driver-mode=cl"});
}

} // namespace

std::string environmentVariable(const char* name) {
  const char* value = std::getenv(name);
  return value ? value : "";
}

void warn(const std::string& message) { std::cerr << "miniopt-cc: warning: " + message + '\n'; }

void printError(const std::string& message) { std::cerr << "miniopt-cc: error: " + message + '\n'; }

Clang::Clang(Workspace& workspace, bool isVerbose)
    : workspace_(workspace), isVerbose_(isVerbose), program_(findClang()),
      argumentFile_(workspace.newPath(".arguments")) {}

Clang::~Clang() {
  if (server_ != 0) stopServer();
}

/// The server's first job is the one that it is started with. Returns how that has ended.
int Clang::startServer(const Words& arguments, Launch launch) {
  writeFile(argumentFile_, asResponseFile(arguments));
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
    throw std::system_error(errno, std::generic_category(), "cannot run " + program_);
  channel_ = ends[0];
  const std::array inherited{dup(ends[1]), dup(STDIN_FILENO), dup(STDOUT_FILENO), dup(STDERR_FILENO)};
  close(ends[1]);

  std::string numbers = std::string(ForkServerVariable) + '=';
  for (const int file : inherited) numbers += std::to_string(file) + ' ';
  // Otherwise each child would look up the same functions again.
  launch.variables = launch.variables + Words{"LD_BIND_NOW=1", numbers, "LD_PRELOAD=" + serverLibrary()};
  server_ = workspace_.start({program_, '@' + argumentFile_}, launch);
  for (const int file : inherited) close(file);
  return awaitServer();
}

int Clang::awaitServer() {
  int ending = 0;
  if (recv(channel_, &ending, sizeof ending, MSG_WAITALL) == sizeof ending) return ending;
  // It has run the job itself, as its last or since it is linked statically; or it was killed.
  return stopServer();
}

int Clang::stopServer() {
  close(channel_);
  return workspace_.wait(std::exchange(server_, 0));
}

int Clang::run(const Words& command, const Launch& launch) {
  const Words arguments(command.begin() + 1, command.end());
  const bool isForServer =
      server_ != 0 && launch.log.empty() && areSameFile(findProgram(command[0]), findProgram(program_));
  const std::string text = asResponseFile(arguments);
  if (isForServer && fitsResponseFile(arguments)) {
    writeFile(argumentFile_, text);
    const bool isLast = launch.isLastStage && plansOneJob_;
    const ServerRequest request = isLast ? ServerRequest::LastJob : ServerRequest::NextJob;
    send(channel_, &request, sizeof request, MSG_NOSIGNAL);
    return awaitServer();
  }
  if (text.size() <= LongestCommand) return workspace_.run(command, launch);
  const std::string file = workspace_.newPath(".arguments");
  writeFile(file, text);
  return workspace_.run({command[0], '@' + file}, launch);
}

Plan Clang::plan(const Words& arguments) {
  const Words question = Words{"-###"} + arguments;
  const Launch launch{.log = workspace_.newPath(".plan"), .variables = {"TMPDIR=" + workspace_.folder()}};
  const bool startsServer = server_ == 0 && fitsResponseFile(question) && canBecomeServer(program_);
  const int ending = startsServer ? startServer(question, launch) : run(Words{program_} + question, launch);
  Plan plan = readPlan(MappedFile(launch.log).bytes());
  plan.hasErrors |= ending != 0;
  plansOneJob_ = plan.jobs.size() == 1;
  return plan;
}

bool Clang::runDriverQuietly(const Words& arguments) {
  return run(Words{program_} + arguments, {.log = workspace_.newPath(".log")}) == 0;
}

void Clang::runDriver(const Words& arguments) {
  requireSuccess(run(Words{program_} + arguments, {}), program_);
}

void Clang::runJob(const Words& job, const Launch& launch) {
  if (isVerbose_ && launch.log.empty()) std::cerr << describeJob(job);
  requireSuccess(run(job, launch), job[0]);
}

} // namespace miniopt::cc
