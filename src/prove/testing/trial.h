// Runs both versions on one input, side by side, from event to event.
#pragma once

#include "prove/testing/refinement.h"

#include <set>

namespace miniopt::prove::testing {

struct Difference {
  std::string_view kind; ///< As in `Counterexample`.
  /// What the new version does, such as "returns -1, not 0".
  std::string summary;
  // What each does, such as "returns 0", and where.
  std::string before;
  std::string after;
  const Value* beforeAt = nullptr;
  const Value* afterAt = nullptr;
  Cause cause = {};
  bool isConclusive = true;
  /// How many of each callee's replies came before it.
  std::map<std::string, size_t> repliesUsed = {};
};

class Trial {
public:
  enum class Verdict : uint8_t {
    Same,
    Different,
    /// The original has undefined behaviour, or might have; or the two cannot be compared.
    Useless,
    TooLong,
    Unsupported,
  };

  /// What is made up is added to the scenario.
  Trial(Subject& subject, Scenario& scenario, uint64_t mostSteps);
  Verdict run();

private:
  Inputs inputs_;

public:
  Machine original;
  Machine changed;
  Difference difference;
  std::string obstacle;
  /// How many of each callee's replies were used.
  std::map<std::string, size_t> repliesUsed;

private:
  /// A write or a free of a callee's, as the original has allowed it.
  struct Effect {
    Word before;
    Word after;
    unsigned bytes; ///< 0 frees the object.
    Word value;
  };
  struct PureCall {
    size_t reply;
    const Instruction* at;
    std::string text;
    std::array<bool, 2> isMadeBy = {};
    bool mayBeDropped = true;
  };

  // --- trial.cpp
  Verdict runOnce();
  Verdict runSideBySide();
  Verdict judgeCalleeThatNeverReturns();
  Verdict verdictOn(const Halt& halt);
  Verdict finishOriginal(bool mayHaveEnded);
  void advance(Machine& machine);
  bool isPure(const Machine& machine) const;
  bool originalMayEndHere() const;
  std::string describe(Machine& machine);
  bool differ(std::string_view kind, std::string summary = {});
  bool differ(const Mismatch& mismatch, std::string_view kind, const std::string& when);

  // --- trial_comparisons.cpp. Each is true if it has found a difference.
  bool compareEvents();
  bool compareSequences();
  bool compareRows(size_t index, const Type* type, std::string_view kind);
  bool compareCalls();
  bool compareArgument(unsigned index);
  bool comparePointerArgument(unsigned index);
  bool compareContents(const Counterpart& objects, uint64_t start, uint64_t end, const std::string& when);
  bool comparePromises();
  bool compareAccesses();
  bool compareInstructionsThatAccess(const Instruction* before, const Instruction* after);
  bool compareEnds();
  bool comparePureCalls();
  bool compareSharedMemory(bool isAtEnd, const std::string& when);
  bool isLeftUndefined(ObjectId id) const;
  bool isSeenOutside(ObjectId id, bool isAtEnd);

  // --- trial_replies.cpp
  /// False if the callee never returns.
  bool answerCall(bool inBoth);
  void answerPureCall(Machine& machine);
  Reply& replyAt(const Event& call, size_t index);
  Reply makeUpReply(const Event& call, size_t index);
  void makeUpWrites(const Event& call, Reply& reply);
  void fillArray(const Event& call, Reply& reply);
  size_t lentObject(ScenarioObject::Kind kind, unsigned number);
  std::optional<Effect> reachThroughArgument(size_t object, unsigned bytes) const;
  void applyEffects(const Reply& reply, bool inBoth);
  std::optional<Effect> permit(size_t object, uint64_t offset, unsigned bytes);
  void apply(const Effect& effect, bool inBoth);
  Row resultOf(Machine& machine, const Reply& reply);

  Subject& subject_;
  Scenario& scenario_;
  uint64_t mostSteps_;
  Refinement refinement_;
  std::map<std::string, PureCall> pureCalls_;
  /// The callees that the original has called as functions that write no memory.
  std::set<std::string> pureCallees_;
  /// The callee that the new version has called out of turn.
  std::string unexpectedCallee_;
  std::optional<Halt> changedHalt_;
};

/// It writes no memory, so it is no event.
bool writesNothing(const Event& call);

} // namespace miniopt::prove::testing
