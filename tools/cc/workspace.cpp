#include "workspace.h"

#include <csignal>
#include <fcntl.h>
#include <filesystem>
#include <mutex>
#include <set>
#include <spawn.h>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

namespace miniopt::cc {
namespace {

// A child that is just ending may still add or remove a file or two.
constexpr unsigned RemovalAttempts = 5;

/// A signal that is ignored, as under nohup, stays so.
sigset_t endingSignals() {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int signal : {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGPIPE}) {
    struct sigaction action{};
    sigaction(signal, nullptr, &action);
    if (action.sa_handler != SIG_IGN) sigaddset(&signals, signal);
  }
  return signals;
}

std::string makeTemporaryFolder() {
  std::error_code error;
  std::filesystem::path parent = std::filesystem::temp_directory_path(error);
  if (error) parent = "/tmp";
  std::string folder = std::filesystem::absolute(parent) / "miniopt-cc-XXXXXX";
  if (!mkdtemp(folder.data()))
    throw std::system_error(errno, std::generic_category(), "cannot make a folder in " + parent.string());
  return folder;
}

std::vector<char*> pointersTo(Words& words) {
  std::vector<char*> pointers;
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  return pointers;
}

Words environmentWith(const Words& variables) {
  Words environment = variables;
  for (char** entry = environ; *entry; ++entry) {
    const std::string_view variable = *entry;
    if (!hasPrefix(variables, {variable.substr(0, variable.find('=') + 1)}))
      environment.emplace_back(variable);
  }
  return environment;
}

} // namespace

void requireSuccess(int ending, const std::string& program) {
  if (WIFSIGNALED(ending))
    throw std::runtime_error(program + " was ended by signal " + std::to_string(WTERMSIG(ending)));
  if (ending != 0) throw Failed{WEXITSTATUS(ending)};
}

struct Workspace::Leftovers {
  std::mutex mutex;
  std::string folder;
  std::set<pid_t> children;

  void removeFolder() const {
    std::error_code error;
    for (unsigned attempt = 0; attempt < RemovalAttempts; ++attempt) {
      std::filesystem::remove_all(folder, error);
      if (!error) return;
    }
  }

  /// A handler could not remove a folder, so a thread waits for the signal.
  void endAtSignal(sigset_t signals) {
    int signal = 0;
    sigwait(&signals, &signal);
    // It stays locked, so the main thread neither starts another child nor reports the end of one.
    mutex.lock();
    for (const pid_t child : children) kill(child, SIGTERM);
    removeFolder();
    pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
    std::raise(signal);
  }
};

Workspace::Workspace() : leftovers_(std::make_shared<Leftovers>()) {
  // A stream that is closed must not become one of our files.
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDWR);
  // If the caller has ignored this one, no child could be waited for.
  std::signal(SIGCHLD, SIG_DFL);
  const sigset_t signals = endingSignals();
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  leftovers_->folder = makeTemporaryFolder();
  std::thread(&Leftovers::endAtSignal, leftovers_, signals).detach();
}

Workspace::~Workspace() {
  const std::lock_guard lock(leftovers_->mutex);
  leftovers_->removeFolder();
}

const std::string& Workspace::folder() const { return leftovers_->folder; }

std::string Workspace::newPath(std::string_view suffix) {
  return (folder() + '/' + std::to_string(++paths_)).append(suffix);
}

pid_t Workspace::start(Words command, const Launch& launch) {
  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  if (!launch.log.empty()) {
    posix_spawn_file_actions_addopen(&streams, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&streams, STDERR_FILENO, launch.log.c_str(), O_WRONLY | O_CREAT,
                                     S_IRWXU);
    posix_spawn_file_actions_adddup2(&streams, STDERR_FILENO, STDOUT_FILENO);
  }
  sigset_t noSignals;
  sigemptyset(&noSignals);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &noSignals);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);

  Words environment = environmentWith(launch.variables);
  const std::lock_guard lock(leftovers_->mutex);
  pid_t child = 0;
  const int error = posix_spawnp(&child, command[0].c_str(), &streams, &attributes,
                                 pointersTo(command).data(), pointersTo(environment).data());
  posix_spawn_file_actions_destroy(&streams);
  posix_spawnattr_destroy(&attributes);
  if (error != 0) throw std::system_error(error, std::generic_category(), "cannot run " + command[0]);
  leftovers_->children.insert(child);
  return child;
}

int Workspace::wait(pid_t child) {
  int ending = 0;
  waitpid(child, &ending, 0);
  const std::lock_guard lock(leftovers_->mutex);
  leftovers_->children.erase(child);
  return ending;
}

} // namespace miniopt::cc
