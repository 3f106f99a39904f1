// Where a pointer points, and whether it is safe to read there. An `Address` is found by walking from the
// pointer through casts and `getelementptr`s to a base. Constant indices add to the offset, and the others
// become terms, once the constants have been taken out of arithmetic such as `4 * (i + 1)`.
#include "analysis/address.h"

#include "analysis/call_graph.h"
#include "ir/context.h"
#include "ir/effects.h"
#include "support/small_vector.h"

#include <algorithm>

namespace miniopt {
namespace {

using Extension = Address::Extension;

// Chains are short in real code, and in unreachable code they may be circles.
constexpr unsigned LongestChain = 12;
// Finding only the object costs little for each link, so that walk may go further.
constexpr unsigned LongestChainToObject = 4 * LongestChain;
// Enough for an index such as `sext(2 * i + 1)`.
constexpr unsigned DeepestIndex = 4;
// Offsets and scales are kept in an `int64_t`.
constexpr unsigned WidestOffset = 64;
constexpr unsigned ShiftLimit = WidestOffset - 2;
// Keeps a function with very many slots linear.
constexpr unsigned MostBeforeSlot = 1000;
// In instructions. Each load searches anew, for a call that may free its memory or an access that shows it.
constexpr unsigned FarthestRelease = 400;
constexpr unsigned FarthestWitness = 32;
// The size of a slot with more elements might not fit in an offset.
constexpr uint64_t MostSlotElements = uint64_t{1} << 16;

int64_t wrappingSum(int64_t a, int64_t b) {
  return static_cast<int64_t>(static_cast<uint64_t>(a) + static_cast<uint64_t>(b));
}
int64_t wrappingProduct(int64_t a, int64_t b) {
  return static_cast<int64_t>(static_cast<uint64_t>(a) * static_cast<uint64_t>(b));
}

Value* castOperand(const Value* pointer) {
  if (const Instruction* cast = pointer->as(Opcode::BitCast))
    return cast->operand(0)->type()->isPointer() ? cast->operand(0) : nullptr;
  return nullptr;
}

/// The pointer that a `getelementptr` or a cast starts from. Null for anything else.
Value* previousLink(const Value* pointer) {
  const GepView gep(pointer);
  return gep ? gep.operand(0) : castOperand(pointer);
}

unsigned indexBitsOf(const Value* pointer) {
  return pointer->context().layout().indexBits(pointer->type()->addressSpace());
}

int64_t wrapToIndex(int64_t bytes, const Value* pointer) {
  return signExtend(bytes, std::min(indexBitsOf(pointer), WidestOffset));
}

int64_t widened(const Integer& value, Extension extension) {
  return extension == Extension::Zero ? static_cast<int64_t>(value.low64()) : value.signed64();
}

/// Widening and arithmetic may change places only if the arithmetic does not wrap.
bool distributesOver(Extension extension, const Instruction* arithmetic) {
  if (extension == Extension::None) return true;
  return arithmetic->hasFlag(extension == Extension::Sign ? flag::NoSignedWrap : flag::NoUnsignedWrap);
}

/// `factor * inner + addend`, where `inner` is widened by `extension`.
struct LinearIndex {
  const Value* inner;
  Extension extension;
  int64_t factor = 1;
  int64_t addend = 0;
};

/// Looks through one widening, or one operation with a constant.
std::optional<LinearIndex> asLinear(const Instruction* index, Extension extension) {
  if (index->is(Opcode::SExt) && extension != Extension::Zero)
    return LinearIndex{index->operand(0), Extension::Sign};
  if (index->is(Opcode::ZExt))
    return LinearIndex{index->operand(0),
                       index->hasFlag(flag::NonNegative) ? Extension::Sign : Extension::Zero};

  const Integer* constant = isIntBinary(index->opcode()) ? intValue(index->operand(1)) : nullptr;
  if (!constant) return std::nullopt;
  const Value* inner = index->operand(0);
  const bool distributes = distributesOver(extension, index);
  // An `or disjoint` is a sum without carries, which cannot wrap.
  if ((index->is(Opcode::Add) && distributes) || index->hasFlag(flag::Disjoint))
    return LinearIndex{.inner = inner, .extension = extension, .addend = widened(*constant, extension)};
  if (!distributes) return std::nullopt;
  if (index->is(Opcode::Mul)) return LinearIndex{inner, extension, widened(*constant, extension)};
  // A shift into the sign bit is no product with a positive number.
  if (index->is(Opcode::Shl) && constant->asUnsigned() < std::min(constant->width() - 1, ShiftLimit))
    return LinearIndex{inner, extension, int64_t{1} << constant->low64()};
  return std::nullopt;
}

/// Terms with one index are added up. False if there is no room for another.
bool addTerm(Address& address, const Value* index, int64_t scale, Extension extension) {
  Address::Term* begin = address.termStorage.data();
  Address::Term* end = begin + address.termCount;
  Address::Term* same = std::find_if(begin, end, [&](const Address::Term& term) {
    return term.index == index && term.extension == extension;
  });
  if (same == end) {
    if (address.termCount == Address::MostTerms) return false;
    *same = {index, 0, extension};
    ++address.termCount;
  }
  same->scale = wrappingSum(same->scale, scale);
  if (same->scale == 0) {
    --address.termCount;
    *same = address.termStorage[address.termCount];
  }
  return true;
}

/// The lanes of a vector have no padding between them, unlike the elements of an array.
bool hasPackedLanes(const Type* type) {
  return type->isVector() && type->element()->allocSize() * 8 != type->element()->primitiveBits();
}

/// What is left of `room` bytes after this step. Nothing unless it goes forward by a constant that fits.
std::optional<uint64_t> roomAfter(const GepView& gep, uint64_t room) {
  const Type* type = gep.sourceType();
  for (size_t position = 1; position < gep.operandCount(); ++position) {
    const Integer* index = intValue(gep.operand(position));
    if (!index || index->isNegative()) return std::nullopt;
    const uint64_t count = index->low64();
    const Type* outer = type;
    const bool isField = position > 1 && outer->isStruct();
    if (position > 1) type = selectedType(outer, gep.operand(position));
    if (count == 0) continue;
    const uint64_t stride = isField ? outer->memberOffset(count) : type->allocSize();
    const uint64_t strides = isField ? 1 : count;
    if (stride > room / strides) return std::nullopt;
    room -= stride * strides;
  }
  return room;
}

/// Whether the way from `base`, which `Address` has found, leads forward by constant steps, and no further
/// than `room` bytes. Unlike an offset, this sum does not wrap.
bool staysWithin(const Value* pointer, const Value* base, uint64_t room) {
  for (; pointer != base; pointer = previousLink(pointer)) {
    const GepView gep(pointer);
    if (!gep) continue;
    const std::optional<uint64_t> left = roomAfter(gep, room);
    if (!left) return false;
    room = *left;
  }
  return true;
}

/// Adds the bytes that an index into an array or vector of `element` moves.
bool addElements(Address& address, const Value* index, const Type* element, unsigned indexBits) {
  const unsigned width = index->type()->width();
  if (width > indexBits) return false;
  // `getelementptr` widens a narrow index by its sign.
  const Extension extension = width < indexBits ? Extension::Sign : Extension::None;
  return address.addIndex(index, static_cast<int64_t>(element->allocSize()), extension);
}

/// What the value is when `block` is entered from `source`. Null if the block computes it, and not by a phi.
Value* valueOnEdge(const Value* value, const Block* block, const Block* source) {
  if (!isComputedIn(value, block)) return const_cast<Value*>(value);
  return value->is(Opcode::Phi) ? value->as<Instruction>()->incomingValue(source) : nullptr;
}

/// A sanitizer would report a load that the program does not make.
bool isSanitized(const Function& function) {
  return function.has(Attr::SanitizeAddress) || function.has(Attr::SanitizeThread) ||
         function.has(Attr::SanitizeHwAddress);
}

/// Before LLVM 22, even a load whose result is not used breaks a promise not to read.
bool promisesNotToRead(const Function& function, const Value* object) {
  if (const auto* argument = object->as<Argument>()) {
    const AttributeSet attributes = argument->attributes();
    if (attributes.has(Attr::WriteOnly) || attributes.has(Attr::ReadNone)) return true;
    return !attributes.has(Attr::ByVal) && !mayRead(function.attributes().memory().arguments);
  }
  const auto* variable = object->as<Variable>();
  return variable && !variable->isConstant && !mayRead(function.attributes().memory().other);
}

/// The pointer is an alloca or a defined variable of just this type.
bool isWholeObject(const Value* pointer, const Type* type) {
  if (const Instruction* slot = pointer->as(Opcode::Alloca))
    return slot->sourceType() == type && slot->operandCount() == 0;
  const auto* variable = pointer->as<Variable>();
  return variable && variable->initializer && variable->valueType() == type;
}

/// It may free memory, or let another thread do so.
bool mayRelease(const Instruction* instruction) {
  if (!instruction->isCall()) return !instruction->isPlainAccess() && mayWrite(instruction);
  const Builtin builtin = builtinOf(instruction);
  if (isMemoryTransfer(builtin) || builtin == Builtin::Assume) return false;
  // Only the function that owns a slot can end its life.
  if (isLifetimeMarker(builtin)) return false;
  return mayWrite(instruction) && !(instruction->callHas(Attr::NoFree) && instruction->callHas(Attr::NoSync));
}

/// On some path from the function's entry.
bool mayFollowRelease(const Instruction* access) {
  SmallVector<const Instruction*> pending{access->previous()};
  SmallVector<const Block*, 16> entered;
  const auto leave = [&](const Block* block) {
    for (const Block* source : block->predecessors()) {
      if (std::ranges::count(entered, source) != 0) continue;
      entered.push_back(source);
      pending.push_back(source->terminator());
      if (entered.size() > FarthestRelease) return;
    }
  };
  leave(access->block());
  for (unsigned distance = 0; !pending.empty();) {
    const Instruction* last = pending.back();
    pending.pop_back();
    for (const Instruction* earlier = last; earlier; earlier = earlier->previous()) {
      ++distance;
      if (distance > FarthestRelease || mayRelease(earlier)) return true;
    }
    if (last) leave(last->block());
  }
  return false;
}

/// How many bytes of a parameter could be read on entry. 0 for anything else.
uint64_t dereferenceableBytes(const Value* object) {
  const auto* parameter = object->as<Argument>();
  const Attribute* promise = parameter ? parameter->attributes().find(Attr::Dereferenceable) : nullptr;
  return promise ? promise->number : 0;
}

/// Whether the memory that a `dereferenceable` parameter points to may be gone at the access.
bool mayBeFreed(const Argument* parameter, const Instruction* access) {
  // To free it is to write it, which nothing may do to such a parameter's memory.
  const bool isFixed =
      parameter->attributes().has(Attr::NoAlias) && parameter->attributes().has(Attr::ReadOnly);
  return (!isFixed || isUnsplitCoroutine(*parameter->function())) && mayFollowRelease(access);
}

bool liesInObject(Value* pointer, const Address& address, const Type* type, uint64_t alignment) {
  if (!type->hasKnownSize()) return alignment <= alignmentOfObject(pointer) && isWholeObject(pointer, type);
  const uint64_t size = objectSize(address.base).value_or(dereferenceableBytes(address.base));
  if (size == 0 || type->storeSize() > size) return false;
  // Steps that cancel may still give poison: by wrapping, or by leaving the object in between.
  return staysWithin(pointer, address.base, size - type->storeSize()) &&
         alignment <= alignmentAt(alignmentOfObject(address.base), address.offset);
}

} // namespace

const Type* selectedType(const Type* outer, const Value* index) {
  return outer->member(outer->isStruct() ? intValue(index)->low64() : 0);
}

bool Address::addIndex(const Value* index, int64_t scale, Extension extension, unsigned depth) {
  if (const Integer* constant = intValue(index)) {
    offset = wrappingSum(offset, wrappingProduct(widened(*constant, extension), scale));
    return true;
  }
  const auto* instruction = index->as<Instruction>();
  if (instruction && depth < DeepestIndex) {
    if (const std::optional<LinearIndex> linear = asLinear(instruction, extension)) {
      offset = wrappingSum(offset, wrappingProduct(linear->addend, scale));
      return addIndex(linear->inner, wrappingProduct(scale, linear->factor), linear->extension, depth + 1);
    }
  }
  return addTerm(*this, index, scale, extension);
}

/// Moves the base back over one `getelementptr`. False, leaving the address of no use, if it cannot.
bool Address::addSteps(Value* step) {
  const GepView gep(step);
  const unsigned bits = indexBitsOf(step);
  const Type* type = gep.sourceType();
  for (size_t position = 1; position < gep.operandCount(); ++position) {
    const Value* index = gep.operand(position);
    // The first index steps over whole objects, and each later one goes into `outer`.
    const bool goesInside = position > 1;
    const Type* outer = type;
    if (goesInside) type = selectedType(outer, index);
    if (isZero(index)) continue;
    if (goesInside && outer->isStruct()) {
      if (!outer->hasKnownSize()) return false;
      offset = wrappingSum(offset, static_cast<int64_t>(outer->memberOffset(intValue(index)->low64())));
      continue;
    }
    if (!type->hasKnownSize() || (goesInside && hasPackedLanes(outer))) return false;
    if (!addElements(*this, index, type, bits)) return false;
  }
  base = gep.operand(0);
  return true;
}

Address::Address(Value* pointer) : Address(pointer, LongestChain) {}

Address::Address(Value* pointer, unsigned mostLinks) : base(pointer) {
  for (unsigned length = 0; length < mostLinks; ++length) {
    if (Value* uncast = castOperand(base)) {
      base = uncast;
      continue;
    }
    if (!GepView(base) || indexBitsOf(base) > WidestOffset) break;
    if (addSteps(base)) continue;
    // That is rare, so starting again costs less than keeping a copy at each link would.
    *this = Address(pointer, length);
    break;
  }
  if (offset != 0) offset = wrapToIndex(offset, base);
}

std::optional<int64_t> Address::distanceFrom(const Address& other) const {
  if (base != other.base || termCount != other.termCount) return std::nullopt;
  for (const Term& term : terms()) {
    const auto isTwin = [&](const Term& twin) {
      return twin.index == term.index && twin.scale == term.scale && twin.extension == term.extension;
    };
    if (std::ranges::none_of(other.terms(), isTwin)) return std::nullopt;
  }
  return wrapToIndex(wrappingSum(offset, wrappingProduct(other.offset, -1)), base);
}

std::optional<Address> Address::translated(const Block* block, const Block* source) const {
  const auto isComputedHere = [&](const Value* value) { return isComputedIn(value, block); };
  if (!isComputedHere(base) && std::ranges::none_of(terms(), isComputedHere, &Term::index)) return *this;
  Value* newBase = valueOnEdge(base, block, source);
  if (!newBase) return std::nullopt;
  Address result(newBase);
  result.offset = wrappingSum(result.offset, offset);
  for (const Term& term : terms()) {
    const Value* index = valueOnEdge(term.index, block, source);
    if (!index) return std::nullopt;
    const bool fits = result.addIndex(index, term.scale, term.extension);
    if (!fits) return std::nullopt;
  }
  return result;
}

Type* indexTypeOf(const Value* pointer) { return pointer->context().intType(indexBitsOf(pointer)); }

std::optional<Value*> underlyingObject(Value* pointer) {
  for (unsigned length = 0; length < LongestChainToObject; ++length) {
    Value* inner = previousLink(pointer);
    if (!inner) return pointer;
    pointer = inner;
  }
  return std::nullopt;
}

Type* allocatedType(const Instruction* slot) {
  if (slot->operandCount() == 0) return slot->sourceType();
  const Integer* count = intValue(slot->operand(0));
  if (!count || count->isZero() || count->asUnsigned() > MostSlotElements) return nullptr;
  if (count->isOne()) return slot->sourceType();
  const bool isSmall =
      slot->sourceType()->hasKnownSize() && slot->sourceType()->allocSize() <= MostSlotElements;
  return isSmall ? slot->context().arrayType(slot->sourceType(), count->low64()) : nullptr;
}

uint64_t alignmentOfObject(const Value* object) {
  if (const Instruction* slot = object->as(Opcode::Alloca))
    return slot->alignment() != 0 ? slot->alignment() : slot->sourceType()->alignment();
  if (const auto* variable = object->as<Variable>())
    return variable->alignment != 0 ? variable->alignment : variable->valueType()->alignment();
  const auto* argument = object->as<Argument>();
  const Attribute* align = argument ? argument->attributes().find(Attr::Align) : nullptr;
  return align ? align->number : 1;
}

std::optional<uint64_t> objectSize(const Value* object) {
  const Type* type = nullptr;
  if (const Instruction* slot = object->as(Opcode::Alloca)) type = allocatedType(slot);
  if (const auto* variable = object->as<Variable>())
    type = variable->linkage != Linkage::ExternWeak ? variable->valueType() : nullptr;
  if (const auto* argument = object->as<Argument>())
    if (const Attribute* copy = argument->attributes().find(Attr::ByVal)) type = copy->type;
  return type && type->hasKnownSize() ? std::optional(type->allocSize()) : std::nullopt;
}

uint64_t alignmentOf(const Instruction* access) {
  return access->alignment() != 0 ? access->alignment() : access->accessType()->alignment();
}

bool hasLimitedReach(Value* pointer) {
  const Value* base = Address(pointer).base;
  while (pointer != base) {
    const CompoundKey* key = expressionOf(pointer, Opcode::GetElementPtr);
    if (key && (key->inRangePart != 0 || !key->text.empty())) return true;
    pointer = previousLink(pointer);
  }
  return false;
}

bool outlivesStackRestore(const Instruction* slot) {
  if (!isStaticAlloca(slot)) return false;
  unsigned distance = 0;
  for (const Instruction* before = slot->previous(); before; before = before->previous()) {
    const bool savesStack = before->isCall() && builtinOf(before) == Builtin::StackSave;
    ++distance;
    if (savesStack || distance > MostBeforeSlot) return false;
  }
  return true;
}

bool isAlwaysReadable(Value* pointer, const Instruction* access) {
  const Address address(pointer);
  if (!liesInObject(pointer, address, access->accessType(), alignmentOf(access))) return false;
  const Function& function = *access->function();
  if (hasLimitedReach(pointer) || isSanitized(function) || promisesNotToRead(function, address.base))
    return false;
  if (const auto* parameter = address.base->as<Argument>())
    return objectSize(parameter) || !mayBeFreed(parameter, access);
  const Instruction* slot = address.base->as(Opcode::Alloca);
  return !slot || outlivesStackRestore(slot);
}

bool isReadableAt(Value* pointer, const Instruction* load) {
  if (isAlwaysReadable(pointer, load)) return true;
  if (isSanitized(*load->function())) return false;
  // A store does not show that reading is allowed, where `writeonly` forbids even an unused load.
  const bool storesCount = load->context().dialect.version >= ReadBackVersion;
  const Instruction* earlier = load->previous();
  for (unsigned distance = 0; earlier && distance < FarthestWitness;
       ++distance, earlier = earlier->previous()) {
    if (earlier->isCall() ? mayWrite(earlier) : mayRelease(earlier)) return false;
    if (!earlier->isPlainAccess() || earlier->address() != pointer) continue;
    const bool isAlike = earlier->accessType() == load->type() && alignmentOf(earlier) >= alignmentOf(load);
    if (isAlike && (storesCount || earlier->is(Opcode::Load))) return true;
  }
  return false;
}

bool isSafeToSpeculate(const Instruction* instruction) {
  if (instruction->is(Opcode::Load))
    return instruction->isPlainAccess() && isAlwaysReadable(instruction->address(), instruction);
  return isPure(instruction);
}

bool Address::substitute(FunctionRef<const Constant*(const Value*)> constantFor) {
  const std::array<Term, MostTerms> old = termStorage;
  const unsigned oldCount = termCount;
  termCount = 0;
  for (const Term& term : std::span(old).first(oldCount)) {
    const Constant* index = constantFor(term.index);
    if (!index) return false;
    addIndex(index, term.scale, term.extension);
  }
  return termCount == 0;
}

} // namespace miniopt
