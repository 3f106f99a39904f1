#include "prove/testing/inputs.h"

#include <cmath>

namespace miniopt::prove::testing {
namespace {

using Style = Scenario::Style;

// Shared objects start at multiples of this, so that no version is blamed for counting on their alignment.
constexpr uint64_t PageSize = 4096;
constexpr uint64_t RoomyObject = 1 << 20;
constexpr uint64_t TightObjects[] = {0, 1, 2, 3, 4, 4, 7, 8, 8, 12, 16, 32, 40, 64};
constexpr double EdgeReals[] = {0.0,  -0.0,       1.0,  -1.0,     0.5,       0.1,
                                1e-3, 16777216.0, 1e30, INFINITY, -INFINITY, NAN};
// Programs that read to the end of their input get there after so many characters.
constexpr size_t MostCharacters = 60;

} // namespace

uint64_t sizeInTrials(const Global* global) {
  const uint64_t size = global->valueType()->allocSize();
  return size == 0 && global->isDeclaration() && global->valueType()->isArray() ? PageSize : size;
}

Byte Inputs::byteOf(const Word& word, unsigned position, unsigned size) const {
  const auto open = static_cast<uint8_t>(word.open >> lowestBitOf(position, size));
  const bool isDefinedPart = word.state == State::Undef && open == 0;
  return {static_cast<uint8_t>(word.bits >> lowestBitOf(position, size)),
          open,
          isDefinedPart ? State::Fixed : word.state,
          static_cast<uint8_t>(word.object != 0 ? position : 0),
          word.object,
          word.note};
}

Inputs::Inputs(Subject& shared, Scenario& given) : subject(shared), scenario(given), random(given.seed) {
  for (const Piece& piece : scenario.memory) place(piece);
}

void Inputs::place(const Piece& piece) {
  const Word word = wordOf(piece.value, 8 * piece.bytes);
  for (unsigned index = 0; index < piece.bytes; ++index)
    firstBytes_[{piece.object + 1, piece.offset + index}] = byteOf(word, index, piece.bytes);
}

void Inputs::add(const Piece& piece) {
  scenario.memory.push_back(piece);
  place(piece);
}

Word Inputs::wordOf(const Datum& datum, unsigned width) {
  const UInt128 mask = maskOf(width);
  if (datum.state == Datum::State::Poison) return poisonWord(0);
  if (datum.state == Datum::State::Undef)
    return {.bits = datum.bits & mask, .open = mask, .state = State::Undef};
  if (!datum.object) return {datum.bits & mask};
  const ObjectId object = *datum.object + 1;
  return {.bits = (addressOf(object) + datum.bits) & mask, .object = object};
}

ObjectId Inputs::objectOfGlobal(const std::string& name) {
  const auto found = std::ranges::find(scenario.objects, name, &ScenarioObject::name);
  if (found != scenario.objects.end()) return found - scenario.objects.begin() + 1;
  scenario.objects.push_back({.kind = ScenarioObject::Kind::Global, .name = name});
  return scenario.objects.size();
}

uint64_t Inputs::reserve(uint64_t size, uint64_t alignment) {
  constexpr uint64_t Gap = 16;
  const uint64_t start = (nextAddress_ + Gap + alignment - 1) / alignment * alignment;
  const uint64_t end = uint64_t{1} << (subject.pointerBits - 1);
  if (start >= end || size >= end - start) throw Halt{Halt::Kind::Limit};
  nextAddress_ = start + size;
  return start;
}

uint64_t Inputs::addressOf(ObjectId shared) {
  if (addresses_.size() < shared) addresses_.resize(shared);
  if (addresses_[shared - 1] != 0) return addresses_[shared - 1];
  const ScenarioObject& object = scenario.objects.at(shared - 1);
  uint64_t size = object.size;
  uint64_t alignment = PageSize;
  for (const Side side : {Side::Original, Side::Changed}) {
    const Global* global = object.name.empty() ? nullptr : subject.findGlobal(object.name, side);
    if (!global) continue;
    size = std::max(size, sizeInTrials(global));
    alignment = std::max(alignment, global->alignment);
  }
  const uint64_t misalignment = object.name.empty() ? object.misalignment : 0;
  return addresses_[shared - 1] = reserve(std::max(size, size + misalignment), alignment) + misalignment;
}

const Byte* Inputs::firstByte(ObjectId shared, uint64_t offset) const {
  const auto found = firstBytes_.find(std::pair(shared, offset));
  return found == firstBytes_.end() ? nullptr : &found->second;
}

void Inputs::makeUpMemory(ObjectId shared, uint64_t offset, unsigned size, const Type* type) {

  SmallVector<uint64_t, 16> missing;
  for (uint64_t at = offset; at < offset + size; ++at)
    if (!firstByte(shared, at)) missing.push_back(at);
  if (missing.size() == size)
    return add({shared - 1, offset, size, type ? makeUp(type) : makeUpInteger(8 * size), type});
  for (const uint64_t at : missing) add({shared - 1, at, 1, makeUpInteger(8)});
}

Int128 Inputs::anyInteger(unsigned width) {
  const Int128 nudge = static_cast<Int128>(random.below(3)) - 1;
  const auto nudged = [&](UInt128 bits) { return static_cast<Int128>(bits + nudge); };
  switch (random.below(6)) {
  case 0: return nudged(UInt128{1} << (width - 1));
  case 1: return nudged(UInt128{1} << random.below(width));
  case 2: return nudged(-(UInt128{1} << random.below(width)));
  case 3: return static_cast<Int128>(random.wide());
  case 4: return static_cast<Int128>(random.wide() & maskOf(1 + random.below(width)));
  default: return nudge;
  }
}

Datum Inputs::makeUpInteger(unsigned width) {
  const auto give = [&](Int128 value) { return Datum{.bits = static_cast<UInt128>(value) & maskOf(width)}; };
  const auto between = [&](int least, int most) {
    return least + static_cast<Int128>(random.below(most - least + 1));
  };
  const Style style = scenario.style;
  if (style == Style::Zero) return {};
  if (style == Style::Tiny) return give(between(0, 3));
  if (style == Style::Small) return give(between(0, 9));
  if (style == Style::Wild && !random.oneIn(3)) return give(anyInteger(width));
  if (!subject.integers.empty() && random.oneIn(style == Style::Signed ? 8 : 2)) {
    const UInt128 constant = random.pick(subject.integers);
    const UInt128 near = random.oneIn(2) ? constant : constant + between(-1, 1);
    return give(static_cast<Int128>(random.oneIn(8) ? -near : near));
  }
  if (random.oneIn(6)) return give(between(-300, 300));
  return give(random.oneIn(2) ? between(-9, 9) : between(0, 6));
}

Datum Inputs::makeUpCharacter(size_t earlierCharacters) {
  constexpr std::string_view Usual = "0123456789012345  \n\n-+*/()abAB";
  const auto give = [](int character) { return Datum{.bits = static_cast<UInt128>(character)}; };
  const bool isLate = earlierCharacters >= MostCharacters;
  if (isLate && random.oneIn(3)) return give(random.oneIn(2) ? EOF : '\n');
  if (scenario.style == Style::Zero) return give('\n');
  // Numbers that are read digit by digit stay small if every other character is a space.
  const bool spacesOut = isAnyOf(scenario.style, Style::Tiny, Style::Small);
  if (spacesOut && earlierCharacters % 2 == 1) return give(' ');
  if (!subject.characters.empty() && random.oneIn(3)) {
    const int nudge = random.oneIn(4) ? static_cast<int>(random.below(3)) - 1 : 0;
    return give(random.pick(subject.characters) + nudge);
  }
  return give(random.pick(Usual));
}

Datum Inputs::makeUpFloat(const Type* type) {
  const auto give = [&](double value) { return Datum{.bits = fromReal(value, type)}; };
  const unsigned width = widthOf(type);
  if (scenario.style == Style::Wild && random.oneIn(2))
    return {.bits = static_cast<UInt128>(anyInteger(width)) & maskOf(width)};
  const bool isBold = isAnyOf(scenario.style, Style::Wild, Style::Constants);
  if (isBold && !subject.reals.empty() && random.oneIn(3)) return give(random.pick(subject.reals));
  if (isBold && !random.oneIn(3)) return give(random.pick(EdgeReals));
  const auto whole = static_cast<double>(asInteger(makeUpInteger(32).bits, 32).signed64());
  return give(random.oneIn(2) ? whole : whole / 10);
}

Datum Inputs::makeUpObject() {
  const bool isBold = isAnyOf(scenario.style, Style::Wild, Style::Constants);
  ScenarioObject object{.size = RoomyObject};
  if (isBold && random.oneIn(2)) object.size = random.pick(TightObjects);
  if (isBold && random.oneIn(6)) object.misalignment = uint64_t{1} << random.below(5);
  scenario.objects.push_back(object);
  const bool isInside = isBold && random.oneIn(4);
  return {.bits = isInside ? std::min<uint64_t>(object.size, 64) : 0, .object = scenario.objects.size() - 1};
}

Datum Inputs::makeUpPointer() {
  if (scenario.style == Style::Zero || random.oneIn(10)) return {};
  if (!subject.externalVariables.empty() && random.oneIn(6))
    return {.object = objectOfGlobal(random.pick(subject.externalVariables)) - 1};
  if (!scenario.objects.empty() && random.oneIn(3)) {
    const size_t index = random.below(scenario.objects.size());
    const uint64_t offset = random.oneIn(2) ? 0 : 4 * random.below(4);
    if (scenario.objects[index].kind == ScenarioObject::Kind::Outside)
      return {.bits = offset, .object = index};
  }
  return makeUpObject();
}

Datum Inputs::makeUp(const Type* scalar) {
  const unsigned width = widthOf(scalar);
  if (scalar->isPointer()) return makeUpPointer();
  return scalar->isFloat() ? makeUpFloat(scalar) : makeUpInteger(width);
}

Datum Inputs::makeUpArgument(const Type* scalar, AttributeSet attributes) {
  if (scenario.hasUndefinedValues && !attributes.has(Attr::NoUndef) && random.oneIn(2))
    return {.state = random.oneIn(2) ? Datum::State::Undef : Datum::State::Poison, .bits = random.below(2)};
  return attributes.has(Attr::NoAlias) && !random.oneIn(10) ? makeUpObject() : makeUp(scalar);
}

void Inputs::completeArguments() {
  const std::span<Argument* const> parameters = subject.question.original.arguments();
  scenario.arguments.resize(parameters.size());
  for (const Argument* parameter : parameters) {
    const Types scalars = scalarsOf(parameter->type());
    std::vector<Datum>& data = scenario.arguments[parameter->index()];
    while (data.size() < scalars.size())
      data.push_back(makeUpArgument(scalars[data.size()], parameter->attributes()));
  }
}

} // namespace miniopt::prove::testing
