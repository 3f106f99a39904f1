#include "transforms/vector/lanes.h"

#include "analysis/address.h"
#include "ir/context.h"
#include "support/small_vector.h"

#include <algorithm>
#include <functional>

namespace miniopt {
namespace {

// Some 32-bit targets align `i64` and `double` no further.
constexpr uint64_t PortableAlignment = 4;
// `shufflevector` takes its mask in this width.
constexpr unsigned LaneNumberBits = 32;

Constant* laneNumber(IRBuilder& builder, unsigned lane) {
  return makeInt(builder.context().intType(LaneNumberBits), lane);
}

Instruction* createWideCall(IRBuilder& builder, const Instruction* scalar, Type* type,
                            std::span<Value* const> operands, const Vocabulary& vocabulary) {
  const Builtin builtin = builtinOf(scalar);
  if (takesFlag(builtin))
    return vocabulary.createIntrinsic(builder, builtin, type, {operands[0], scalar->argument(1)});
  switch (operands.size()) {
  case 1: return vocabulary.createIntrinsic(builder, builtin, type, {operands[0]});
  case 2: return vocabulary.createIntrinsic(builder, builtin, type, {operands[0], operands[1]});
  default: return vocabulary.createIntrinsic(builder, builtin, type, {operands[0], operands[1], operands[2]});
  }
}

} // namespace

OperandRange<Value> laneOperandsOf(const Instruction* instruction) {
  if (!instruction->isCall()) return instruction->operands();
  const size_t count = takesFlag(builtinOf(instruction)) ? 1 : instruction->argumentCount();
  return OperandRange<Value>(instruction->operandUses().subspan(1, count));
}

Instruction* createWide(IRBuilder& builder, const Instruction* scalar, std::span<Value* const> operands,
                        const Vocabulary& vocabulary) {
  Type* type = operands[0]->type()->withScalar(scalar->type());
  Instruction* wide = nullptr;
  if (scalar->isCall()) {
    wide = createWideCall(builder, scalar, type, operands, vocabulary);
  } else {
    wide = builder.insert(builder.function()->createInstruction(scalar->opcode(), type, operands));
    wide->setPredicate(scalar->predicate());
  }
  wide->addFlags(scalar->flags() & info(scalar->opcode()).allowedFlags);
  builder.function()->deriveName(wide, scalar, ".vector");
  return wide;
}

uint64_t promisedAlignment(const Instruction* access) {
  if (access->alignment() != 0 || access->context().layout().isKnown()) return alignmentOf(access);
  return std::min(alignmentOf(access), PortableAlignment);
}

Value* createShuffle(IRBuilder& builder, Value* first, Value* second, unsigned lanes,
                     FunctionRef<unsigned(unsigned)> laneFor) {
  SmallVector<Constant*> mask;
  for (unsigned lane = 0; lane < lanes; ++lane) mask.push_back(laneNumber(builder, laneFor(lane)));
  Context& context = builder.context();
  return builder.create(
      Opcode::ShuffleVector, context.vectorType(first->type()->element(), lanes),
      {first, second, makeAggregate(context.vectorType(context.intType(LaneNumberBits), lanes), mask)});
}

Value* createShuffle(IRBuilder& builder, Value* vector, unsigned lanes,
                     FunctionRef<unsigned(unsigned)> laneFor) {
  return createShuffle(builder, vector, poisonFor(vector->type()), lanes, laneFor);
}

Value* createInterleaved(IRBuilder& builder, std::span<Value* const> vectors) {
  const auto lanes = static_cast<unsigned>(vectors[0]->type()->memberCount());
  const auto count = static_cast<unsigned>(vectors.size());
  Value* first = vectors[0];
  Value* second = vectors[1];
  if (count > 2) {
    // A shuffle takes two vectors of one type, so they are joined in pairs.
    first = createShuffle(builder, first, second, 2 * lanes, std::identity());
    second = createShuffle(builder, vectors[2], vectors.back(), 2 * lanes, std::identity());
  }
  return createShuffle(builder, first, second, count * lanes,
                       [&](unsigned lane) { return lane % count * lanes + lane / count; });
}

Value* insertLane(IRBuilder& builder, Value* vector, Value* scalar, unsigned lane) {
  return builder.create(Opcode::InsertElement, vector->type(), {vector, scalar, laneNumber(builder, lane)});
}

Value* createSplat(IRBuilder& builder, Value* scalar, unsigned lanes) {
  Type* type = builder.context().vectorType(scalar->type(), lanes);
  if (scalar->is<ConstantNumber>()) return makeSplat(type, scalar->as<Constant>());
  Value* inFirstLane = insertLane(builder, poisonFor(type), scalar, 0);
  return createShuffle(builder, inFirstLane, lanes, [](unsigned) { return 0; });
}

Value* extractLane(IRBuilder& builder, Value* vector, unsigned lane) {
  return builder.create(Opcode::ExtractElement, vector->type()->element(),
                        {vector, laneNumber(builder, lane)});
}

Value* combineLanes(IRBuilder& builder, std::span<Value* const> vectors,
                    FunctionRef<Value*(Value*, Value*)> combine) {
  Value* total = vectors[0];
  for (Value* vector : vectors.subspan(1)) total = combine(total, vector);
  // Each step combines pairs of lanes, which halves the number of different results. The vector keeps its
  // width: where it shrinks, llc 22 for x86 drops half of a sum of the distances between 16 bytes.
  const auto lanes = static_cast<unsigned>(total->type()->memberCount());
  for (unsigned half = lanes / 2; half != 0; half /= 2)
    total = combine(total, createShuffle(builder, total, lanes, [&](unsigned lane) { return lane ^ half; }));
  return extractLane(builder, total, 0);
}

Value* createVector(IRBuilder& builder, std::span<Value* const> scalars) {
  Type* type = builder.context().vectorType(scalars[0]->type(), scalars.size());
  // The constants are there from the start, and the others are inserted one by one.
  SmallVector<Constant*> known;
  for (Value* scalar : scalars)
    known.push_back(scalar->is<ConstantNumber>() ? scalar->as<Constant>() : poisonFor(scalar->type()));
  Value* vector = makeAggregate(type, known);
  for (unsigned lane = 0; lane < scalars.size(); ++lane) {
    if (scalars[lane] == known[lane]) continue;
    vector = insertLane(builder, vector, scalars[lane], lane);
  }
  return vector;
}

} // namespace miniopt
