// What both engines are asked, and what comes of it.
#pragma once

#include "ir/function.h"

#include <chrono>
#include <string>

namespace miniopt::prove {

/// Does `changed` refine `original`? Both have bodies. They may be in one module or in two, whose globals are
/// then matched by name. Nothing is written to either.
struct Question {
  const Function& original;
  const Function& changed;
  /// What messages call the two.
  std::string originalLabel = "the original";
  std::string changedLabel = "the new version";
  /// The change may have counted on the whole module: on what its callers pass to an internal function, and
  /// on what is stored in, or read from, internal variables. A difference that lies only there decides
  /// nothing.
  bool mayCountOnModule = false;
};

using Deadline = std::chrono::steady_clock::time_point;

/// An input on which the interpreter has seen the two differ.
struct Counterexample {
  /// "result", "poison", "undef", "undefined-behaviour", "memory", "calls", "termination" or "attributes".
  std::string_view kind;
  /// One short line without a newline, such as "for %x = -1 it returns -1, not 0".
  std::string summary;
  /// Indented lines for people: the input, both results, and where and why they part.
  std::string explanation;
  /// Each argument's name and value, as the explanation shows them.
  std::vector<std::pair<std::string, std::string>> arguments = {};
  /// False if the difference may be excused by `Question::mayCountOnModule`.
  bool isConclusive = true;
};

} // namespace miniopt::prove
