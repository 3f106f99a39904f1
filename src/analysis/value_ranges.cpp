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
constexpr unsigned DeepestCondition = 6;
// Each edge searches the phi for its entry, and the switch for its case.
constexpr unsigned WidestMerge = 64;
constexpr uint8_t Outcomes = outcome::Less | outcome::Equal | outcome::Greater;

unsigned widthOf(const Value* value) { return value->type()->isPointer() ? 64 : value->type()->width(); }
constexpr Range notNull() { return {64, INT64_MIN, INT64_MAX, 1, UINT64_MAX}; }
uint8_t outcomesOf(Predicate predicate) { return static_cast<uint8_t>(predicate) & Outcomes; }

/// Moves each bound that is still moving straight to zero or to its limit.
Range widened(const Range& old, const Range& grown) {
  if (old.isEmpty()) return grown;
  const Range all = Range::full(old.width);
  const int64_t low = grown.signedMin >= old.signedMin ? old.signedMin
                      : grown.signedMin >= 0           ? 0
                                                       : all.signedMin;
  return Range::ofSigned(old.width, low, grown.signedMax <= old.signedMax ? old.signedMax : all.signedMax);
}

} // namespace

bool mayUseNull(const Function& function) {
  // The second is the spelling up to LLVM 10.
  return function.has(Attr::NullPointerIsValid) || function.attributes().find("null-pointer-is-valid");
}

ValueRanges::ValueRanges(const Function& function, const DominatorTree& tree)
    : function_(function), tree_(tree), nullIsValid_(mayUseNull(function)), ranges_(function.valueIdLimit()),
      incoming_(function.valueIdLimit()) {}

Range ValueRanges::of(const Value* value) const {
  if (const Integer* constant = intValue(value)) return Range::only(*constant);
  if (value->is<LocalValue>()) return ranges_[value->id()];
  if (!value->type()->isPointer()) return Range::full(widthOf(value));
  if (isZero(value)) return Range::only(Integer(64, 0));
  const auto* global = value->as<Global>();
  return global && isNeverNull(global) ? notNull() : Range::full(64);
}

std::optional<bool> ValueRanges::decide(Predicate predicate, const Value* left, const Value* right) const {
  if (const Excluded known = lookup(relations_, Pair(left, right));
      known.asSigned != 0 || known.asUnsigned != 0) {
    for (const bool asSigned : {false, true}) {
      if (!isEquality(predicate) && isSigned(predicate) != asSigned) continue;
      const uint8_t possible = Outcomes & ~(asSigned ? known.asSigned : known.asUnsigned);
      if ((possible & outcomesOf(predicate)) == 0) return false;
      if ((possible & ~outcomesOf(predicate)) == 0) return true;
    }
  }
  if (left->type()->isPointer() && !(isEquality(predicate) && isZero(right))) return std::nullopt;
  return decideCompare(predicate, of(left), of(right));
}

void ValueRanges::undoTo(size_t size) {
  for (; undo_.size() > size; undo_.pop_back()) {
    const Undo& last = undo_.back();
    if (last.pair.first)
      relations_[last.pair] = last.excluded;
    else
      ranges_[last.id] = last.range;
  }
}

void ValueRanges::narrow(const Value* value, const Range& range, unsigned depth) {
  if (!value->is<LocalValue>()) return;
  Range& current = ranges_[value->id()];
  const Range narrowed = current.intersect(range);
  if (narrowed == current) return;
  undo_.push_back({value->id(), current, {}, {}});
  current = narrowed;

  // What is learnt about a cast or a sum with a constant says something about its operand.
  const auto* instruction = value->as<Instruction>();
  if (!instruction || depth > DeepestCondition) return;
  if (instruction->is(Opcode::ZExt) || instruction->is(Opcode::SExt))
    narrow(instruction->operand(0), rangeOfCast(Opcode::Trunc, narrowed, widthOf(instruction->operand(0))),
           depth + 1);
  else if (instruction->is(Opcode::Add) && instruction->operand(1)->is<ConstantInt>())
    narrow(instruction->operand(0), rangeOfBinary(Opcode::Sub, 0, narrowed, of(instruction->operand(1))),
           depth + 1);
}

