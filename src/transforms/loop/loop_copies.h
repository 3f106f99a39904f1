// Ways to copy a simple, closed loop, for the edits of `rebuildLoops`. As the loop is closed, only the phis
// of its exits need to learn of a copy.
#pragma once

#include "analysis/loops.h"
#include "support/function_ref.h"
#include "transforms/utils/cloning.h"

namespace miniopt {

bool canCopy(const Loop& loop);

/// Copies one round after another, each starting with the values that the one before has left.
class RoundCopier {
public:
  /// The first copy is entered from `source`, which must end in a branch to the header, with these values for
  /// its phis.
  RoundCopier(const Loop& loop, Block* source, std::vector<Value*> entering);
  /// Starts from the preheader.
  explicit RoundCopier(const Loop& loop);

  /// The copy's back edge leads to the original header, but the header's phis are not told.
  void copyRound();
  /// For a loop that is left only from its latch: the last copy always goes on.
  void dropExitTest();
  /// Lets the original loop go on from the last copy, instead of from the preheader.
  void enterOriginal();

  Block* lastLatch() const { return source_; }
  Value* lastValueOf(Value* original) const { return (*last_)[original]; }

private:
  const Loop& loop_;
  Block* preheader_;
  Block* latch_;
  Block* source_;                ///< The next copy is entered from here,
  Block* position_;              ///< stands after this,
  std::vector<Value*> entering_; ///< and has these values for the phis of the header.
  std::optional<Cloner> last_;
};

/// Copies the loop, and enters the copy where `condition` holds, which must be available in the preheader.
Cloner versionLoop(const Loop& loop, Value* condition, std::string_view suffix);

/// A new loop before one that is left only from its latch. It does `factor` rounds at a time, and leaves
/// the rest to the original.
///
///   preheader -> [entry -> body ... -> middle] -> original loop -> exit
///           \_____________________________/ \_______________________/
class LeadingLoop {
public:
  /// `rounds` is the original's number of rounds. Unless `isAllowed`, which may be null, holds, the original
  /// does them all.
  LeadingLoop(const Loop& loop, Value* rounds, uint64_t factor, Value* isAllowed, std::string_view suffix);

  Block* entry;       ///< Has its terminator.
  Block* body;        ///< Holds only `index` so far.
  Block* middle;      ///< Has its terminator.
  Instruction* index; ///< How many rounds have been done.
  Value* covered;     ///< How many this loop does in all.

  /// Ends `last`, which has no terminator yet, with the back edge, and returns that. `finalValueOf` says what
  /// a value of the original has come to in `middle`.
  Instruction* finish(Block* last, FunctionRef<Value*(Value*)> finalValueOf);
  /// After `finish`: where the condition holds at the end of `middle`, the original does all rounds again.
  void startOverIf(Value* condition);

private:
  void chooseInPreheader(Value* rounds, Value* isAllowed);

  const Loop& loop_;
  Block* preheader_;
  Block* latch_;
  Block* exit_;
  Block* rest_;
  uint64_t factor_;
};

} // namespace miniopt
