// The passes make and drop millions of small tables. Each thread keeps those that it has dropped for its next
// ones, which takes a tenth of the instructions that malloc and free do.
#include <array>
#include <cstdlib>
#include <new>

// The sanitizers need to see each allocation.
#ifndef MINIOPT_SANITIZED

namespace {

// Sizes are rounded up to a multiple of this, less the word that glibc's malloc adds.
constexpr size_t Step = 16;
constexpr size_t Slack = 8;
constexpr size_t SizeClasses = 64;
// In each class. What is kept serves no other size.
constexpr unsigned MostKept = 64;

struct Spare {
  Spare* next;
  unsigned count; ///< With those after it.
};

constinit thread_local std::array<Spare*, SizeClasses> spares{};

size_t classOf(size_t bytes) { return bytes <= Slack ? 1 : (bytes - Slack - 1) / Step + 1; }

} // namespace

void* operator new(size_t bytes) {
  if (const size_t size = classOf(bytes); size < SizeClasses) {
    if (Spare* spare = spares[size]) {
      spares[size] = spare->next;
      return spare;
    }
    bytes = size * Step + Slack;
  }
  void* memory = std::malloc(bytes);
  if (!memory) throw std::bad_alloc();
  return memory;
}

void operator delete(void* memory) noexcept { std::free(memory); }

void operator delete(void* memory, size_t bytes) noexcept {
  const size_t size = classOf(bytes);
  if (!memory || size >= SizeClasses) return std::free(memory);
  const unsigned count = spares[size] ? spares[size]->count : 0;
  if (count == MostKept) return std::free(memory);
  spares[size] = new (memory) Spare{spares[size], count + 1};
}

#endif
