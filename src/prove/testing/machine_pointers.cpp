// Addresses. Those of shared objects are part of the input; those of private ones are the run's own choice.
#include "prove/testing/machine.h"

#include "analysis/address.h"
#include "ir/arithmetic.h"

namespace miniopt::prove::testing {
namespace {

const char* findWrap(Opcode opcode, const Integer& left, const Integer& right, Flags flags) {
  const bool isSigned = (flags & (flag::InBounds | flag::NoUnsignedSignedWrap)) != 0;
  if (isSigned && wrapsSigned(opcode, left, right)) return "the offset overflows";
  if ((flags & flag::NoUnsignedWrap) != 0 && wrapsUnsigned(opcode, left, right)) return "nuw overflows";
  return nullptr;
}

/// One index of a getelementptr moves by the product of these.
struct Stride {
  Integer index;
  Integer scale;
};

/// Changes `type` to that of the member.
Stride stepInto(const Type*& type, const Integer& index) {
  const unsigned width = index.width();
  const Type* whole = std::exchange(type, type->member(index.low64()));
  if (whole->isStruct()) return {Integer(width, whole->memberOffset(index.low64())), Integer(width, 1)};
  if (whole->isVector() && type->allocSize() * 8 != widthOf(type))
    unsupported("an index into a vector whose lanes are packed");
  return {index, Integer(width, type->allocSize())};
}

bool mayBeMerged(const Object& object) {
  const Global* global = object.source ? object.source->as<Global>() : nullptr;
  return global && object.isConstant && (global->isLocal() || global->unnamedAddress != UnnamedAddress::No);
}

/// The target chooses where a slot with no stated alignment lies. In some runs it chooses well, or an
/// original that counts on that would never be compared. The new version then has the same luck with every
/// slot.
bool isPlacedWell(const Object& object, Side side, uint64_t seed) {
  constexpr uint64_t RunsForEachLuckyOne = 4;
  const bool isLuckyRun = seed % RunsForEachLuckyOne == RunsForEachLuckyOne - 1;
  const Instruction* slot = object.source ? object.source->as(Opcode::Alloca) : nullptr;
  return isLuckyRun && slot && (slot->alignment() == 0 || side == Side::Changed);
}

} // namespace

Word Machine::asNumber(Word pointer, unsigned width) {
  if (pointer.isPoison()) return pointer;
  if (side_ == Side::Original && isOnLoan(pointer)) unsure();
  if (side_ == Side::Original && isPrivate(pointer.object))
    pointer.open |= maskOf(subject_.pointerBits) & -UInt128{memory.object(pointer.object).alignment};
  if (width == subject_.pointerBits) return pointer;
  const UInt128 open = pointer.open & maskOf(width);
  return {
      .bits = pointer.bits & maskOf(width), .open = open, .state = open == 0 ? State::Fixed : pointer.state};
}

Word Machine::asPointer(Word number) {
  if (number.isPoison()) return number;
  number.bits &= maskOf(subject_.pointerBits);
  number.open &= maskOf(subject_.pointerBits);
  if (number.object != 0 && number.state == State::Fixed) number.open = 0;
  if (number.open == 0) number.state = State::Fixed;
  if (number.object != 0 || side_ == Side::Original || number.open != 0 || number.bits == 0) return number;
  number.object = memory.objectAt(number.bits);
  if (number.object != 0) number.note = UntracedLoan;
  return number;
}

/// Says why the result is poison, if it is.
const char* Machine::movePointer(Word& pointer, Integer distance, Flags flags) {
  const Integer address = asInteger(pointer.bits, subject_.pointerBits);
  const Integer moved = address + distance;
  const bool wasInBounds = memory.holds(pointer, 0);
  pointer.bits = moved.asUnsigned();
  if (distance.isZero() || (flags & flag::GepNoWrap) == 0) return nullptr;
  if ((flags & flag::NoUnsignedWrap) != 0 && moved.ult(address)) return "nuw overflows";
  const bool isSigned = (flags & (flag::InBounds | flag::NoUnsignedSignedWrap)) != 0;
  if (isSigned && moved.ult(address) != distance.isNegative()) return "the address wraps round";

  if ((flags & flag::InBounds) == 0) {
    // Whether it wraps would depend on where the object is.
    const bool leavesPrivateObject = isPrivate(pointer.object) && !(wasInBounds && memory.holds(pointer, 0));
    return leavesPrivateObject && side_ == Side::Original ? "the address may wrap round" : nullptr;
  }
  if (pointer.object == 0 && (!address.isZero() || isInside(Attr::NullPointerIsValid))) unsure();
  return wasInBounds && memory.holds(pointer, 0) ? nullptr : "inbounds leaves the object";
}

Word Machine::offsetPointer(const Value* gep, Flags flags, std::span<const Word> operands) {
  const unsigned width = subject_.pointerBits;
  if (const auto poison = std::ranges::find_if(operands, &Word::isPoison); poison != operands.end())
    return *poison;
  if (side_ == Side::Original && !std::ranges::all_of(operands, &Word::isExact))
    return flags != 0 ? poisonWord(0) : undefWord(width);

  const GepView view(gep);
  const Type* type = view.sourceType();
  if (type->isScalable()) unsupported("a scalable vector");
  Word pointer = operands[0];
  if (pointer.open != 0) pointer = {pointer.bits};
  Integer total(width, 0);
  for (size_t position = 1; position < operands.size(); ++position) {
    const Integer written =
        asInteger(operands[position].bits, widthOf(view.operand(position)->type()->scalar()));
    const bool isCut = written.sext(width).sext(written.width()) != written;
    if (isCut && (flags & flag::GepNoWrap) != 0) unsure();
    const auto [index, scale] = position == 1 ? Stride{written.sext(width), Integer(width, type->allocSize())}
                                              : stepInto(type, written.sext(width));
    const char* why = findWrap(Opcode::Mul, index, scale, flags);
    if (!why) why = findWrap(Opcode::Add, total, index * scale, flags);
    if (!why) why = movePointer(pointer, index * scale, flags);
    if (why) return makePoison(why);
    total = total + index * scale;
  }
  return pointer;
}

bool Machine::isComparisonCertain(Predicate predicate, const Word& left, const Word& right) {
  const auto mayMove = [&](const Word& pointer) {
    if (pointer.object == 0) return false;
    const Object& object = memory.object(pointer.object);
    return isPrivate(pointer.object) || object.isHidden || mayBeMerged(object);
  };
  if (!mayMove(left) && !mayMove(right)) return true;
  if (left.object == right.object)
    return isEquality(predicate) || (!isSigned(predicate) && memory.holds(left, 0) && memory.holds(right, 0));

  const auto isNull = [](const Word& pointer) { return pointer.object == 0 && pointer.bits == 0; };
  if (isNull(left) || isNull(right))
    return !isSigned(predicate) && memory.holds(isNull(left) ? right : left, 0);
  const auto hasOwnAddress = [&](const Word& pointer) {
    return memory.holds(pointer, 1) && memory.object(pointer.object).isAlive &&
           !mayBeMerged(memory.object(pointer.object));
  };
  return isEquality(predicate) && hasOwnAddress(left) && hasOwnAddress(right);
}

Word Machine::comparePointers(const Computation& comparison, const Word& left, const Word& right) {
  const bool looksAtLoan = left.object != right.object && (isOnLoan(left) || isOnLoan(right));
  if (side_ == Side::Original && looksAtLoan && left.bits != 0 && right.bits != 0) unsure();
  const Word result = noted(compute(comparison, std::array{left, right}, side_));
  if (side_ == Side::Changed || result.isPoison() || isComparisonCertain(comparison.predicate, left, right))
    return result;
  return comparison.flags != 0 ? poisonWord(0) : Word{.open = 1, .state = std::max(left.state, right.state)};
}

bool Machine::isAligned(const Word& pointer, uint64_t alignment) {
  if (alignment <= 1) return true;
  if (pointer.open != 0) return false;
  if (!isPrivate(pointer.object)) return pointer.bits % alignment == 0;
  const Object& object = memory.object(pointer.object);
  const bool isLucky = isPlacedWell(object, side_, inputs_.scenario.seed);
  if (isLucky && memory.offsetOf(pointer) % alignment == 0) return true;
  if (pointer.bits % alignment != 0) return false;
  if (object.alignment >= alignment) return true;
  // Only an alloca that states its alignment is certain to have no more.
  const Instruction* slot = object.source ? object.source->as(Opcode::Alloca) : nullptr;
  return side_ == Side::Changed && (!slot || slot->alignment() == 0);
}

void Machine::checkDereferenceable(const Word& pointer, const Promises& promises) {
  const uint64_t size =
      std::max(promises.dereferenceable, pointer.bits == 0 ? 0 : promises.dereferenceableOrNull);
  if (size == 0) return;
  if (pointer.object == 0 && (pointer.bits != 0 || isInside(Attr::NullPointerIsValid))) unsure();
  if (!memory.holds(pointer, size)) undefined(fmt::format("the pointer is not dereferenceable({})", size));
  Object& object = memory.object(pointer.object);
  if (!object.isAlive && object.kind != Object::Kind::Local)
    undefined("a dereferenceable pointer has been freed");
  object.isPromisedAlive = true;
}

void Machine::applyPromises(Row& row, const Type* type, const Promises& promises, const Value* at) {
  if (promises.isEmpty()) return;
  const Types scalars = scalarsOf(type);
  const bool mustBeDefined =
      promises.isNoUndef || promises.dereferenceable != 0 || promises.dereferenceableOrNull != 0;
  for (size_t index = 0; index < row.size(); ++index) {
    Word& word = row[index];
    if (!word.isPoison()) {
      const char* why = promises.findBroken(word, scalars[index], side_);
      if (!isAligned(word, promises.alignment)) why = "the pointer is not as aligned as promised";
      if (why) word = makePoison(why, at);
    }
    if (mustBeDefined && word.state != State::Fixed)
      definite(word, "a value that must not be undef or poison");
    checkDereferenceable(word, promises);
  }
}

} // namespace miniopt::prove::testing
