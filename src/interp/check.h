// Compares what a program does before and after it is optimized.
#pragma once

#include "interp/interpreter.h"
#include "pipeline/observer.h"

namespace miniopt {

struct Comparison {
  enum class Verdict : uint8_t { Same, Different, Inconclusive };

  Verdict verdict;
  /// Why it is inconclusive, as a word for scripts.
  std::string_view reason = {};
  /// Lines for people. Empty if they are the same.
  std::string explanation = {};
  /// Of the optimized program, unless the original gave no cause to run it.
  std::optional<Outcome> outcome = {};
};

/// Runs the original once, and then judges any number of versions against it.
class Referee {
public:
  Referee(const Module& original, const RunSettings& settings, ProgramInput& input, bool colour);

  const Outcome& expected() const { return expected_; }
  /// Whether the original exits or aborts. If not, a version can be wrong, but never the same.
  bool hasOriginalEnded() const;
  /// Whether a version can be wrong: the original ends, or prints something before its undefined behaviour.
  bool canJudge() const;
  /// `label` is what messages call the version. `isExact` says that it has no licence to round otherwise,
  /// whatever flags and pragmas the original has.
  Comparison judge(const Module& version, std::string_view label, bool isExact = false) const;
  /// The verdict on a version that is the original itself.
  Comparison judgeUnchanged() const;
  /// For a version that is different: what both did last before their outputs part, in lines for people.
  std::string showLastEvents(const Module& version, std::string_view label, const Outcome& outcome) const;

private:
  struct Excuse {
    std::string_view reason;
    std::string explanation;
  };

  RunSettings limitedSettings() const;
  Outcome runVersion(const Module& version) const;
  Excuse blameOriginal() const;
  std::optional<Excuse> findExcuse(const Module& version, const Outcome& outcome, bool isExact) const;
  std::string render(const Outcome& outcome, const Module& module) const;

  const Module& original_;
  RunSettings settings_;
  ProgramInput& input_;
  bool colour_;
  Outcome expected_;
};

/// A pass has changed what the program does.
struct CheckFailure : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Has the program judged after each step that changes it. Throws CheckFailure.
class Checker : public Observer {
public:
  /// `input` is how a failure names the program's input, or is empty.
  Checker(const Referee& referee, std::string input, std::function<void()> onFailure);
  void before(const Step& step) override;
  void after(const Step& step, std::span<const Remark>) override;

  size_t runs() const { return runs_; }
  /// That of the last step that was judged. One that is inconclusive says why the check was given up.
  const Comparison& last() const { return last_; }

private:
  const Referee& referee_;
  std::string input_;
  std::function<void()> onFailure_;
  Comparison last_;
  bool isGivenUp_;
  size_t runs_ = 0;
  /// Found before the step, which may use up the flag or the pragma that lets it round otherwise.
  bool isStepExact_ = false;
};

} // namespace miniopt
