// A broken pass is often noticed late: by a later pass, by the last verification, or by the printer.
// Verifying after each step finds most culprits. For the rest, a binary search finds the step after which the
// module can no longer be converted, verified and printed. A run that succeeds pays for neither.
#include "session/blame.h"

#include "session/activity.h"

namespace miniopt {
namespace {

/// Lets only the first steps run. It counts them as --opt-bisect-limit does.
struct StepLimit : Observer {
  explicit StepLimit(size_t limit) : limit(limit) {}

  bool allows(const Step& step) override {
    if (step.pass.onlyLooks()) return true;
    if (count == limit) return false;
    ++count;
    last = step.describe();
    return true;
  }

  size_t limit;
  size_t count = 0;
  std::string last;
};

struct Replay {
  size_t steps = 0;
  std::string lastStep;
  std::optional<std::string> fault;
  bool faultNamesPass = false;
};

Replay replay(const Session& original, size_t mostSteps, bool verifyEach) {
  StepLimit limit(mostSteps);
  SessionOptions options = original.options();
  options.run.verifyEach = verifyEach;
  options.run.observers = {&limit};
  try {
    Session session(original.module().source().copy(), options);
    session.run();
    session.finish();
    session.print([](std::string_view) {});
    return {limit.count, limit.last, std::nullopt};
  } catch (const std::exception& error) {
    const bool namesPass = dynamic_cast<const PassFailure*>(&error) != nullptr;
    const bool isOutOfMemory = dynamic_cast<const std::bad_alloc*>(&error) != nullptr;
    if (isOutOfMemory) return {limit.count, limit.last, std::nullopt};
    return {limit.count, limit.last, describeInternalError(error), namesPass};
  }
}

} // namespace

std::string describeInternalError(const std::exception& error) {
  if (dynamic_cast<const PassFailure*>(&error)) return error.what();
  return fmt::format("while {}: {}", currentActivity(), error.what());
}

std::string traceInternalError(const std::exception& error, const Session& session, size_t mostSteps) {
  std::string asNoticed = describeInternalError(error);
  Replay failing = replay(session, mostSteps, true);
  if (!failing.fault) return asNoticed;
  if (failing.faultNamesPass) return *failing.fault;
  if (const Replay withoutPasses = replay(session, 0, false); withoutPasses.fault)
    return fmt::format("{} (also without any pass)", *withoutPasses.fault);

  for (size_t soundSteps = 0; soundSteps + 1 < failing.steps;) {
    const size_t middle = (soundSteps + failing.steps) / 2;
    if (Replay attempt = replay(session, middle, false); attempt.fault)
      failing = std::move(attempt);
    else
      soundSteps = middle;
  }
  return fmt::format("{} leads to a failure {}", failing.lastStep, *failing.fault);
}

} // namespace miniopt
