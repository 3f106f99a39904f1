#include "support/arena.h"

#include <algorithm>

namespace miniopt {

void* Arena::allocateChunk(size_t bytes) {
  // Every function has an arena, so chunks start small and the unused tail stays a small share.
  const size_t usual = std::clamp<size_t>(totalBytes_ / 8, 1024, size_t{1} << 20);
  const size_t size = std::max(usual, bytes);
  chunks_ = new (::operator new(sizeof(Chunk) + size)) Chunk{chunks_};
  totalBytes_ += size;
  char* start = reinterpret_cast<char*>(chunks_ + 1);
  if (size - bytes >= static_cast<size_t>(end_ - next_)) {
    next_ = start + bytes;
    end_ = start + size;
  }
  return start;
}

void Arena::release() {
  while (chunks_) ::operator delete(std::exchange(chunks_, chunks_->previous));
  next_ = end_ = nullptr;
  totalBytes_ = 0;
}

} // namespace miniopt
