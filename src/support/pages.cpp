#include "support/pages.h"

#include "support/platform.h"
#include "support/process.h"

#include <array>
#include <bit>
#include <cstdint>
#include <cstdlib>
#include <mutex>
#include <new>
#include <utility>

namespace miniopt {
namespace {

// Small inputs never get past this much, and so never pay for clearing a huge page.
constexpr size_t FirstSlab = size_t{512} << 10;

// A larger chunk would waste much of the slab that it is cut from.
#ifdef MINIOPT_SANITIZED // The sanitizers need to see each allocation.
constexpr size_t LargestPooled = 0;
#else
constexpr size_t LargestPooled = size_t{64} << 10;
#endif

/// A library gives its memory back.
bool isPooled(size_t bytes) { return bytes <= LargestPooled && ownsProcess(); }

struct FreeChunk {
  FreeChunk* next;
};

struct Pool {
  std::mutex mutex;
  std::array<FreeChunk*, 64> freeBySize{};
  FreeChunk* preparedSlabs = nullptr;
  char* next = nullptr;
  size_t left = 0;
};
constinit Pool pool;

void addSpare(void* chunk, size_t bytes) {
  FreeChunk*& spare = pool.freeBySize[std::countr_zero(bytes)];
  spare = new (chunk) FreeChunk{spare};
}

/// Halves a larger one if need be.
void* takeSpare(size_t bytes) {
  if (FreeChunk*& spare = pool.freeBySize[std::countr_zero(bytes)]) return std::exchange(spare, spare->next);
  char* larger = bytes < LargestPooled ? static_cast<char*>(takeSpare(2 * bytes)) : nullptr;
  if (larger) addSpare(larger + bytes, bytes);
  return larger;
}

void* newSlab(size_t size) {
  void* slab = std::aligned_alloc(size, size);
  if (!slab) throw std::bad_alloc();
  preferHugePages(slab, size);
  return slab;
}

void startSlab() {
  const size_t size = pool.next || pool.preparedSlabs ? HugePageBytes : FirstSlab;
  void* slab =
      pool.preparedSlabs ? std::exchange(pool.preparedSlabs, pool.preparedSlabs->next) : newSlab(size);
  pool.next = static_cast<char*>(slab);
  pool.left = size;
}

} // namespace

void prepareChunks(size_t bytes) {
  for (; isPooled(1) && bytes >= HugePageBytes; bytes -= HugePageBytes) {
    // Volatile, so that this write touches the page before the lock is taken.
    auto* slab = new (newSlab(HugePageBytes)) FreeChunk;
    static_cast<volatile FreeChunk*>(slab)->next = nullptr;
    const std::scoped_lock lock(pool.mutex);
    slab->next = std::exchange(pool.preparedSlabs, slab);
  }
}

RawChunk allocateChunk(size_t needed, size_t wanted) {
  if (!isPooled(wanted)) return {::operator new(wanted), wanted};
  const std::scoped_lock lock(pool.mutex);
  // Spares are never joined, so the many small bodies that have been inlined must serve the large ones.
  for (size_t bytes = wanted; bytes >= needed; bytes /= 2)
    if (void* spare = takeSpare(bytes)) return {spare, bytes};
  if (pool.left < wanted) startSlab();
  pool.left -= wanted;
  return {std::exchange(pool.next, pool.next + wanted), wanted};
}

void freeChunk(void* chunk, size_t bytes) {
  if (!isPooled(bytes)) return ::operator delete(chunk);
  const std::scoped_lock lock(pool.mutex);
  addSpare(chunk, bytes);
}

} // namespace miniopt
