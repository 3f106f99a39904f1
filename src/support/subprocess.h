#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

namespace miniopt {

struct ProgramResult {
  /// It ended by itself, with status 0.
  bool succeeded = false;
  /// Standard output. Standard error is dropped.
  std::string output;
};

/// Runs a program from PATH, without a shell, and kills it at the deadline. Nothing if it cannot be started.
/// Safe on several threads at once.
std::optional<ProgramResult>
runProgram(std::vector<std::string> command, std::string_view input,
           std::chrono::steady_clock::time_point deadline = std::chrono::steady_clock::time_point::max());

} // namespace miniopt
