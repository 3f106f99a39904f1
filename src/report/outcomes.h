// How a run ended, and what it executed, for people and for scripts.
#pragma once

#include "interp/check.h"
#include "interp/weights.h"
#include "report/function_filter.h"
#include "report/measurements.h"

namespace miniopt {

/// As --result has them.
std::string_view nameOf(Ending ending);
std::string_view nameOf(Comparison::Verdict verdict);

/// What came of one input. A plain run has only `changed`.
struct InputResult {
  std::string input;
  std::optional<Outcome> original = {};
  std::optional<Outcome> changed = {};
  std::optional<Comparison::Verdict> verdict = {};
  std::string_view reason = {};
  std::string explanation = {};

  static InputResult of(std::string input, const Outcome& expected, Comparison comparison);
  /// The changed version's, if that was run.
  const Outcome& outcome() const { return changed ? *changed : *original; }
};

/// The one that speaks for all: the first of those whose verdict, or else whose ending, is the worst.
const InputResult& decidingResult(std::span<const InputResult> results);

/// What --compare prints.
std::string formatComparison(const InputResult& result, const Weights& weights = {});
std::string formatProfile(const Profile& profile, TableFormat format, const FunctionFilter& filter,
                          const Weights& weights);
/// For --result. `original` is null for a plain run.
std::string formatResult(std::span<const InputResult> results, const Module* original, const Module& changed,
                         const Weights& weights = {});

} // namespace miniopt
