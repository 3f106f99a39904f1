#pragma once

#include "prove/question.h"
#include "prove/symbolic/frame.h"
#include "prove/symbolic/invariants.h"

namespace miniopt::prove {

/// One way to encode a question.
struct Approach {
  UndefModel undefModel;
  Expansions expansions;
  /// If set, loops are encoded for induction. Otherwise they are unrolled.
  std::optional<Invariants::Likeness> induction = std::nullopt;
  unsigned mostRounds = 0;
};

/// What the encoders of the two sides share.
class Setting {
public:
  /// Throws Unsupported.
  Setting(const Question& question, const Approach& chosen, Deadline deadline);

  const Frame& frameOf(Side side) const { return side == Side::Original ? original_ : changed_; }
  /// Both have the same loops, nested alike.
  bool haveSameLoops() const { return original_.nesting() == changed_.nesting(); }
  /// What all of the original's calls of this callee promise; null if it has none.
  const Promises* promisesOfCallee(const std::string& callee) const;
  /// The original has calls through pointers, and none that names this function.
  bool isCalledThroughPointer(const Function& callee) const;

  const Approach& approach;
  smt::Terms terms;

private:
  Frame original_;
  Frame changed_;

public:
  /// Some attribute depends on which parameter a pointer is based on.
  const bool tracksParameters;
  Objects objects;
  Histories histories;
  std::optional<Invariants> invariants;
  /// The new version has no fast-math flag that makes results inexact, so the original had best be exact too.
  bool isExact = true;
  /// It calls `malloc` less often, which is right only where the original's calls succeed.
  bool dropsAllocations = false;

private:
  void addGlobalsIn(const Constant* constant);
  void survey(Side side);
  void requireOneEnvironment() const;

  const Question& question_;
  HashSet<const Global*> seenGlobals_;
  std::map<std::string, Promises> promises_;
  std::array<size_t, 2> allocations_ = {};
};

/// The callee's name, or a word for any that is not known.
std::string nameOfCallee(const Function* callee);

} // namespace miniopt::prove
