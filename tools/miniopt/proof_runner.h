#pragma once

#include "command_line.h"
#include "driver.h"
#include "prove/step_prover.h"
#include "report/verdicts.h"

namespace miniopt {

/// Does what --prove asks for, and --compare on a file without `main`, and reports it.
class ProofRunner {
public:
  ProofRunner(const Session& session, const Options& options);

  ExitStatus compare();

  /// The observers for the pipeline; none without --check.
  std::vector<Observer*> startChecking();
  /// After the pipeline: judges its steps, or its result, or the pairs if there were no passes. Throws
  /// CheckFailure.
  ExitStatus finish();

private:
  ExitStatus finishChecking();
  ExitStatus provePairs();
  ExitStatus proveAgainstInput(const Module& changed);
  void report(std::vector<prove::Finding> findings);
  void showStep(const prove::Finding& finding);
  void showProgress(const std::string& text) const;
  ExitStatus conclude(const Module* original = nullptr, const Module* changed = nullptr) const;

  const Session& session_;
  const Options& options_;
  prove::Limits limits_;
  prove::Choice isChosen_;
  VerdictTally tally_;
  std::optional<prove::StepProver> steps_;
  std::string firstWrongStep_;
};

} // namespace miniopt
