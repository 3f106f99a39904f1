// Writes the vector loop that a plan describes:
// 1. Before the loop, count the rounds and test the accesses that may overlap.
// 2. Start each reduction with a vector of partial results.
// 3. Write each access and needed value again, in order and in one block. A phi that merges becomes selects.
// 4. After the loop, combine the partial results, and tell the original where to go on.
// A round may work on several vectors side by side, which are called the parts of a value.
#include "analysis/pragmas.h"
#include "ir/context.h"
#include "transforms/loop/expander.h"
#include "transforms/loop/loop_copies.h"
#include "transforms/vector/lanes.h"
#include "transforms/vector/vector_plan.h"

#include <algorithm>
#include <climits>

namespace miniopt {
namespace {

// The count of rounds must be able to hold the most lanes times the most parts.
constexpr unsigned NarrowestCount = 16;
// Of the targets that a module without a layout may be compiled for.
constexpr unsigned NarrowestPointer = 32;

/// Whether the two accesses keep out of each other's way for `atOnce` rounds at a time.
Value* createOverlapCheck(IRBuilder& builder, const LoopAccess& first, const LoopAccess& second,
                          Value* backEdges, unsigned atOnce) {
  // An address equals its polynomial only in this width.
  Type* type = indexTypeOf(first.instruction->address());
  // Without a layout that width is a guess, and an offset may wrap sooner.
  const bool isWidthKnown = builder.context().layout().isKnown();
  Expander expander(builder, backEdges);
  if (moveInStep(first, second)) {
    // Fewer bits can only make a far lead look near.
    if (!isWidthKnown) type = builder.context().intType(NarrowestPointer);
    // The second may be level with the first, behind it, or a whole vector ahead.
    return builder.createCompare(Predicate::Uge, expander.write(leadLessOne(first, second), type),
                                 makeInt(type, first.size() * atOnce - 1));
  }
  if (!isWidthKnown) type = first.instruction->address()->type();
  const auto endsBefore = [&](const LoopAccess& low, const LoopAccess& high) {
    Value* end = expander.write(endOf(low), type);
    Value* lowest = expander.write(high.stride() > 0 ? high.path->start : high.address, type);
    return builder.createCompare(Predicate::Ule, end, lowest);
  };
  Value* isBelow = endsBefore(first, second);
  return builder.createBinary(Opcode::Or, isBelow, endsBefore(second, first));
}

class Emitter {
public:
  Emitter(const VectorPlan& plan, LeadingLoop& leading, const Vocabulary& vocabulary)
      : plan_(plan), loop_(*plan.loop), leading_(leading), vocabulary_(vocabulary),
        before_(leading.entry->terminator()), builder_(leading.body), after_(leading.middle->terminator()),
        freezer_(before_, vocabulary) {}

  Instruction* run() {
    for (const Reduction& reduction : plan_.reductions) startReduction(reduction);
    auto access = plan_.accesses.begin();
    for (const Block* block : loop_.blocks()) {
      for (Instruction* instruction : block->instructions()) {
        builder_.setOrigin(instruction);
        if (instruction->isPlainAccess())
          emitAccess(*access++);
        else if (plan_.needed.contains(instruction) && !parts_.contains(instruction))
          emit(instruction);
      }
    }
    for (const Reduction& reduction : plan_.reductions) finishReduction(reduction);
    return leading_.finish(leading_.body, [&](Value* value) { return finalValueOf(value); });
  }

private:
  using Parts = SmallVector<Value*, 4>;

  Type* vectorOf(Type* lane) const { return lane->context().vectorType(lane, plan_.lanes); }

  Parts forEachPart(FunctionRef<Value*(unsigned)> make) const {
    Parts parts;
    for (unsigned part = 0; part < plan_.parts; ++part) parts.push_back(make(part));
    return parts;
  }

  /// A value from outside the loop is the same in every lane.
  Value* partOf(Value* scalar, unsigned part) {
    if (!parts_.contains(scalar))
      parts_.emplace(scalar, Parts(plan_.parts, createSplat(before_, scalar, plan_.lanes)));
    return parts_.at(scalar)[part];
  }

