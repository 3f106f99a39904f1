#include "support/arena.h"

#include "support/pages.h"

#include <algorithm>
#include <bit>

namespace miniopt {

void* Arena::allocateInNewChunk(size_t bytes) {
  // Every function has an arena, so chunks start small and the unused tail stays a small share.
  const size_t awaited = std::bit_floor(expectedBytes_ - std::min(expectedBytes_, totalBytes_));
  const size_t usual = std::clamp<size_t>(std::max(awaited, totalBytes_ / 12), 1024, size_t{64} << 10);
  const size_t size = std::bit_ceil(std::max(usual, sizeof(Chunk) + bytes));
  chunks_ = new (allocateChunk(size)) Chunk{chunks_, size};
  totalBytes_ += size;
  char* start = reinterpret_cast<char*>(chunks_ + 1);
  char* end = reinterpret_cast<char*>(chunks_) + size;
  if (end - (start + bytes) >= end_ - next_) {
    next_ = start + bytes;
    end_ = end;
  }
  return start;
}

void Arena::release() {
  while (Chunk* chunk = chunks_) {
    chunks_ = chunk->previous;
    freeChunk(chunk, chunk->size);
  }
  next_ = end_ = nullptr;
  totalBytes_ = expectedBytes_ = 0;
}

} // namespace miniopt