void ValueRanges::assume(const Value* condition, bool holds, unsigned depth) {
  narrow(condition, Range::only(Integer(1, holds ? 1 : 0)), depth);
  const auto* instruction = condition->as<Instruction>();
  if (!instruction || depth > DeepestCondition) return;
  if (instruction->is(holds ? Opcode::And : Opcode::Or)) {
    for (const Value* part : instruction->operands()) assume(part, holds, depth + 1);
  } else if (instruction->is(Opcode::Select)) {
    // `select a, b, false` is `a && b`, and `select a, true, b` is `a || b`.
    if (instruction->operand(holds ? 2 : 1) != makeBool(condition->context(), !holds)) return;
    assume(instruction->operand(0), holds, depth + 1);
    assume(instruction->operand(holds ? 1 : 2), holds, depth + 1);
  } else if (instruction->is(Opcode::ICmp) && tracks(instruction->operand(0)->type())) {
    Predicate predicate = holds ? instruction->predicate() : inverse(instruction->predicate());
    for (const unsigned side : {0, 1}) {
      const Value* self = instruction->operand(side);
      const Value* other = instruction->operand(1 - side);
      if (!self->type()->isPointer() || (isEquality(predicate) && isZero(other)))
        narrow(self, of(self).where(predicate, of(other)), depth);
      if (notesRelations_ && self->is<LocalValue>()) {
        Excluded& excluded = relations_[Pair(self, other)];
        undo_.push_back({0, {}, {self, other}, excluded});
        const uint8_t ruledOut = Outcomes & ~outcomesOf(predicate);
        if (!isSigned(predicate)) excluded.asUnsigned |= ruledOut;
        if (isSigned(predicate) || isEquality(predicate)) excluded.asSigned |= ruledOut;
      }
      predicate = swapped(predicate);
    }
  }
}

void ValueRanges::assumeEdge(const Instruction* terminator, const Block* destination) {
  if (terminator->is(Opcode::CondBr) && terminator->successor(0) != terminator->successor(1))
    return assume(terminator->condition(), terminator->successor(0) == destination, 0);
  if (!terminator->is(Opcode::Switch) || terminator->caseCount() > WidestMerge ||
      terminator->successor(0) == destination || !tracks(terminator->condition()->type()))
    return;
  Range cases;
  for (unsigned index = 0; index < terminator->caseCount(); ++index)
    if (terminator->successor(index + 1) == destination)
      cases = cases.unite(of(terminator->caseValue(index)));
  narrow(terminator->condition(), cases, 0);
}

bool ValueRanges::nullIsValidFor(const Value* pointer) const {
  return nullIsValid_ || pointer->type()->addressSpace() != 0;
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
    return tracks(instruction->operand(0)->type()) ? rangeOfCast(opcode, of(instruction->operand(0)), width)
                                                   : Range::full(width);
  case Opcode::Select: return of(instruction->operand(1)).unite(of(instruction->operand(2)));
  case Opcode::Phi:
    return instruction->operandCount() > WidestMerge ? Range::full(width) : incoming_[instruction->id()];
  case Opcode::Alloca: return nullIsValidFor(instruction) ? Range::full(width) : notNull();
  case Opcode::GetElementPtr:
    return !nullIsValidFor(instruction) && instruction->hasFlag(flag::InBounds) &&
                   of(instruction->operand(0)).unsignedMin != 0
               ? notNull()
               : Range::full(width);
  case Opcode::Call: {
    const Builtin builtin = builtinOf(instruction);
    if (instruction->signature().result.has(Attr::NonNull)) return notNull();
    if (resultOf_ && builtin == Builtin::None && instruction->type()->isInteger())
      return (*resultOf_)(instruction);
    if (!isMinOrMax(builtin))
      return builtin >= Builtin::CtPop && builtin <= Builtin::Cttz ? Range::ofUnsigned(width, 0, width)
                                                                   : Range::full(width);
    const Range a = of(instruction->argument(0));
    const Range b = of(instruction->argument(1));
    const Predicate orEqual = inverse(swapped(predicateOf(builtin)));
    return a.unite(b).where(orEqual, a).where(orEqual, b);
  }
  default: return Range::full(width);
  }
}

