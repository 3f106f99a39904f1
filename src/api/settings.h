#pragma once

#include "interp/interpreter.h"
#include "pipeline/tuning.h"
#include "prove/prover.h"
#include "session/session.h"

namespace miniopt::api {

/// The options of a session, which go by their names on the command line.
struct Settings : SessionOptions {
  bool isWholeProgram = false;
  Tuning tuning;
  bool colour = false;
  bool proves = false;
  RunSettings running = {.captures = true};
  prove::Limits proving;

  /// Throws Misuse, and changes nothing, for an unknown name or a wrong value.
  void set(std::string_view name, std::string_view value);
};

} // namespace miniopt::api
