// Compares what a program does before and after it is optimized.
#pragma once

#include "interp/interpreter.h"
#include "pipeline/observer.h"

namespace miniopt {

struct Comparison {
  enum class Verdict : uint8_t { Same, Different, Inconclusive };

  Verdict verdict;
  /// Lines for people. Empty if they are the same.
  std::string explanation = {};
  Outcome outcome = {}; ///< Of the optimized program.
};

/// Runs the original once, and then judges any number of versions against it.
class Referee {
public:
  Referee(const Module& original, const RunSettings& settings, ProgramInput& input, bool colour);

  const Outcome& expected() const { return expected_; }
  /// Why nothing can be judged, in lines for people; empty if something can.
  const std::string& objection() const { return objection_; }
  /// `label` is what messages call the version. `isExact` says that it has no licence to round otherwise,
  /// whatever flags and pragmas the original has.
  Comparison judge(const Module& version, std::string_view label, bool isExact = false) const;

private:
  std::string findExcuse(const Module& version, const Outcome& outcome, const RunSettings& limited,
                         bool isExact) const;
  std::string render(const Outcome& outcome, const Module& module) const;

  const Module& original_;
  RunSettings settings_;
  ProgramInput& input_;
  bool colour_;
  Outcome expected_;
  std::string objection_;
};

/// A pass has changed what the program does.
struct CheckFailure : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Has the program judged after each step that changes it. Throws CheckFailure.
class Checker : public Observer {
public:
  Checker(const Referee& referee, std::function<void(const Outcome&)> onFailure)
      : referee_(referee), onFailure_(std::move(onFailure)), last_(referee.expected()),
        doubt_(referee.objection()) {}
  void before(const Step& step) override;
  void after(const Step& step, std::span<const Remark>) override;

  /// Why the check was given up; empty if it was not.
  const std::string& doubt() const { return doubt_; }
  size_t runs() const { return runs_; }
  const Outcome& last() const { return last_; }

private:
  const Referee& referee_;
  std::function<void(const Outcome&)> onFailure_;
  Outcome last_;
  std::string doubt_;
  size_t runs_ = 0;
  /// Found before the step, which may use up the flag or the pragma that lets it round otherwise.
  bool isStepExact_ = false;
};

} // namespace miniopt
