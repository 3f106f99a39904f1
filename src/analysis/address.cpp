#include "analysis/address.h"

#include "ir/context.h"
#include "ir/effects.h"

#include <algorithm>

namespace miniopt {
namespace {

// Chains are short in real code, and in unreachable code they may be circles.
constexpr unsigned LongestChain = 12;
constexpr unsigned DeepestIndex = 4;
// Keeps a function with very many slots linear.
constexpr unsigned MostBeforeSlot = 1000;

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

unsigned indexBitsOf(const Value* pointer) {
  return pointer->context().layout().indexBits(pointer->type()->addressSpace());
}

int64_t wrapToIndex(int64_t bytes, const Value* pointer) {
  return signExtend(bytes, std::min(indexBitsOf(pointer), 64U));
}

/// Whether the way from `base`, which `Address` has found, leads forward by constant steps, and no further
/// than `room` bytes. Unlike an offset, this sum does not wrap.
bool staysWithin(const Value* pointer, const Value* base, uint64_t room) {
  while (pointer != base) {
    const GepView gep(pointer);
    const Type* type = gep ? gep.sourceType() : nullptr;
    for (size_t position = 1; gep && position < gep.operandCount(); ++position) {
      const Integer* index = intValue(gep.operand(position));
      if (!index || index->isNegative()) return false;
      const uint64_t count = index->low64();
      const Type* outer = type;
      const bool isField = position > 1 && outer->isStruct();
      if (position > 1) type = outer->member(isField ? count : 0);
      if (count == 0) continue;
      const uint64_t stride = isField ? outer->memberOffset(count) : type->allocSize();
      const uint64_t strides = isField ? 1 : count;
      if (stride > room / strides) return false;
      room -= stride * strides;
    }
    pointer = gep ? gep.operand(0) : castOperand(pointer);
  }
  return true;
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

/// A sanitizer would report a load that the program does not make.
bool isSanitized(const Function& function) {
  return function.has(Attr::SanitizeAddress) || function.has(Attr::SanitizeThread) ||
         function.has(Attr::SanitizeHwAddress);
}

/// Before LLVM 22, even a load whose result is not used breaks a promise not to read.
bool promisesNotToRead(const Function& function, const Value* object) {
  if (const auto* argument = object->as<Argument>())
    return argument->attributes().has(Attr::WriteOnly) || argument->attributes().has(Attr::ReadNone);
  const auto* variable = object->as<Variable>();
  return variable && !variable->isConstant && (function.attributes().memory().other & effect::Reads) == 0;
}

bool liesInObject(Value* pointer, const Address& address, const Type* type, uint64_t alignment) {
  const Instruction* slot = pointer->as(Opcode::Alloca);
  const auto* variable = pointer->as<Variable>();
  if (!type->hasKnownSize())
    return alignment <= alignmentOfObject(pointer) &&
           (slot ? slot->sourceType() == type && slot->operandCount() == 0
                 : variable && variable->initializer && variable->valueType() == type);
  // A `dereferenceable` parameter is not enough: its memory may be freed while the function runs.
  const std::optional<uint64_t> size = objectSize(address.base);
  if (!size || type->storeSize() > *size) return false;
  // Steps that cancel may still give poison: by wrapping, or by leaving the object in between.
  return staysWithin(pointer, address.base, *size - type->storeSize()) &&
         alignment <= alignmentAt(alignmentOfObject(address.base), address.offset);
}

} // namespace

bool Address::addIndex(const Value* index, int64_t scale, Extension extension, unsigned depth) {
  const auto widened = [&](const Integer& value) {
    return extension == Extension::Zero ? static_cast<int64_t>(value.low64()) : value.signed64();
  };
  if (const Integer* constant = intValue(index)) {
    offset = wrappingSum(offset, wrappingProduct(widened(*constant), scale));
    return true;
  }
  if (const auto* instruction = index->as<Instruction>(); instruction && depth < DeepestIndex) {
    const Opcode opcode = instruction->opcode();
    if (opcode == Opcode::SExt && extension != Extension::Zero)
      return addIndex(instruction->operand(0), scale, Extension::Sign, depth + 1);
    if (opcode == Opcode::ZExt)
      return addIndex(instruction->operand(0), scale,
                      instruction->hasFlag(flag::NonNegative) ? Extension::Sign : Extension::Zero, depth + 1);
    // Widening and arithmetic may change places only if the arithmetic does not wrap.
    const bool distributes =
        extension == Extension::None ||
        instruction->hasFlag(extension == Extension::Sign ? flag::NoSignedWrap : flag::NoUnsignedWrap);
    if (const Integer* constant = isIntBinary(opcode) ? intValue(instruction->operand(1)) : nullptr) {
      if ((opcode == Opcode::Add && distributes) || instruction->hasFlag(flag::Disjoint)) {
        offset = wrappingSum(offset, wrappingProduct(widened(*constant), scale));
        return addIndex(instruction->operand(0), scale, extension, depth + 1);
      }
      if (opcode == Opcode::Mul && distributes)
        return addIndex(instruction->operand(0), wrappingProduct(scale, widened(*constant)), extension,
                        depth + 1);
      if (opcode == Opcode::Shl && distributes &&
          constant->asUnsigned() < std::min(constant->width() - 1, 62U))
        return addIndex(instruction->operand(0), wrappingProduct(scale, int64_t{1} << constant->low64()),
                        extension, depth + 1);
    }
  }
  Term* end = termStorage.data() + termCount;
  Term* same = std::find_if(termStorage.data(), end, [&](const Term& term) {
    return term.index == index && term.extension == extension;
  });
  if (same == end) {
    if (termCount == MostTerms) return false;
    *same = {index, 0, extension};
    ++termCount;
  }
  same->scale = wrappingSum(same->scale, scale);
  if (same->scale == 0) *same = termStorage[--termCount];
  return true;
}

bool Address::addSteps(Value* step) {
  const GepView gep(step);
  const unsigned bits = indexBitsOf(step);
  const Type* type = gep.sourceType();
  for (size_t position = 1; position < gep.operandCount(); ++position) {
    const Value* index = gep.operand(position);
    const Type* outer = type;
    if (position > 1) type = outer->member(outer->isStruct() ? intValue(index)->low64() : 0);
    if (isZero(index)) continue;
    if (position > 1 && outer->isStruct()) {
      if (!outer->hasKnownSize()) return false;
      offset = wrappingSum(offset, static_cast<int64_t>(outer->memberOffset(intValue(index)->low64())));
      continue;
    }
    const unsigned width = index->type()->width();
    if (!type->hasKnownSize() || width > bits ||
        (position > 1 && outer->isVector() && type->allocSize() * 8 != type->primitiveBits()))
      return false;
    if (!addIndex(index, static_cast<int64_t>(type->allocSize()),
                  width < bits ? Extension::Sign : Extension::None))
      return false;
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
    if (!GepView(base) || indexBitsOf(base) > 64) break;
    if (addSteps(base)) continue;
    // That is rare, so starting again costs less than keeping a copy at each link would.
    *this = Address(pointer, length);
    break;
  }
  if (offset != 0) offset = wrapToIndex(offset, base);
}

std::optional<int64_t> Address::distanceFrom(const Address& other) const {
  if (base != other.base || termCount != other.termCount) return std::nullopt;
  for (const Term& term : terms())
    if (std::ranges::none_of(other.terms(), [&](const Term& twin) {
          return twin.index == term.index && twin.scale == term.scale && twin.extension == term.extension;
        }))
      return std::nullopt;
  return wrapToIndex(wrappingSum(offset, wrappingProduct(other.offset, -1)), base);
}

std::optional<Address> Address::translated(const Block* block, const Block* source) const {
  const auto isComputedHere = [&](const Value* value) { return isComputedIn(value, block); };
  if (!isComputedHere(base) && std::ranges::none_of(terms(), isComputedHere, &Term::index)) return *this;
  const auto before = [&](const Value* value) {
    return !isComputedHere(value)   ? const_cast<Value*>(value)
           : value->is(Opcode::Phi) ? value->as<Instruction>()->incomingValue(source)
                                    : nullptr;
  };
  Value* newBase = before(base);
  if (!newBase) return std::nullopt;
  Address result(newBase);
  result.offset = wrappingSum(result.offset, offset);
  for (const Term& term : terms())
    if (const Value* index = before(term.index);
        !index || !result.addIndex(index, term.scale, term.extension))
      return std::nullopt;
  return result;
}

Type* indexTypeOf(const Value* pointer) { return pointer->context().intType(indexBitsOf(pointer)); }

std::optional<Value*> underlyingObject(Value* pointer) {
  for (unsigned length = 0; length < 4 * LongestChain; ++length) {
    const GepView gep(pointer);
    Value* inner = gep ? gep.operand(0) : castOperand(pointer);
    if (!inner) return pointer;
    pointer = inner;
  }
  return std::nullopt;
}

std::optional<uint64_t> objectSize(const Value* object) {
  const Type* type = nullptr;
  if (const Instruction* slot = object->as(Opcode::Alloca))
    type = slot->operandCount() == 0 ? slot->sourceType() : nullptr;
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
    const GepView gep(pointer);
    pointer = gep ? gep.operand(0) : castOperand(pointer);
  }
  return false;
}

bool outlivesStackRestore(const Instruction* slot) {
  if (!isStaticAlloca(slot)) return false;
  unsigned distance = 0;
  for (const Instruction* before = slot->previous(); before; before = before->previous()) {
    const bool savesStack = before->isCall() && builtinOf(before) == Builtin::StackSave;
    if (savesStack || ++distance > MostBeforeSlot) return false;
  }
  return true;
}

bool isAlwaysReadable(Value* pointer, const Instruction* access) {
  const Address address(pointer);
  if (!liesInObject(pointer, address, access->accessType(), alignmentOf(access))) return false;
  const Function& function = *access->function();
  if (hasLimitedReach(pointer) || isSanitized(function) || promisesNotToRead(function, address.base))
    return false;
  const Instruction* slot = address.base->as(Opcode::Alloca);
  return !slot || outlivesStackRestore(slot);
}

bool isSafeToSpeculate(const Instruction* instruction) {
  if (instruction->is(Opcode::Load))
    return instruction->isPlainAccess() && isAlwaysReadable(instruction->address(), instruction);
  return effectsOf(instruction) == 0;
}

bool Address::substitute(FunctionRef<const Constant*(const Value*)> constantFor) {
  const std::array<Term, MostTerms> old = termStorage;
  for (const Term& term : std::span(old).first(std::exchange(termCount, 0))) {
    const Constant* index = constantFor(term.index);
    if (!index) return false;
    addIndex(index, term.scale, term.extension);
  }
  return termCount == 0;
}

} // namespace miniopt
