// Writes the vector loop that a plan describes:
// 1. Before the loop, count the rounds and test the accesses that may overlap.
// 2. Start each reduction with a vector of partial results.
// 3. Write each access and needed value again, in order and in one block. A phi that merges becomes selects,
//    and one that carries a value from the round before becomes a shuffle.
// 4. After the loop, combine the partial results, and tell the original where to go on.
// 5. Put branches round the stores that are guarded.
// A round may work on several vectors side by side, which are called the parts of a value.
#include "analysis/definedness.h"
#include "analysis/pragmas.h"
#include "ir/context.h"
#include "support/check.h"
#include "transforms/loop/expander.h"
#include "transforms/loop/loop_copies.h"
#include "transforms/vector/lanes.h"
#include "transforms/vector/vector_memory.h"
#include "transforms/vector/vector_plan.h"

#include <algorithm>

namespace miniopt {
namespace {

// The count of rounds must be able to hold the most lanes times the most parts.
constexpr unsigned NarrowestCount = 16;

/// An index moves one way, so it fits its type in all rounds if it does in the first and the last.
Value* createRangeTest(IRBuilder& builder, const VectorPlan& plan, Value* backEdges) {
  Type* wide = builder.context().intType(Evolution::WidestTracked);
  Value* allBits = builder.createResize(backEdges, wide);
  Expander expander(builder, backEdges);
  for (const AssumedRange& assumed : plan.assumedRanges)
    for (const Polynomial& round : {Polynomial(0), Polynomial(Evolution::roundOf(*plan.loop))})
      allBits = builder.createBinary(Opcode::Or, allBits, expander.write(assumed.path.at(round), wide));
  return builder.createCompare(Predicate::Ult, allBits, makeInt(wide, Int128{1} << AssumedRange::IndexBits));
}

/// Whether the assumptions of the plan hold; null if it makes none.
Value* createEntryTest(IRBuilder& builder, const VectorPlan& plan, Value* backEdges,
                       const Vocabulary& vocabulary) {
  SmallVector<Value*> tests = plan.checks.write(builder, backEdges, plan.lanes * plan.parts);
  // If the address of a store is poison, the store is never made, and its tests may say anything.
  if (plan.hasGuardedStore())
    for (Value*& test : tests) test = builder.create(Opcode::Freeze, test->type(), {test});
  for (const AssumedStride& assumed : plan.assumedStrides) {
    Value* stride = assumed.value;
    if (vocabulary.allows(Opcode::Freeze) && !isNeverUndefOrPoison(stride))
      stride = builder.create(Opcode::Freeze, stride->type(), {stride});
    tests.push_back(builder.createCompare(Predicate::Eq, stride, makeInt(stride->type(), assumed.expected)));
  }
  if (!plan.assumedRanges.empty()) tests.push_back(createRangeTest(builder, plan, backEdges));
  const bool numbersRounds = std::ranges::any_of(
      plan.choices, [&](const LastChoice& choice) { return !plan.loop->isInvariant(choice.chosen); });
  if (numbersRounds) {
    const uint64_t limit = (uint64_t{1} << (std::min(RoundNumberBits, backEdges->type()->width()) - 1)) - 1;
    tests.push_back(builder.createCompare(Predicate::Ult, backEdges, makeInt(backEdges->type(), limit)));
  }
  Value* all = nullptr;
  for (Value* test : tests) all = all ? builder.createBinary(Opcode::And, all, test) : test;
  return all;
}

class Emitter {
public:
  Emitter(const VectorPlan& plan, LeadingLoop& leading, const FunctionContext& context)
      : plan_(plan), loop_(*plan.loop), leading_(leading), vocabulary_(context.vocabulary),
        tree_(context.dominators()), before_(leading.entry->terminator()), builder_(leading.body),
        after_(leading.middle->terminator()), freezer_(before_, vocabulary_),
        memory_(plan, before_, builder_, leading.index, freezer_) {}

