#pragma once

#include <cstdlib>
#include <memory>
#include <new>

namespace miniopt {

/// Unlike a vector's, these bytes start out untouched, and a large buffer grows without being held twice.
class GrowableBytes {
public:
  char* get() const { return bytes_.get(); }

  void resize(size_t size) {
    char* old = bytes_.release();
    void* resized = std::realloc(old, size);
    bytes_.reset(resized ? static_cast<char*>(resized) : old);
    if (!resized) throw std::bad_alloc();
  }

private:
  struct Free {
    void operator()(char* bytes) const { std::free(bytes); }
  };
  std::unique_ptr<char, Free> bytes_;
};

} // namespace miniopt
