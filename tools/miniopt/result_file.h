// The file of --result is written however miniopt ends, so that no script reads that of an earlier run.
#pragma once

#include "support/source.h"

#include <optional>

namespace miniopt {

/// Why there is nothing to run or to judge.
struct Failure {
  std::string_view kind;
  std::string message;
  std::string file = {};
  unsigned line = 0;
  /// The fault is in the file of --compare, and so is a verdict on it.
  bool blamesCompared = false;
};

/// An input is not what it must be.
struct RefusedInput : FileError {
  RefusedInput(Failure cause, bool hasBeenShown)
      : FileError(cause.message), failure(std::move(cause)), isShown(hasBeenShown) {}

  Failure failure;
  bool isShown;
};

class ResultFile {
public:
  /// What a command line names that may yet be refused. It could be an input, so only a result is replaced.
  void suspect(std::optional<std::string> path) { path_ = std::move(path); }
  /// Once it is known to be no input. Until the real result is there, the file says "unfinished".
  void claim(std::optional<std::string> path);
  /// Throws nothing.
  void writeFailure(int status, const Failure& failure) const;

private:
  std::optional<std::string> path_;
  bool isClaimed_ = false;
};

} // namespace miniopt
