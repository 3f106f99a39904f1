#include "interp/memory.h"

#include "interp/operation.h"
#include "ir/names.h"
#include "support/text.h"

namespace miniopt::interp {
namespace {

constexpr uint32_t SmallObject = 8;
// A slot rests for this many releases, during which a dangling pointer can be told what it pointed to.
// After that it is still caught, unless the slot has been used again a multiple of 128 times.
constexpr size_t RestingSlots = 1024;
constexpr uint32_t HandleMask = (1U << 31) - 1;
// Between flat ranges, so that a pointer just past the end still finds its object.
constexpr uint32_t FlatMargin = 16;

uint32_t inverseOf(uint32_t odd) {
  uint32_t inverse = odd;
  for (int round = 0; round < 4; ++round) inverse *= 2 - odd * inverse;
  return inverse;
}

template <class T>
T* allocateZeros(uint64_t count) {
  void* zeros = std::in_range<size_t>(count) ? std::calloc(count, sizeof(T)) : nullptr;
  return zeros ? static_cast<T*>(zeros) : throw std::bad_alloc();
}

[[noreturn]] void exceed(std::string message) { throw Stop{Ending::Limit, "memory", std::move(message)}; }

// An address as close to zero as this is taken for a field or an element of a null pointer.
constexpr int64_t NullReach = 1 << 20;

bool isNearNull(uint64_t address) {
  const auto offset = static_cast<int64_t>(address);
  return offset > -NullReach && offset < NullReach;
}

} // namespace

Memory::Memory(const RunSettings& settings, unsigned pointerBits, const std::vector<const Value*>& sites)
    : settings_(settings), pointerBits_(pointerBits), sites_(sites),
      scatter_((0x2545F491 + settings.variation / 2 * 0x6C8E9CF6) * (settings.variation % 2 == 0 ? 1 : -1)),
      unscatter_(inverseOf(scatter_)), objects_(1) {}

Memory::~Memory() {
  for (const Object& object : objects_) {
    if (object.size > SmallObject) std::free(object.bytes);
    std::free(object.origins);
  }
}

void Memory::charge(uint64_t bytes) {
  used_ += bytes;
  if (used_ >> 20 >= settings_.maxMegabytes)
    exceed(fmt::format("the program needs more than {} MB of memory; --max-memory raises the limit",
                       settings_.maxMegabytes));
}

uint64_t Memory::allocate(Object::Kind kind, UInt128 size, Site site, Contents contents) {
  if (size >= Bias)
    exceed(fmt::format("an object of at least {} bytes is larger than the limit of 2 GiB", size));
  charge(size + sizeof(Object));
  uint32_t id = objects_.size();
  if (freeSlots_.size() > RestingSlots) {
    id = objects_[freeSlots_.front()].handle * unscatter_ + (1U << SlotBits);
    freeSlots_.pop_front();
  } else if (id >> SlotBits != 0) {
    exceed(fmt::format("the program has more than {} objects at once", id - 1));
  } else {
    objects_.emplace_back();
  }
  const auto bytes = static_cast<uint32_t>(size);
  Object& object = objects_[id % (1U << SlotBits)];
  object = {.handle = id * scatter_ & HandleMask,
            .size = bytes,
            .readable = bytes,
            .writable = bytes,
            .site = site,
            .kind = kind};
  if (size > SmallObject) {
    object.bytes = allocateZeros<uint8_t>(2 * uint64_t{bytes});
  } else {
    if (spareBuffers_.empty())
      spareBuffers_.push_back(static_cast<uint8_t*>(arena_.allocate(2 * SmallObject)));
    object.bytes = spareBuffers_.back();
    spareBuffers_.pop_back();
    std::memset(object.bytes, 0, 2 * SmallObject);
  }
  if (contents == Contents::Uninitialized) forget(object);
  return uint64_t{object.handle} << 32 | Bias;
}

void Memory::forget(Object& object) const {
  if (settings_.checksInitialization)
    std::memset(object.bytes + object.size, 0xFF, object.size);
  else
    std::memset(object.bytes, static_cast<uint8_t>(arbitraryBits(settings_)), object.size);
  if (object.origins) std::free(std::exchange(object.origins, nullptr));
}

void Memory::release(uint64_t address, Site site) {
  Object& object = objects_[slotOf(address)];
  if (object.size > SmallObject)
    std::free(object.bytes);
  else
    spareBuffers_.push_back(object.bytes);
  if (object.origins) std::free(std::exchange(object.origins, nullptr));
  object.bytes = nullptr;
  object.readable = object.writable = 0;
  object.isReleased = true;
  object.endSite = site;
  used_ -= object.size + sizeof(Object);
  freeSlots_.push_back(slotOf(address));
}

void Memory::setAlive(uint64_t address, bool isAlive, Site site) {
  Object* object = find(address);
  if (!object || object->kind != Object::Kind::Local || object->isReleased || offsetOf(address) != 0) return;
  object->readable = object->writable = isAlive ? object->size : 0;
  object->endSite = isAlive ? 0 : site;
  if (isAlive) forget(*object);
}

std::string Memory::describe(const Object& object) const {
  switch (object.kind) {
  case Object::Kind::Heap: return "an allocation";
  case Object::Kind::Library: return "memory of the library's";
  default:
    return sites_[object.site]->type()->isVoid() || sites_[object.site]->is(Opcode::Call)
               ? "a call's arguments"
               : nameOf(sites_[object.site]);
  }
}

void Memory::refuse(uint64_t address, uint64_t size, bool writes) {
  const std::string access = fmt::format("a {} of {}", writes ? "store" : "load", countOf(size, "byte"));
  const Object* object = find(address);
  if (isNearNull(address))
    undefined("null", "{} goes through a null pointer{}", access,
              address == 0 ? "" : fmt::format(", at offset {}", static_cast<int64_t>(address)));
  if (!object)
    undefined(
        "wild-pointer",
        "{} at address {:#x} is in no object; the pointer is made up, far out of bounds, or long dangling",
        access, address);

  Stop stop{Ending::UndefinedBehaviour, "out-of-bounds",
            fmt::format("{} at offset {} is out of bounds of {}, which has {}", access, offsetOf(address),
                        describe(*object), countOf(object->size, "byte"))};
  stop.notes.emplace_back(object->site,
                          object->kind == Object::Kind::Heap ? "it is allocated here" : "it is defined here");
  if (object->isReleased || object->endSite != 0) {
    const auto usesAfter = [&](const char* kind, std::string_view event) {
      stop.kind = kind;
      stop.message = fmt::format("{} uses {} after {}", access, describe(*object), event);
    };
    if (object->kind == Object::Kind::Heap)
      usesAfter("use-after-free", "it has been freed");
    else if (object->endSite == 0 || sites_[object->endSite]->is(Opcode::Ret))
      usesAfter("use-after-return", "its function has returned");
    else
      usesAfter("use-after-scope", "its lifetime has ended");
    stop.notes.emplace_back(object->endSite, "its life ends here");
  } else if (writes && object->writable < object->readable) {
    stop.kind = "store-to-constant";
    stop.message = fmt::format("{} writes to the constant {}", access, describe(*object));
  }
  throw std::move(stop);
}

const Object& Memory::allocationAt(uint64_t address, std::string_view use) {
  const Object* object = find(address);
  if (object && object->kind == Object::Kind::Heap && !object->isReleased && offsetOf(address) == 0)
    return *object;
  if (!object) undefined("bad-free", "{} gets {:#x}, which points to no object", use, address);
  std::string message;
  if (object->kind != Object::Kind::Heap)
    message = fmt::format("{} gets {}, which does not come from malloc", use, describe(*object));
  else if (object->isReleased)
    message = fmt::format("{} gets an allocation that has been freed already", use);
  else
    message = fmt::format("{} gets a pointer to offset {} of an allocation, not to its start", use,
                          offsetOf(address));
  throw Stop{.ending = Ending::UndefinedBehaviour,
             .kind = "bad-free",
             .message = std::move(message),
             .notes = {{object->site, "it comes from here"}, {object->endSite, "its life ends here"}}};
}

Origin* Memory::originsOf(Object& object) {
  if (!object.origins) object.origins = allocateZeros<Origin>(object.size);
  return object.origins;
}

Origin Memory::originAt(const Object& object, uint32_t offset) {
  return object.origins && object.origins[offset].site() != 0 ? object.origins[offset]
                                                              : Origin::uninitialized(object.site);
}

Scalar Memory::load(uint64_t address, unsigned width) {
  const unsigned size = (width + 7) / 8;
  const Object& object = check<false>(address, size);
  const uint32_t offset = offsetOf(address);
  Scalar value;
  std::memcpy(&value.bits, object.bytes + offset, size);
  std::memcpy(&value.unknown, object.bytes + object.size + offset, size);
  for (unsigned index = size; index-- > 0;)
    if (object.bytes[object.size + offset + index] != 0 && !value.origin.isPoison())
      value.origin = originAt(object, offset + index);
  return value;
}

void Memory::store(uint64_t address, const Scalar& value, unsigned width) {
  const unsigned size = (width + 7) / 8;
  Object& object = check<true>(address, size);
  const uint32_t offset = offsetOf(address);
  std::memcpy(object.bytes + offset, &value.bits, size);
  std::memcpy(object.bytes + object.size + offset, &value.unknown, size);
  if (value.unknown != 0) std::fill_n(originsOf(object) + offset, size, value.origin);
}

void Memory::copy(uint64_t to, uint64_t from, uint64_t size) {
  if (size == 0) return;
  const Object& source = check<false>(from, size);
  Object& target = check<true>(to, size);
  const uint8_t* unknown = source.bytes + source.size + offsetOf(from);
  if (std::any_of(unknown, unknown + size, [](uint8_t bits) { return bits != 0; })) {
    std::vector<Origin> origins(size);
    for (uint32_t index = 0; index < size; ++index) origins[index] = originAt(source, offsetOf(from) + index);
    std::ranges::copy(origins, originsOf(target) + offsetOf(to));
  }
  std::memmove(target.bytes + offsetOf(to), source.bytes + offsetOf(from), size);
  std::memmove(target.bytes + target.size + offsetOf(to), unknown, size);
}

void Memory::fill(uint64_t to, const Cell& byte, uint64_t size) {
  if (size == 0) return;
  Object& target = check<true>(to, size);
  std::memset(target.bytes + offsetOf(to), static_cast<uint8_t>(byte.bits), size);
  std::memset(target.bytes + target.size + offsetOf(to), static_cast<uint8_t>(byte.unknown), size);
  if (byte.unknown != 0) std::fill_n(originsOf(target) + offsetOf(to), size, byte.origin);
}

std::string_view Memory::read(uint64_t address, uint64_t size, std::string_view use) {
  if (size == 0) return "";
  const Object& object = check<false>(address, size);
  const uint32_t start = offsetOf(address);
  for (uint32_t offset = start; offset < start + size; ++offset)
    if (object.bytes[object.size + offset] != 0) dependsOnUnknown(use, originAt(object, offset));
  return {reinterpret_cast<const char*>(object.bytes) + start, static_cast<size_t>(size)};
}

std::string_view Memory::readString(uint64_t address, std::string_view use, uint64_t limit) {
  uint64_t length = 0;
  while (length < limit && read(address + length, 1, use)[0] != '\0') ++length;
  return read(address, length, use);
}

void Memory::write(uint64_t address, std::string_view bytes) {
  if (bytes.empty()) return;
  const Object& object = check<true>(address, bytes.size());
  std::memmove(object.bytes + offsetOf(address), bytes.data(), bytes.size());
  std::memset(object.bytes + object.size + offsetOf(address), 0, bytes.size());
}

void Memory::writeString(uint64_t address, std::string_view text) {
  write(address, std::string(text) + '\0');
}

uint64_t Memory::loadPointer(uint64_t address) {
  Cell cell;
  load(address, pointerBits_).put(&cell, pointerBits_);
  return widened(cell.known("the address"));
}

uint64_t Memory::narrowed(uint64_t address) {
  if (pointerBits_ == 64) return address;
  Object* object = find(address);
  if (!object) return static_cast<uint32_t>(address);
  if (object->narrowAddress == 0) {
    const uint64_t end = flatRanges_.empty() ? (1 + settings_.variation) << 24
                                             : uint64_t{flatRanges_.back().start} + flatRanges_.back().size;
    const uint64_t start = (end + 3 * FlatMargin) / FlatMargin * FlatMargin;
    if (start + object->size > UINT32_MAX - (1 << 24)) exceed("the program has used up its 32-bit addresses");
    charge(sizeof(FlatRange));
    flatRanges_.push_back({object->narrowAddress = start, object->size, object->handle});
  }
  return static_cast<uint32_t>(object->narrowAddress + offsetOf(address));
}

uint64_t Memory::widened(uint64_t flat) const {
  const auto next = std::ranges::upper_bound(flatRanges_, flat + FlatMargin, {}, &FlatRange::start);
  if (next == flatRanges_.begin() || flat > uint64_t{next[-1].start} + next[-1].size + FlatMargin)
    return flat;
  return (uint64_t{next[-1].handle} << 32 | Bias) + flat - next[-1].start;
}

} // namespace miniopt::interp