void ValueRanges::learnFrom(const Instruction* instruction) {
  if (tracks(instruction->type())) ranges_[instruction->id()] = compute(instruction);
  if (instruction->isPlainAccess() && !nullIsValidFor(instruction->address())) {
    const Value* address = instruction->address();
    for (unsigned depth = 0; depth < 2; ++depth) {
      narrow(address, notNull(), 0);
      const Instruction* step = address->as(Opcode::GetElementPtr);
      if (!step || !step->hasFlag(flag::InBounds)) break;
      address = step->operand(0);
    }
  } else if (builtinOf(instruction) == Builtin::Assume) {
    assume(instruction->argument(0), true, 0);
  }
}

void ValueRanges::feedPhis(const Block* block) {
  for (const Block* successor : block->successors()) {
    if (!successor->hasPhis() || successor->first()->operandCount() > WidestMerge) continue;
    const bool goesBack = tree_.position(successor) <= tree_.position(block);
    const size_t mark = undo_.size();
    assumeEdge(block->terminator(), successor);
    for (const Instruction* phi : successor->phis()) {
      if (!tracks(phi->type())) continue;
      Range& total = incoming_[phi->id()];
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
    if (tracks(argument->type()))
      ranges_[argument->id()] =
          argument->attributes().has(Attr::NonNull) ? notNull() : Range::full(widthOf(argument));

  std::vector<size_t> undoSizeAtDepth;
  for (const Block* block : tree_.preorder()) {
    if (tree_.position(block) > lastPosition) break;
    if (tree_.depth(block) < undoSizeAtDepth.size()) undoTo(undoSizeAtDepth[tree_.depth(block)]);
    undoSizeAtDepth.resize(tree_.depth(block));
    undoSizeAtDepth.push_back(undo_.size());
    notesRelations_ = visit != nullptr;
    if (const Block* source = block->singlePredecessor()) assumeEdge(source->terminator(), block);
    for (Instruction* instruction : block->instructions()) {
      if (visit) (*visit)(instruction);
      MINIOPT_CHECK(function_.valueIdLimit() == ranges_.size());
      if (!instruction->isErased()) learnFrom(instruction);
    }
    notesRelations_ = false;
    feedPhis(block);
  }
  undoTo(0);
}

void ValueRanges::walk(FunctionRef<void(Instruction*)> visit) {
  std::vector<const Instruction*> loopPhis;
  uint32_t lastLatch = 0; // No block after it leads back to a phi.
  for (const Block* block : tree_.preorder()) {
    bool isHeader = false;
    for (const Block* source : block->predecessors()) {
      if (!tree_.isReachable(source) || tree_.position(source) < tree_.position(block)) continue;
      isHeader = true;
      lastLatch = std::max<uint32_t>(lastLatch, tree_.position(source));
    }
    if (isHeader) std::ranges::copy(block->phis(), std::back_inserter(loopPhis));
  }
  const unsigned exactRounds = resultOf_ ? MostRounds : 0;
  grewAlongBackEdge_ = !loopPhis.empty();
  for (unsigned round = 0; grewAlongBackEdge_ && round < MostRounds + exactRounds; ++round) {
    widens_ = round >= exactRounds;
    grewAlongBackEdge_ = false;
    walkOnce(nullptr, lastLatch);
  }
  if (grewAlongBackEdge_)
    for (const Instruction* phi : loopPhis)
      if (tracks(phi->type())) incoming_[phi->id()] = Range::full(widthOf(phi));
  walkOnce(&visit, UINT32_MAX);
}

void ValueRanges::walkClosely(FunctionRef<Range(const Instruction*)> resultOf,
                              FunctionRef<void(Instruction*)> visit) {
  resultOf_ = &resultOf;
  walk(visit);
  resultOf_ = nullptr;
}

} // namespace miniopt
