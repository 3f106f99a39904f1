// Asks the program `z3`. As a process of its own it can be held to limits of time and memory, and miniopt
// needs no part of it until then.
#pragma once

#include "prove/smt/term.h"

#include <optional>

namespace miniopt::smt {

/// The values of some terms in one solution.
class Model {
public:
  void add(Term term, UInt128 value) { values_[term] = value; }
  /// The low 128 bits of a constant, or of a term that was asked for.
  UInt128 operator[](Term term) const {
    return term->isConstant() ? term->value.asUnsigned() : values_.at(term);
  }
  bool holds(Term condition) const { return (*this)[condition] != 0; }

private:
  HashMap<Term, UInt128> values_;
};

struct Answer {
  enum class Kind : uint8_t { Impossible, Possible, Unknown };

  Kind kind;
  Model model = {};
  /// Why it is unknown, such as "the time ran out".
  std::string reason = {};

  bool isImpossible() const { return kind == Kind::Impossible; }
  bool isPossible() const { return kind == Kind::Possible; }
};

struct Limits {
  std::chrono::steady_clock::time_point deadline;
  unsigned megabytes;
};

bool isZ3Installed();

/// Can the condition hold? If so, the model has the values of `wanted`.
Answer check(Term condition, std::span<const Term> wanted, Limits limits);

/// What Z3 prints for a script, however long that takes.
std::string runZ3(std::string_view script);
/// A line that Z3 prints for `eval`. Nothing if it is no number or truth value.
std::optional<UInt128> readValue(std::string_view line);

} // namespace miniopt::smt
