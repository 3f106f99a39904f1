#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

namespace miniopt {

struct ProgramResult {
  /// It ended by itself, with status 0.
  bool succeeded = false;
  std::string output;
  /// The start of what it wrote to standard error.
  std::string errors;
};

/// Runs a program from PATH, without a shell, and kills it at the deadline. Nothing if it cannot be started.
/// Safe on several threads at once.
std::optional<ProgramResult>
runProgram(std::vector<std::string> command, std::string_view input,
           std::chrono::steady_clock::time_point deadline = std::chrono::steady_clock::time_point::max());

} // namespace miniopt
