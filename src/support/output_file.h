#pragma once

#include <cstdio>
#include <string>
#include <string_view>

namespace miniopt {

/// Writes to standard output ("-") or a file. A regular file is replaced only by `commit`, so a failure
/// leaves the old contents alone. Only one is open at a time. Throws FileError.
class OutputFile {
public:
  explicit OutputFile(std::string path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  void write(std::string_view text);
  void commit();

private:
  void openBesideTarget(unsigned permissions);
  void forgetTemporary();
  [[noreturn]] void fail() const;

  std::string path_;
  std::string target_;    ///< `path_` with symbolic links followed.
  std::string temporary_; ///< Empty when writing in place.
  FILE* file_ = nullptr;
};

void writeFile(const std::string& path, std::string_view text);

/// Whether the path stands for a descriptor that is open already, as "-" and "/dev/stdout" do.
bool namesOpenStream(std::string_view path);
/// The file that writing to the path replaces or makes.
std::string followLinks(const std::string& path);

/// From now on, a signal that ends the process takes the temporary file of an OutputFile with it.
void removeUnfinishedOutputOnSignals();
/// For a signal handler that is about to end the process.
void removeUnfinishedOutput();

} // namespace miniopt