  void startReduction(const Reduction& reduction) {
    Value* start = reduction.phi->incomingValue(loop_.preheader());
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
    for (const Instruction* link : reduction.chain)
      for (Value* part : lookup(parts_, link))
        if (part->is<Instruction>()) part->as<Instruction>()->dropPromises(flag::MakesPoison);
    Value* total = nullptr;
    for (unsigned part = 0; part < plan_.parts; ++part) {
      Value* partial = partOf(reduction.result, part);
      partOf(reduction.phi, part)->as<Instruction>()->addIncoming(partial, leading_.body);
      total = total ? reduction.combine(after_, total, partial, vocabulary_) : partial;
    }
    // Each step combines pairs of lanes, which halves the number of different results.
    for (unsigned half = plan_.lanes / 2; half != 0; half /= 2) {
      Value* partners = createShuffle(after_, total, plan_.lanes, [&](unsigned lane) { return lane ^ half; });
      total = reduction.combine(after_, total, partners, vocabulary_);
    }
    finalValues_[reduction.result] = extractLane(after_, total, 0);
  }

  Parts emitInduction(const Recurrence& path, Type* type) {
    Value* start = createSplat(before_, Expander(before_).write(path.start, type), plan_.lanes);
    SmallVector<Value*> offsets;
    for (unsigned lane = 0; lane < plan_.lanes; ++lane)
      offsets.push_back(Expander(before_).write(path.step * lane, type));
    Value* step = createSplat(before_, Expander(before_).write(path.step * plan_.lanes, type), plan_.lanes);
    Instruction* phi = builder_.createPhi(vectorOf(type));
    phi->addIncoming(before_.createBinary(Opcode::Add, start, createVector(before_, offsets)),
                     leading_.entry);
    Value* current = phi;
    Parts parts;
    for (unsigned part = 0; part < plan_.parts; ++part) {
      parts.push_back(current);
      current = builder_.createBinary(Opcode::Add, current, step);
    }
    phi->addIncoming(current, leading_.body);
    return parts;
  }

  /// The lanes in which the edge is taken; null for all.
  Value* maskOf(const Block* source, const Block* destination, unsigned part) {
    Value* reached = maskOf(source, part);
    const Instruction* branch = source->terminator();
    if (!branch->is(Opcode::CondBr) || branch->successor(0) == branch->successor(1)) return reached;
    Value* taken = partOf(branch->condition(), part);
    if (branch->successor(0) != destination)
      taken = builder_.createBinary(Opcode::Xor, taken, makeInt(taken->type(), -1));
    // A select, since the condition may be poison in lanes that do not get here.
    return reached ? builder_.createSelect(reached, taken, makeZero(taken->type())) : taken;
  }

