// The instructions that touch memory.
#include "prove/testing/machine.h"

#include "interp/values.h"
#include "ir/context.h"
#include "support/text.h"

namespace miniopt::prove::testing {
namespace {

// No object lies below this address.
constexpr uint64_t NullPage = 4096;
constexpr uint64_t LargestLocal = uint64_t{1} << 30;

/// Such a slot is dead until it is started.
bool hasLifetimeStart(const Instruction* pointer) {
  return std::ranges::any_of(pointer->users(), [](const Instruction* user) {
    if (user->isAnyOf(Opcode::BitCast, Opcode::GetElementPtr)) return hasLifetimeStart(user);
    return user->is(Opcode::Call) && builtinOf(user) == Builtin::LifetimeStart;
  });
}

bool isArrayOfInts(const Type* type) {
  return type->isArray() && (type->element()->isInteger(32) || isArrayOfInts(type->element()));
}

bool isPackedVector(const Type* type) {
  return type->isVector() && widthOf(type->element()) != 8 * type->element()->allocSize();
}

void refusePackedVectors(const Type* type) {
  if (isPackedVector(type)) unsupported(fmt::format("'{}' in memory", toText(type)));
  if (type->isArray()) refusePackedVectors(type->element());
  for (uint64_t field = 0; type->isStruct() && field < type->memberCount(); ++field)
    refusePackedVectors(type->member(field));
}

} // namespace

void Machine::allocate(const Instruction* slot) {
  const UInt128 count = slot->operandCount() == 0 ? 1 : definite(wordOf(slot->operand(0)), "the size");
  const Type* type = slot->sourceType();
  if (type->isScalable() || slot->type()->addressSpace() != 0) unsupported("this 'alloca'");
  if (count > LargestLocal || count * type->allocSize() > LargestLocal) throw Halt{Halt::Kind::Limit};
  const uint64_t alignment = slot->alignment() != 0 ? slot->alignment() : type->alignment();
  const Word pointer = memory.allocate(Object::Kind::Local, count * type->allocSize(), alignment, slot);
  memory.object(pointer.object).isAlive = !hasLifetimeStart(slot);
  locals_.push_back(pointer.object);
  set(slot, {&pointer, 1});
}

void Machine::releaseLocals(size_t count) {
  for (; locals_.size() > count; locals_.pop_back()) memory.setAlive(locals_.back(), false);
}

bool Machine::isOwnLocal(ObjectId object) {
  return object >= frames_.back().firstObject && memory.object(object).kind == Object::Kind::Local;
}

/// One that is not written is the type's. Where that depends on the target, only the original is held to it.
uint64_t Machine::alignmentOf(const Instruction* access) const {
  if (access->alignment() != 0) return access->alignment();
  const Type* type = access->accessType();
  const bool isSameEverywhere = type->isInteger(16) || type->isInteger(32);
  return side_ == Side::Original || isSameEverywhere ? type->alignment() : 0;
}

void Machine::checkAccess(const Word& pointer, uint64_t size, uint64_t alignment, Effects access) {
  const std::string_view what = mayWrite(access) ? "stores" : "loads";
  definite(pointer, "the address");
  if (size == 0) return;
  if (pointer.object == 0) {
    if (pointer.bits >= NullPage || isInside(Attr::NullPointerIsValid)) unsure();
    undefined(fmt::format("it {} through a null pointer", what));
  }
  const Object& object = memory.object(pointer.object);
  if (!memory.holds(pointer, size))
    undefined(fmt::format("it {} {} at offset {} of {}, which has {}", what, countOf(size, "byte"),
                          static_cast<int64_t>(memory.offsetOf(pointer)), memory.describe(pointer.object),
                          countOf(object.size, "byte")));
  if (!object.isAlive) {
    // To load from a slot outside its lifetime is harmless as long as the value is not used.
    if (object.kind == Object::Kind::Local && !mayWrite(access)) unsure();
    undefined(fmt::format("it uses {} outside its lifetime", memory.describe(pointer.object)));
  }
  if (mayWrite(access) && object.isConstant) {
    if (object.isHidden || isPrivate(pointer.object)) unsure();
    undefined(fmt::format("it stores to the constant {}", memory.describe(pointer.object)));
  }
  if (!isAligned(pointer, alignment))
    undefined(fmt::format("the address need not be a multiple of {}", alignment));
  for (Watch& active : watches_) checkWatch(active, pointer, size, access);
  if (side_ == Side::Original) checkAliasMetadata(pointer, size, access);
}

Word Machine::loadScalar(ObjectId object, uint64_t offset, const Type* type) {
  const unsigned width = widthOf(type);
  const Word word = memory.read(object, offset, (width + 7) / 8, type);
  if (type->isPointer()) return asPointer(word);
  // What was not stored as this type has no meaning as this type.
  if (side_ == Side::Original && (word.bits & ~maskOf(width)) != 0) return poisonWord(0);
  return word.object == 0 && width % 8 == 0 ? word : asNumber(word, width);
}

/// The integer as which the vector lies in memory. Poison in one lane spreads to all of it, which only the
/// original may be charged with.
const Type* Machine::packedFormOf(const Type* vector) const {
  return subject_.function(side_).context().intType(scalarCount(vector) * widthOf(vector->element()));
}

Row Machine::load(const Word& pointer, const Type* type) {
  if (isPackedVector(type)) {
    const Row packed = load(pointer, packedFormOf(type));
    if (packed[0].isPoison() && side_ == Side::Changed) unsure();
    return reinterpret(packed, packedFormOf(type), type);
  }
  if (type->isAggregate() || type->isVector()) charge(scalarCount(type));
  refusePackedVectors(type);
  Row row;
  interp::forEachScalar(type, 0, [&](const Type* scalar, uint64_t offset) {
    row.push_back(loadScalar(pointer.object, memory.offsetOf(pointer) + offset, scalar));
  });
  return row;
}

void Machine::store(const Word& pointer, const Type* type, const Row& value) {
  if (isPackedVector(type)) {
    const Row packed = reinterpret(value, type, packedFormOf(type));
    if (packed[0].isPoison() && side_ == Side::Changed) unsure();
    return store(pointer, packedFormOf(type), packed);
  }
  refusePackedVectors(type);
  if (type->storeSize() == 0) return;
  const uint64_t start = memory.offsetOf(pointer);
  const bool spoilsPadding = side_ == Side::Original;
  for (uint64_t offset = 0; spoilsPadding && type->isAggregate() && offset < type->storeSize(); ++offset)
    memory.write(pointer.object, start + offset, 1, undefWord(8));
  const Word* next = value.data();
  interp::forEachScalar(type, start, [&](const Type* scalar, uint64_t offset) {
    Word word = *next++;
    const unsigned width = widthOf(scalar);
    if (word.object != 0 && word.state == State::Fixed) word.open = 0;
    if (spoilsPadding && width % 8 != 0) word.open |= ~maskOf(width);
    memory.write(pointer.object, offset, (width + 7) / 8, word);
    if (isPrivate(pointer.object) || !isOnLoan(word)) return;
    // A callee may capture the copy meanwhile.
    if (side_ == Side::Original) brokenPromise("it stores a pointer that it has promised not to capture");
    lentCopies_.emplace(pointer.object, offset);
  });
}

void Machine::showAccess(const Instruction* instruction, const Word& pointer, const Row& stored) {
  const bool isOrdered = instruction->atomicity().ordering > Ordering::Unordered;
  if (!instruction->hasFlag(flag::Volatile)) {
    const bool isSeenByOtherThreads =
        pointer.object != 0 && !isPrivate(pointer.object) && !memory.object(pointer.object).isConstant;
    if (!isOrdered || !isSeenByOtherThreads) return;
  }
  pauseAtAccess(instruction, pointer, stored);
}

void Machine::pauseAtAccess(const Instruction* instruction, const Word& pointer, const Row& stored) {
  event = {Event::Kind::Access, instruction, {{pointer}, stored}};
  isPaused_ = true;
  followsFence_ = false;
}

/// Optimizers pass the result of a volatile load on to plain loads of the same place, so it has to be what is
/// in memory. A reply can only say what that was at the start.
void Machine::takeReplyToLoad(const Word& pointer, const Type* type) {
  const size_t index = shownLoads_++;
  const auto replies = inputs_.scenario.replies.find("load");
  if (replies == inputs_.scenario.replies.end() || index >= replies->second.size()) return;
  const std::vector<Datum>& result = replies->second[index].result;
  const uint64_t offset = memory.offsetOf(pointer);
  if (isPrivate(pointer.object) || result.size() != 1 || type->storeSize() > sizeof(UInt128) ||
      inputs_.firstByte(pointer.object, offset))
    return;
  inputs_.add({pointer.object - 1, offset, static_cast<unsigned>(type->storeSize()), result[0]});
}

void Machine::executeLoad(const Instruction* instruction) {
  const Word pointer = wordOf(instruction->address());
  const Type* type = instruction->type();
  readsWriteOnly_ = false;
  checkAccess(pointer, type->storeSize(), alignmentOf(instruction), effect::Reads);
  if (!instruction->isPlainAccess()) takeReplyToLoad(pointer, type);
  Row row = load(pointer, type);
  if (readsWriteOnly_) std::ranges::fill(row, makePoison("it is read from memory that may only be written"));
  if (!instruction->attachments().empty()) {
    Promises promises;
    promises.addMetadataOf(instruction);
    applyPromises(row, type, promises, instruction);
  }
  set(instruction, row);
  if (!instruction->isPlainAccess()) showAccess(instruction, pointer, {});
}

void Machine::executeStore(const Instruction* instruction) {
  const Word pointer = wordOf(instruction->address());
  const Type* type = instruction->accessType();
  checkAccess(pointer, type->storeSize(), alignmentOf(instruction), effect::Writes);
  // An array of zeros may have more parts than a value can.
  if (isArrayOfInts(type) && isZero(instruction->storedValue()) && instruction->isPlainAccess())
    return transfer("memset", pointer, {}, type->storeSize());
  const Row value = rowOf(instruction->storedValue());
  store(pointer, type, value);
  if (!instruction->isPlainAccess()) showAccess(instruction, pointer, value);
}

Word Machine::combine(std::string_view operation, const Word& old, const Word& operand, const Type* type) {
  if (operation == "xchg") return operand;
  Computation computation{Opcode::Call, type, type};
  if (const OpcodeInfo* arithmetic = findOpcode(operation))
    computation.opcode = arithmetic->opcode;
  else if (isOneOf(operation, "umin umax"))
    computation.name = operation;
  else if (isOneOf(operation, "min max"))
    computation.name = operation == "min" ? "smin" : "smax";
  else
    unsupported(fmt::format("'atomicrmw {}'", operation));
  return noted(compute(computation, std::array{old, operand}, side_));
}

void Machine::executeAtomic(const Instruction* instruction) {
  if (instruction->is(Opcode::Fence)) {
    // Fences in a row may be merged.
    isPaused_ = !std::exchange(followsFence_, true);
    event = {Event::Kind::Access, instruction};
    return;
  }
  const Word pointer = wordOf(instruction->address());
  const Type* type = instruction->operand(1)->type();
  if (type->isVector()) unsupported("an atomic operation on a vector");
  checkAccess(pointer, type->storeSize(), instruction->alignment(), effect::ReadWrite);
  const Word operand = wordOf(instruction->operand(1));
  Row result = load(pointer, type);
  Word updated;
  if (instruction->is(Opcode::AtomicRmw)) {
    updated = combine(instruction->atomicity().operation, result[0], operand, type);
  } else {
    if (!result[0].isExact() || !operand.isExact()) unsure();
    const bool succeeds = result[0].bits == operand.bits;
    updated = succeeds ? wordOf(instruction->operand(2)) : result[0];
    result.push_back({succeeds});
  }
  store(pointer, type, {updated});
  set(instruction, result);
  showAccess(instruction, pointer, {updated});
  for (unsigned index = 1; index < instruction->operandCount() && isPaused_; ++index)
    event.values.push_back({wordOf(instruction->operand(index))});
}

void Machine::copy(const Word& to, const Word& from, uint64_t size) {
  if (size == 0) return;
  checkAccess(from, size, 0, effect::Reads);
  checkAccess(to, size, 0, effect::Writes);
  charge(size / 2);
  std::vector<Byte> bytes(size);
  for (uint64_t index = 0; index < size; ++index)
    bytes[index] = memory.byteAt(from.object, memory.offsetOf(from) + index);
  for (uint64_t index = 0; index < size; ++index)
    memory.setByte(to.object, memory.offsetOf(to) + index, bytes[index]);
}

} // namespace miniopt::prove::testing
