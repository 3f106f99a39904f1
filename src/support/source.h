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

/// The whole input: one file, or several that are to be linked. A zero byte follows the text of each, so the
/// lexer needs no bounds checks.
class Source {
public:
  /// Keeps every offset within 32 bits.
  static constexpr size_t MaxBytes = size_t{1} << 30;

  /// Where one file lies in the text.
  struct File {
    std::string name;
    SourceOffset begin = 0;
    SourceOffset end = 0;

    /// Stands for the file as a whole, in a message about none of its lines.
    SourceOffset whole() const { return end + 1; }
  };

  Source() : Source("", "") {}
  Source(std::string name, std::string_view text);
  /// Reads a file, or standard input for "-". Throws FileError.
  static Source read(const std::string& path);
  /// All the files of one or more sources, in order. Throws FileError if they are too large together.
  static Source join(std::vector<Source> parts);
  Source copy() const;

  /// For several files it is like "a.ll + b.ll".
  const std::string& name() const { return name_; }
  std::string_view text() const { return {bytes_.get(), size_}; }

  const std::vector<File>& files() const { return files_; }
  const File& fileAt(SourceOffset offset) const;
  std::string_view text(const File& file) const { return text().substr(file.begin, file.end - file.begin); }
  /// Where the file's text starts: after a byte-order mark, if there is one.
  SourceOffset start(const File& file) const {
    return file.begin + (text(file).starts_with("\xEF\xBB\xBF") ? 3 : 0);
  }

  struct Position {
    unsigned line;           ///< In the file that `fileAt` gives.
    std::string_view before; ///< The line up to the offset.
    std::string_view after;  ///< The rest of the line, without its ending.
  };
  /// For one thread at a time, since the first call indexes the lines.
  Position position(SourceOffset offset) const;

private:
  void reserve(size_t capacity);
  void indexLines() const;

  std::string name_;
  std::vector<File> files_;
  GrowableBytes bytes_;
  size_t size_ = 0;
  mutable std::vector<SourceOffset> lineStarts_;
};

} // namespace miniopt
