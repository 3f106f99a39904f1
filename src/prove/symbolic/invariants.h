// Guesses what holds at the loop headers of two versions that have the same loops.
//
// The first guess is that nothing changes from round to round. Both versions are then run through one round
// on symbolic values. Whatever has changed gets a variable of its own, except that values which were alike on
// entry and are alike again share one. That is repeated until no guess is withdrawn. The guesses need not be
// right: refinement.cpp makes each of them part of what has to be proved.
#pragma once

#include "prove/symbolic/trace.h"

namespace miniopt::prove {

class Invariants {
public:
  enum class Likeness : uint8_t {
    /// The very same term, so that the guess needs no solver.
    SameTerm,
    /// The same number in a few trial runs.
    SameInTrials,
  };

  Invariants(Histories& histories, Likeness likeness) : histories_(histories), likeness_(likeness) {}

  /// These two fill in what is current at the header. The original comes first.
  void guessRegions(Side side, unsigned loop, LoopRound& round);
  void guessVariables(Side side, unsigned loop, LoopRound& round);

  /// Withdraws the guesses that this run has belied. Returns whether there was any.
  bool revise(const Trace& original, const Trace& changed);

  /// The variable whose value stands for this one's, as a side and an index into its `LoopRound::variables`.
  std::pair<Side, size_t> leaderOf(Side side, unsigned loop, const LoopRound::Variable& variable) const;

private:
  using Key = std::tuple<Side, LoopRound::Variable::Kind, size_t>;

  /// Two variables are taken to be equal if they have the same.
  using Looks = std::vector<uint32_t>;

  struct Belief {
    /// Those of one group are equal. Group 0 is not yet sorted out.
    unsigned group = 0;
    std::array<bool, ScalarParts.size()> varies = {};
  };
  struct Leader {
    Side side;
    size_t index;
    Scalar value;
  };
  struct Guess {
    std::map<Key, Belief> beliefs;
    std::map<Looks, Leader> leaders; ///< In the current run, by group and value on entry.
    std::map<Key, std::pair<Side, size_t>> leaderByKey;
    std::array<std::set<size_t>, 2> varyingRegions; ///< By side.
    std::set<size_t> separateRegions;
    unsigned groups = 0;
  };

  bool reviseRegions(Guess& guess, const std::array<const LoopRound*, 2>& rounds) const;
  bool reviseVariables(Guess& guess, const std::array<const LoopRound*, 2>& rounds);
  void addLooks(Looks& looks, const Scalar& value);
  Term inTrial(Term term, unsigned trial);

  Histories& histories_;
  Likeness likeness_;
  std::map<unsigned, Guess> guesses_;
  HashMap<std::pair<Term, unsigned>, Term> trials_;
};

} // namespace miniopt::prove