  Instruction* run() {
    for (const Reduction& reduction : plan_.reductions) startReduction(reduction);
    emitBody();
    for (const LastChoice& choice : plan_.choices) emitChoice(choice);
    for (const Reduction& reduction : plan_.reductions) finishReduction(reduction);
    for (const VectorAccess& store : plan_.accesses)
      if (store.writes() && store.form == VectorAccess::Form::Uniform)
        memory_.storeOnce(store, after_, finalValueOf(store.instruction->storedValue()));
    Instruction* backEdge = leading_.finish(leading_.body, [&](Value* value) { return finalValueOf(value); });
    if (Value* isInDoubt = testForZeros()) leading_.startOverIf(isInDoubt);
    memory_.writeGuards();
    return backEdge;
  }

private:
  void emitBody() {
    // What may have to wait for a later load is written when it is asked for.
    const bool keepsOrder = plan_.carried.empty() && !plan_.reordersAccesses();
    if (!keepsOrder)
      for (const VectorAccess& access : plan_.accesses) emitAccess(access);
    auto access = plan_.accesses.begin();
    for (const Block* block : loop_.blocks()) {
      for (Instruction* instruction : block->instructions()) {
        if (instruction->isPlainAccess() && keepsOrder) emitAccess(*access++);
        if (plan_.needed.contains(instruction) && !parts_.contains(instruction)) emit(instruction);
      }
    }
  }

  Type* vectorOf(Type* lane) const { return lane->context().vectorType(lane, plan_.lanes); }

  Parts forEachPart(FunctionRef<Value*(unsigned)> make) const {
    Parts parts;
    for (unsigned part = 0; part < plan_.parts; ++part) parts.push_back(make(part));
    return parts;
  }

  /// A value from outside the loop is the same in every lane.
  Value* partOf(Value* scalar, unsigned part) {
    if (!parts_.contains(scalar) && !loop_.isInvariant(scalar)) emit(scalar->as<Instruction>());
    if (!parts_.contains(scalar))
      parts_.emplace(scalar, Parts(plan_.parts, createSplat(before_, scalar, plan_.lanes)));
    return parts_.at(scalar)[part];
  }

  Value* startOf(const Instruction* phi) const { return phi->incomingValue(loop_.preheader()); }

  void startReduction(const Reduction& reduction) {
    Value* start = startOf(reduction.phi);
    Value* neutral = reduction.neutral(start);
    SmallVector<Value*> lanes(plan_.lanes, neutral);
    parts_[reduction.phi] = forEachPart([&](unsigned part) {
      // The start counts once, in the very first lane.
      lanes[0] = part == 0 ? start : neutral;
      Instruction* phi = builder_.createPhi(vectorOf(start->type()));
      phi->addIncoming(createVector(before_, lanes), leading_.entry);
      return phi;
    });
  }

  void finishReduction(const Reduction& reduction) {
    // The partial results are others than the scalar loop had, and may overflow where those did not.
    const Flags broken = reduction.isExtreme() ? flag::MakesPoison & ~flag::NoNaNs : flag::MakesPoison;
    for (const Instruction* link : reduction.chain)
      for (Value* part : lookup(parts_, link))
        if (part->is<Instruction>()) part->as<Instruction>()->dropPromises(broken);
    const Parts partials = parts_.at(reduction.result);
    for (unsigned part = 0; part < plan_.parts; ++part)
      partOf(reduction.phi, part)->as<Instruction>()->addIncoming(partials[part], leading_.body);
    finalValues_[reduction.result] = combineLanes(after_, partials, [&](Value* first, Value* second) {
      return reduction.combine(after_, first, second, vocabulary_);
    });
  }

  /// Whether a reduction has come to a zero whose sign may be wrong; null if none can.
  Value* testForZeros() {
    Value* any = nullptr;
    for (const Reduction& reduction : plan_.reductions) {
      if (!reduction.mayChangeSignOfZero) continue;
      Value* result = finalValues_.at(reduction.result);
      Value* test = after_.createCompare(Predicate::FOeq, result, makeZero(result->type()));
      // The original does not branch on the result, which may be poison.
      test = after_.create(Opcode::Freeze, test->type(), {test});
      any = any ? after_.createBinary(Opcode::Or, any, test) : test;
    }
    return any;
  }

