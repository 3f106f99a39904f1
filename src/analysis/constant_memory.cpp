// What a load finds in memory whose contents are constant. It goes down the initializer to the innermost
// member that holds the bytes. If that has another type than the load, the value is put together byte by
// byte.
#include "analysis/constant_memory.h"

#include "analysis/global_uses.h"
#include "ir/context.h"
#include "ir/fold.h"
#include "ir/restrictions.h"

#include <climits>

namespace miniopt {
namespace {

/// Its bits fill its bytes, and can be held in an Integer.
bool isPlainNumber(const Type* type) {
  const uint64_t bits = type->primitiveBits();
  // It is a pair of doubles, whose order in memory is not that of an integer's halves.
  if (type->scalar()->is(TypeKind::PpcFp128)) return false;
  return bits != 0 && bits % CHAR_BIT == 0 && bits <= Integer::MaxWidth;
}

/// The innermost member that holds all of `size` bytes at `offset`, which becomes the offset in it.
Constant* memberHolding(Constant* whole, uint64_t& offset, uint64_t size, const Type* wanted) {
  while (!(offset == 0 && whole->type() == wanted) && !whole->isZero() && !whole->isUndefOrPoison()) {
    const Type* type = whole->type();
    if (!type->isAggregate() || (offset != 0 && !type->hasKnownSize())) break;
    const uint64_t index = type->memberIndexAt(offset);
    Constant* member = whole->member(index);
    if (!member || offset + size > type->memberOffset(index) + member->type()->storeSize()) break;
    offset -= type->memberOffset(index);
    whole = member;
  }
  return whole;
}

/// The member of this type that `whole` starts with, which needs no sizes. Null if there is none.
Constant* findLeadingMember(Constant* whole, const Type* wanted) {
  // Where the first lane of a vector lies depends on the byte order.
  while (whole && whole->type() != wanted) whole = whole->type()->isAggregate() ? whole->member(0) : nullptr;
  return whole;
}

/// Where the byte at `index` in memory lies among the bits of a number of `size` bytes.
unsigned shiftOfByte(uint64_t index, uint64_t size, const DataLayout& layout) {
  return CHAR_BIT * (layout.isBigEndian() ? size - 1 - index : index);
}

std::optional<Integer> readByte(Constant* whole, uint64_t offset) {
  const Constant* holder = memberHolding(whole, offset, 1, nullptr);
  if (holder->isZero()) return Integer(CHAR_BIT, 0);
  const auto* number = holder->as<ConstantNumber>();
  if (!number || !isPlainNumber(number->type())) return std::nullopt;
  const unsigned shift = shiftOfByte(offset, number->type()->storeSize(), whole->context().layout());
  return number->bits().lshr(shift).zext(CHAR_BIT);
}

Constant* readByteByByte(Constant* whole, uint64_t offset, Type* type) {
  const DataLayout& layout = type->context().layout();
  if (!layout.isKnown() || !isPlainNumber(type)) return nullptr;
  const auto size = static_cast<unsigned>(type->storeSize());
  Integer bits(CHAR_BIT * size, 0);
  for (unsigned index = 0; index < size; ++index) {
    const std::optional<Integer> byte = readByte(whole, offset + index);
    if (!byte) return nullptr;
    bits = bits | byte->zext(bits.width()).shl(shiftOfByte(index, size, layout));
  }
  return foldCast(Opcode::BitCast, makeInt(type->context(), bits), type);
}

/// Null unless the object is a constant variable whose initializer cannot be replaced.
Constant* constantContentsOf(const Value* object) {
  const auto* variable = object->as<Variable>();
  return variable && variable->isConstant ? variable->definiteInitializer() : nullptr;
}

} // namespace

Constant* readFromConstant(Constant* whole, uint64_t offset, Type* type) {
  if (!hasConstants(type)) return nullptr;
  if (offset == 0 && whole->type() == type) return whole;
  if (!type->hasKnownSize()) return offset == 0 ? findLeadingMember(whole, type) : nullptr;
  const uint64_t wholeSize = whole->type()->storeSize();
  if (offset > wholeSize || type->storeSize() > wholeSize - offset) return nullptr;
  Constant* holder = memberHolding(whole, offset, type->storeSize(), type);
  if (holder->type() == type) return holder;
  // A holder of unknown size may be smaller on the real target, and the rest of the bytes another's.
  if (!holder->type()->hasKnownSize()) return offset == 0 ? findLeadingMember(holder, type) : nullptr;
  if (holder->isZero()) return makeZero(type);
  if (holder->isUndefOrPoison()) return makeUndef(type);
  return readByteByByte(holder, offset, type);
}

Constant* readConstantMemory(const Address& address, Type* type) {
  Constant* contents = constantContentsOf(address.base);
  // Where all is zero, the indices do not matter.
  if (contents && contents->isZero() && hasConstants(type)) return makeZero(type);
  if (!contents || address.termCount != 0) return nullptr;
  Constant* value = readFromConstant(contents, address.offset, type);
  const bool mayStandAnywhere = value && !hidesDivision(value) && !namesLocalOfOtherGroup(value, nullptr);
  return mayStandAnywhere ? value : nullptr;
}

Constant* readConstantMemory(const Instruction* load,
                             FunctionRef<const Constant*(const Value*)> constantFor) {
  if (!load->isPlainAccess() || !isCertainlyInto(load->address(), isVariable)) return nullptr;
  Address address(load->address());
  return address.substitute(constantFor) ? readConstantMemory(address, load->type()) : nullptr;
}

Constant* repeatByte(const Integer& byte, Type* type) {
  if (byte.isZero() && hasConstants(type)) return makeZero(type);
  if (!isPlainNumber(type)) return nullptr;
  const auto width = static_cast<unsigned>(type->primitiveBits());
  const Integer oneInEachByte = Integer::allOnes(width).udiv(Integer(width, UINT8_MAX));
  return foldCast(Opcode::BitCast, makeInt(type->context(), oneInEachByte * byte.zext(width)), type);
}

std::optional<std::string_view> constantString(Value* pointer) {
  const Address address(pointer);
  const Constant* contents = constantContentsOf(address.base);
  if (!contents || address.termCount != 0) return std::nullopt;
  // clang writes "" as `zeroinitializer`.
  const bool isInside = static_cast<uint64_t>(address.offset) < objectSize(address.base).value_or(0);
  if (!isInside) return std::nullopt;
  if (contents->isZero()) return "";
  const CompoundKey* bytes = keyOf(contents, ValueKind::Bytes);
  if (!bytes) return std::nullopt;
  const size_t end = bytes->text.find('\0', address.offset);
  if (end == std::string_view::npos) return std::nullopt;
  return bytes->text.substr(address.offset, end - address.offset);
}

} // namespace miniopt
