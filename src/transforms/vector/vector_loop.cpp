// Writes the vector loop that a plan describes.
#include "analysis/pragmas.h"
#include "ir/context.h"
#include "transforms/loop/expander.h"
#include "transforms/loop/loop_copies.h"
#include "transforms/vector/lanes.h"
#include "transforms/vector/vector_plan.h"

#include <algorithm>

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
    return builder.createCompare(Predicate::Ule, end,
                                 expander.write(high.stride() > 0 ? high.path->start : high.address, type));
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

  Value* partOf(Value* scalar, unsigned part) {
    if (!parts_.contains(scalar))
      parts_.emplace(scalar, Parts(plan_.parts, createSplat(before_, scalar, plan_.lanes)));
    return parts_.at(scalar)[part];
  }

  void startReduction(const Reduction& reduction) {
    Value* start = reduction.phi->incomingValue(loop_.preheader());
    SmallVector<Value*> lanes(plan_.lanes, reduction.neutral(start));
    parts_[reduction.phi] = forEachPart([&](unsigned part) {
      lanes[0] = part == 0 ? start : lanes[1];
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
    for (unsigned half = plan_.lanes / 2; half != 0; half /= 2)
      total = reduction.combine(
          after_, total,
          createShuffle(after_, total, plan_.lanes, [&](unsigned lane) { return lane ^ half; }), vocabulary_);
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
    const Parts parts = forEachPart(
        [&](unsigned) { return std::exchange(current, builder_.createBinary(Opcode::Add, current, step)); });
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

  Value* maskOf(const Block* block, unsigned part) {
    if (block == loop_.header()) return nullptr;
    if (const auto known = masks_.find({block, part}); known != masks_.end()) return known->second;
    Value* mask = nullptr;
    for (const Block* source : block->predecessors()) {
      Value* edge = maskOf(source, block, part);
      mask = mask ? builder_.createBinary(Opcode::Or, mask, edge) : edge;
    }
    return masks_[{block, part}] = mask;
  }

  Value* emitMerge(const Instruction* phi, unsigned part) {
    Value* result = partOf(phi->operand(0), part);
    for (unsigned index = 1; index < phi->operandCount(); ++index) {
      Value* mask = maskOf(phi->incomingBlock(index), phi->block(), part);
      result = mask ? builder_.createSelect(mask, partOf(phi->operand(index), part), result)
                    : partOf(phi->operand(index), part);
    }
    return result;
  }

  void emit(Instruction* scalar) {
    const auto induction = plan_.inductions.find(scalar);
    const Parts parts = induction != plan_.inductions.end()
                            ? emitInduction(freezer_.freeze(induction->second), scalar->type())
                            : forEachPart([&](unsigned part) -> Value* {
                                if (isPhi(scalar)) return emitMerge(scalar, part);
                                SmallVector<Value*, 3> operands;
                                for (Value* operand : laneOperandsOf(scalar))
                                  operands.push_back(partOf(operand, part));
                                return createWide(builder_, scalar, operands, vocabulary_);
                              });
    parts_[scalar] = parts;
  }

  void emitAccess(const LoopAccess& access) {
    Instruction* scalar = access.instruction;
    if (!access.writes() && !plan_.needed.contains(scalar)) return;
    Type* type = scalar->accessType();
    Type* indexType = indexTypeOf(scalar->address());
    Value* index = builder_.createResize(leading_.index, indexType);
    Type* byte = builder_.context().intType(8);
    const Recurrence path = freezer_.freeze(access.path.value());
    Value* start = Expander(before_).write(path.start, scalar->address()->type());
    Value* step = Expander(before_).write(path.step, indexType);
    Value* current = access.stride() == static_cast<int64_t>(type->allocSize())
                         ? builder_.createGep(type, {start, index})
                         : builder_.createGep(byte, {start, builder_.createBinary(Opcode::Mul, index, step)});
    const uint64_t alignment = plan_.alignmentFor(scalar);
    const auto transfer = [&](unsigned round, Type* accessed, Value* stored) {
      Value* address =
          round == 0 ? current
                     : builder_.createGep(byte, {current, before_.createBinary(Opcode::Mul, step,
                                                                               makeInt(indexType, round))});
      Instruction* made = stored ? builder_.createStore(stored, address, alignment)
                                 : builder_.createLoad(accessed, address, alignment);
      made->setAttachment("tbaa", scalar->attachment("tbaa"));
      return made;
    };
    const unsigned lanes = plan_.lanes;
    const auto reversed = [&](Value* vector) {
      return createShuffle(builder_, vector, lanes, [&](unsigned lane) { return lanes - 1 - lane; });
    };

    const Parts parts = forEachPart([&](unsigned part) -> Value* {
      Value* stored = access.writes() ? partOf(scalar->storedValue(), part) : nullptr;
      const unsigned first = part * lanes;
      if (access.stride() == access.size()) return transfer(first, vectorOf(type), stored);
      if (access.stride() == -access.size())
        return stored ? transfer(first + lanes - 1, nullptr, reversed(stored))
                      : reversed(transfer(first + lanes - 1, vectorOf(type), nullptr));
      if (access.stride() == 0) return createSplat(builder_, transfer(0, type, nullptr), lanes);
      SmallVector<Value*> loaded;
      for (unsigned lane = 0; lane < lanes; ++lane)
        loaded.push_back(
            transfer(first + lane, type, stored ? extractLane(builder_, stored, lane) : nullptr));
      return stored ? nullptr : createVector(builder_, loaded);
    });
    parts_[scalar] = parts;
  }

  Value* finalValueOf(Value* value) {
    if (Value* known = lookup(finalValues_, value)) return known;
    const Polynomial round(Evolution::roundOf(loop_));
    const auto valueAt = [&](const Value* induction, const Polynomial& when) {
      const Recurrence path = freezer_.freeze(plan_.inductions.at(induction));
      return Expander(after_, leading_.covered).write(path.at(when), value->type());
    };
    if (plan_.inductions.contains(value)) return valueAt(value, round - 1);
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
