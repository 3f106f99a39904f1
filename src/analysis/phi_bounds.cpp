// The part of `ValueRanges` that bounds a phi by other values. Where paths meet, a bound holds if it does on
// each edge; the one that is tried is the first that the phi is compared with. In a loop it holds by
// induction: the first value has it, and the back edge keeps it.
//
//   i = start; ...; i += step        start <= i, if the step neither falls nor wraps; likewise downwards
//   do ... while (++i < n)           i < n, if start < n; also with `!=`, for a step of 1
//   while (i != n) ... ++i           i <= n, if start <= n; also with `<`, and if `i` is tested at the bottom
#include "analysis/definedness.h"
#include "analysis/value_ranges.h"

namespace miniopt {
namespace {

using Proof = Inequalities::Proof;
using Side = Inequalities::Side;

// A phi may have thousands of users, and is searched once for each of its entries.
constexpr unsigned MostUsers = 8;

/// How a phi may stand to its first value.
constexpr Predicate Trends[] = {Predicate::Uge, Predicate::Ule, Predicate::Sge, Predicate::Sle};

/// A compare that holds on an edge.
struct EdgeTest {
  Predicate predicate;
  const Value* other;
};

/// The first compare of the phi with a variable.
std::optional<EdgeTest> firstBoundAskedOf(const Instruction* phi) {
  unsigned seen = 0;
  for (const Use& use : phi->uses()) {
    if (++seen > MostUsers) break;
    const Instruction* compare = use.user();
    if (!compare->is(Opcode::ICmp) || isEquality(compare->predicate())) continue;
    const Value* other = compare->operand(1 - use.operandIndex());
    if (!other->is<LocalValue>()) continue;
    const Predicate asked = use.operandIndex() == 0 ? compare->predicate() : swapped(compare->predicate());
    return EdgeTest{asked, other};
  }
  return std::nullopt;
}

/// How `subject` compares whenever the block's branch goes to `destination`.
std::optional<EdgeTest> testOnEdge(const Block* block, const Block* destination, const Value* subject) {
  const Instruction* branch = block->terminator();
  if (!branch->is(Opcode::CondBr) || branch->successor(0) == branch->successor(1)) return std::nullopt;
  const Instruction* compare = branch->condition()->as(Opcode::ICmp);
  if (!compare) return std::nullopt;
  const bool holds = branch->successor(0) == destination;
  const Predicate predicate = holds ? compare->predicate() : inverse(compare->predicate());
  if (compare->operand(0) == subject) return EdgeTest{predicate, compare->operand(1)};
  if (compare->operand(1) == subject) return EdgeTest{swapped(predicate), compare->operand(0)};
  return std::nullopt;
}

/// Those that the phi itself has to pass, at the top of its loop or at the bottom.
SmallVector<EdgeTest, 2> testsBeforeNextRound(const Instruction* phi, const Block* latch,
                                              const DominatorTree& tree) {
  SmallVector<EdgeTest, 2> tests;
  const Block* header = phi->block();
  if (const std::optional<EdgeTest> atBottom = testOnEdge(latch, header, phi)) tests.push_back(*atBottom);
  if (!header->terminator()->is(Opcode::CondBr)) return tests;
  for (const Block* body : header->successors()) {
    const std::optional<EdgeTest> atTop = testOnEdge(header, body, phi);
    if (atTop && body->hasOneUse() && tree.dominates(body, latch)) tests.push_back(atTop.value());
  }
  return tests;
}

/// The strict orders in which a counter stands to a limit that it nears by steps of one.
SmallVector<Predicate, 2> ordersOfApproach(const Instruction* phi, const Value* next) {
  const Instruction* sum = next->as(Opcode::Add);
  const Integer* step = sum && sum->operand(0) == phi ? intValue(sum->operand(1)) : nullptr;
  if (step && step->isOne()) return {Predicate::Ult, Predicate::Slt};
  if (step && step->isAllOnes()) return {Predicate::Ugt, Predicate::Sgt};
  return {};
}

} // namespace

void ValueRanges::noteTrend(const Instruction* phi, const Value* next) {
  for (unsigned index = 0; index < std::size(Trends); ++index) {
    const unsigned bit = 1U << index;
    if ((brokenTrends_[phi] & bit) != 0) continue;
    const Side side = holdsFor(Trends[index], outcome::Greater) ? Side::Above : Side::Below;
    if (!inequalities_.movesOnlyTo(side, next, phi, isSigned(Trends[index]))) brokenTrends_[phi] |= bit;
  }
}

void ValueRanges::assumeBound(const Instruction* phi, Predicate order, const Value* bound) {
  narrow(phi, of(phi).where(order, of(bound)), 0);
  // Not the other way round: the phi may be poison where its bound is not.
  inequalities_.add(phi, order, bound, Proof::ByConstruction);
}

void ValueRanges::assumeLimit(const Instruction* phi, const Value* start, Predicate order,
                              const Value* limit) {
  if (!tree_.isAvailable(limit, phi->block()->first())) return;
  if (inequalities_.prove(start, order, limit) == Proof::None) return;
  if (isSureLimit(limit)) assumeBound(phi, order, limit);
}

/// A proof about a limit says nothing if that is poison, and the program may end before it is looked at.
bool ValueRanges::isSureLimit(const Value* limit) const {
  const auto* local = limit->as<LocalValue>();
  const bool isTested = local && timesTested_[local] != 0;
  return isTested || isNeverUndefOrPoison(limit);
}

void ValueRanges::checkWantedBound(const Instruction* phi, const Value* entry) {
  const std::optional<EdgeTest> asked = firstBoundAskedOf(phi);
  if (!asked || !tree_.isAvailable(asked.value().other, phi->block()->first())) return;
  if (!isSureLimit(asked->other)) return;
  Predicate order = asked->predicate;
  if (inequalities_.prove(entry, order, asked->other) == Proof::None) {
    order = inverse(order);
    if (inequalities_.prove(entry, order, asked->other) == Proof::None) return;
  }
  // Two edges may give opposite answers, and the visitor may change the phi's uses between them.
  WantedBound& wanted = wantedBounds_.try_emplace(phi, WantedBound{asked->other, order}).first->second;
  if (wanted.limit == asked->other && wanted.order == order) ++wanted.entries;
}

void ValueRanges::boundPhi(const Instruction* phi, const Block* entry) {
  if (entry && phi->operandCount() == 2) return boundCounter(phi, entry);
  const WantedBound wanted = lookup(wantedBounds_, phi);
  if (wanted.entries == phi->operandCount()) assumeBound(phi, wanted.order, wanted.limit);
}

void ValueRanges::boundCounter(const Instruction* phi, const Block* entry) {
  const Block* header = phi->block();
  const unsigned backEdge = phi->incomingBlock(0) == entry ? 1 : 0;
  const Block* latch = phi->incomingBlock(backEdge);
  const Value* start = phi->incomingValue(entry);
  const Value* next = phi->operand(backEdge);
  if (!tree_.isReachable(latch)) return;

  for (unsigned index = 0; index < std::size(Trends); ++index)
    if ((brokenTrends_[phi] & (1U << index)) == 0) assumeBound(phi, Trends[index], start);

  const std::optional<EdgeTest> atBottom = testOnEdge(latch, header, next);
  if (atBottom && !isEquality(atBottom->predicate))
    assumeLimit(phi, start, atBottom->predicate, atBottom->other);

  for (const Predicate order : ordersOfApproach(phi, next)) {
    if (atBottom && atBottom.value().predicate == Predicate::Ne)
      assumeLimit(phi, start, order, atBottom->other);
    for (const EdgeTest& test : testsBeforeNextRound(phi, latch, tree_))
      if (isAnyOf(test.predicate, Predicate::Ne, order))
        assumeLimit(phi, start, inverse(swapped(order)), test.other);
  }
}

} // namespace miniopt