  /// The lanes in which the block is reached; null for all.
  Value* maskOf(const Block* block, unsigned part) {
    if (block == loop_.header()) return nullptr;
    const auto known = masks_.find({block, part});
    if (known != masks_.end()) return known->second;
    Value* mask = nullptr;
    for (const Block* source : block->predecessors()) {
      Value* edge = maskOf(source, block, part);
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

  Value* emitOperation(const Instruction* scalar, unsigned part) {
    if (isPhi(scalar)) return emitMerge(scalar, part);
    SmallVector<Value*, 3> operands;
    for (Value* operand : laneOperandsOf(scalar)) operands.push_back(partOf(operand, part));
    return createWide(builder_, scalar, operands, vocabulary_);
  }

  void emit(Instruction* scalar) {
    const auto induction = plan_.inductions.find(scalar);
    Parts parts;
    if (induction != plan_.inductions.end())
      parts = emitInduction(freezer_.freeze(induction->second), scalar->type());
    else
      parts = forEachPart([&](unsigned part) { return emitOperation(scalar, part); });
    parts_[scalar] = parts;
  }

  /// Where an access is in the first of the rounds that run at once, and the bytes from each to the next.
  struct Cursor {
    const Instruction* scalar;
    Value* address;
    Value* step;
  };

  Value* addBytes(Value* address, Value* bytes) {
    return builder_.createGep(builder_.context().intType(CHAR_BIT), {address, bytes});
  }

  Cursor emitCursor(const LoopAccess& access) {
    const Instruction* scalar = access.instruction;
    Type* type = scalar->accessType();
    Type* indexType = indexTypeOf(scalar->address());
    Value* index = builder_.createResize(leading_.index, indexType);
    const Recurrence path = freezer_.freeze(access.path.value());
    Value* start = Expander(before_).write(path.start, scalar->address()->type());
    Value* step = Expander(before_).write(path.step, indexType);
    if (access.stride() == static_cast<int64_t>(type->allocSize()))
      return {scalar, builder_.createGep(type, {start, index}), step};
    return {scalar, addBytes(start, builder_.createBinary(Opcode::Mul, index, step)), step};
  }

  Value* addressIn(unsigned round, const Cursor& cursor) {
    if (round == 0) return cursor.address;
    return addBytes(cursor.address,
                    before_.createBinary(Opcode::Mul, cursor.step, makeInt(cursor.step->type(), round)));
  }

  Value* loadAt(unsigned round, const Cursor& cursor, Type* type) {
    Instruction* load =
        builder_.createLoad(type, addressIn(round, cursor), plan_.alignmentFor(cursor.scalar));
    load->setAttachment("tbaa", cursor.scalar->attachment("tbaa"));
    return load;
  }

  void storeAt(unsigned round, const Cursor& cursor, Value* value) {
    Instruction* store =
        builder_.createStore(value, addressIn(round, cursor), plan_.alignmentFor(cursor.scalar));
    store->setAttachment("tbaa", cursor.scalar->attachment("tbaa"));
  }

  Value* reversed(Value* vector) {
    return createShuffle(builder_, vector, plan_.lanes,
                         [&](unsigned lane) { return plan_.lanes - 1 - lane; });
  }

  Value* emitLoad(const LoopAccess& access, const Cursor& cursor, unsigned part) {
    Type* type = access.instruction->accessType();
    const unsigned first = part * plan_.lanes;
    const unsigned last = first + plan_.lanes - 1;
    if (access.stride() == access.size()) return loadAt(first, cursor, vectorOf(type));
    if (access.stride() == -access.size()) return reversed(loadAt(last, cursor, vectorOf(type)));
    if (access.stride() == 0) return createSplat(builder_, loadAt(0, cursor, type), plan_.lanes);
    SmallVector<Value*> loaded;
    for (unsigned round = first; round <= last; ++round) loaded.push_back(loadAt(round, cursor, type));
    return createVector(builder_, loaded);
  }

  void emitStore(const LoopAccess& access, const Cursor& cursor, unsigned part) {
    Value* stored = partOf(access.instruction->storedValue(), part);
    const unsigned first = part * plan_.lanes;
    const unsigned last = first + plan_.lanes - 1;
    if (access.stride() == access.size()) {
      storeAt(first, cursor, stored);
    } else if (access.stride() == -access.size()) {
      storeAt(last, cursor, reversed(stored));
    } else {
      for (unsigned lane = 0; lane < plan_.lanes; ++lane)
        storeAt(first + lane, cursor, extractLane(builder_, stored, lane));
    }
  }

  void emitAccess(const LoopAccess& access) {
    if (!access.writes() && !plan_.needed.contains(access.instruction)) return;
    const Cursor cursor = emitCursor(access);
    if (access.writes()) {
      for (unsigned part = 0; part < plan_.parts; ++part) emitStore(access, cursor, part);
      return;
    }
    const Parts parts = forEachPart([&](unsigned part) { return emitLoad(access, cursor, part); });
    parts_[access.instruction] = parts;
  }

  /// What the value was in the last round that the vector loop has done.
  Value* finalValueOf(Value* value) {
    if (Value* known = lookup(finalValues_, value)) return known;
    const Polynomial round(Evolution::roundOf(loop_));
    const auto valueAt = [&](const Value* induction, const Polynomial& when) {
      const Recurrence path = freezer_.freeze(plan_.inductions.at(induction));
      return Expander(after_, leading_.covered).write(path.at(when), value->type());
    };
    if (plan_.inductions.contains(value)) return valueAt(value, round - 1);
    // What an induction gets over its back edge is its own value in the next round.
    for (const Instruction* phi : loop_.header()->phis())
      if (phi->incomingValue(loop_.latch()) == value) return valueAt(phi, round);
    return extractLane(after_, partOf(value, plan_.parts - 1), plan_.lanes - 1);
  }

  const VectorPlan& plan_;
  const Loop& loop_;
  LeadingLoop& leading_;
  const Vocabulary& vocabulary_;
  IRBuilder before_;
  IRBuilder builder_;
  IRBuilder after_;
  StepFreezer freezer_;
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
  Value* isSafe = nullptr;
  for (const auto& [first, second] : plan.checks) {
    Value* check = createOverlapCheck(builder, plan.accesses[first], plan.accesses[second], backEdges,
                                      plan.lanes * plan.parts);
    isSafe = isSafe ? builder.createBinary(Opcode::And, isSafe, check) : check;
  }

  const Pragmas pragmas(loop);
  LeadingLoop leading(loop, builder.createBinary(Opcode::Add, backEdges, makeInt(indexType, 1)),
                      plan.lanes * plan.parts, isSafe, ".vector");
  const MetadataNode* done = pragmas.with("llvm.loop.isvectorized", 1, "vectorize.");
  Emitter(plan, leading, context.vocabulary).run()->setAttachment("llvm.loop", done);
  loop.latch()->terminator()->setAttachment("llvm.loop", done);
}

} // namespace miniopt
