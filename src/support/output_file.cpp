#include "support/output_file.h"

#include "support/source.h"

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>
#include <utility>

namespace miniopt {
namespace {

unsigned newFilePermissions() {
  const mode_t mask = umask(0);
  umask(mask);
  return 0666 & ~mask;
}

/// /dev/stdout may lead to a regular file that the shell has open, which must not be swapped for another.
bool namesOpenStream(std::string_view path) {
  return path == "/dev/stdout" || path == "/dev/stderr" || path.starts_with("/dev/fd/") ||
         path.starts_with("/proc/");
}

} // namespace

OutputFile::OutputFile(std::string path) : path_(std::move(path)) {
  struct stat status{};
  if (path_ == "-")
    file_ = stdout;
  else if (stat(path_.c_str(), &status) != 0) {
    if (errno == ENOENT) openBesideTarget(newFilePermissions());
  } else if (!S_ISREG(status.st_mode) || namesOpenStream(path_))
    file_ = std::fopen(path_.c_str(), "ab");
  else if (access(path_.c_str(), W_OK) == 0)
    openBesideTarget(status.st_mode & 07777);
  if (!file_) fail();
}

void OutputFile::openBesideTarget(unsigned permissions) {
  std::filesystem::path target = path_;
  std::error_code ignored;
  while (std::filesystem::is_symlink(target, ignored))
    target = target.parent_path() / std::filesystem::read_symlink(target);
  target_ = target;
  std::string temporary = target.parent_path() / ".miniopt-XXXXXX";
  const int descriptor = mkstemp(temporary.data());
  if (descriptor < 0) return;
  temporary_ = std::move(temporary);
  fchmod(descriptor, permissions);
  file_ = fdopen(descriptor, "wb");
}

OutputFile::~OutputFile() {
  if (file_ && file_ != stdout) std::fclose(file_);
  if (!temporary_.empty()) unlink(temporary_.c_str());
}

void OutputFile::write(std::string_view text) {
  if (!text.empty() && std::fwrite(text.data(), 1, text.size(), file_) != text.size()) fail();
}

void OutputFile::commit() {
  if ((file_ == stdout ? std::fflush(file_) : std::fclose(std::exchange(file_, nullptr))) != 0) fail();
  if (!temporary_.empty() && std::rename(temporary_.c_str(), target_.c_str()) != 0) fail();
  temporary_.clear();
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
