#include "ir/names.h"

#include "ir/global.h"
#include "support/text.h"
#include "support/text_buffer.h"

#include <algorithm>
#include <array>

namespace miniopt {

// A table, since C++ names run to hundreds of characters.
constexpr auto NeedsNoQuotes = [] {
  std::array<bool, 256> table{};
  for (char c = ' '; c <= '~'; ++c)
    table[static_cast<unsigned char>(c)] = isLetter(c) || isDigit(c) || c == '.' || c == '_' || c == '-';
  return table;
}();

void printEscaped(TextBuffer& out, std::string_view bytes) {
  constexpr std::string_view Digits = "0123456789ABCDEF";
  for (const char c : bytes) {
    const auto byte = static_cast<unsigned char>(c);
    if (c == '\\')
      out << "\\\\";
    else if (byte >= ' ' && byte < 0x7F && c != '"')
      out << c;
    else
      out << '\\' << Digits[byte >> 4] << Digits[byte & 15];
  }
}

void printQuoted(TextBuffer& out, std::string_view bytes) {
  printEscaped(out << '"', bytes);
  out << '"';
}

std::string withoutEscapes(std::string_view text) {
  std::string bytes;
  for (size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '\\' && at + 2 < text.size() && isHexDigit(text[at + 1]) && isHexDigit(text[at + 2])) {
      bytes += static_cast<char>(hexDigitValue(text[at + 1]) * 16 + hexDigitValue(text[at + 2]));
      at += 2;
    } else {
      bytes += text[at];
      if (text.substr(at).starts_with("\\\\")) ++at;
    }
  }
  return bytes;
}

void printName(TextBuffer& out, std::string_view name) {
  const auto isPlain = [](unsigned char c) { return NeedsNoQuotes[c]; };
  if (!name.empty() && !isDigit(name[0]) && std::ranges::all_of(name, isPlain))
    out << name;
  else
    printQuoted(out, name);
}

std::string spellName(char sigil, std::string_view name) {
  TextBuffer out;
  printName(out << sigil, name);
  return out.str();
}

SourceOffset offsetOf(const Value* value) {
  if (const auto* local = value->as<LocalValue>()) return local->offset();
  return value->is<Global>() ? value->as<Global>()->offset : NoOffset;
}

std::string nameOf(const Value* value) {
  if (const auto* local = value->as<LocalValue>())
    return local->hasName() ? spellName('%', local->name()) : '%' + std::to_string(local->number());
  if (const auto* global = value->as<Global>())
    return global->name().empty() ? '@' + std::to_string(global->number) : spellName('@', global->name());
  return "a constant";
}

} // namespace miniopt
