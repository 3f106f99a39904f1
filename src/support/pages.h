// Memory in large pieces. On a big input, the faults of first touching 4 KiB pages cost as much as parsing
// does, so these ask for huge pages.
#pragma once

#include <cstddef>

namespace miniopt {

struct RawChunk {
  void* start;
  size_t bytes;
};

/// Both sizes are powers of two, and so is the result, which lies between them. A freed chunk is kept for
/// later. Safe on any thread.
RawChunk allocateChunk(size_t needed, size_t wanted);
void freeChunk(void* chunk, size_t bytes);

/// Has the kernel clear memory for so many bytes of chunks now, for a thread that has nothing else to do.
void prepareChunks(size_t bytes);

} // namespace miniopt
