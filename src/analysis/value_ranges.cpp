// Answers which values an integer may have at a place, and whether a pointer may be null there.
//
// A walk goes down the dominator tree. On entering a block it narrows ranges by the branch that led there; it
// computes each instruction's range from its operands'; and it passes ranges on to the phis of successors. On
// leaving a subtree it undoes the narrowing. Loops are walked first, until their phis stop growing; then a
// last walk shows each instruction to the visitor.
#include "analysis/value_ranges.h"

#include "analysis/known_bits.h"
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
// Whatever the target's, since all that is learnt is "not zero".
constexpr unsigned PointerWidth = Range::MaxWidth;
// Each edge searches the phi for its entry, and the switch for its case.
constexpr unsigned WidestMerge = 64;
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

Range rangeOnEntry(const Argument* argument) {
  return argument->attributes().has(Attr::NonNull) ? notNull() : Range::full(widthOf(argument));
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
      ranges_(function), incoming_(function) {}

Range ValueRanges::of(const Value* value) const {
  if (const Integer* constant = intValue(value)) return Range::only(*constant);
  if (value->is<LocalValue>()) return ranges_[value];
  if (!value->type()->isPointer()) return Range::full(widthOf(value));
  if (isZero(value)) return Range::only(Integer(PointerWidth, 0));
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

std::optional<bool> ValueRanges::decide(Predicate predicate, const Value* left, const Value* right) const {
  if (const std::optional<bool> answer = decideByRelation(predicate, left, right)) return answer;
  if (left->type()->isPointer() && !isTestForNull(predicate, right)) return std::nullopt;
  return decideCompare(predicate, of(left), of(right));
}

void ValueRanges::undoTo(size_t size) {
  while (undo_.size() > size) {
    const Undo& last = undo_.back();
    if (last.value)
      ranges_[last.value] = last.range;
    else
      relations_[last.pair] = last.excluded;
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

  // What is learnt about a cast or a sum with a constant says something about its operand.
  const auto* instruction = value->as<Instruction>();
  if (!instruction || depth > DeepestCondition) return;
  if (instruction->isAnyOf(Opcode::ZExt, Opcode::SExt)) {
    const Value* operand = instruction->operand(0);
    narrow(operand, rangeOfCast(Opcode::Trunc, narrowed, widthOf(operand)), depth + 1);
  } else if (instruction->is(Opcode::Add) && instruction->operand(1)->is<ConstantInt>()) {
    const Range added = of(instruction->operand(1));
    narrow(instruction->operand(0), rangeOfBinary(Opcode::Sub, 0, narrowed, added), depth + 1);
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
  } else if (instruction->is(Opcode::ICmp) && tracks(instruction->operand(0)->type())) {
    const Predicate predicate = holds ? instruction->predicate() : inverse(instruction->predicate());
    assumeRelation(instruction->operand(0), predicate, instruction->operand(1), depth);
    assumeRelation(instruction->operand(1), swapped(predicate), instruction->operand(0), depth);
  }
}

void ValueRanges::assumeEdge(const Instruction* terminator, const Block* destination) {
  if (terminator->is(Opcode::CondBr) && terminator->successor(0) != terminator->successor(1)) {
    assume(terminator->condition(), terminator->successor(0) == destination, 0);
    return;
  }
  if (!terminator->is(Opcode::Switch) || terminator->caseCount() > WidestMerge) return;
  // The default's values are those between the cases, which no range can say.
  if (terminator->successor(0) == destination) return;
  if (!tracks(terminator->condition()->type())) return;
  Range cases;
  for (unsigned index = 0; index < terminator->caseCount(); ++index)
    if (terminator->successor(index + 1) == destination)
      cases = cases.unite(of(terminator->caseValue(index)));
  narrow(terminator->condition(), cases, 0);
}

bool ValueRanges::nullIsValidFor(const Value* pointer) const {
  return nullIsValid_ || pointer->type()->addressSpace() != 0;
}

/// A step that stays within an object does not arrive at null.
Range ValueRanges::computeGep(const Instruction* gep) const {
  if (nullIsValidFor(gep) || !gep->hasFlag(flag::InBounds)) return Range::full(PointerWidth);
  const bool baseMayBeNull = of(gep->operand(0)).unsignedMin == 0;
  return baseMayBeNull ? Range::full(PointerWidth) : notNull();
}

Range ValueRanges::computeCall(const Instruction* call) const {
  if (call->signature().result.has(Attr::NonNull)) return notNull();
  const Builtin builtin = builtinOf(call);
  if (resultOf_ && builtin == Builtin::None && call->type()->isInteger()) return (*resultOf_)(call);
  const unsigned width = widthOf(call);
  if (countsBits(builtin)) return Range::ofUnsigned(width, 0, width);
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
  case Opcode::SExt:
    if (!tracks(instruction->operand(0)->type())) return Range::full(width);
    return rangeOfCast(opcode, of(instruction->operand(0)), width);
  case Opcode::Select: return of(instruction->operand(1)).unite(of(instruction->operand(2)));
  case Opcode::Phi:
    return instruction->operandCount() > WidestMerge ? Range::full(width) : incoming_[instruction];
  case Opcode::Alloca: return nullIsValidFor(instruction) ? Range::full(width) : notNull();
  case Opcode::GetElementPtr: return computeGep(instruction);
  case Opcode::Call: return computeCall(instruction);
  default: return Range::full(width);
  }
}

void ValueRanges::assumeAccessible(const Value* address) {
  for (unsigned count = 0; count < MostPointersProved; ++count) {
    // Most addresses are known not to be null by now, which is quicker to see than to intersect.
    if (address->is<LocalValue>() && ranges_[address].unsignedMin == 0) narrow(address, notNull(), 0);
    const Instruction* step = address->as(Opcode::GetElementPtr);
    if (!step || !step->hasFlag(flag::InBounds)) break;
    address = step->operand(0);
  }
}

void ValueRanges::learnFrom(const Instruction* instruction) {
  if (tracks(instruction->type())) ranges_[instruction] = compute(instruction);
  if (instruction->isPlainAccess() && !nullIsValidFor(instruction->address()))
    assumeAccessible(instruction->address());
  else if (builtinOf(instruction) == Builtin::Assume)
    assume(instruction->argument(0), true, 0);
}

void ValueRanges::feedPhis(const Block* block) {
  for (const Block* successor : block->successors()) {
    if (!successor->hasPhis() || successor->first()->operandCount() > WidestMerge) continue;
    const bool goesBack = tree_.position(successor) <= tree_.position(block);
    const size_t mark = undo_.size();
    assumeEdge(block->terminator(), successor);
    for (const Instruction* phi : successor->phis()) {
      if (!tracks(phi->type())) continue;
      Range& total = incoming_[phi];
      const Range grown = total.unite(of(phi->incomingValue(block)));
      if (grown == total) continue;
      total = goesBack && widens_ ? widened(total, grown).unite(grown) : grown;
      grewAlongBackEdge_ |= goesBack;
    }
    undoTo(mark);
  }
}

void ValueRanges::walkOnce(const FunctionRef<void(Instruction*)>* visit, uint32_t lastPosition) {
  for (const Argument* argument : function_.arguments())
    if (tracks(argument->type())) ranges_[argument] = rangeOnEntry(argument);

  std::vector<size_t> undoSizeAtDepth;
  for (const Block* block : tree_.preorder()) {
    if (tree_.position(block) > lastPosition) break;
    // Forget what held only in the subtree that the walk has just left.
    if (tree_.depth(block) < undoSizeAtDepth.size()) undoTo(undoSizeAtDepth[tree_.depth(block)]);
    undoSizeAtDepth.resize(tree_.depth(block));
    undoSizeAtDepth.push_back(undo_.size());
    notesRelations_ = visit != nullptr;
    if (const Block* source = block->singlePredecessor()) assumeEdge(source->terminator(), block);
    for (Instruction* instruction : block->instructions()) {
      if (visit) (*visit)(instruction);
      MINIOPT_CHECK(function_.valueIdLimit() == idLimit_);
      if (!instruction->isErased()) learnFrom(instruction);
    }
    notesRelations_ = false;
    feedPhis(block);
  }
  undoTo(0);
}

void ValueRanges::settleLoops() {
  const LoopPhis loops = findLoopPhis(tree_);
  // A close walk first gives the bounds some rounds to settle by themselves.
  const unsigned exactRounds = resultOf_ ? MostRounds : 0;
  grewAlongBackEdge_ = !loops.phis.empty();
  for (unsigned round = 0; grewAlongBackEdge_ && round < MostRounds + exactRounds; ++round) {
    widens_ = round >= exactRounds;
    grewAlongBackEdge_ = false;
    walkOnce(nullptr, loops.lastLatch);
  }
  if (!grewAlongBackEdge_) return;
  // A range that is still growing proves nothing.
  for (const Instruction* phi : loops.phis)
    if (tracks(phi->type())) incoming_[phi] = Range::full(widthOf(phi));
}

void ValueRanges::walk(FunctionRef<void(Instruction*)> visit) {
  settleLoops();
  walkOnce(&visit, UINT32_MAX);
}

void ValueRanges::walkClosely(FunctionRef<Range(const Instruction*)> resultOf,
                              FunctionRef<void(Instruction*)> visit) {
  resultOf_ = &resultOf;
  walk(visit);
  resultOf_ = nullptr;
}

} // namespace miniopt