  /// Each lane remembers its last round that chose, counted from 1. For an invariant, any number will do.
  void emitChoice(const LastChoice& choice) {
    builder_.setOrigin(choice.result);
    Type* type = builder_.context().intType(RoundNumberBits);
    const bool isInvariant = loop_.isInvariant(choice.chosen);
    const Parts numbers =
        isInvariant ? Parts(plan_.parts, makeInt(vectorOf(type), 1)) : emitInduction({1, 1}, type);
    const Parts marks = forEachPart([&](unsigned part) {
      Instruction* phi = builder_.createPhi(vectorOf(type));
      // A later choice would have replaced the poison that a bad condition gives.
      Value* condition = partOf(choice.result->condition(), part);
      condition = builder_.create(Opcode::Freeze, condition->type(), {condition});
      Value* mark = choice.result->operand(1) == choice.chosen
                        ? builder_.createSelect(condition, numbers[part], phi)
                        : builder_.createSelect(condition, phi, numbers[part]);
      phi->addIncoming(makeZero(phi->type()), leading_.entry);
      phi->addIncoming(mark, leading_.body);
      return mark;
    });
    Value* last = combineLanes(after_, marks, [&](Value* first, Value* second) {
      if (isInvariant) return after_.createBinary(Opcode::Or, first, second);
      return after_.createSelect(after_.createCompare(Predicate::Sgt, first, second), first, second);
    });
    Value* chosen = isInvariant ? choice.chosen : valueAfter(last, choice.chosen);
    finalValues_[choice.result] = after_.createSelect(
        after_.createCompare(Predicate::Eq, last, makeZero(type)), startOf(choice.phi), chosen);
  }

  /// Each lane takes the value of the lane before, and the first that of the last round's last lane.
  Parts emitCarried(const Instruction* scalar) {
    Type* type = vectorOf(scalar->type());
    Instruction* phi = builder_.createPhi(type);
    phi->addIncoming(insertLane(before_, poisonFor(type), startOf(scalar), plan_.lanes - 1), leading_.entry);
    Value* earlier = phi;
    const Parts parts = forEachPart([&](unsigned part) {
      Value* current = partOf(scalar->incomingValue(loop_.latch()), part);
      return createShuffle(builder_, std::exchange(earlier, current), current, plan_.lanes,
                           [&](unsigned lane) { return plan_.lanes - 1 + lane; });
    });
    phi->addIncoming(earlier, leading_.body);
    return parts;
  }

  Parts emitInduction(const Recurrence& path, Type* type) {
    Value* start = createSplat(before_, Expander(before_).write(path.start, type), plan_.lanes);
    SmallVector<Value*> offsets;
    for (unsigned lane = 0; lane < plan_.lanes; ++lane)
      offsets.push_back(Expander(before_).write(path.step * lane, type));
    Value* step = createSplat(before_, Expander(before_).write(path.step * plan_.lanes, type), plan_.lanes);
    return emitCounter(before_.createBinary(Opcode::Add, start, createVector(before_, offsets)), step,
                       Opcode::Add);
  }

  Parts emitCounter(Value* first, Value* step, Opcode add) {
    Instruction* phi = builder_.createPhi(first->type());
    phi->addIncoming(first, leading_.entry);
    Value* current = phi;
    Parts parts;
    for (unsigned part = 0; part < plan_.parts; ++part) {
      parts.push_back(current);
      current = builder_.createBinary(add, current, step);
    }
    phi->addIncoming(current, leading_.body);
    return parts;
  }

  /// The first lane is the start itself, since 0 times an infinite step would be no number.
  Parts emitFloatCounter(const Instruction* scalar, Value* step) {
    const auto times = [&](unsigned count) {
      return before_.createBinary(Opcode::FMul, step, makeFloat(step->type(), count));
    };
    SmallVector<Value*> first{startOf(scalar)};
    for (unsigned lane = 1; lane < plan_.lanes; ++lane)
      first.push_back(before_.createBinary(Opcode::FAdd, startOf(scalar), times(lane)));
    Value* stride = createSplat(before_, times(plan_.lanes), plan_.lanes);
    return emitCounter(createVector(before_, first), stride, Opcode::FAdd);
  }

  /// The lanes that match a case which leads to the block; or if the default does, a case which does not.
  Value* matchCases(const Instruction* branch, const Block* destination, Value* tested) {
    const bool isDefault = branch->successor(0) == destination;
    Value* matches = nullptr;
    for (unsigned index = 0; index < branch->caseCount(); ++index) {
      if ((branch->successor(index + 1) == destination) == isDefault) continue;
      Value* equal =
          builder_.createCompare(Predicate::Eq, tested, makeSplat(tested->type(), branch->caseValue(index)));
      matches = matches ? builder_.createBinary(Opcode::Or, matches, equal) : equal;
    }
    return matches;
  }

