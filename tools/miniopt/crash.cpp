#include "crash.h"

#include "driver.h"
#include "pipeline/runner.h"

#include <csignal>
#include <unistd.h>

namespace miniopt {
namespace {

void say(std::string_view text) {
  [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, text.data(), text.size());
}

[[maybe_unused]] void onCrash(int) {
  say("miniopt: internal error: crashed");
  if (const Step* step = currentStep()) {
    for (const std::string_view part : {std::string_view(" in "), step->pass.name}) say(part);
    say(step->function ? " on @" : " on the module");
    if (step->function) say(step->function->name());
  }
  say("\n");
  _exit(OwnFault);
}

} // namespace

void reportCrashes() {
#ifndef MINIOPT_SANITIZED // A sanitizer's own report says more.
  for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT}) std::signal(signal, onCrash);
#endif
  // Passing a limit on file size then fails the write, which is reported, instead of ending the process.
  std::signal(SIGXFSZ, SIG_IGN);
}

} // namespace miniopt
