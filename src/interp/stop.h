#pragma once

#include "interp/interpreter.h"

namespace miniopt::interp {

/// An index into the list of the instructions and globals that a message may point at. 0 is none.
using Site = uint32_t;

/// Where a value that is not known came from.
class Origin {
public:
  Origin() = default;
  static Origin uninitialized(Site site) { return Origin(site << 1); }
  static Origin poison(Site site) { return Origin(site << 1 | 1); }
  Site site() const { return code_ >> 1; }
  bool isPoison() const { return (code_ & 1) != 0; }

private:
  explicit Origin(uint32_t code) : code_(code) {}
  uint32_t code_ = 0;
};

/// Thrown to end the run. The machine adds the place and the call stack.
struct Stop {
  Ending ending;
  std::string_view kind;
  std::string message;
  int status = 0;
  /// Other places involved, and what to say there.
  std::vector<std::pair<Site, std::string>> notes = {};
  std::optional<Origin> origin = {};
};

template <class... Arguments>
[[noreturn]] void undefined(std::string_view kind, fmt::format_string<Arguments...> text,
                            Arguments&&... arguments) {
  throw Stop{Ending::UndefinedBehaviour, kind, fmt::format(text, std::forward<Arguments>(arguments)...)};
}

[[noreturn]] inline void unsupported(std::string_view what) {
  throw Stop{Ending::Unsupported, "unsupported", fmt::format("unsupported by the interpreter: {}", what)};
}

/// `what` is the subject of "depends on".
[[noreturn]] inline void dependsOnUnknown(std::string_view what, Origin origin) {
  throw Stop{.ending = Ending::UndefinedBehaviour,
             .kind = origin.isPoison() ? "poison" : "uninitialized",
             .message = fmt::format("{} depends on {} value", what,
                                    origin.isPoison() ? "a poison" : "an uninitialized"),
             .origin = origin};
}

} // namespace miniopt::interp