  /// The lanes in which the edge is taken; null for all.
  Value* maskOf(const Block* source, const Block* destination, unsigned part) {
    Value* reached = maskOf(source, part);
    const Instruction* branch = source->terminator();
    const auto leadsThere = [&](const Block* successor) { return successor == destination; };
    if (std::ranges::all_of(branch->successors(), leadsThere)) return reached;
    Value* taken = partOf(branch->condition(), part);
    if (branch->is(Opcode::Switch)) taken = matchCases(branch, destination, taken);
    // A branch goes to its first successor if the condition holds, and a switch if no case does.
    if (leadsThere(branch->successor(0)) == branch->is(Opcode::Switch))
      taken = builder_.createBinary(Opcode::Xor, taken, makeInt(taken->type(), -1));
    // A select, since the condition may be poison in lanes that do not get here.
    return reached ? builder_.createSelect(reached, taken, makeZero(taken->type())) : taken;
  }

  /// The lanes in which the block is reached; null for all.
  Value* maskOf(const Block* block, unsigned part) {
    if (tree_.dominates(block, loop_.latch())) return nullptr;
    const auto known = masks_.find({block, part});
    if (known != masks_.end()) return known->second;
    Value* mask = nullptr;
    for (const Block* source : block->predecessors()) {
      Value* edge = maskOf(source, block, part);
      MINIOPT_CHECK(edge); // Were it taken in all lanes, the block would dominate the latch.
      mask = mask ? builder_.createBinary(Opcode::Or, mask, edge) : edge;
    }
    masks_[{block, part}] = mask;
    return mask;
  }

  Value* emitMerge(const Instruction* phi, unsigned part) {
    Value* result = partOf(phi->operand(0), part);
    for (unsigned index = 1; index < phi->operandCount(); ++index) {
      Value* mask = maskOf(phi->incomingBlock(index), phi->block(), part);
      Value* incoming = partOf(phi->operand(index), part);
      result = mask ? builder_.createSelect(mask, incoming, result) : incoming;
    }
    return result;
  }

  /// `c ? sum + x : sum` becomes `sum + (c ? x : 0)`, which takes the select out of the cycle. Null for all
  /// else.
  Value* emitConditionalSum(const Instruction* select, unsigned part) {
    const auto isItsResult = [&](const Reduction& reduction) { return reduction.result == select; };
    if (!select->is(Opcode::Select) || std::ranges::none_of(plan_.reductions, isItsResult)) return nullptr;
    for (const unsigned arm : {1, 2}) {
      const Instruction* sum = select->operand(arm)->as(Opcode::Add);
      Value* kept = select->operand(arm == 1 ? 2 : 1);
      if (!sum || (sum->operand(0) != kept && sum->operand(1) != kept)) continue;
      Value* addend = partOf(sum->operand(sum->operand(0) == kept ? 1 : 0), part);
      Value* condition = partOf(select->condition(), part);
      Value* zero = makeZero(addend->type());
      addend = arm == 1 ? builder_.createSelect(condition, addend, zero)
                        : builder_.createSelect(condition, zero, addend);
      return builder_.createBinary(Opcode::Add, partOf(kept, part), addend);
    }
    return nullptr;
  }

  /// The bits above those that are used may be anything, so the operation promises nothing.
  Value* emitNarrow(const Instruction* scalar, unsigned part) {
    Type* type = vectorOf(builder_.context().intType(plan_.laneBitsOf(scalar)));
    const auto resized = [&](Value* operand) -> Value* {
      if (const Integer* constant = intValue(operand); constant && !isCast(scalar->opcode()))
        return makeInt(type, constant->signed64());
      Value* vector = partOf(operand, part);
      if (vector->type() == type) return vector;
      const Opcode widens = scalar->is(Opcode::SExt) ? Opcode::SExt : Opcode::ZExt;
      const bool isWider = vector->type()->element()->width() > type->element()->width();
      return (loop_.isInvariant(operand) ? before_ : builder_)
          .createCast(isWider ? Opcode::Trunc : widens, vector, type);
    };
    Value* left = resized(scalar->operand(0));
    if (isCast(scalar->opcode())) return left;
    return builder_.createBinary(scalar->opcode(), left, resized(scalar->operand(1)));
  }

  Value* emitOperation(const Instruction* scalar, unsigned part) {
    const bool cutsNarrowed = scalar->is(Opcode::Trunc) && plan_.narrowed.contains(scalar->operand(0));
    if (plan_.narrowed.contains(scalar) || cutsNarrowed) return emitNarrow(scalar, part);
    if (isPhi(scalar)) return emitMerge(scalar, part);
    if (Value* sum = emitConditionalSum(scalar, part)) return sum;
    SmallVector<Value*, 3> operands;
    for (Value* operand : laneOperandsOf(scalar)) operands.push_back(partOf(operand, part));
    builder_.setOrigin(scalar);
    return createWide(builder_, scalar, operands, vocabulary_);
  }

