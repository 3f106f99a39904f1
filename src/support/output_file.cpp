#include "support/output_file.h"

#include "support/source.h"

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <filesystem>
#include <fmt/core.h>
#include <random>
#include <sys/stat.h>
#include <unistd.h>
#include <utility>

namespace miniopt {
namespace {

// As Linux has it. A longer chain is a circle, or as good as one.
constexpr unsigned MostLinks = 40;

// The umask takes some away.
constexpr unsigned NewFilePermissions = 0666;

/// The path of the temporary file, for signal handlers.
std::atomic<const char*> unfinishedOutput = nullptr;

void endBySignal(int signal) {
  removeUnfinishedOutput();
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

} // namespace

bool namesOpenStream(std::string_view path) {
  return path == "-" || path == "/dev/stdout" || path == "/dev/stderr" || path.starts_with("/dev/fd/") ||
         path.starts_with("/proc/");
}

std::string followLinks(const std::string& path) {
  std::filesystem::path target = path;
  std::error_code ignored;
  for (unsigned links = 0; links < MostLinks && std::filesystem::is_symlink(target, ignored); ++links)
    target = target.parent_path() / std::filesystem::read_symlink(target);
  return target;
}

void removeUnfinishedOutput() {
  if (const char* path = unfinishedOutput) unlink(path);
}

void removeUnfinishedOutputOnSignals() {
  // A signal that is ignored, as under nohup, stays so.
  for (const int signal : {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXCPU})
    if (std::signal(signal, endBySignal) == SIG_IGN) std::signal(signal, SIG_IGN);
  // Passing a limit on file size then fails the write, which is reported, instead of ending the process.
  std::signal(SIGXFSZ, SIG_IGN);
}

OutputFile::OutputFile(std::string path) : path_(std::move(path)) {
  struct stat status{};
  // /dev/stdout may lead to a regular file that the shell has open, which must not be swapped for another.
  if (path_ == "-")
    file_ = stdout;
  else if (stat(path_.c_str(), &status) != 0) {
    if (errno == ENOENT) openBesideTarget(NewFilePermissions);
  } else if (!S_ISREG(status.st_mode) || namesOpenStream(path_))
    file_ = std::fopen(path_.c_str(), "ab");
  else if (access(path_.c_str(), W_OK) == 0)
    openBesideTarget(status.st_mode & 07777);
  if (!file_) fail();
}

void OutputFile::openBesideTarget(unsigned permissions) {
  target_ = followLinks(path_);
  // mkstemp would ignore the umask, and reading that means changing it, for all threads.
  std::random_device random("/dev/urandom");
  temporary_ =
      std::filesystem::path(target_).parent_path() / fmt::format(".miniopt-{:08x}{:08x}", random(), random());
  // It has its name before it is made, so at no moment does a handler miss it.
  unfinishedOutput = temporary_.c_str();
  const int descriptor = open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, permissions);
  if (descriptor < 0) return forgetTemporary();
  if (access(target_.c_str(), F_OK) == 0) fchmod(descriptor, permissions);
  file_ = fdopen(descriptor, "wb");
  if (file_) return;
  removeUnfinishedOutput();
  forgetTemporary();
}

void OutputFile::forgetTemporary() {
  unfinishedOutput = nullptr;
  temporary_.clear();
}

OutputFile::~OutputFile() {
  if (file_ && file_ != stdout) std::fclose(file_);
  if (!temporary_.empty()) unlink(temporary_.c_str());
  forgetTemporary();
}

void OutputFile::write(std::string_view text) {
  if (!text.empty() && std::fwrite(text.data(), 1, text.size(), file_) != text.size()) fail();
}

void OutputFile::commit() {
  if ((file_ == stdout ? std::fflush(file_) : std::fclose(std::exchange(file_, nullptr))) != 0) fail();
  if (!temporary_.empty() && std::rename(temporary_.c_str(), target_.c_str()) != 0) fail();
  forgetTemporary();
}

void writeFile(const std::string& path, std::string_view text) {
  OutputFile output(path);
  output.write(text);
  output.commit();
}

void OutputFile::fail() const {
  const char* cause = std::strerror(errno);
  throw FileError(fmt::format("cannot write '{}': {}", path_ == "-" ? "<stdout>" : path_, cause));
}

} // namespace miniopt
