#pragma once

#include <cstdio>
#include <memory>
#include <string>

namespace miniopt {

using Stream = std::unique_ptr<FILE, int (*)(FILE*)>;

/// A program's standard input. It is read only as far as some run asks, and every run sees the same bytes.
class ProgramInput {
public:
  /// "-" is miniopt's own standard input. Throws FileError.
  explicit ProgramInput(const std::string& path);
  /// Just these bytes.
  static ProgramInput of(std::string_view bytes);
  /// From the first byte.
  Stream open();

private:
  struct Cursor;

  Stream file_;
  std::string recorded_;
  bool hasEnded_ = false;
};

} // namespace miniopt
