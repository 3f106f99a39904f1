#pragma once

#include "support/growable_bytes.h"

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace miniopt {

/// A position in the input, in bytes from its start.
using SourceOffset = uint32_t;
inline constexpr SourceOffset NoOffset = UINT32_MAX;

/// A file could not be read or written. The message names the file and the cause.
struct FileError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The whole input. A zero byte follows the text, so the lexer needs no bounds checks.
class Source {
public:
  /// Keeps every offset within 32 bits.
  static constexpr size_t MaxBytes = size_t{1} << 30;

  Source() : Source("", "") {}
  Source(std::string name, std::string_view text);
  /// Reads a file, or standard input for "-". Throws FileError.
  static Source read(const std::string& path);

  const std::string& name() const { return name_; }
  std::string_view text() const { return {bytes_.get(), size_}; }
  /// Where the text starts: after a byte-order mark, if there is one.
  SourceOffset start() const { return text().starts_with("\xEF\xBB\xBF") ? 3 : 0; }

  struct Position {
    unsigned line;
    std::string_view before; ///< The line up to the offset.
    std::string_view after;  ///< The rest of the line, without its ending.
  };
  /// For one thread at a time, since the first call indexes the lines.
  Position position(SourceOffset offset) const;

private:
  void reserve(size_t capacity);

  std::string name_;
  GrowableBytes bytes_;
  size_t size_ = 0;
  mutable std::vector<SourceOffset> lineStarts_;
};

} // namespace miniopt
