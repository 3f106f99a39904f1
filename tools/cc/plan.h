// What clang's driver would do, as `clang -###` prints it.
#pragma once

#include "words.h"

namespace miniopt::cc {

struct Plan {
  /// The command lines of compilers, assemblers and the linker, in order.
  std::vector<Words> jobs;
  /// What the driver says besides: all of it, and what it would say without -v.
  std::string verboseMessages;
  std::string messages;
  bool hasErrors = false;
};

Plan readPlan(std::string_view text);

/// Whether it is a line of `clang -cc1`, the compiler proper.
bool isCompilerJob(const Words& job);
/// As -v shows it. CMake finds the system's libraries in the linker's line.
std::string describeJob(const Words& job);

} // namespace miniopt::cc
