#include "support/arena.h"

#include "support/pages.h"

#include <algorithm>
#include <bit>

namespace miniopt {
namespace {

// A function that is only declared needs no more, for its parameters.
constexpr size_t FirstChunk = 256;
constexpr size_t SmallestChunk = 1024;
constexpr size_t LargestUsualChunk = size_t{64} << 10;

} // namespace

void* Arena::allocateInNewChunk(size_t bytes) {
  // Every function has an arena, so chunks start small and the unused tail stays a small share.
  const size_t awaited = std::bit_floor(expectedBytes_ - std::min(expectedBytes_, totalBytes_));
  const size_t smallest = chunks_ ? SmallestChunk : FirstChunk;
  const size_t usual = std::clamp(std::max(awaited, totalBytes_ / 12), smallest, LargestUsualChunk);
  const size_t needed = std::bit_ceil(std::max(smallest, sizeof(Chunk) + bytes));
  const auto [memory, size] = allocateChunk(needed, std::max(needed, std::bit_ceil(usual)));
  chunks_ = new (memory) Chunk{chunks_, size};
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
