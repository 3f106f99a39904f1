#include "prove/symbolic/contents.h"

namespace miniopt::prove {
namespace {

using Kind = History::Kind;

// A read recurses through the history, and must not use up the stack.
constexpr unsigned DeepestHistory = 1500;

/// Whether `bytes` bytes at the address are certain to lie outside what the entry writes.
bool isCertainlyApart(const History& entry, Term address, unsigned bytes) {
  if (entry.kind == Kind::Undef || entry.kind == Kind::Unknown || entry.kind == Kind::Choice) return false;
  const Term size = entry.kind == Kind::Write ? like(address, entry.type.bytes()) : entry.size;
  const Term distance = address - entry.address;
  if (!distance->isConstant() || !size->isConstant()) return false;
  return !distance->value.ult(size->value) && (-distance->value).asUnsigned() >= bytes;
}

/// 0 for none.
uint32_t idOf(Contents contents) { return contents ? contents->id + 1 : 0; }
uint32_t idOf(Term term) { return term.exists() ? term->id + 1 : 0; }

Contents skipOtherWrites(Contents contents, Term address, unsigned bytes) {
  while (isCertainlyApart(*contents, address, bytes)) contents = contents->before;
  return contents;
}

/// To whole bytes. The store of an `i1` need not clear the other seven bits.
Term fillUp(Term bits) {
  const unsigned spare = -bits->width % 8;
  return spare == 0 ? bits : concat(bits->terms->apply("spare bits", spare, {bits}), bits);
}

/// Not the shade that `trunc` gives: that is a use of its own, which may pick otherwise than the other bytes.
Term shadeOfByte(const Scalar& whole, unsigned low) {
  if (whole.shade->isZero()) return whole.shade;
  const std::string name = "shade of the byte at " + std::to_string(low);
  const Term shade = whole.bits->terms->apply(name, ShadeBits, {whole.bits, whole.shade});
  return smt::choose(equal(whole.shade, 0), whole.shade, shade);
}

/// A load of only a piece of a stored value picks on its own, so its bytes no longer belong with the others.
void detachPiece(std::span<Scalar> bytes, Contents contents, Term address) {
  if (std::ranges::all_of(bytes, [](const Scalar& byte) { return byte.shade->isZero(); })) return;
  Term isPiece = address->terms->truth(false);
  for (const WideWrite& write : wideWritesIn(contents)) {
    if (write.value.shade->isConstant()) continue;
    isPiece = isPiece || straddles(write, address) || straddles(write, address + like(address, bytes.size()));
  }
  for (Scalar& byte : bytes) {
    if (isPiece->isFalse() || byte.shade->isConstant()) continue;
    const Term detached = address->terms->apply("shade of a piece", ShadeBits, {byte.bits, byte.shade});
    byte.shade = smt::choose(isPiece && !equal(byte.shade, 0), detached, byte.shade);
  }
}

Term joinBytes(std::span<const Term> lowestFirst) {
  Term bits = lowestFirst[0];
  for (const Term byte : lowestFirst.subspan(1)) bits = concat(byte, bits);
  return bits;
}

Term isWithin(const History& entry, Term address) {
  return unsignedLess(address - entry.address, entry.size);
}

bool coversWholly(const History& entry, Term address, unsigned bytes) {
  return isWithin(entry, address)->isTrue() && isWithin(entry, address + like(address, bytes - 1))->isTrue();
}

} // namespace

bool holdsOnlyWhole(Contents contents, unsigned bytes) {
  HashSet<Contents> seen;
  for (std::vector pending{contents}; !pending.empty();) {
    const Contents entry = pending.back();
    pending.pop_back();
    if (!entry || !seen.insert(entry).second) continue;
    const bool isWhole = entry->type.isAligned && !entry->type.isPointer && entry->type.width == 8 * bytes;
    if (entry->kind == Kind::Fill || entry->kind == Kind::Copy) return false;
    if (entry->kind == Kind::Write && !isWhole) return false;
    pending.insert(pending.end(), {entry->before, entry->other});
  }
  return true;
}

Term straddles(const WideWrite& write, Term address) {
  return unsignedLess(address - write.address - like(address, 1), like(address, write.bytes - 1));
}

std::vector<WideWrite> wideWritesIn(Contents contents) {
  std::vector<WideWrite> writes;
  // Each with how far copies have moved its bytes, which is null if there were none.
  std::vector<std::pair<Contents, Term>> pending{{contents, Term()}};
  HashSet<std::pair<Contents, uint32_t>> seen;
  while (!pending.empty()) {
    const auto [entry, shift] = pending.back();
    pending.pop_back();
    if (!entry || !seen.emplace(entry, idOf(shift)).second) continue;
    pending.emplace_back(entry->before, shift);
    if (entry->kind == Kind::Choice) pending.emplace_back(entry->other, shift);
    if (entry->kind != Kind::Copy && entry->kind != Kind::Write) continue;
    const Term address = shift.exists() ? entry->address + shift : entry->address;
    if (entry->kind == Kind::Copy)
      pending.emplace_back(entry->other, address - entry->term);
    else if (entry->type.bytes() > 1)
      writes.push_back({address, entry->type.bytes(), entry->value});
  }
  return writes;
}

class Histories::Descent {
public:
  explicit Descent(Histories& histories) : depth_(histories.depth_) {
    if (++depth_ > DeepestHistory) throw smt::Exhausted{"a load looks back through too many stores"};
  }
  Descent(const Descent&) = delete;
  Descent& operator=(const Descent&) = delete;
  ~Descent() { --depth_; }

private:
  unsigned& depth_;
};

Contents Histories::intern(History history) {
  std::vector<uint32_t> key{static_cast<uint32_t>(history.kind),
                            idOf(history.before),
                            idOf(history.other),
                            idOf(history.address),
                            idOf(history.size),
                            idOf(history.term),
                            history.type.isPointer,
                            history.type.isAligned};
  for (const auto part : ScalarParts) key.push_back(idOf(history.value.*part));
  const auto [entry, isNew] = index_.try_emplace({std::move(key), history.name});
  if (isNew) {
    history.id = histories_.size();
    entry->second = &histories_.emplace_back(std::move(history));
  }
  return entry->second;
}

Contents Histories::initial(std::string name, size_t region) {
  return intern({.kind = Kind::Unknown, .name = std::move(name), .region = region, .isInitial = true});
}

Contents Histories::unknown(std::string name, size_t region, Term event) {
  return intern({.kind = Kind::Unknown, .term = event, .name = std::move(name), .region = region});
}

Contents Histories::write(Contents before, Term address, const Scalar& value, AccessType type) {
  // A write that is wholly overwritten at once leaves no trace.
  if (before->kind == Kind::Write && before->address == address && before->type.bytes() <= type.bytes())
    before = before->before;
  return intern({.kind = Kind::Write, .before = before, .address = address, .value = value, .type = type});
}

Contents Histories::fill(Contents before, Term address, Term size, const Scalar& byte) {
  if (size->isZero()) return before;
  return intern({.kind = Kind::Fill, .before = before, .address = address, .size = size, .value = byte});
}

Contents Histories::copy(Contents before, Term address, Term size, Contents source, Term from) {
  if (size->isZero()) return before;
  return intern({.kind = Kind::Copy,
                 .before = before,
                 .other = source,
                 .address = address,
                 .size = size,
                 .term = from});
}

Contents Histories::choose(Term condition, Contents ifTrue, Contents ifFalse) {
  if (condition->isTrue() || ifTrue == ifFalse) return ifTrue;
  if (condition->isFalse()) return ifFalse;
  if (condition->is(smt::Op::Not)) return choose(!condition, ifFalse, ifTrue);
  return intern({.kind = Kind::Choice, .before = ifFalse, .other = ifTrue, .term = condition});
}

Term Histories::versionOf(Contents contents, smt::Terms& terms) {
  if (contents->kind != Kind::Choice) return terms.number(32, contents->id);
  if (const Term known = lookup(versions_, contents); known.exists()) return known;
  const Descent descent(*this);
  const Term version =
      smt::choose(contents->term, versionOf(contents->other, terms), versionOf(contents->before, terms));
  return versions_[contents] = version;
}

Term Histories::unknownVia(const std::string& name, std::span<const Term> operands, smt::Terms& terms) const {
  return tracksParameters_ ? terms.apply("via " + name, ViaBits, operands) : terms.number(ViaBits, 0);
}

Scalar Histories::byteOf(const History& write, unsigned index, Values& values) const {
  if (Values::isWhollyUndef(write.value)->isTrue() && write.value.isPoison->isFalse() &&
      write.type.width % 8 == 0)
    return values.undef(8);
  const unsigned bytes = write.type.bytes();
  const unsigned low = 8 * (isBigEndian_ ? bytes - 1 - index : index);
  // Not `values.use`: the bytes of one value belong together, and whoever loads them picks anew.
  Scalar byte = write.value;
  byte.bits = extract(fillUp(write.value.bits), low, 8);
  if (const auto loaded = byteShades_.find(std::pair(write.value.bits, write.value.shade));
      loaded != byteShades_.end())
    byte.shade = loaded->second[low / 8];
  else if (write.type.width != 8)
    byte.shade = shadeOfByte(write.value, low);
  return byte;
}

Scalar Histories::readUnknownByte(Contents contents, Term address, Values& values) {
  SmallVector<Term, 2> operands{address};
  if (contents->term.exists()) operands.push_back(contents->term);
  Scalar byte = values.unknown(contents->name, 8, operands);
  const std::string tag = "object in " + contents->name;
  if (contents->isInitial) {
    byte.object = objects_.olderObject(tag, operands);
  } else {
    byte.object = values.terms().apply(tag, ObjectBits, operands);
    byte.via = unknownVia(contents->name, operands, values.terms());
  }
  return byte;
}

Scalar Histories::readByteAnew(Contents contents, Term address, Values& values) {
  const History& entry = *contents;
  const auto older = [&] { return readByte(entry.before, address, values); };
  switch (entry.kind) {
  case Kind::Undef: return values.undef(8);
  case Kind::Unknown: {
    const Scalar byte = readUnknownByte(contents, address, values);
    unknownReads_.push_back({contents, address, {8}, values.settle(byte)});
    return byte;
  }
  case Kind::Choice: return prove::choose(entry.term, readByte(entry.other, address, values), older());
  case Kind::Write: {
    const Term distance = address - entry.address;
    if (distance->isConstant()) return byteOf(entry, distance->value.low64(), values);
    Scalar byte = older();
    for (unsigned index = 0; index < entry.type.bytes(); ++index)
      byte = prove::choose(equal(distance, index), byteOf(entry, index, values), byte);
    return byte;
  }
  default: break;
  }
  Scalar written = entry.value;
  if (entry.kind == Kind::Copy)
    written = readByte(entry.other, entry.term + (address - entry.address), values);
  if (!written.exists()) written = values.undef(8);
  const Term isInside = isWithin(entry, address);
  return isInside->isTrue() ? written : prove::choose(isInside, written, older());
}

Scalar Histories::readByte(Contents contents, Term address, Values& values) {
  contents = skipOtherWrites(contents, address, 1);
  if (const auto known = bytes_.find(std::pair(contents, address)); known != bytes_.end())
    return known->second;
  const Descent descent(*this);
  const Scalar byte = readByteAnew(contents, address, values);
  return bytes_[std::pair(contents, address)] = byte;
}

/// Bytes that are not all of one pointer are read as `inttoptr` would read them.
void Histories::giveProvenance(Scalar& pointer, std::span<const Scalar> bytes) const {
  Term areOnePointer = !equal(bytes[0].object, 0);
  for (const Scalar& byte : bytes) areOnePointer = areOnePointer && equal(byte.object, bytes[0].object);
  pointer.object = smt::choose(areOnePointer, bytes[0].object, objects_.objectAt(pointer.bits));
  pointer.via = smt::choose(areOnePointer, bytes[0].via,
                            unknownVia("address", {&pointer.bits, 1}, *pointer.bits->terms));
}

Scalar Histories::readBytes(Contents contents, Term address, AccessType type, Values& values) {
  SmallVector<Scalar> bytes;
  for (unsigned index = 0; index < type.bytes(); ++index)
    bytes.push_back(readByte(contents, address + like(address, index), values));
  detachPiece(bytes, contents, address);
  if (isBigEndian_) std::ranges::reverse(bytes);
  const auto isUndef = [](const Scalar& byte) {
    return Values::isWhollyUndef(byte)->isTrue() && byte.isPoison->isFalse();
  };
  if (std::ranges::all_of(bytes, isUndef)) return values.undef(type.width);

  const auto join = [&](std::span<const Term> parts) {
    return Computed(extract(joinBytes(parts), 0, type.width));
  };
  // As in `byteOf`, the bytes keep the picks that they share.
  SmallVector<Term> parts;
  for (const Scalar& byte : bytes) parts.push_back(byte.bits);
  Scalar value = plain(join(parts).bits);
  // An `i1` can be loaded only from where one was stored.
  value.isPoison = !equal(joinBytes(parts), fillUp(value.bits));
  for (const Scalar& byte : bytes) value.isPoison = value.isPoison || byte.isPoison;
  if (values.model() == UndefModel::Shades) value.shade = values.transform(bytes, join).shade;
  if (!value.shade->isZero() && type.width % 8 == 0) {
    SmallVector<Term> shades;
    for (const Scalar& byte : bytes) shades.push_back(byte.shade);
    byteShades_[std::pair(value.bits, value.shade)] = std::move(shades);
  }
  if (type.isPointer && contents->isInitial)
    value.object = bytes[0].object;
  else if (type.isPointer)
    giveProvenance(value, bytes);
  if (contents->kind == Kind::Unknown && type.isPointer)
    unknownReads_.push_back({contents, address, type, values.settle(value)});
  return value;
}

Scalar Histories::readAnew(Contents contents, Term address, AccessType type, Values& values) {
  const History& entry = *contents;
  if (entry.kind == Kind::Undef) return values.undef(type.width);
  if (entry.kind == Kind::Choice)
    return prove::choose(entry.term, read(entry.other, address, type, values),
                         read(entry.before, address, type, values));
  if (entry.kind == Kind::Write && entry.type.width == type.width && entry.type.isPointer == type.isPointer) {
    if (entry.address == address) return entry.value;
    // Two aligned accesses of one size are at one place, or apart.
    if (entry.type.isAligned && type.isAligned)
      return prove::choose(equal(address, entry.address), entry.value,
                           read(entry.before, address, type, values));
  }
  if (entry.kind == Kind::Copy && coversWholly(entry, address, type.bytes())) {
    type.isAligned = false;
    return read(entry.other, entry.term + (address - entry.address), type, values);
  }
  return readBytes(contents, address, type, values);
}

Scalar Histories::read(Contents contents, Term address, AccessType type, Values& values) {
  contents = skipOtherWrites(contents, address, type.bytes());
  const std::tuple key(contents, address, type.width, type.isPointer, type.isAligned);
  if (const auto known = reads_.find(key); known != reads_.end()) return known->second;
  const Descent descent(*this);
  const Scalar value = readAnew(contents, address, type, values);
  return reads_[key] = value;
}

} // namespace miniopt::prove
