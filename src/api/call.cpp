#include "api/call.h"

#include "api/host.h"
#include "pipeline/pipeline.h"
#include "support/check.h"

using namespace miniopt;
using namespace miniopt::api;

View& miniopt_session::view() const { return passRun ? passRun->view : owned->view(); }

Host& miniopt_session::host() const {
  if (!owned) throw misuse("a pass cannot do this to the module that it is running on");
  return *owned;
}

const PassContext& miniopt_session::pass() const {
  if (!passRun) throw misuse("only a running pass can do this, with the session that it was given");
  return passRun->context;
}

const char* miniopt_session::give(std::string text, size_t* size) {
  givenText = std::move(text);
  if (size) *size = givenText.size();
  return givenText.c_str();
}

namespace miniopt::api {
namespace {

// Short enough for a string to hold it without memory of its own.
constexpr const char* OutOfMemory = "out of memory";

std::string describeCurrentException() {
  try {
    throw;
  } catch (const Diagnostic& fault) {
    return fault.hintText.empty() ? fault.message
                                  : fmt::format("{}\nhint: {}", fault.message, fault.hintText);
  } catch (const std::bad_alloc&) {
    return OutOfMemory;
  } catch (const std::runtime_error& error) {
    return error.what();
  } catch (const std::exception& error) {
    return fmt::format("internal error: {}", error.what());
  }
}

} // namespace

bool attempt(miniopt_session* session, FunctionRef<void()> work) noexcept {
  if (!session) return false;
  const Turn turn(*session);
  if (!turn.isGranted()) session->hasRefused = true;
  if (!turn.isGranted() || session->error) return false;
  try {
    work();
    return true;
  } catch (...) {
    try {
      session->error = describeCurrentException();
    } catch (...) {
      session->error = OutOfMemory;
    }
    return false;
  }
}

std::string_view textArgument(const char* text, std::string_view role) {
  if (!text) throw misuse("{} is NULL", role);
  return text;
}

} // namespace miniopt::api

const char* miniopt_take_error(miniopt_session* session) {
  constexpr const char* Busy =
      "the session is busy: another thread is using it, or it is running passes, and "
      "a pass must use the session that it is given";
  if (!session) return "the session is NULL";
  const Turn turn(*session);
  const bool hasRefused = session->hasRefused.exchange(false);
  if (!turn.isGranted()) return Busy;
  if (!session->error) return hasRefused ? Busy : nullptr;
  session->takenError = *std::exchange(session->error, std::nullopt);
  return session->takenError.c_str();
}

void miniopt_fail(miniopt_session* session, const char* message) {
  attempt(session, [&] { throw Misuse(std::string(textArgument(message, "the message"))); });
}
