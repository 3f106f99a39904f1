#pragma once

#include "command_line.h"
#include "driver.h"
#include "interp/program_input.h"
#include "report/outcomes.h"

#include <deque>

namespace miniopt {

/// Does what --run, --check and --compare ask for, on each of the program's inputs, and reports it.
class ProgramRunner {
public:
  /// Throws FileError if the module has no `main`.
  ProgramRunner(const Session& session, const Options& options);

  /// Returns the program's exit status, or the one that stands for its fault.
  int run();

  /// The observers for the pipeline; none without --check.
  std::vector<Observer*> startChecking();
  void finishChecking();

  ExitStatus compare();

private:
  /// One input. Its file is open only while it is needed, since a folder may hold thousands.
  struct Trial {
    std::string path;
    std::optional<ProgramInput> input;
    std::optional<Referee> referee;
    std::optional<Checker> checker;

    ProgramInput& open() { return input ? *input : input.emplace(path); }
  };

  /// How a message starts that is about this input. Empty if there is no other.
  std::string prefixFor(const std::string& path) const;
  Outcome runOnce(Trial& trial);
  std::vector<InputResult> checkedResults() const;
  void record(std::span<const InputResult> results, const Module* original, const Module& changed) const;

  const Session& session_;
  const Module& module_;
  const Options& options_;
  const Execution& execution_;
  std::optional<Session> original_;
  std::deque<Trial> trials_;
};

} // namespace miniopt
