#pragma once

#include "support/growable_bytes.h"

#include <charconv>
#include <concepts>
#include <cstring>
#include <string>
#include <string_view>

namespace miniopt {

/// Collects output. Appending is inlined, which printing millions of short words needs.
class TextBuffer {
public:
  TextBuffer& operator<<(std::string_view text) {
    if (!text.empty()) std::memcpy(reserve(text.size()), text.data(), text.size());
    size_ += text.size();
    return *this;
  }

  TextBuffer& operator<<(char c) {
    *reserve(1) = c;
    ++size_;
    return *this;
  }

  template <std::integral Number>
  TextBuffer& operator<<(Number number) {
    constexpr size_t MostDigits = 20;
    char* start = reserve(MostDigits);
    size_ += std::to_chars(start, start + MostDigits, number).ptr - start;
    return *this;
  }

  size_t size() const { return size_; }
  std::string_view view() const { return {data_.get(), size_}; }
  std::string str() const { return std::string(view()); }
  void clear() { size_ = 0; }

private:
  char* reserve(size_t bytes) {
    if (capacity_ - size_ < bytes) grow(bytes);
    return data_.get() + size_;
  }
  void grow(size_t bytes);

  GrowableBytes data_;
  size_t size_ = 0;
  size_t capacity_ = 0;
};

/// Writes nothing the first time and its text from then on: `for (...) out << comma << item;`
class Separator {
public:
  explicit Separator(std::string_view text = ", ") : text_(text) {}
  friend TextBuffer& operator<<(TextBuffer& out, Separator& separator) {
    if (!separator.first_) out << separator.text_;
    separator.first_ = false;
    return out;
  }

private:
  std::string_view text_;
  bool first_ = true;
};

} // namespace miniopt
