// The temporary files and the processes of one run. Neither outlives it, even if a signal ends it.
#pragma once

#include "words.h"

#include <memory>
#include <sys/types.h>

namespace miniopt::cc {

/// A program has failed, and has said why.
struct Failed {
  int status;
};

/// Takes what `waitpid` gave. Throws Failed, or an error for a signal.
void requireSuccess(int ending, const std::string& program);

struct Launch {
  /// With a path, the program reads nothing, and all that it prints goes there.
  std::string log = {};
  /// Each is NAME=VALUE.
  Words variables = {};
  /// A hint that clang is not needed again for this file.
  bool isLastStage = false;
};

class Workspace {
public:
  Workspace();
  Workspace(const Workspace&) = delete;
  ~Workspace();

  const std::string& folder() const;
  std::string newPath(std::string_view suffix);

  pid_t start(Words command, const Launch& launch);
  /// Both return what `waitpid` gives, which is 0 for success.
  int wait(pid_t child);
  int run(const Words& command, const Launch& launch = {}) { return wait(start(command, launch)); }

private:
  /// Shared with the thread that waits for signals.
  struct Leftovers;
  std::shared_ptr<Leftovers> leftovers_;
  unsigned paths_ = 0;
};

} // namespace miniopt::cc
