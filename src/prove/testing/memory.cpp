#include "prove/testing/memory.h"

#include "ir/names.h"

namespace miniopt::prove::testing {
namespace {

constexpr size_t MostPrivateObjects = 300'000;
constexpr Byte ZeroByte{.state = State::Fixed};

const Byte* writtenByte(const Object& object, uint64_t offset) {
  const auto page = object.pages.find(offset / Object::PageBytes);
  if (page == object.pages.end()) return nullptr;
  const Byte& byte = page->second[offset % Object::PageBytes];
  return byte.state == State::Unwritten ? nullptr : &byte;
}

void describeGlobal(const Global* global, Object& object) {
  const auto* variable = global->as<Variable>();
  object.kind = variable ? Object::Kind::Variable : Object::Kind::Function;
  object.source = global;
  object.size = variable ? sizeInTrials(variable) : 0;
  object.isConstant = !variable || variable->isConstant;
}

} // namespace

void Memory::describeShared(ObjectId id, Object& object) {
  const ScenarioObject& given = inputs_.scenario.objects.at(id - 1);
  object.address = inputs_.addressOf(id);
  if (given.kind != ScenarioObject::Kind::Global) {
    if (given.kind != ScenarioObject::Kind::Outside) unsure();
    object.kind = Object::Kind::Outside;
    object.size = given.size;
    object.isAlive = given.isAlive;
    object.isConstant = given.isReadOnly;
    return;
  }
  const Global* global = inputs_.subject.findGlobal(given.name, side_);
  if (!global || global->is<Alias>()) unsure();
  describeGlobal(global, object);
  object.isHidden = inputs_.subject.isHidden(given.name);
}

Object& Memory::object(ObjectId id) {
  if (isPrivate(id)) return private_[id - FirstPrivate];
  if (shared_.size() < id) shared_.resize(id);
  Object& object = shared_[id - 1];
  if (object.kind == Object::Kind::None) describeShared(id, object);
  return object;
}

Word Memory::addressOf(const Global* global) {
  if (const auto known = addresses_.find(global); known != addresses_.end()) return known->second;
  const auto* variable = global->as<Variable>();
  // Such constants get merged and renamed, so only their contents can be compared.
  if (variable && variable->isConstant && variable->isLocal()) {
    const Word pointer = allocate(Object::Kind::Variable, variable->valueType()->allocSize(),
                                  std::max<uint64_t>(variable->alignment, 64), variable);
    describeGlobal(variable, object(pointer.object));
    return addresses_[global] = pointer;
  }
  const ObjectId id = inputs_.objectOfGlobal(nameOf(global));
  return addresses_[global] = {.bits = object(id).address, .object = id};
}

Word Memory::allocate(Object::Kind kind, uint64_t size, uint64_t alignment, const Value* source) {
  if (private_.size() == MostPrivateObjects) throw Halt{Halt::Kind::Limit};
  const uint64_t address = inputs_.reserve(size, alignment);
  private_.push_back(
      {.kind = kind, .address = address, .size = size, .alignment = alignment, .source = source});
  ++version;
  return {.bits = address, .object = nextPrivate() - 1};
}

bool Memory::holds(const Word& pointer, uint64_t size) {
  if (pointer.object == 0) return false;
  const uint64_t whole = object(pointer.object).size;
  return size <= whole && offsetOf(pointer) <= whole - size;
}

ObjectId Memory::objectAt(uint64_t address) {
  const auto covers = [&](const Object& object) {
    return object.kind != Object::Kind::None && address - object.address <= object.size;
  };
  if (const auto found = std::ranges::find_if(shared_, covers); found != shared_.end())
    return found - shared_.begin() + 1;
  const auto next = std::ranges::upper_bound(private_, address, {}, &Object::address);
  if (next == private_.begin() || !covers(next[-1])) return 0;
  return FirstPrivate + (next - private_.begin()) - 1;
}

Byte Memory::byteOfConstant(const Constant* constant, uint64_t offset) {
  const Type* type = constant->type();
  const bool isPadding = offset >= type->storeSize();
  if (isPadding || constant->isUndefOrPoison()) {
    if (side_ == Side::Changed) return ZeroByte;
    return {.open = 0xFF, .state = constant->kind() == ValueKind::Poison ? State::Poison : State::Undef};
  }
  if (constant->isZero()) return ZeroByte;
  if (const CompoundKey* bytes = keyOf(constant, ValueKind::Bytes))
    return {.bits = static_cast<uint8_t>(bytes->text[offset]), .state = State::Fixed};
  if (!type->isAggregate() && !type->isVector())
    return inputs_.byteOf(evaluate_(constant), offset, type->storeSize());

  const bool isPacked = type->isVector() && widthOf(type->element()) != 8 * type->element()->allocSize();
  if (isPacked || constant->kind() != ValueKind::Aggregate) unsupported("this initializer");
  const uint64_t index =
      type->isVector() ? offset / type->element()->allocSize() : type->memberIndexAt(offset);
  return byteOfConstant(constant->member(index), offset - type->memberOffset(index));
}

/// If it has to be made up, so are the bytes after it, up to `size`.
Byte Memory::unwrittenByte(ObjectId id, uint64_t offset, unsigned size, const Type* type) {
  const Object& found = object(id);
  if (found.kind == Object::Kind::Local || found.kind == Object::Kind::Heap)
    return {.bits = static_cast<uint8_t>(inputs_.scenario.seed % 2 == 0 ? 0 : 0x5B),
            .open = 0xFF,
            .state = State::Undef};
  const Variable* variable = found.source ? found.source->as<Variable>() : nullptr;
  const Constant* initializer = variable ? variable->initializer : nullptr;
  // The linker may take another definition of a weak one.
  const bool isFixed = found.isConstant && initializer && (variable->definiteInitializer() || isPrivate(id));
  if (isFixed) return byteOfConstant(initializer, offset);

  if (!inputs_.firstByte(id, offset)) {
    if (initializer && inputs_.scenario.startsFromInitializers) return byteOfConstant(initializer, offset);
    inputs_.makeUpMemory(id, offset, size, type);
  }
  hasReadMadeUpHiddenState |= found.isHidden || (variable && inputs_.subject.isMain());
  return *inputs_.firstByte(id, offset);
}

Byte Memory::byteAt(ObjectId id, uint64_t offset) {
  const Object& found = object(id);
  if (const Byte* written = writtenByte(found, offset)) return *written;
  const bool startsInt = offset % 4 == 0 && offset + 4 <= found.size;
  return unwrittenByte(id, offset, startsInt ? 4 : 1, nullptr);
}

void Memory::setByte(ObjectId id, uint64_t offset, const Byte& byte) {
  Object& found = object(id);
  std::vector<Byte>& page = found.pages[offset / Object::PageBytes];
  if (page.empty()) page.resize(std::min(found.size, Object::PageBytes));
  if (std::exchange(page[offset % Object::PageBytes], byte) != byte) ++version;
}

Word Memory::read(ObjectId id, uint64_t offset, unsigned size, const Type* type) {
  const Object& found = object(id);
  Word word;
  bool hasLooseAddressBits = false;
  for (unsigned index = 0; index < size; ++index) {
    const Byte* written = writtenByte(found, offset + index);
    const Byte byte =
        written ? *written : unwrittenByte(id, offset + index, size - index, index == 0 ? type : nullptr);
    if (byte.state == State::Poison) return poisonWord(byte.note);
    if (index == 0) {
      word.object = byte.object;
      word.note = byte.note;
    }
    const bool continuesPointer = byte.object == word.object && byte.position == index;
    if (!continuesPointer || 8 * size != inputs_.subject.pointerBits) word.object = 0;
    hasLooseAddressBits |= isPrivate(byte.object);
    word.bits |= UInt128{byte.bits} << inputs_.lowestBitOf(index, size);
    word.open |= UInt128{byte.open} << inputs_.lowestBitOf(index, size);
    word.state = std::max(word.state, byte.state);
  }
  if (word.object == 0) word.note = 0;
  if (hasLooseAddressBits && word.object == 0 && side_ == Side::Original) word.open = maskOf(8 * size);
  return word;
}

void Memory::write(ObjectId id, uint64_t offset, unsigned size, const Word& word) {
  for (unsigned index = 0; index < size; ++index)
    setByte(id, offset + index, inputs_.byteOf(word, index, size));
}

void Memory::setAlive(ObjectId id, bool isAlive) {
  object(id).isAlive = isAlive;
  object(id).pages.clear();
  ++version;
}

std::string Memory::describe(ObjectId id) {
  const Object& found = object(id);
  if (found.kind == Object::Kind::Outside) return fmt::format("object{}", id);
  if (found.kind == Object::Kind::Heap) return "an allocation";
  return found.source && !found.source->type()->isVoid() ? nameOf(found.source) : "a copy";
}

std::string Memory::show(const Word& word, unsigned width, const Type* type) {
  if (word.isPoison()) return "poison";
  if (word.state == State::Undef && word.open == maskOf(width)) return "undef";
  if (word.object != 0 && (!type || type->isPointer())) {
    const int64_t offset = asInteger(offsetOf(word), width).signed64();
    return offset == 0 ? describe(word.object) : fmt::format("{}{:+}", describe(word.object), offset);
  }
  const auto number = [&](UInt128 bits) -> std::string {
    if (type && type->isPointer()) return bits == 0 ? "null" : fmt::format("address {:#x}", bits);
    return showNumber(bits, width, type);
  };
  if (word.open == 0) return number(word.bits);
  if (side_ == Side::Changed)
    return fmt::format("{} or {}", number(word.bits), number(word.bits ^ word.open));
  if (word.open == maskOf(width)) return "some fixed value";
  if (type && type->isFloat() && classOf(word.bits & ~word.open, type) == QuietNaN) return "NaN";
  return fmt::format("{} (with any bits in {:#x})", number(word.bits & ~word.open), word.open);
}

} // namespace miniopt::prove::testing
