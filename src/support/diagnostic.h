#pragma once

#include "support/source.h"

#include <fmt/core.h>
#include <string>
#include <vector>

namespace miniopt {

/// The last two are for what a pass did, and what it did not do.
enum class Severity : uint8_t { Error, Warning, Remark, Missed };

/// A message about one place in the input, with notes at the other places involved.
struct Diagnostic {
  struct Note {
    SourceOffset offset;
    std::string message;
  };

  Severity severity = Severity::Error;
  SourceOffset offset = NoOffset;
  std::string message;
  std::vector<Note> notes;
  std::string hintText;

  /// Does nothing for a place that is not in the input.
  template <class... Arguments>
  Diagnostic& note(SourceOffset at, fmt::format_string<Arguments...> text, Arguments&&... arguments) {
    if (at != NoOffset) notes.push_back({at, fmt::format(text, std::forward<Arguments>(arguments)...)});
    return *this;
  }

  template <class... Arguments>
  Diagnostic& hint(fmt::format_string<Arguments...> text, Arguments&&... arguments) {
    hintText = fmt::format(text, std::forward<Arguments>(arguments)...);
    return *this;
  }

  /// Hints "did you mean ...?" unless `name` is empty.
  Diagnostic& suggest(std::string_view sigil, std::string_view name);

  /// With the lines of the input that it points at.
  std::string render(const Source& source, bool colour) const;
};

Diagnostic makeError(SourceOffset offset, fmt::string_view text, fmt::format_args arguments);

template <class... Arguments>
Diagnostic errorAt(SourceOffset offset, fmt::format_string<Arguments...> text, Arguments&&... arguments) {
  return makeError(offset, text, fmt::make_format_args(arguments...));
}

class Diagnostics {
public:
  /// How many errors, and how many warnings, are shown. Readers stop looking once they have more.
  static constexpr size_t MaxShown = 20;

  void add(const Diagnostic& diagnostic);
  void warn(Diagnostic diagnostic);
  void append(const Diagnostics& other);

  bool hasErrors() const { return errorCount_ != 0; }
  size_t errorCount() const { return errorCount_; }
  bool isFull() const { return errorCount_ > MaxShown; }
  const std::vector<Diagnostic>& all() const { return list_; }

  /// The messages in source order, each with its line and a caret.
  std::string render(const Source& source, bool colour) const;

private:
  std::vector<Diagnostic> list_;
  size_t errorCount_ = 0;
};

} // namespace miniopt
