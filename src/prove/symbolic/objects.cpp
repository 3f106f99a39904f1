#include "prove/symbolic/objects.h"

#include <fmt/format.h>

namespace miniopt::prove {
namespace {

// Each pair needs a fact of its own. Leaving facts out can only make a proof fail.
constexpr size_t MostObjectsKeptApart = 12;
// So many objects of the largest size must fit the address space, or the facts would contradict each other.
constexpr unsigned SpareAddressBits = 5;

uint64_t alignmentOf(const Global* global) {
  if (global->alignment != 0) return global->alignment;
  return global->is<Variable>() && global->valueType()->isSized() ? global->valueType()->alignment() : 1;
}

uint64_t leastSizeOf(const Global* global) {
  return global->is<Variable>() && global->valueType()->isSized() ? global->valueType()->allocSize() : 0;
}

/// A variable that is defined elsewhere, or may be, can be larger than its type says.
std::optional<uint64_t> knownSizeOf(const Global* global) {
  if (!global->is<Variable>()) return 0;
  if (global->isDeclaration() || global->isReplaceable()) return std::nullopt;
  return global->valueType()->allocSize();
}

void requireSupported(const Global* global) {
  const std::string name = nameOf(global);
  if (global->is<Alias>()) throw Unsupported{fmt::format("the alias {}", name)};
  if (global->linkage == Linkage::ExternWeak) throw Unsupported{fmt::format("{}, which may be null", name)};
}

} // namespace

bool Object::isConstant(Side side) const {
  if (isLocal()) return false;
  const auto* variable = globalOf(side)->as<Variable>();
  return !variable || variable->isConstant;
}

Term isAligned(Term address, uint64_t alignment) {
  const unsigned zeros = std::min<unsigned>(std::countr_zero(alignment), address->width);
  return zeros == 0 ? address->terms->truth(true) : equal(extract(address, 0, zeros), 0);
}

void Objects::addGlobal(const Global* original, const Global* changed) {
  if (!original) original = changed;
  if (!changed) changed = original;
  const std::string name = nameOf(original);
  if (!indexByName_.emplace(name, all_.size()).second) return;
  requireSupported(original);
  requireSupported(changed);
  if (knownSizeOf(original) != knownSizeOf(changed) || leastSizeOf(original) != leastSizeOf(changed))
    throw Unsupported{fmt::format("{}, which has changed its size", name)};
  if (original->threadLocal.empty() != changed->threadLocal.empty())
    throw Unsupported{fmt::format("{}, which is thread_local in only one of the two", name)};
  requireRoomFor(std::max(leastSizeOf(original), alignmentOf(changed)));
  if (alignmentOf(changed) < alignmentOf(original))
    throw Unsupported{fmt::format("{}, which has lost alignment", name)};
  if (alignmentOf(changed) > alignmentOf(original) && (changed->isDeclaration() || changed->isReplaceable()))
    throw Unsupported{fmt::format("{}, which claims more alignment of another module", name)};
  if (all_.size() + 1 == FirstLocal / 2) throw Unsupported{"so many globals"};

  const Type* type = original->valueType();
  const bool isScalar = type->isInteger() || type->isFloat() || type->isPointer();
  const bool takesRoom = type->isSized() && type->allocSize() != 0;
  const bool mayBeMerged =
      original->unnamedAddress != UnnamedAddress::No || changed->unnamedAddress != UnnamedAddress::No;
  const Object& object = all_.emplace_back(Object{.kind = Object::Kind::Global,
                                                  .number = static_cast<unsigned>(++globalCount_),
                                                  .name = name,
                                                  .size = knownSizeOf(original),
                                                  .alignment = alignmentOf(changed),
                                                  .scalarType = isScalar ? type : nullptr,
                                                  .hasOwnAddress = !mayBeMerged && takesRoom,
                                                  .globals = {original, changed}});
  place(object);
  if (!object.size && type->isSized())
    assume(!unsignedLess(sizeOf(numberOf(object)), terms_.number(pointerBits_, type->allocSize())));
}

const Object& Objects::addLocal(Object local, Side side) {
  requireRoomFor(std::max(local.size.value_or(0), local.alignment));
  const auto isAlike = [&](const Object& other) {
    const bool isFree = other.kind == local.kind && !other.isInBoth;
    return isFree && other.sizeTerm == local.sizeTerm && other.alignment <= local.alignment;
  };
  if (side == Side::Changed) {
    auto match = std::ranges::find_if(all_, [&](const Object& other) {
      return isAlike(other) && !local.name.empty() && other.name == local.name;
    });
    if (match == all_.end())
      match = std::ranges::find_if(
          all_, [&](const Object& other) { return isAlike(other) && other.mayEscape == local.mayEscape; });
    if (match != all_.end()) {
      match->isInBoth = true;
      match->hasOwnAddress = match->hasOwnAddress && local.hasOwnAddress;
      assume(isAligned(baseOf(numberOf(*match)), local.alignment));
      return *match;
    }
    // No later local of this side may match it.
    local.isInBoth = true;
  }
  if (all_.size() + 1 == FirstLocal) throw smt::Exhausted{"there are too many locals"};
  local.number = FirstLocal + all_.size() - globalCount_;
  place(all_.emplace_back(std::move(local)));
  return all_.back();
}

void Objects::requireRoomFor(uint64_t bytes) const {
  if (bytes >> (pointerBits_ - SpareAddressBits) != 0)
    throw Unsupported{"an object of that size or alignment"};
}

void Objects::place(const Object& object) {
  const Term number = numberOf(object);
  assume(isAligned(baseOf(number), object.alignment) && !equal(baseOf(number), 0));
  if (!object.size) return;
  assume(equal(terms_.apply("size", pointerBits_, {number}), *object.size));
}

size_t Objects::indexOf(const Object& object) const {
  return object.isLocal() ? globalCount_ + object.number - FirstLocal : object.number - 1;
}

const Object* Objects::find(uint64_t number) const {
  if (number != 0 && number <= globalCount_) return &all_[number - 1];
  const bool isLocal = number >= FirstLocal && globalCount_ + number - FirstLocal < all_.size();
  return isLocal ? &all_[globalCount_ + number - FirstLocal] : nullptr;
}

Scalar Objects::pointerTo(const Object& object) {
  Scalar pointer = plain(baseOf(numberOf(object)));
  pointer.object = numberOf(object);
  return pointer;
}

Scalar Objects::nullPointer() const {
  Scalar pointer = plain(terms_.number(pointerBits_, 0));
  pointer.object = objectAt(pointer.bits);
  return pointer;
}

Term Objects::isUselessNull(const Scalar& pointer) const {
  if (isNullValid_ || pointer.bits->width != pointerBits_) return terms_.truth(false);
  return equal(pointer.bits, 0) && equal(pointer.object, 0);
}

Term Objects::objectAt(Term address) const {
  const Term anyObject = terms_.apply("object at", ObjectBits, {address});
  return isNullValid_ ? anyObject : smt::choose(equal(address, 0), like(anyObject, 0), anyObject);
}

Term Objects::olderObject(const std::string& name, std::span<const Term> operands) const {
  return zeroExtend(terms_.apply(name, ObjectBits - 1, operands), ObjectBits);
}

void Objects::assume(Term fact) {
  // The original's choices are bound by a quantifier, outside of which nothing can be said of them.
  if ((fact->marks & mark::OfOriginal) == 0) facts_ = facts_ && fact;
}

void Objects::describe(Term number) {
  const Term base = baseOf(number);
  const Term size = sizeOf(number);
  assume(!isNegative(size) && !unsignedLess(base + size, base));
  if (number->isConstant()) return;
  const Term isNone = equal(number, 0);
  assume(implies(isNone, equal(base, 0) && equal(size, 0)));
  if (!isNullValid_) assume(isNone || !equal(base, 0));
}

Term Objects::baseOf(Term number) {
  if (number->isZero()) return terms_.number(pointerBits_, 0);
  if (const Term known = lookup(bases_, number); known.exists()) return known;
  if (number->is(smt::Op::Choose)) {
    const Term base =
        smt::choose(number->operands[0], baseOf(number->operands[1]), baseOf(number->operands[2]));
    return bases_[number] = base;
  }
  const Term base = terms_.apply("base", pointerBits_, {number});
  bases_[number] = base;
  describe(number);
  return base;
}

Term Objects::sizeOf(Term number) {
  if (number->isZero()) return terms_.number(pointerBits_, 0);
  if (const Object* object = find(number); object && object->size)
    return terms_.number(pointerBits_, *object->size);
  if (!number->is(smt::Op::Choose)) return terms_.apply("size", pointerBits_, {number});
  if (const Term known = lookup(sizes_, number); known.exists()) return known;
  const Term size =
      smt::choose(number->operands[0], sizeOf(number->operands[1]), sizeOf(number->operands[2]));
  return sizes_[number] = size;
}

Term Objects::areApart(Term first, Term second) {
  const auto endsBefore = [&](Term one, Term other) {
    return !unsignedLess(baseOf(other), baseOf(one) + sizeOf(one));
  };
  return equal(first, second) || endsBefore(first, second) || endsBefore(second, first);
}

Term Objects::facts() {
  if (!areAddressesSeen_) return facts_;
  // An object that the caller has freed may share an address with a local, or with a later one of the
  // caller's. Only the objects that last through the whole call are certain to lie apart.
  std::vector<Term> lasting;
  for (const Object& object : all_)
    if (object.hasOwnAddress && object.size != 0 && lasting.size() < MostObjectsKeptApart)
      lasting.push_back(numberOf(object));
  Term all = facts_;
  for (size_t second = 0; second < lasting.size(); ++second)
    for (size_t first = 0; first < second; ++first) all = all && areApart(lasting[first], lasting[second]);
  return all;
}

} // namespace miniopt::prove
