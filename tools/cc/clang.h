// Runs clang's driver, and the jobs that it plans.
#pragma once

#include "plan.h"
#include "workspace.h"

namespace miniopt::cc {

class Clang {
public:
  /// With `isVerbose`, each job is printed before it runs.
  Clang(Workspace& workspace, bool isVerbose);
  Clang(const Clang&) = delete;
  ~Clang();

  Workspace& workspace() const { return workspace_; }

  /// The temporary files that the jobs name are in the workspace.
  Plan plan(const Words& arguments);
  /// Whether the driver succeeds. What it prints is dropped.
  bool runDriverQuietly(const Words& arguments);
  /// These throw Failed. A job may be for any program.
  void runDriver(const Words& arguments);
  void runJob(const Words& job, const Launch& launch = {});

private:
  int startServer(const Words& arguments, Launch launch);
  int awaitServer();
  int stopServer();
  int run(const Words& command, const Launch& launch);

  Workspace& workspace_;
  const bool isVerbose_;
  const std::string program_;
  /// Where the server's next child finds its arguments.
  const std::string argumentFile_;
  pid_t server_ = 0;
  int channel_ = -1;
  bool plansOneJob_ = false;
};

/// Empty if it is not set.
std::string environmentVariable(const char* name);
void warn(const std::string& message);
void printError(const std::string& message);

} // namespace miniopt::cc
