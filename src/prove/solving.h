// The second engine: asks Z3 whether there is any input on which the two versions differ.
#pragma once

#include "prove/question.h"

#include <optional>

namespace miniopt::prove {

struct SolverReport {
  enum class Kind : uint8_t {
    Proved,
    /// For every run in which no loop goes round more than `rounds` times.
    ProvedUpTo,
    /// The interpreter has confirmed the counterexample.
    Refuted,
    /// The function has something that the encoding lacks.
    Unsupported,
    /// Time or memory ran out, or the interpreter did not confirm what the solver found.
    GaveUp,
  };

  Kind kind;
  unsigned rounds = 0;
  std::optional<Counterexample> counterexample = std::nullopt;
  /// For the last two kinds: a phrase, such as "the instruction 'va_arg'" or "the time ran out".
  std::string reason = {};
};

/// Whether the program `z3` is on PATH.
bool hasSolver();

enum class Induction : uint8_t { Needless, Proves, Fails };

// These are safe on several threads at once.

/// The first attempt, for a function with loops. It leaves some of the time.
Induction tryInduction(const Question& question, Deadline deadline, unsigned megabytes);
/// All further attempts.
SolverReport solve(const Question& question, Deadline deadline, unsigned megabytes);

} // namespace miniopt::prove
