// What --prove has found, for people and for scripts.
#pragma once

#include "interp/weights.h"
#include "prove/prover.h"

#include <array>

namespace miniopt {

/// One line, and indented ones below it for a counterexample or for code that was never reached.
std::string formatFinding(const prove::Finding& finding);

/// The findings so far.
class VerdictTally {
public:
  void add(const prove::Finding& finding);

  size_t count(prove::Verdict::Kind kind) const { return counts_[static_cast<size_t>(kind)]; }
  /// Notes are not counted.
  size_t total() const;
  /// "3 proved, 1 tested".
  std::string summary() const;
  /// "different" if one is wrong, "same" if all are of this kind, and otherwise "inconclusive".
  std::string_view conclusion(prove::Verdict::Kind enough) const;
  /// For --result. The two modules are null unless one was judged against the other.
  std::string toJson(std::string_view verdict, const Module* original, const Module* changed,
                     const Weights& weights) const;

private:
  std::array<size_t, static_cast<size_t>(prove::Verdict::Kind::Note) + 1> counts_{};
  /// Without their questions.
  std::vector<prove::Finding> findings_;
};

} // namespace miniopt
