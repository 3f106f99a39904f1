// Puts a question to both engines, and makes one verdict of their answers.
#pragma once

#include "prove/question.h"
#include "support/function_ref.h"

#include <optional>

namespace miniopt::prove {

struct Verdict {
  enum class Kind : uint8_t {
    Proved,
    /// Proved for the runs in which no loop goes round more than `rounds` times.
    Bounded,
    /// No difference was seen, and none was ruled out.
    Tested,
    /// There is a difference, which the rest of the module may excuse.
    Undecided,
    Unsupported,
    Wrong,
    /// Worth saying, but neither right nor wrong.
    Note,
  };
  struct Line {
    std::string file;
    unsigned number;
    std::string text;
  };

  Kind kind = Kind::Unsupported;
  unsigned rounds = 0;
  size_t inputs = 0;
  /// Why there is no proof, or what is wrong if there is no counterexample.
  std::string reason = {};
  std::optional<Counterexample> counterexample = std::nullopt;
  /// The changed lines of the new version that no input reached.
  std::vector<Line> unreached = {};
  std::chrono::duration<double> time = {};
};

/// One line of the report.
struct Finding {
  /// Such as "@f".
  std::string subject;
  /// Empty for what needs no engine.
  std::optional<Question> question = std::nullopt;
  Verdict verdict = {};
  /// The pass that made the change, if a single step is judged.
  std::string_view pass = {};
};

struct Limits {
  /// Both are for one function.
  std::chrono::duration<double> time{10};
  unsigned megabytes = 2048;
  bool usesSolver = true;
  unsigned threads = 1;
};

Verdict decide(const Question& question, const Limits& limits);

/// Gets each finding with its verdict, in order and on one thread at a time.
using Listener = FunctionRef<void(const Finding&)>;

/// Answers the questions, in parallel.
void decideAll(std::span<Finding> findings, const Limits& limits, Listener listener);

} // namespace miniopt::prove