  void emit(Instruction* scalar) {
    MINIOPT_CHECK(!scalar->is(Opcode::Load));
    builder_.setOrigin(scalar);
    const auto induction = plan_.inductions.find(scalar);
    Parts parts;
    if (induction != plan_.inductions.end())
      parts = emitInduction(freezer_.freeze(induction->second), scalar->type());
    else if (Value* step = lookup(plan_.floatSteps, scalar))
      parts = emitFloatCounter(scalar, step);
    else if (plan_.carried.contains(scalar))
      parts = emitCarried(scalar);
    else
      parts = forEachPart([&](unsigned part) { return emitOperation(scalar, part); });
    parts_[scalar] = parts;
  }

  void emitStore(const VectorAccess& access) {
    for (unsigned part = 0; part < plan_.parts; ++part) {
      Value* stored = partOf(access.instruction->storedValue(), part);
      Value* mask = maskOf(access.instruction->block(), part);
      builder_.setOrigin(access.instruction);
      memory_.store(access, part, stored, mask);
    }
  }

  void emitAccess(const VectorAccess& access) {
    using enum VectorAccess::Form;
    if (access.writes() && access.form != Uniform) emitStore(access);
    if (!plan_.needed.contains(access.instruction)) return;
    Parts parts;
    for (unsigned part = 0; part < plan_.parts; ++part) {
      Value* indices = access.form == Gathered ? partOf(access.index.value, part) : nullptr;
      builder_.setOrigin(access.instruction);
      parts.push_back(access.form == Uniform && part != 0 ? parts[0] : memory_.load(access, part, indices));
    }
    parts_[access.instruction] = parts;
  }

  /// What an induction was in the last of so many rounds, or `later` rounds after that.
  Value* valueAfter(Value* rounds, const Value* induction, int64_t later = 0) {
    const Recurrence path = freezer_.freeze(plan_.inductions.at(induction));
    const Polynomial when = Polynomial(Evolution::roundOf(loop_)) + (later - 1);
    return Expander(after_, rounds).write(path.at(when), induction->type());
  }

  /// What the value was in the last round that the vector loop has done.
  Value* finalValueOf(Value* value) {
    if (loop_.isInvariant(value)) return value;
    if (Value* known = lookup(finalValues_, value)) return known;
    if (plan_.inductions.contains(value)) return valueAfter(leading_.covered, value);
    // What an induction gets over its back edge is its own value in the next round.
    for (const Instruction* phi : loop_.header()->phis())
      if (phi->incomingValue(loop_.latch()) == value && plan_.inductions.contains(phi))
        return valueAfter(leading_.covered, phi, 1);
    return extractLane(after_, parts_.at(value).back(), plan_.lanes - 1);
  }

  const VectorPlan& plan_;
  const Loop& loop_;
  LeadingLoop& leading_;
  const Vocabulary& vocabulary_;
  const DominatorTree& tree_;
  IRBuilder before_;
  IRBuilder builder_;
  IRBuilder after_;
  StepFreezer freezer_;
  AccessWriter memory_;
  HashMap<const Value*, Parts> parts_;
  HashMap<std::pair<const Block*, unsigned>, Value*> masks_;
  HashMap<const Value*, Value*> finalValues_;
};

} // namespace

void emitVectorLoop(const VectorPlan& plan, FunctionContext& context) {
  const Loop& loop = *plan.loop;
  IRBuilder builder(loop.preheader()->terminator());
  Type* indexType = builder.context().intType(
      std::max({builder.context().layout().indexBits(), plan.trips.type->width(), NarrowestCount}));
  Value* backEdges = builder.createResize(Expander(builder).writeBackEdges(plan.trips), indexType);
  Value* isSafe = createEntryTest(builder, plan, backEdges, context.vocabulary);

  const Pragmas pragmas(loop);
  LeadingLoop leading(loop, builder.createBinary(Opcode::Add, backEdges, makeInt(indexType, 1)),
                      plan.lanes * plan.parts, isSafe, ".vector");
  const MetadataNode* done = pragmas.with("llvm.loop.isvectorized", 1, "vectorize.");
  Emitter(plan, leading, context).run()->setAttachment("llvm.loop", done);
  loop.latch()->terminator()->setAttachment("llvm.loop", done);
}

} // namespace miniopt
