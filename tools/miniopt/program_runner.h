#pragma once

#include "command_line.h"
#include "driver.h"
#include "interp/check.h"
#include "interp/program_input.h"

namespace miniopt {

/// Does what --run, --check and --compare ask for, and reports it.
class ProgramRunner {
public:
  /// Throws FileError if the module has no `main`.
  ProgramRunner(const Session& session, const Options& options);

  /// Returns the program's exit status, or the one that stands for its fault.
  int run();

  /// The observer for the pipeline, or null without --check.
  Observer* startChecking();
  void finishChecking();

  ExitStatus compare();

private:
  void record(const Outcome& outcome, const Module& module, std::string_view verdict) const;

  const Session& session_;
  const Module& module_;
  const Options& options_;
  ProgramInput input_;
  std::optional<Session> original_;
  std::optional<Referee> referee_;
  std::optional<Checker> checker_;
};

} // namespace miniopt
