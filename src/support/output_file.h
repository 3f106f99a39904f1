#pragma once

#include <cstdio>
#include <string>
#include <string_view>

namespace miniopt {

/// Writes to standard output ("-") or a file. A regular file is replaced only by `commit`, so a failure
/// leaves the old contents alone. Throws FileError.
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
  [[noreturn]] void fail() const;

  std::string path_;
  std::string target_;    ///< `path_` with symbolic links followed.
  std::string temporary_; ///< Empty when writing in place.
  FILE* file_ = nullptr;
};

void writeFile(const std::string& path, std::string_view text);

} // namespace miniopt
