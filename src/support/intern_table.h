#pragma once

#include "support/arena.h"

#include <atomic>
#include <mutex>

namespace miniopt {

/// Keeps one immutable copy of each distinct T. Finding an item takes no lock; adding one does.
template <class T>
class InternTable {
public:
  InternTable() : slots_(makeSlots(64)) {}

  template <class Matches>
  T* find(uint32_t hash, const Matches& matches) const {
    const std::span<Slot> slots = *slots_.load(std::memory_order_acquire);
    for (size_t index = hash;; ++index) {
      const Slot& slot = slots[index & (slots.size() - 1)];
      T* item = slot.item.load(std::memory_order_acquire);
      if (!item || (slot.hash == hash && matches(*item))) return item;
    }
  }

  /// `create` builds the item in the arena it is given, and must not use this table.
  template <class Matches, class Create>
  T* intern(uint32_t hash, const Matches& matches, const Create& create) {
    if (T* item = find(hash, matches)) return item;
    const std::scoped_lock lock(mutex_);
    if (T* item = find(hash, matches)) return item;
    if (++count_ * 2 > slots_.load()->size()) grow();
    T* item = create(arena_);
    place(*slots_.load(), hash, item);
    return item;
  }

private:
  struct Slot {
    std::atomic<T*> item;
    uint32_t hash;
  };

  std::span<Slot>* makeSlots(size_t count) {
    return arena_.make<std::span<Slot>>(arena_.makeArray<Slot>(count));
  }

  static void place(std::span<Slot> slots, uint32_t hash, T* item) {
    size_t index = hash & (slots.size() - 1);
    while (slots[index].item.load(std::memory_order_relaxed)) index = (index + 1) & (slots.size() - 1);
    slots[index].hash = hash;
    slots[index].item.store(item, std::memory_order_release);
  }

  // The old slots stay in the arena, since another thread may still be reading them.
  void grow() {
    std::span<Slot>* larger = makeSlots(slots_.load()->size() * 2);
    for (const Slot& slot : *slots_.load())
      if (T* item = slot.item.load(std::memory_order_relaxed)) place(*larger, slot.hash, item);
    slots_.store(larger, std::memory_order_release);
  }

  Arena arena_;
  std::atomic<std::span<Slot>*> slots_;
  std::mutex mutex_;
  size_t count_ = 0;
};

} // namespace miniopt
