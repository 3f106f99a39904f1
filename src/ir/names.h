// How names and strings are written in .ll text.
#pragma once

#include "ir/value.h"

#include <string>

namespace miniopt {

class TextBuffer;

/// With `\XX` for every byte that needs it, and without the quotes.
void printEscaped(TextBuffer& out, std::string_view bytes);
void printQuoted(TextBuffer& out, std::string_view bytes);
std::string withoutEscapes(std::string_view text);
/// Without a sigil; in quotes if it needs them.
void printName(TextBuffer& out, std::string_view name);
std::string spellName(char sigil, std::string_view name);
/// Where the input defines a local value or global.
SourceOffset offsetOf(const Value* value);
/// `%x`, `%7` or `@f`, as the input had it. For messages about local values and globals.
std::string nameOf(const Value* value);

} // namespace miniopt
