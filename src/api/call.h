// What every function of the C interface goes through: the session's gate, and its error.
#pragma once

#include "api/view.h"
#include "transforms/pass.h"

#include <atomic>

namespace miniopt::api {

class Host;

/// What a running pass has in place of a Host.
struct PassRun {
  View view;
  const PassContext& context;
};

} // namespace miniopt::api

struct miniopt_session {
  /// The module, for a caller of either kind.
  miniopt::api::View& view() const;
  /// These throw Misuse for the other kind of session.
  miniopt::api::Host& host() const;
  const miniopt::PassContext& pass() const;

  /// Keeps the text for the caller.
  const char* give(std::string text, size_t* size = nullptr);

  // One of these two is set.
  miniopt::api::Host* owned = nullptr;
  miniopt::api::PassRun* passRun = nullptr;

  std::atomic<bool> isBusy = false;
  /// A call came while it was busy, and so could not write its error.
  std::atomic<bool> hasRefused = false;
  std::optional<std::string> error = std::nullopt;
  std::string takenError = {};
  std::string givenText = {};
};

namespace miniopt::api {

/// Keeps every other call out of a session while it lives.
class Turn {
public:
  explicit Turn(miniopt_session& session) : session_(session), isGranted_(!session.isBusy.exchange(true)) {}
  Turn(const Turn&) = delete;
  Turn& operator=(const Turn&) = delete;
  ~Turn() {
    if (isGranted_) session_.isBusy = false;
  }

  bool isGranted() const { return isGranted_; }

private:
  miniopt_session& session_;
  bool isGranted_;
};

/// Does the work if the session is free and has no error. Whatever it throws becomes the session's error.
bool attempt(miniopt_session* session, FunctionRef<void()> work) noexcept;

/// The same for work that has a result, which is zero after a failure.
template <class Work>
auto answer(miniopt_session* session, const Work& work) noexcept {
  decltype(work()) result{};
  attempt(session, [&] { result = work(); });
  return result;
}

/// For work that finds or makes a value or type.
template <class Work>
miniopt_handle answerWithHandle(miniopt_session* session, const Work& work) noexcept {
  return answer(session, [&] {
    View& view = session->view();
    return view.handle(work(view));
  });
}

// These check what C cannot. `role` is as in "the name".
std::string_view textArgument(const char* text, std::string_view role);

template <class Item>
std::span<const Item> arrayArgument(const Item* items, size_t count) {
  if (!items && count != 0) throw misuse("an array of {} items is NULL", count);
  return {items, count};
}

inline std::string_view bytesArgument(const char* bytes, size_t size) {
  return {arrayArgument(bytes, size).data(), size};
}

} // namespace miniopt::api
