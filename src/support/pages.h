// Memory in large pieces. On a big input, the faults of first touching 4 KiB pages cost as much as parsing
// does, so these ask for huge pages.
#pragma once

#include <cstddef>

namespace miniopt {

/// `bytes` is a power of two. A freed chunk is kept for later. Safe on any thread.
void* allocateChunk(size_t bytes);
void freeChunk(void* chunk, size_t bytes);

/// Has the kernel clear memory for so many bytes of chunks now, for a thread that has nothing else to do.
void prepareChunks(size_t bytes);

} // namespace miniopt
