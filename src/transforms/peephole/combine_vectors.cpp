// Rewrites vector instructions, which the rules do not cover: lanes are followed through inserts and
// shuffles, and a mask that is widened only to be narrowed again stays a vector of i1.
//
//   %wide = sext <16 x i1> %equal to <16 x i8>
//   %signs = lshr <16 x i8> %wide, splat (i8 7)    =>   %equal
//   %mask = trunc <16 x i8> %signs to <16 x i1>
//
// Two shuffles do not become a third, since that may be one for which the processor has no instruction.
#include "support/small_vector.h"
#include "transforms/peephole/combiners.h"
#include "transforms/utils/bytes.h"

namespace miniopt {
namespace {

// Each lane is followed on its own, so both limits keep the work on one vector bounded.
constexpr unsigned LongestChain = 20;
constexpr unsigned MostLanes = 16;
// The lane numbers of a shuffle.
constexpr unsigned MaskBits = 32;

/// A lane of a vector; or a scalar, if `whole` is none.
struct Lane {
  Value* whole;
  uint64_t index;

  bool operator==(const Lane&) const = default;
  bool isScalar() const { return !whole->type()->isVector(); }
};

std::optional<uint64_t> laneNumber(const Value* index, const Type* vector) {
  const Integer* number = intValue(index);
  if (!number || vector->isScalable() || number->asUnsigned() >= vector->memberCount()) return std::nullopt;
  return number->low64();
}

/// Where an insert or a shuffle has the lane from.
std::optional<Lane> stepBack(const Lane& lane) {
  if (const Instruction* insert = lane.whole->as(Opcode::InsertElement)) {
    const std::optional<uint64_t> written = laneNumber(insert->operand(2), insert->type());
    if (!written) return std::nullopt;
    return *written == lane.index ? Lane{insert->operand(1), 0} : Lane{insert->operand(0), lane.index};
  }
  const Instruction* shuffle = lane.whole->as(Opcode::ShuffleVector);
  const Constant* entry = shuffle ? shuffle->operand(2)->as<Constant>()->member(lane.index) : nullptr;
  if (!entry || !intValue(entry)) return std::nullopt;
  const uint64_t length = shuffle->operand(0)->type()->memberCount();
  const uint64_t source = intValue(entry)->low64();
  return Lane{shuffle->operand(source < length ? 0 : 1), source % length};
}

Lane trace(Lane lane) {
  for (unsigned length = 0; length < LongestChain; ++length) {
    const std::optional<Lane> earlier = stepBack(lane);
    if (!earlier) break;
    lane = *earlier;
  }
  return lane;
}

/// The same, and on into the vector that an inserted scalar was taken from.
Lane traceToVector(const Lane& start) {
  const Lane lane = trace(start);
  const Instruction* extract = lane.whole->as(Opcode::ExtractElement);
  if (!extract) return lane;
  const std::optional<uint64_t> index = laneNumber(extract->operand(1), extract->operand(0)->type());
  return index ? Lane{extract->operand(0), *index} : lane;
}

/// If all lanes come from one or two vectors of its type: that vector, or for inserts, one shuffle.
Value* gatherLanes(Instruction* last) {
  Type* type = last->type();
  const uint64_t length = type->memberCount();
  const bool goesOn = last->hasOneUse() && last->onlyUser()->is(Opcode::InsertElement);
  if (type->isScalable() || length > MostLanes || goesOn) return nullptr;
  SmallVector<Value*, 2> sources;
  SmallVector<Constant*> mask;
  bool isInOrder = true;
  for (uint64_t index = 0; index < length; ++index) {
    const Lane lane = traceToVector({last, index});
    if (lane.whole->type() != type || lane.whole == last) return nullptr;
    if (std::ranges::count(sources, lane.whole) == 0) sources.push_back(lane.whole);
    if (sources.size() > 2) return nullptr;
    const uint64_t position = lane.whole == sources[0] ? lane.index : length + lane.index;
    isInOrder &= position == index;
    mask.push_back(makeInt(last->context().intType(MaskBits), position));
  }
  if (isInOrder) return sources[0];
  const auto isShuffled = [](const Value* value) { return value->is(Opcode::ShuffleVector); };
  if (isShuffled(last) || isShuffled(last->operand(0))) return nullptr;
  Value* second = sources.size() == 2 ? sources[1] : poisonFor(type);
  Constant* lanes = makeAggregate(type->withScalar(mask[0]->type()), mask);
  return IRBuilder(last).create(Opcode::ShuffleVector, type, {sources[0], second, lanes});
}

const Integer* splatInteger(const Value* value) {
  const Constant* lane = value->is<Constant>() ? value->as<Constant>()->splatValue() : nullptr;
  return lane ? intValue(lane) : nullptr;
}

/// The vector of i1 that `sext` has made lanes of all ones or all zeros of, or null.
Value* conditionsOf(const Value* value) {
  const Instruction* extension = value->as(Opcode::SExt);
  return extension && extension->operand(0)->type()->scalar()->isInteger(1) ? extension->operand(0) : nullptr;
}

bool changesNothing(Opcode opcode, const Integer& right) {
  if (opcode == Opcode::And) return right.isAllOnes();
  if (isAnyOf(opcode, Opcode::Mul, Opcode::UDiv)) return right.isOne();
  return !isDivision(opcode) && right.isZero();
}

bool keepsOnlySigns(const Value* value) {
  const Instruction* shift = value->as(Opcode::LShr);
  const Integer* amount = shift ? splatInteger(shift->operand(1)) : nullptr;
  return amount && amount->asUnsigned() == amount->width() - 1;
}

Value* combineTruncation(Instruction* truncation) {
  const auto* wide = truncation->operand(0)->as<Instruction>();
  if (!wide) return nullptr;
  IRBuilder builder(truncation);
  if (wide->isAnyOf(Opcode::ZExt, Opcode::SExt))
    return builder.createResize(wide->operand(0), truncation->type(), wide->is(Opcode::SExt));
  if (!truncation->type()->scalar()->isInteger(1) || !keepsOnlySigns(wide)) return nullptr;
  return builder.createCompare(Predicate::Slt, wide->operand(0), makeZero(wide->type()));
}

} // namespace

Value* combineVector(Instruction* instruction, FunctionContext&) {
  if (isIntBinary(instruction->opcode())) {
    const Integer* right = splatInteger(instruction->operand(1));
    return right && changesNothing(instruction->opcode(), *right) ? instruction->operand(0) : nullptr;
  }
  switch (instruction->opcode()) {
  case Opcode::Trunc: return combineTruncation(instruction);
  case Opcode::ICmp: {
    const bool findsOnes = isAnyOf(instruction->predicate(), Predicate::Slt, Predicate::Ne);
    return findsOnes && isZero(instruction->operand(1)) ? conditionsOf(instruction->operand(0)) : nullptr;
  }
  case Opcode::InsertElement:
  case Opcode::ShuffleVector: return gatherLanes(instruction);
  default: return nullptr;
  }
}

Value* combineExtractElement(Instruction* extract, FunctionContext&) {
  const std::optional<uint64_t> index = laneNumber(extract->operand(1), extract->operand(0)->type());
  if (!index) return nullptr;
  const Lane lane = trace({extract->operand(0), *index});
  if (lane.isScalar()) return lane.whole;
  if (lane.whole == extract->operand(0)) return nullptr;
  return IRBuilder(extract).create(Opcode::ExtractElement, extract->spelledType(),
                                   {lane.whole, laneIndex(extract->context(), lane.index)});
}

} // namespace miniopt
