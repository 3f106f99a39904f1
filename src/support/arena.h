#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>

namespace miniopt {

/// Hands out memory that is all freed at once. Destructors never run.
class Arena {
public:
  Arena() = default;
  Arena(const Arena&) = delete;
  Arena(Arena&& other) noexcept
      : next_(std::exchange(other.next_, nullptr)), end_(std::exchange(other.end_, nullptr)),
        chunks_(std::exchange(other.chunks_, nullptr)), totalBytes_(std::exchange(other.totalBytes_, 0)) {}
  Arena& operator=(const Arena&) = delete;
  ~Arena() { release(); }

  void* allocate(size_t bytes) {
    bytes = (bytes + Alignment - 1) & ~(Alignment - 1);
    if (bytes > static_cast<size_t>(end_ - next_)) return allocateInNewChunk(bytes);
    return std::exchange(next_, next_ + bytes);
  }

  template <class T, class... Arguments>
  T* make(Arguments&&... arguments) {
    static_assert(std::is_trivially_destructible_v<T> && alignof(T) <= Alignment);
    return new (allocate(sizeof(T))) T(std::forward<Arguments>(arguments)...);
  }

  template <class T>
  std::span<T> makeArray(size_t count) {
    T* items = static_cast<T*>(allocate(count * sizeof(T)));
    std::uninitialized_value_construct_n(items, count);
    return {items, count};
  }

  template <class Range>
  auto copyArray(const Range& range) {
    using T = std::remove_cvref_t<decltype(*range.begin())>;
    T* items = static_cast<T*>(allocate(range.size() * sizeof(T)));
    std::uninitialized_copy(range.begin(), range.end(), items);
    return std::span<T>(items, range.size());
  }

  std::string_view copyText(std::string_view text) { return {copyArray(text).data(), text.size()}; }

  /// About so much will be asked for in all. Fewer and larger chunks keep it together.
  void expect(size_t bytes) { expectedBytes_ = bytes; }
  void release();

private:
  static constexpr size_t Alignment = 8;
  struct Chunk {
    Chunk* previous;
    size_t size;
  };

  void* allocateInNewChunk(size_t bytes);

  char* next_ = nullptr;
  char* end_ = nullptr;
  Chunk* chunks_ = nullptr;
  size_t totalBytes_ = 0;
  size_t expectedBytes_ = 0;
};

} // namespace miniopt
