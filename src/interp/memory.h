#pragma once

#include "interp/values.h"
#include "support/arena.h"

#include <cstring>
#include <deque>

namespace miniopt::interp {

/// A variable, an allocation, or anything else that has an address.
struct Object {
  enum class Kind : uint8_t { Null, Global, Local, Heap, Function, Label, Library };

  /// `size` bytes, and as many again whose bits say which are unknown.
  uint8_t* bytes = nullptr;
  uint32_t handle = 0;
  uint32_t size = 0;
  /// `size` while that is allowed, else 0.
  uint32_t readable = 0;
  uint32_t writable = 0;
  Site site = 0;
  Site endSite = 0; ///< What ended its life.
  uint32_t narrowAddress = 0;
  Kind kind = Kind::Null;
  bool isReleased = false;
  /// By byte. Made when the first unknown value is stored; until then, all come from `site`.
  Origin* origins = nullptr;
};

/// The program's memory. An address is an object's handle, then 32 bits of offset, so every access knows
/// its object, even after a trip through an integer. Handles are scattered, so that no index leads from one
/// object into another.
class Memory {
public:
  enum class Contents : uint8_t { Zero, Uninitialized };

  Memory(const RunSettings& settings, unsigned pointerBits, const std::vector<const Value*>& sites);
  Memory(const Memory&) = delete;
  Memory& operator=(const Memory&) = delete;
  ~Memory();

  uint64_t allocate(Object::Kind kind, UInt128 size, Site site, Contents contents);
  void release(uint64_t address, Site site);
  /// For `llvm.lifetime.start` and `.end`.
  void setAlive(uint64_t address, bool isAlive, Site site);
  /// Counts against the limit what is not an object.
  void charge(uint64_t bytes);

  /// Null unless it points into or near an object whose slot has not been used again.
  Object* find(uint64_t address) {
    const uint32_t slot = slotOf(address);
    return slot != 0 && slot < objects_.size() && objects_[slot].handle == address >> 32 ? &objects_[slot]
                                                                                         : nullptr;
  }
  static int32_t offsetOf(uint64_t address) { return static_cast<int32_t>(address - Bias); }
  /// The heap object that starts there. `use` is for the message if there is none.
  const Object& allocationAt(uint64_t address, std::string_view use);

  template <class Word>
  void load(uint64_t address, Cell& cell) {
    const Object& object = check<false>(address, sizeof(Word));
    const uint8_t* at = object.bytes + offsetOf(address);
    Word bits;
    Word unknown;
    std::memcpy(&bits, at, sizeof(Word));
    std::memcpy(&unknown, at + object.size, sizeof(Word));
    if (unknown != 0) [[unlikely]]
      return load(address, 8 * sizeof(Word)).put(&cell, 8 * sizeof(Word));
    cell.bits = bits;
    cell.unknown = 0;
  }

  template <class Word>
  void store(uint64_t address, const Cell& cell) {
    if (cell.unknown != 0) [[unlikely]]
      return store(address, Scalar::in(&cell, 64), 8 * sizeof(Word));
    const Object& object = check<true>(address, sizeof(Word));
    uint8_t* at = object.bytes + offsetOf(address);
    std::memcpy(at, &cell.bits, sizeof(Word));
    std::memset(at + object.size, 0, sizeof(Word));
  }

  Scalar load(uint64_t address, unsigned width);
  void store(uint64_t address, const Scalar& value, unsigned width);
  void copy(uint64_t to, uint64_t from, uint64_t size);
  void fill(uint64_t to, const Cell& byte, uint64_t size);

  // For the library, which needs every bit that it reads to be known.
  std::string_view read(uint64_t address, uint64_t size, std::string_view use);
  /// Up to a zero byte, or to the limit.
  std::string_view readString(uint64_t address, std::string_view use, uint64_t limit = UINT64_MAX);
  void write(uint64_t address, std::string_view bytes);
  void writeString(uint64_t address, std::string_view text);
  uint64_t loadPointer(uint64_t address);
  void storePointer(uint64_t address, uint64_t pointer) { store(address, {narrowed(pointer)}, pointerBits_); }

  /// On a 32-bit target, an object gets a flat address when a pointer to it is first stored or made an
  /// integer.
  unsigned pointerBits() const { return pointerBits_; }
  uint64_t narrowed(uint64_t address);
  uint64_t widened(uint64_t flat) const;

private:
  static constexpr uint32_t Bias = 1U << 31;
  static constexpr unsigned SlotBits = 24;

  struct FlatRange {
    uint32_t start;
    uint32_t size;
    uint32_t handle;
  };

  uint32_t slotOf(uint64_t address) const {
    return static_cast<uint32_t>(address >> 32) * unscatter_ % (1U << SlotBits);
  }

  template <bool Writes>
  Object& check(uint64_t address, uint64_t size) {
    const uint32_t slot = slotOf(address);
    const uint32_t offset = offsetOf(address);
    if (slot >= objects_.size()) [[unlikely]]
      refuse(address, size, Writes);
    Object& object = objects_[slot];
    const uint32_t allowed = Writes ? object.writable : object.readable;
    if (object.handle != address >> 32 || size > allowed || offset > allowed - size) [[unlikely]]
      refuse(address, size, Writes);
    return object;
  }

  [[noreturn]] void refuse(uint64_t address, uint64_t size, bool writes);
  std::string describe(const Object& object) const;
  void forget(Object& object) const;
  Origin* originsOf(Object& object);
  static Origin originAt(const Object& object, uint32_t offset);

  const RunSettings& settings_;
  unsigned pointerBits_;
  const std::vector<const Value*>& sites_;
  uint32_t scatter_;
  uint32_t unscatter_;
  uint64_t used_ = 0;
  std::vector<Object> objects_;
  std::deque<uint32_t> freeSlots_;
  Arena arena_;
  std::vector<uint8_t*> spareBuffers_; ///< For the small objects.
  std::vector<FlatRange> flatRanges_;
};

} // namespace miniopt::interp
