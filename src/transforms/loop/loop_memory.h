// Answers what a simple loop does to memory, in any of its rounds. It lists the loop's accesses once, and
// asks alias analysis about them. Once a budget of such questions is spent, every answer is "it may".
#pragma once

#include "analysis/alias.h"
#include "analysis/alias_scopes.h"
#include "analysis/loops.h"

namespace miniopt {

class LoopMemory {
public:
  explicit LoopMemory(const Loop& loop);

  /// As they were when this was made: some may have been moved or erased since.
  std::span<Instruction* const> accesses() const { return accesses_; }
  std::span<Instruction* const> writers() const { return writers_; }
  /// No instruction of the loop may unwind, or fail to return.
  bool allContinue() const { return allContinue_; }

  /// An instruction that may write what this load or call reads; null if there is none.
  const Instruction* findClobber(const Instruction* reader);
  /// Whether this one may do so.
  bool clobbers(const Instruction* writer, const Instruction* reader);
  bool mayTouch(const Instruction* access, const Location& place);
  /// For a remark on the access that the last answer blamed: `usual`, unless the budget was the cause.
  std::string_view noteOr(std::string_view usual) const;

  /// For questions that do not count against the budget.
  AliasAnalysis& aliases() { return aliases_; }

private:
  bool isOverBudget() const { return questionsLeft_ < 0; }
  bool clobbers(const Instruction* writer, const Instruction* reader, const std::optional<Location>& loaded);
  bool clobbersCall(const Instruction* writer, const Instruction* call);

  AliasAnalysis aliases_;
  LoopScopes scopes_;
  std::vector<Instruction*> accesses_;
  std::vector<Instruction*> writers_;
  bool allContinue_ = true;
  long questionsLeft_;
};

} // namespace miniopt
