// Answers which values an integer may have at a place, and whether a pointer may be null there.
//
// A walk goes down the dominator tree. On entering a block it narrows ranges by the branch that led there; it
// computes each instruction's range from its operands'; and it passes ranges on to the phis of successors. On
// leaving a subtree it undoes the narrowing. Loops are walked first, with only what bears on their phis,
// until those stop growing; then a last walk shows each instruction to the visitor. That walk also notes how
// values compare with each other (inequalities.cpp), and what bounds phis (phi_bounds.cpp).
#include "analysis/value_ranges.h"

#include "analysis/definedness.h"
#include "analysis/known_bits.h"
#include "analysis/promised_range.h"
#include "analysis/range_slice.h"
#include "ir/fold.h"
#include "support/check.h"

#include <algorithm>

namespace miniopt {
namespace {

// Loops are walked until their phis settle, which widening makes quick unless they feed each other in a long
// chain.
constexpr unsigned MostRounds = 5;
// Each level of `and` or `or` may double the work.
constexpr unsigned DeepestCondition = 6;
// An access proves its address not null, and the base of that. Longer chains would be searched at every
// access.
constexpr unsigned MostPointersProved = 2;
// The result of an intrinsic that reports overflow is taken apart once for each of its two members.
constexpr unsigned MostExtractions = 4;
// Whatever the target's, since all that is learnt is "not zero".
constexpr unsigned PointerWidth = Range::MaxWidth;
// Each edge searches the phi for its entry, and the switch for its case.
constexpr unsigned WidestMerge = 64;
// A small number that is not 0 gives a pointer that is not null, however narrow the target's pointers are.
constexpr unsigned NarrowestPointer = 16;
constexpr uint8_t Outcomes = outcome::Less | outcome::Equal | outcome::Greater;

unsigned widthOf(const Value* value) {
  return value->type()->isPointer() ? PointerWidth : value->type()->width();
}
constexpr Range notNull() { return {PointerWidth, INT64_MIN, INT64_MAX, 1, UINT64_MAX}; }
uint8_t outcomesOf(Predicate predicate) { return static_cast<uint8_t>(predicate) & Outcomes; }

bool isTestForNull(Predicate predicate, const Value* right) { return isEquality(predicate) && isZero(right); }

/// Moves each bound that is still moving straight to zero or to its limit.
Range widened(const Range& old, const Range& grown) {
  if (old.isEmpty()) return grown;
  const Range all = Range::full(old.width);
  int64_t low = old.signedMin;
  if (grown.signedMin < low) low = grown.signedMin >= 0 ? 0 : all.signedMin;
  int64_t high = old.signedMax;
  if (grown.signedMax > high) high = all.signedMax;
  return Range::ofSigned(old.width, low, high);
}

/// As Rust makes for an empty vector.
bool isSmallAddress(const Value* pointer) {
  const CompoundKey* cast = expressionOf(pointer, Opcode::IntToPtr);
  const Integer* address = cast ? intValue(cast->parts[0]) : nullptr;
  if (!address || pointer->type()->addressSpace() != 0) return false;
  return !address->isZero() && address->activeBits() <= NarrowestPointer;
}

/// The call, if this takes that member from the result of an intrinsic that reports overflow.
const Instruction* checkedCallOf(const Instruction* extraction, unsigned member) {
  if (!extraction->is(Opcode::ExtractValue)) return nullptr;
  const Instruction* call = extraction->operand(0)->as(Opcode::Call);
  if (!call || !reportsOverflow(builtinOf(call)) || !ValueRanges::tracks(call->argument(0)->type()))
    return nullptr;
  return intValue(extraction->operand(1))->low64() == member ? call : nullptr;
}

struct LoopPhis {
  std::vector<const Instruction*> phis;
  uint32_t lastLatch = 0; ///< No block after this position leads back to a phi.
};

LoopPhis findLoopPhis(const DominatorTree& tree) {
  LoopPhis found;
  for (const Block* block : tree.preorder()) {
    bool isHeader = false;
    for (const Block* source : block->predecessors()) {
      if (!tree.isReachable(source) || tree.position(source) < tree.position(block)) continue;
      isHeader = true;
      found.lastLatch = std::max<uint32_t>(found.lastLatch, tree.position(source));
    }
    if (isHeader) std::ranges::copy(block->phis(), std::back_inserter(found.phis));
  }
  return found;
}

} // namespace

bool mayUseNull(const Function& function) {
  // The second is the spelling up to LLVM 10.
  return function.has(Attr::NullPointerIsValid) || function.attributes().find("null-pointer-is-valid");
}

ValueRanges::ValueRanges(const Function& function, const DominatorTree& tree)
    : function_(function), tree_(tree), nullIsValid_(mayUseNull(function)), idLimit_(function.valueIdLimit()),
      ranges_(function), incoming_(function), inequalities_(function, *this), timesTested_(function),
      brokenTrends_(function) {}

Range ValueRanges::ofConstant(const Value* value) {
  if (const Integer* constant = intValue(value)) return Range::only(*constant);
  if (!value->type()->isPointer()) return Range::full(widthOf(value));
  if (isZero(value)) return Range::only(Integer(PointerWidth, 0));
  if (isSmallAddress(value)) return notNull();
  const auto* global = value->as<Global>();
  return global && isNeverNull(global) ? notNull() : Range::full(PointerWidth);
}

std::optional<bool> ValueRanges::decideByRelation(Predicate predicate, const Value* left,
                                                  const Value* right) const {
  const Excluded known = lookup(relations_, Pair(left, right));
  if (known.asSigned == 0 && known.asUnsigned == 0) return std::nullopt;
  for (const bool asSigned : {false, true}) {
    // Either order can decide an equality.
    if (!isEquality(predicate) && isSigned(predicate) != asSigned) continue;
    const uint8_t possible = Outcomes & ~(asSigned ? known.asSigned : known.asUnsigned);
    if ((possible & outcomesOf(predicate)) == 0) return false;
    if ((possible & ~outcomesOf(predicate)) == 0) return true;
  }
  return std::nullopt;
}

std::optional<bool> ValueRanges::decideByInequalities(Predicate predicate, const Value* left,
                                                      const Value* right) const {
  const auto holds = [&](Predicate order) {
    return inequalities_.prove(left, order, right) != Inequalities::Proof::None;
  };
  if (isEquality(predicate)) {
    if (holds(Predicate::Ult) || holds(Predicate::Ugt)) return predicate == Predicate::Ne;
    return std::nullopt;
  }
  if (holds(predicate)) return true;
  if (holds(inverse(predicate))) return false;
  return std::nullopt;
}

/// More may be known about its operands here than where it was computed.
Range ValueRanges::refreshed(const Value* value) const {
  const bool followsOperands = isIntBinary(value->opcode()) || value->isAnyOf(Opcode::ZExt, Opcode::SExt);
  return followsOperands ? of(value).intersect(compute(value->as<Instruction>())) : of(value);
}

std::optional<bool> ValueRanges::decide(Predicate predicate, const Value* left, const Value* right) const {
  if (const std::optional<bool> answer = decideByRelation(predicate, left, right)) return answer;
  if (left->type()->isPointer())
    return isTestForNull(predicate, right) ? decideCompare(predicate, of(left), of(right)) : std::nullopt;
  const Range leftRange = refreshed(left);
  const Range rightRange = refreshed(right);
  if (leftRange.isEmpty() || rightRange.isEmpty()) return std::nullopt;
  if (const std::optional<bool> answer = decideCompare(predicate, leftRange, rightRange)) return answer;
  // Most compares are tests for one constant, which a chain of inequalities seldom decides.
  if (isEquality(predicate) && right->is<Constant>()) return std::nullopt;
  return decideByInequalities(predicate, left, right);
}

std::optional<bool> ValueRanges::decideGiven(const Value* condition, bool holds, const Instruction* compare) {
  const Mark before = mark();
  assume(condition, holds, 0);
  const std::optional<bool> answer = decide(compare->predicate(), compare->operand(0), compare->operand(1));
  undoTo(before);
  return answer;
}

bool ValueRanges::isAlwaysOrdered(const Value* left, Predicate order, const Value* right) const {
  const Inequalities::Proof proof = inequalities_.prove(left, order, right);
  if (proof != Inequalities::Proof::ByConstruction) return proof == Inequalities::Proof::ByTest;
  return isNeverUndefOrPoison(left) && isNeverUndefOrPoison(right);
}

bool ValueRanges::neverOverflows(const Instruction* call) const {
  const auto [opcode, noWrap] = checkedOperationOf(builtinOf(call));
  const Range left = of(call->argument(0));
  const Range right = of(call->argument(1));
  if (left.isEmpty() || right.isEmpty()) return false;
  if ((provenFlags(opcode, left, right) & noWrap) != 0) return true;
  const bool isUnsignedDifference = opcode == Opcode::Sub && noWrap == flag::NoUnsignedWrap;
  return isUnsignedDifference && isAlwaysOrdered(call->argument(0), Predicate::Uge, call->argument(1));
}

void ValueRanges::undoTo(Mark mark) {
  inequalities_.shrinkTo(mark.inequalities);
  while (undo_.size() > mark.undoSize) {
    const Undo& last = undo_.back();
    if (last.value) {
      ranges_[last.value] = last.range;
    } else {
      relations_[last.pair] = last.excluded;
      --timesTested_[last.pair.first];
    }
    undo_.pop_back();
  }
}

void ValueRanges::narrow(const Value* value, const Range& range, unsigned depth) {
  if (!value->is<LocalValue>()) return;
  Range& current = ranges_[value];
  const Range narrowed = current.intersect(range);
  if (narrowed == current) return;
  undo_.push_back({value, current, {}, {}});
  current = narrowed;
  const auto* instruction = value->as<Instruction>();
  if (instruction && depth <= DeepestCondition) narrowOperand(instruction, narrowed, depth + 1);
}

/// What is learnt about a cast, a product or a sum with a constant says something about its operand.
void ValueRanges::narrowOperand(const Instruction* instruction, const Range& range, unsigned depth) {
  if (instruction->isAnyOf(Opcode::ZExt, Opcode::SExt)) {
    const Value* operand = instruction->operand(0);
    narrow(operand, rangeOfCast(Opcode::Trunc, range, widthOf(operand)), depth);
  } else if (instruction->is(Opcode::Trunc) && tracks(instruction->operand(0)->type())) {
    const Value* operand = instruction->operand(0);
    const bool losesNoBits = instruction->hasFlag(flag::NoUnsignedWrap) ||
                             of(operand).unsignedMax <= lowMask(widthOf(instruction));
    if (losesNoBits) narrow(operand, rangeOfCast(Opcode::ZExt, range, widthOf(operand)), depth);
  } else if (instruction->isAnyOf(Opcode::Shl, Opcode::Mul) && instruction->hasFlag(flag::NoUnsignedWrap)) {
    // A count is at most its size in bytes, unless the factor may be 0.
    const Value* operand = instruction->operand(0);
    if (instruction->is(Opcode::Shl) || of(instruction->operand(1)).unsignedMin != 0)
      narrow(operand, of(operand).where(Predicate::Ule, range), depth);
  } else if (instruction->is(Opcode::Add) && instruction->operand(1)->is<ConstantInt>()) {
    const Range added = of(instruction->operand(1));
    narrow(instruction->operand(0), rangeOfBinary(Opcode::Sub, 0, range, added), depth);
    // Adding -48 is subtracting 48, and only one of the two ways of seeing it wraps.
    const Range taken = Range::only(-*intValue(instruction->operand(1)));
    narrow(instruction->operand(0), rangeOfBinary(Opcode::Add, 0, range, taken), depth);
  }
}

/// `select a, b, false` is `a && b`, and `select a, true, b` is `a || b`.
void ValueRanges::assumeSelect(const Instruction* select, bool holds, unsigned depth) {
  const Value* ifTrue = select->operand(1);
  const Value* ifFalse = select->operand(2);
  const Value* shortCut = holds ? ifFalse : ifTrue;
  if (shortCut != makeBool(select->context(), !holds)) return;
  assume(select->operand(0), holds, depth + 1);
  assume(holds ? ifTrue : ifFalse, holds, depth + 1);
}

/// Learns about `self` from `self predicate other`.
void ValueRanges::assumeRelation(const Value* self, Predicate predicate, const Value* other, unsigned depth) {
  if (!self->type()->isPointer() || isTestForNull(predicate, other))
    narrow(self, of(self).where(predicate, of(other)), depth);
  if (!notesRelations_ || !self->is<LocalValue>()) return;
  Excluded& excluded = relations_[Pair(self, other)];
  undo_.push_back({nullptr, {}, {self, other}, excluded});
  const uint8_t ruledOut = Outcomes & ~outcomesOf(predicate);
  if (!isSigned(predicate)) excluded.asUnsigned |= ruledOut;
  if (isSigned(predicate) || isEquality(predicate)) excluded.asSigned |= ruledOut;
  ++timesTested_[self];
  if (self->type()->isInteger() && other->is<LocalValue>()) noteOrder(self, predicate, other);
}

void ValueRanges::noteOrder(const Value* self, Predicate predicate, const Value* other) {
  using enum Predicate;
  using Proof = Inequalities::Proof;
  if (!isEquality(predicate)) return inequalities_.add(self, predicate, other, Proof::ByTest);
  for (const Predicate order : {Ule, Uge, Sle, Sge}) {
    if (predicate == Eq)
      inequalities_.add(self, order, other, Proof::ByTest);
    else if (const Proof proof = inequalities_.prove(self, order, other); proof != Proof::None)
      inequalities_.add(self, inverse(swapped(order)), other, proof); // At most, and not equal, is less.
  }
}

/// The result that goes with the flag is then exact.
void ValueRanges::assumeNoOverflow(const Instruction* call, unsigned depth) {
  const Range exact = computeChecked(call, checkedOperationOf(builtinOf(call)).noWrap);
  unsigned seen = 0;
  for (const Instruction* user : call->users()) {
    if (checkedCallOf(user, 0)) narrow(user, exact, depth);
    if (++seen == MostExtractions) break;
  }
}

/// As in `[ "nonnull"(ptr %p) ]`.
void ValueRanges::assumeBundles(const Instruction* assumption) {
  unsigned first = 1 + assumption->argumentCount();
  for (const OperandBundle& bundle : assumption->signature().bundles) {
    if (bundle.tag == "nonnull" && bundle.operandCount == 1 &&
        assumption->operand(first)->type()->isPointer())
      narrow(assumption->operand(first), notNull(), 0);
    first += bundle.operandCount;
  }
}

void ValueRanges::assume(const Value* condition, bool holds, unsigned depth) {
  narrow(condition, Range::only(Integer(1, holds ? 1 : 0)), depth);
  const auto* instruction = condition->as<Instruction>();
  if (!instruction || depth > DeepestCondition) return;
  // Both parts of a true `and` are true, and both of a false `or` are false.
  if (instruction->is(holds ? Opcode::And : Opcode::Or)) {
    for (const Value* part : instruction->operands()) assume(part, holds, depth + 1);
  } else if (instruction->is(Opcode::Select)) {
    assumeSelect(instruction, holds, depth);
  } else if (instruction->is(Opcode::Xor) && intValue(instruction->operand(1))) {
    assume(instruction->operand(0), holds == isZero(instruction->operand(1)), depth + 1);
  } else if (const Instruction* call = checkedCallOf(instruction, 1)) {
    if (!holds) assumeNoOverflow(call, depth);
  } else if (instruction->is(Opcode::ICmp) && tracks(instruction->operand(0)->type())) {
    const Predicate predicate = holds ? instruction->predicate() : inverse(instruction->predicate());
    assumeRelation(instruction->operand(0), predicate, instruction->operand(1), depth);
    assumeRelation(instruction->operand(1), swapped(predicate), instruction->operand(0), depth);
  }
}

void ValueRanges::assumeEdge(const Instruction* terminator, const Block* destination) {
  if (isSkipped(terminator)) return;
  if (terminator->is(Opcode::CondBr) && terminator->successor(0) != terminator->successor(1)) {
    assume(terminator->condition(), terminator->successor(0) == destination, 0);
    return;
  }
  if (!terminator->is(Opcode::Switch) || terminator->caseCount() > WidestMerge) return;
  if (!tracks(terminator->condition()->type())) return;
  if (terminator->successor(0) == destination) {
    // The default's values are those between the cases, so only cases at the ends of the range narrow it.
    Range rest = of(terminator->condition());
    for (unsigned index = 0; index < terminator->caseCount(); ++index)
      if (terminator->successor(index + 1) != destination)
        rest = rest.where(Predicate::Ne, of(terminator->caseValue(index)));
    return narrow(terminator->condition(), rest, 0);
  }
  Range cases;
  for (unsigned index = 0; index < terminator->caseCount(); ++index)
    if (terminator->successor(index + 1) == destination)
      cases = cases.unite(of(terminator->caseValue(index)));
  narrow(terminator->condition(), cases, 0);
}

bool ValueRanges::nullIsValidFor(const Value* pointer) const {
  return nullIsValid_ || pointer->type()->addressSpace() != 0;
}

Range ValueRanges::promisedFor(const Value* value) const {
  if (value->type()->isInteger()) return promisedRange(value);
  return isPromisedNotNull(value, nullIsValidFor(value)) ? notNull() : Range::full(PointerWidth);
}

/// A step that stays within an object does not arrive at null.
Range ValueRanges::computeGep(const Instruction* gep) const {
  if (nullIsValidFor(gep) || !gep->hasFlag(flag::InBounds)) return Range::full(PointerWidth);
  const bool baseMayBeNull = of(gep->operand(0)).unsignedMin == 0;
  return baseMayBeNull ? Range::full(PointerWidth) : notNull();
}

/// The arithmetic of an intrinsic that reports overflow or saturates, as an instruction with these flags.
Range ValueRanges::computeChecked(const Instruction* call, Flags flags) const {
  const Opcode opcode = checkedOperationOf(builtinOf(call)).opcode;
  return rangeOfBinary(opcode, flags, of(call->argument(0)), of(call->argument(1)));
}

Range ValueRanges::computeCast(const Instruction* cast) const {
  const unsigned width = widthOf(cast);
  if (!tracks(cast->operand(0)->type())) return Range::full(width);
  Range operand = of(cast->operand(0));
  if (cast->hasFlag(flag::NonNegative) && operand.signedMax >= 0)
    operand = operand.where(Predicate::Sge, Range::only(Integer(widthOf(cast->operand(0)), 0)));
  return rangeOfCast(cast->opcode(), operand, width);
}

Range ValueRanges::computeCall(const Instruction* call) const {
  if (call->type()->isPointer()) return Range::full(PointerWidth);
  const Builtin builtin = builtinOf(call);
  if (resultOf_ && builtin == Builtin::None) return (*resultOf_)(call);
  const unsigned width = widthOf(call);
  if (countsBits(builtin)) return Range::ofUnsigned(width, 0, width);
  if (isAnyOf(builtin, Builtin::SCmp, Builtin::UCmp)) return Range::ofSigned(width, -1, 1);
  if (saturates(builtin))
    return rangeOfSaturated(checkedOperationOf(builtin).opcode, checkedOperationOf(builtin).noWrap,
                            of(call->argument(0)), of(call->argument(1)));
  if (builtin == Builtin::AbsIntrinsic) return rangeOfMagnitude(of(call->argument(0)));
  if (!isMinOrMax(builtin)) return Range::full(width);
  // A minimum is one of the two, and at most each of them; a maximum, at least.
  const Range a = of(call->argument(0));
  const Range b = of(call->argument(1));
  const Predicate orEqual = inverse(swapped(predicateOf(builtin)));
  return a.unite(b).where(orEqual, a).where(orEqual, b);
}

Range ValueRanges::compute(const Instruction* instruction) const {
  const Opcode opcode = instruction->opcode();
  const unsigned width = widthOf(instruction);
  if (isIntBinary(opcode))
    return rangeOfBinary(opcode, instruction->flags(), of(instruction->operand(0)),
                         of(instruction->operand(1)));
  switch (opcode) {
  case Opcode::Trunc:
  case Opcode::ZExt:
  case Opcode::SExt: return computeCast(instruction);
  case Opcode::Select: return of(instruction->operand(1)).unite(of(instruction->operand(2)));
  case Opcode::Phi:
    return instruction->operandCount() > WidestMerge ? Range::full(width) : incoming_[instruction];
  case Opcode::Alloca: return nullIsValidFor(instruction) ? Range::full(width) : notNull();
  case Opcode::GetElementPtr: return computeGep(instruction);
  case Opcode::Load:
  case Opcode::Invoke: return promisedFor(instruction);
  case Opcode::Call: return computeCall(instruction).intersect(promisedFor(instruction));
  case Opcode::ExtractValue:
    return checkedCallOf(instruction, 0) ? computeChecked(checkedCallOf(instruction, 0), 0)
                                         : Range::full(width);
  default: return Range::full(width);
  }
}

void ValueRanges::assumeAccessible(const Value* address) {
  for (unsigned count = 0; count < MostPointersProved; ++count) {
    // Most addresses are known not to be null by now, which is quicker to see than to intersect.
    if (address->is<LocalValue>() && !isSkipped(address) && ranges_[address].unsignedMin == 0)
      narrow(address, notNull(), 0);
    const Instruction* step = address->as(Opcode::GetElementPtr);
    if (!step || !step->hasFlag(flag::InBounds)) break;
    address = step->operand(0);
  }
}

void ValueRanges::learnFrom(const Instruction* instruction) {
  if (tracks(instruction->type()))
    ranges_[instruction] = isSkipped(instruction) ? Range::full(widthOf(instruction)) : compute(instruction);
  if (instruction->isPlainAccess() && !nullIsValidFor(instruction->address()))
    assumeAccessible(instruction->address());
  if (builtinOf(instruction) != Builtin::Assume) return;
  assume(instruction->argument(0), true, 0);
  assumeBundles(instruction);
}

void ValueRanges::feedPhi(const Instruction* phi, const Block* source, bool goesBack) {
  const Value* entry = phi->incomingValue(source);
  if (goesBack && phi->type()->isInteger()) noteTrend(phi, entry);
  if (!goesBack && notesRelations_ && phi->type()->isInteger()) checkWantedBound(phi, entry);
  Range& total = incoming_[phi];
  const Range grown = total.unite(of(entry));
  if (grown == total) return;
  total = goesBack && widens_ ? widened(total, grown).unite(grown) : grown;
  grewAlongBackEdge_ |= goesBack;
}

void ValueRanges::feedPhis(const Block* block) {
  // Two edges to one block must keep equal entries.
  const Instruction* branch = block->terminator();
  const bool hasOwnEntries =
      branch->is(Opcode::Br) || (branch->is(Opcode::CondBr) && branch->successor(0) != branch->successor(1));
  const bool showsEntries = notesRelations_ && visitEntry_ && hasOwnEntries;
  for (const Block* successor : block->successors()) {
    if (!successor->hasPhis() || successor->first()->operandCount() > WidestMerge) continue;
    const auto isSkippedPhi = [&](const Instruction* phi) { return isSkipped(phi); };
    if (std::ranges::all_of(successor->phis(), isSkippedPhi)) continue;
    const bool goesBack = tree_.position(successor) <= tree_.position(block);
    const Mark before = mark();
    assumeEdge(branch, successor);
    for (const Instruction* phi : successor->phis()) {
      if (tracks(phi->type()) && !isSkipped(phi)) feedPhi(phi, block, goesBack);
      if (showsEntries) (*visitEntry_)(phi->operandUses()[phi->incomingIndex(block)]);
    }
    undoTo(before);
  }
}

/// The source of the one edge that leads to the block from outside its subtree, or null. What holds on that
/// edge still holds in every round of a loop, since it speaks of values from before the loop.
const Block* ValueRanges::onlyEntryOf(const Block* block) const {
  if (const Block* source = block->singlePredecessor()) return source;
  const Block* entry = nullptr;
  for (const Block* source : block->predecessors()) {
    if (tree_.dominates(block, source)) continue;
    if (entry) return nullptr;
    entry = source;
  }
  return entry;
}

void ValueRanges::walkBlock(const Block* block, const FunctionRef<void(Instruction*)>* visit) {
  const Block* entry = onlyEntryOf(block);
  if (entry) assumeEdge(entry->terminator(), block);
  for (Instruction* instruction : block->instructions()) {
    if (visit) (*visit)(instruction);
    MINIOPT_CHECK(function_.valueIdLimit() == idLimit_);
    if (instruction->isErased()) continue;
    learnFrom(instruction);
    if (visit && isPhi(instruction) && tracksInteger(instruction->type())) boundPhi(instruction, entry);
  }
  feedPhis(block);
}

void ValueRanges::walkOnce(const FunctionRef<void(Instruction*)>* visit, uint32_t lastPosition) {
  for (const Argument* argument : function_.arguments())
    if (tracks(argument->type())) ranges_[argument] = promisedFor(argument);

  notesRelations_ = visit != nullptr;
  std::vector<Mark> markAtDepth;
  for (const Block* block : tree_.preorder()) {
    if (tree_.position(block) > lastPosition) break;
    // Forget what held only in the subtree that the walk has just left.
    if (tree_.depth(block) < markAtDepth.size()) undoTo(markAtDepth[tree_.depth(block)]);
    markAtDepth.resize(tree_.depth(block));
    markAtDepth.push_back(mark());
    walkBlock(block, visit);
  }
  undoTo({});
}

void ValueRanges::settleLoops() {
  const LoopPhis loops = findLoopPhis(tree_);
  // A close walk first gives the bounds some rounds to settle by themselves.
  const unsigned exactRounds = resultOf_ ? MostRounds : 0;
  grewAlongBackEdge_ = !loops.phis.empty();
  // A close walk asks about calls too, whose results may follow from any argument.
  if (grewAlongBackEdge_ && !resultOf_) slice_ = findWhatBearsOn(loops.phis, function_);
  for (unsigned round = 0; grewAlongBackEdge_ && round < MostRounds + exactRounds; ++round) {
    widens_ = round >= exactRounds;
    grewAlongBackEdge_ = false;
    walkOnce(nullptr, loops.lastLatch);
  }
  slice_.reset();
  if (!grewAlongBackEdge_) return;
  // A range that is still growing proves nothing.
  for (const Instruction* phi : loops.phis) {
    if (tracks(phi->type())) incoming_[phi] = Range::full(widthOf(phi));
    brokenTrends_[phi] = UINT8_MAX;
  }
}

void ValueRanges::walk(FunctionRef<void(Instruction*)> visit) {
  settleLoops();
  walkOnce(&visit, UINT32_MAX);
}

void ValueRanges::walk(FunctionRef<void(Instruction*)> visit, FunctionRef<void(Use&)> visitEntry) {
  visitEntry_ = &visitEntry;
  walk(visit);
  visitEntry_ = nullptr;
}

void ValueRanges::walkClosely(FunctionRef<Range(const Instruction*)> resultOf,
                              FunctionRef<void(Instruction*)> visit) {
  resultOf_ = &resultOf;
  walk(visit);
  resultOf_ = nullptr;
}

} // namespace miniopt
