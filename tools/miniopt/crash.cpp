#include "crash.h"

#include "driver.h"
#include "pipeline/runner.h"
#include "session/activity.h"
#include "support/output_file.h"
#include "support/signal_stack.h"

#include <atomic>
#include <csignal>
#include <unistd.h>

namespace miniopt {
namespace {

void say(std::string_view text) {
  [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, text.data(), text.size());
}

[[maybe_unused]] void onCrash(int) {
  // Of threads that crash together, the first speaks and ends them all.
  static std::atomic_flag hasCrashed;
  while (hasCrashed.test_and_set()) pause();

  removeUnfinishedOutput();
  say("miniopt: internal error: crashed ");
  if (const Step* step = currentStep()) {
    say("in ");
    say(step->pass.name);
    say(step->function ? " on @" : " on the module");
    if (step->function) say(step->function->name());
  } else {
    say("while ");
    say(currentActivity());
  }
  say("\n");
  _exit(OwnFault);
}

} // namespace

void reportCrashes() {
#ifndef MINIOPT_SANITIZED // A sanitizer's own report says more.
  provideSignalStack();
  struct sigaction action{};
  action.sa_handler = onCrash;
  action.sa_flags = SA_ONSTACK;
  sigfillset(&action.sa_mask);
  for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT})
    sigaction(signal, &action, nullptr);
#endif
}

} // namespace miniopt
