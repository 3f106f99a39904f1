#pragma once

#include "analysis/dominators.h"
#include "analysis/inequalities.h"
#include "analysis/range.h"
#include "ir/side_table.h"
#include "support/function_ref.h"
#include "support/hash_map.h"

namespace miniopt {

/// Its attributes allow an object at address 0.
bool mayUseNull(const Function& function);

/// What the branches that lead to a place, and the arithmetic on the way, say about integers and pointers.
/// A pointer counts as a 64-bit number of which only "is not zero" is ever learnt.
///
/// Facts are gathered on a walk down the dominator tree, so they can be asked for only during `walk`.
class ValueRanges {
public:
  ValueRanges(const Function& function, const DominatorTree& tree);

  /// Calls `visit` just before each reachable instruction, which it may change, or replace by a value that
  /// exists. It must create none, and the CFG must stay.
  void walk(FunctionRef<void(Instruction*)> visit);
  /// The same, and calls `visitEntry` for each entry that a plain or two-way branch gives a phi, with the
  /// facts of that edge. It may replace the entry.
  void walk(FunctionRef<void(Instruction*)> visit, FunctionRef<void(Use&)> visitEntry);
  /// The same, but slower to give up the bounds of a loop's phis, and asking `resultOf` about calls that give
  /// integers.
  void walkClosely(FunctionRef<Range(const Instruction*)> resultOf, FunctionRef<void(Instruction*)> visit);

  static bool tracks(const Type* type) {
    return type->isPointer() || (type->isInteger() && type->width() <= Range::MaxWidth);
  }
  static bool tracksInteger(const Type* type) { return type->isInteger() && tracks(type); }
  /// Of a tracked value, here. Empty if this place cannot be reached.
  Range of(const Value* value) const { return value->is<LocalValue>() ? ranges_[value] : ofConstant(value); }
  /// The answer to an `icmp` of tracked values, if it is certain here.
  std::optional<bool> decide(Predicate predicate, const Value* left, const Value* right) const;
  /// The same for a compare that matters only if the condition `holds`, or only if it does not.
  std::optional<bool> decideGiven(const Value* condition, bool holds, const Instruction* compare);
  /// Whether every use of the two integers finds them in this order, so that a flag may promise it.
  bool isAlwaysOrdered(const Value* left, Predicate order, const Value* right) const;
  /// Whether an intrinsic that reports overflow, or saturates, has no need to here.
  bool neverOverflows(const Instruction* call) const;

private:
  using Pair = std::pair<const Value*, const Value*>;
  /// The outcomes that are ruled out when two values are compared as unsigned and as signed.
  struct Excluded {
    uint8_t asUnsigned = 0;
    uint8_t asSigned = 0;
  };
  /// What held before a fact was learnt: either a value's range or, if `value` is null, a pair's relation.
  struct Undo {
    const Value* value;
    Range range;
    Pair pair;
    Excluded excluded;
  };

  /// How much had been learnt at some point of the walk.
  struct Mark {
    size_t undoSize;
    size_t inequalities;
  };

  /// A bound that a phi is compared with, and how many of its entries have been shown to keep it.
  struct WantedBound {
    const Value* limit = nullptr;
    Predicate order = {};
    unsigned entries = 0;
  };

  void settleLoops();
  void walkOnce(const FunctionRef<void(Instruction*)>* visit, uint32_t lastPosition);
  void walkBlock(const Block* block, const FunctionRef<void(Instruction*)>* visit);
  const Block* onlyEntryOf(const Block* block) const;
  bool isSkipped(const Value* value) const { return slice_ && !(*slice_)[value]; }
  Mark mark() const { return {undo_.size(), inequalities_.size()}; }
  void undoTo(Mark mark);
  void narrow(const Value* value, const Range& range, unsigned depth);
  void narrowOperand(const Instruction* instruction, const Range& range, unsigned depth);
  void assume(const Value* condition, bool holds, unsigned depth);
  void assumeSelect(const Instruction* select, bool holds, unsigned depth);
  void assumeRelation(const Value* self, Predicate predicate, const Value* other, unsigned depth);
  void noteOrder(const Value* self, Predicate predicate, const Value* other);
  void assumeNoOverflow(const Instruction* call, unsigned depth);
  void assumeBundles(const Instruction* assumption);
  void assumeEdge(const Instruction* terminator, const Block* destination);
  void assumeAccessible(const Value* address);
  void learnFrom(const Instruction* instruction);
  void feedPhis(const Block* block);
  void feedPhi(const Instruction* phi, const Block* source, bool goesBack);
  bool nullIsValidFor(const Value* pointer) const;
  std::optional<bool> decideByRelation(Predicate predicate, const Value* left, const Value* right) const;
  std::optional<bool> decideByInequalities(Predicate predicate, const Value* left, const Value* right) const;
  static Range ofConstant(const Value* value);
  Range refreshed(const Value* value) const;
  Range promisedFor(const Value* value) const;
  Range compute(const Instruction* instruction) const;
  Range computeGep(const Instruction* gep) const;
  Range computeCall(const Instruction* call) const;
  Range computeCast(const Instruction* cast) const;
  Range computeChecked(const Instruction* call, Flags flags) const;

  // --- phi_bounds.cpp
  /// With the facts of the entry's edge.
  void checkWantedBound(const Instruction* phi, const Value* entry);
  /// `entry` is what `onlyEntryOf` says of its block.
  void boundPhi(const Instruction* phi, const Block* entry);
  bool isSureLimit(const Value* limit) const;
  /// `next` is what the back edge gives the phi.
  void noteTrend(const Instruction* phi, const Value* next);
  /// For a phi with two entries, of which the other comes along a back edge.
  void boundCounter(const Instruction* phi, const Block* entry);
  void assumeLimit(const Instruction* phi, const Value* start, Predicate order, const Value* limit);
  void assumeBound(const Instruction* phi, Predicate order, const Value* bound);

  const Function& function_;
  const DominatorTree& tree_;
  bool nullIsValid_;
  uint32_t idLimit_; ///< To check that a visitor creates nothing.
  ValueTable<Range> ranges_;
  ValueTable<Range> incoming_; ///< For each phi, all that has flowed into it so far.
  HashMap<Pair, Excluded> relations_;
  Inequalities inequalities_;
  ValueTable<uint32_t> timesTested_; ///< By the branches that lead here. What was tested is not poison.
  ValueTable<uint8_t> brokenTrends_; ///< For a loop's phi, a bit for each way in which it is not monotonic.
  HashMap<const Instruction*, WantedBound> wantedBounds_;
  std::vector<Undo> undo_;
  std::optional<ValueTable<bool>> slice_; ///< While loops settle. Any other value may be anything.
  bool grewAlongBackEdge_ = false;
  bool widens_ = true;
  bool notesRelations_ = false; ///< Only a visitor can ask for them.
  const FunctionRef<void(Use&)>* visitEntry_ = nullptr;
  const FunctionRef<Range(const Instruction*)>* resultOf_ = nullptr;
};

} // namespace miniopt
