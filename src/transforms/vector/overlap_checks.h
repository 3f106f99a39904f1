// The tests before a vector loop, of accesses that may overlap. Accesses that lie close together share one.
#pragma once

#include "analysis/dependence.h"
#include "ir/builder.h"

namespace miniopt {

/// Element by element, so that only the distance between the two matters.
bool moveInStep(const LoopAccess& first, const LoopAccess& second);

class OverlapChecks {
public:
  enum class Outcome : uint8_t {
    Apart,   ///< In the vector loop, the two touch no common byte.
    InOrder, ///< They may, but no two rounds that run at once do so in the wrong order.
    Overlap, ///< The test would always fail.
    CannotCompare,
  };

  /// For two accesses in the order in which they run. `lastRound` is a constant, or the loop's round.
  /// `areSwapped` says that the original loop has them the other way round.
  Outcome add(const LoopAccess& first, const LoopAccess& second, const Polynomial& lastRound,
              bool areSwapped);
  size_t size() const { return leads_.size() + ranges_.size(); }
  /// One `i1` for each test, which holds if `atOnce` rounds may run at a time.
  SmallVector<Value*> write(IRBuilder& builder, Value* backEdges, unsigned atOnce) const;

private:
  /// For accesses that move in step.
  struct Lead {
    const Value* pointer;
    int64_t elementSize;
    /// How many bytes the second is ahead of the first, less one.
    Polynomial most;
    /// How much less that is for other pairs.
    int64_t spread = 0;
  };

  /// The bytes that an access touches in all rounds.
  struct Range {
    Polynomial lowest;
    Polynomial end;

    static Range of(const LoopAccess& access, const Polynomial& lastRound);
    /// One that holds both, if they lie close together.
    std::optional<Range> joinedWith(const Range& other) const;
  };

  struct RangePair {
    const Value* pointer;
    Range first;
    Range second;
  };

  void addLead(const Lead& lead);
  void addRanges(const RangePair& pair);

  std::vector<Lead> leads_;
  std::vector<RangePair> ranges_;
};

} // namespace miniopt
