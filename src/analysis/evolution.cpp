#include "analysis/evolution.h"

#include "analysis/address.h"
#include "analysis/known_bits.h"
#include "ir/context.h"

#include <algorithm>

namespace miniopt {
namespace {

using Reading = Evolution::Reading;

// The values that one question may look at. It also bounds the recursion.
constexpr int Budget = 96;
// A loop's guard is just above it, or above the few loops around it.
constexpr unsigned FarthestGuard = 24;

Polynomial unknown(Value* value, Reading reading) {
  using enum Factor::Kind;
  return Polynomial(Factor{value, value->type()->isPointer()     ? Pointer
                                  : reading == Reading::Unsigned ? Unsigned
                                                                 : Signed});
}

bool isPlainlyNonNegative(const Polynomial& polynomial) {
  return polynomial.constantPart() >= 0 &&
         std::ranges::all_of(polynomial.terms(),
                             [](const Polynomial::Term& term) { return term.coefficient > 0; }) &&
         polynomial.allFactors([](const Factor& factor) {
           return factor.kind != Factor::Kind::Signed || isNonNegative(factor.value);
         });
}

} // namespace

bool Evolution::isPlainAddress(const Type* pointer) {
  const DataLayout& layout = pointer->context().layout();
  const unsigned space = pointer->addressSpace();
  return layout.pointerBits(space) == layout.indexBits(space) && layout.pointerBits(space) <= 64 &&
         !layout.isNonIntegral(space);
}

Polynomial Evolution::of(Value* value, Reading reading) {
  budget_ = Budget;
  return describe(value, reading);
}

Polynomial Evolution::describe(Value* value, Reading reading) {
  if (reading == Reading::Unsigned && (value->type()->isPointer() || isNonNegative(value)))
    reading = Reading::Signed;
  if (const Integer* constant = intValue(value)) {
    if (reading != Reading::Unsigned) return constant->signed64();
    return constant->activeBits() < 64 ? Polynomial(static_cast<int64_t>(constant->low64()))
                                       : unknown(value, reading);
  }
  if (--budget_ < 0) return unknown(value, reading);
  if (value->is(Opcode::Phi)) return describePhi(value->as<Instruction>(), reading);
  std::optional<Polynomial> result;
  if (value->type()->isPointer())
    result = describeAddress(value, reading);
  else if (auto* instruction = value->as<Instruction>())
    result = describeInteger(instruction, reading);
  return result && result->isValid() ? *result : unknown(value, reading);
}

std::optional<Polynomial> Evolution::describeInteger(Instruction* instruction, Reading reading) {
  const Opcode opcode = instruction->opcode();
  const bool resizes = opcode == Opcode::ZExt || opcode == Opcode::SExt || opcode == Opcode::Trunc;
  if (!(isIntBinary(opcode) || resizes) || !tracks(instruction->operand(0)->type())) return std::nullopt;
  Value* left = instruction->operand(0);
  if (opcode == Opcode::ZExt)
    return describe(left, instruction->hasFlag(flag::NonNegative) ? Reading::Signed : Reading::Unsigned);
  if (opcode == Opcode::SExt)
    return reading == Reading::Unsigned ? std::nullopt : std::optional(describe(left, Reading::Signed));

  const Flags needed = reading == Reading::Signed ? flag::NoSignedWrap : flag::NoUnsignedWrap;
  if (reading != Reading::Wrapping && !instruction->hasFlag(needed | flag::Disjoint)) return std::nullopt;
  if (opcode == Opcode::Trunc) return describe(left, reading);

  const Integer* constant = intValue(instruction->operand(1));
  if (opcode == Opcode::Shl && constant && constant->low64() + 2 <= constant->width() &&
      constant->low64() < 62)
    return describe(left, reading) * (int64_t{1} << constant->low64());
  if (opcode == Opcode::Xor && constant && constant->isAllOnes()) return -1 - describe(left, reading);
  if (opcode != Opcode::Add && opcode != Opcode::Sub && opcode != Opcode::Mul &&
      !instruction->hasFlag(flag::Disjoint))
    return std::nullopt;
  const Polynomial first = describe(left, reading);
  const Polynomial second = describe(instruction->operand(1), reading);
  return opcode == Opcode::Mul ? first * second : opcode == Opcode::Sub ? first - second : first + second;
}

std::optional<Polynomial> Evolution::describeAddress(Value* address, Reading reading) {
  auto* instruction = address->as<Instruction>();
  if (address->is(Opcode::BitCast) && instruction->operand(0)->type()->isPointer())
    return describe(instruction->operand(0), reading);
  const GepView gep(address);
  if (!gep || (reading != Reading::Wrapping && !(instruction && instruction->hasFlag(flag::InBounds))))
    return std::nullopt;

  const DataLayout& layout = address->context().layout();
  const unsigned bits = layout.indexBits(address->type()->addressSpace());
  Polynomial sum = describe(gep.operand(0), reading);
  const Type* type = gep.sourceType();
  for (size_t position = 1; position < gep.operandCount(); ++position) {
    Value* index = gep.operand(position);
    const Type* outer = position == 1 ? nullptr : type;
    if (outer) type = outer->member(outer->isStruct() ? intValue(index)->low64() : 0);
    if (isZero(index)) continue;
    if (!(outer ? outer : type)->hasKnownSize() || (outer && outer->isVector()) || !tracks(index->type()) ||
        index->type()->width() > bits)
      return std::nullopt;
    if (outer && outer->isStruct())
      sum = sum + static_cast<int64_t>(outer->memberOffset(intValue(index)->low64()));
    else
      sum = sum + describe(index, index->type()->width() < bits ? Reading::Signed : reading) *
                      static_cast<int64_t>(type->allocSize());
  }
  return sum;
}

Polynomial Evolution::describePhi(Instruction* phi, Reading reading) {
  Polynomial itself = unknown(phi, reading);
  const Loop* loop = forest_.loopOf(phi->block());
  if (!scope_.contains(loop) || loop->header() != phi->block() || phi->operandCount() != 2) return itself;
  // While its step is being worked out, it stands for itself.
  if (const auto [entry, isNew] = phis_.try_emplace({phi, reading}, itself); !isNew) return entry->second;

  const unsigned back = loop->contains(phi->incomingBlock(0)) ? 0 : 1;
  const std::optional<Recurrence> step = recurrenceOf(describe(phi->operand(back), reading) - itself, *loop);
  if (!step) return itself;
  const Polynomial result = describe(phi->operand(1 - back), reading) +
                            step->start * Polynomial(roundOf(*loop)) +
                            step->step * Polynomial(Factor{loop->header(), Factor::Kind::Pairs});
  return phis_[{phi, reading}] = result.isValid() ? result : itself;
}

bool Evolution::isInvariant(const Polynomial& polynomial, const Loop& loop) const {
  return polynomial.allFactors([&](const Factor& factor) {
    if (!factor.countsRounds()) return loop.isInvariant(factor.value);
    const Loop* counted = forest_.loopOf(factor.value->as<Block>());
    return counted != &loop && counted->contains(&loop);
  });
}

std::optional<Recurrence> Evolution::recurrenceOf(const Polynomial& polynomial, const Loop& loop) const {
  Recurrence result{polynomial.without(roundOf(loop)), polynomial.coefficientOf(roundOf(loop))};
  if (!isInvariant(result.start, loop) || !isInvariant(result.step, loop)) return std::nullopt;
  return result;
}

bool Evolution::followsFrom(const Polynomial& claim, Value* condition, bool holds, unsigned depth) {
  const auto* test = condition->as<Instruction>();
  if (!test || depth > 2) return false;
  if (holds && (test->is(Opcode::And) || (test->is(Opcode::Select) && isZero(test->operand(2)))))
    return followsFrom(claim, test->operand(0), true, depth + 1) ||
           followsFrom(claim, test->operand(1), true, depth + 1);
  if (!test->is(Opcode::ICmp) || !tracks(test->operand(0)->type())) return false;

  Predicate predicate = holds ? test->predicate() : inverse(test->predicate());
  if (predicate == Predicate::Ne && isZero(test->operand(1))) predicate = Predicate::Ugt;
  if (isEquality(predicate)) return false;
  // A polynomial reads an address as unsigned.
  if (isSigned(predicate) && test->operand(0)->type()->isPointer()) return false;
  const Reading reading = isSigned(predicate) ? Reading::Signed : Reading::Unsigned;
  const unsigned larger = holdsFor(predicate, outcome::Greater) ? 0 : 1;
  const Polynomial slack = of(test->operand(larger), reading) - of(test->operand(1 - larger), reading) -
                           (holdsFor(predicate, outcome::Equal) ? 0 : 1);
  return isPlainlyNonNegative(claim - slack);
}

bool Evolution::isNonNegativeIn(const Polynomial& polynomial, const Block* block) {
  if (isPlainlyNonNegative(polynomial)) return true;
  for (unsigned distance = 0; distance < FarthestGuard && block; ++distance, block = tree_.parent(block)) {
    const Instruction* branch = block->onlyUser();
    if (branch && branch->is(Opcode::CondBr) &&
        followsFrom(polynomial, branch->condition(), branch->successor(0) == block, 0))
      return true;
  }
  return false;
}

} // namespace miniopt
