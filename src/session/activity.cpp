#include "session/activity.h"

#include "support/process.h"

#include <atomic>

namespace miniopt {
namespace {

// A crash handler reads it.
std::atomic<const char*> latestActivity = "reading the command line";

} // namespace

void beginActivity(const char* activity) {
  if (ownsProcess()) latestActivity = activity;
}

const char* currentActivity() { return latestActivity; }

} // namespace miniopt
