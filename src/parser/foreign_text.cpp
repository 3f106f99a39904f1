#include "parser/foreign_text.h"

#include "parser/lexer.h"
#include "support/text.h"

#include <algorithm>

namespace miniopt {
namespace {

struct LookAlike {
  std::string_view text;
  std::string_view description;
  std::string_view replacement;
};

constexpr LookAlike LookAlikes[] = {
    {"\x1B[", "a colour code, copied from a terminal", ""},
    {"\uFF0C", "a full-width comma", "','"},
    {"\u3001", "an ideographic comma", "','"},
    {"\uFF1B", "a full-width semicolon", "';'"},
    {"\uFF1A", "a full-width colon", "':'"},
    {"\uFF08", "a full-width parenthesis", "'('"},
    {"\uFF09", "a full-width parenthesis", "')'"},
    {"\uFF1D", "a full-width equals sign", "'='"},
    {"\uFF05", "a full-width percent sign", "'%'"},
    {"\u201C", "a curly quote", "'\"'"},
    {"\u201D", "a curly quote", "'\"'"},
    {"\u2013", "an en dash", "'-'"},
    {"\u2212", "a typographic minus sign", "'-'"},
    {"\u00A0", "a no-break space", "space"},
    {"\u3000", "a full-width space", "space"},
    {"\u200B", "a zero-width space", ""},
    {"\uFEFF", "a byte-order mark in the middle of the file", ""},
};

/// How many bytes the UTF-8 character at the start has; 0 if it is not one.
size_t characterSize(std::string_view text) {
  const size_t size = std::countl_one(static_cast<unsigned char>(text[0]));
  const auto continues = [](unsigned char byte) { return std::countl_one(byte) == 1; };
  return size >= 2 && size <= 4 && size <= text.size() &&
                 std::ranges::all_of(text.substr(1, size - 1), continues)
             ? size
             : 0;
}

bool looksLikeC(const Source& source, const Source::File& file) {
  Lexer lexer(source, file);
  Token token;
  lexer.next(token);
  // A comment in C's style may also be a slip in a .ll file, so the code after it decides.
  while (source.text().substr(token.offset).starts_with("//")) {
    lexer.seekLineEnd(token.offset);
    lexer.next(token);
  }
  if (token.is(TokenKind::Record)) return isOneOf(token.text, "include define pragma ifndef ifdef if");
  return token.is(TokenKind::Word) &&
         isOneOf(token.text, "int void char float double long unsigned const static extern struct typedef "
                             "enum using namespace class template");
}

} // namespace

std::optional<Diagnostic> explainForeignFile(const Source& source, const Source::File& file) {
  const std::string_view text = source.text(file);
  const SourceOffset place = source.files().size() == 1 ? NoOffset : file.whole();
  if (text.starts_with("BC\xC0\xDE") || text.starts_with("\xDE\xC0\x17\x0B"))
    return errorAt(place, "this is LLVM bitcode, and miniopt reads only text")
        .hint("add -S to clang, or use llvm-dis; with that on PATH, miniopt runs it by itself");
  const bool startsWide = text.size() >= 2 && (text[0] == '\0') != (text[1] == '\0') &&
                          text.size() % 2 == 0 && text.size() >= 4 && (text[2] == '\0' || text[3] == '\0');
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF") || startsWide)
    return errorAt(place, "this file is UTF-16 or UTF-32, not UTF-8 text")
        .hint("save it as UTF-8; PowerShell's '>' writes UTF-16");
  if (text.starts_with("\x7F"
                       "ELF") ||
      text.starts_with("\x1F\x8B") || text.starts_with("PK\x03\x04"))
    return errorAt(place, "this is a binary file, not UTF-8 text")
        .hint("'clang -S -emit-llvm x.c' writes the .ll text that miniopt reads");
  if (looksLikeC(source, file))
    return errorAt(place, "this looks like C source, not LLVM IR")
        .hint("compile it first: clang -S -emit-llvm -O0 x.c -o x.ll");
  return std::nullopt;
}

Diagnostic explainStrayCharacter(const Source& source, SourceOffset offset) {
  const std::string_view rest = source.text().substr(offset);
  for (const auto& [text, description, replacement] : LookAlikes) {
    if (!rest.starts_with(text)) continue;
    Diagnostic error = errorAt(offset, "this is {}", description);
    return replacement.empty() ? error.hint("delete it")
                               : error.hint("type an ASCII {} instead", replacement);
  }
  const auto byte = static_cast<unsigned char>(rest[0]);
  if (const size_t size = characterSize(rest))
    return errorAt(offset, "'{}' may stand only in a comment or between quotes", rest.substr(0, size))
        .hint("a comment starts with ';', and a name can be quoted: %\"...\"");
  if (byte < ' ' || byte >= 0x7F)
    return errorAt(offset, "byte 0x{:02X} is not UTF-8 text that may stand outside a comment", byte)
        .hint("save the file as plain UTF-8 text");
  if (rest.starts_with("/*")) return errorAt(offset, "this comment has no closing '*/'");
  if (rest.starts_with("//"))
    return errorAt(offset, "'//' does not start a comment in LLVM IR").hint("use ';'");
  if (contains("%@$", rest.substr(0, 1))) {
    if (rest.size() > 1 && static_cast<unsigned char>(rest[1]) >= 0x80)
      return explainStrayCharacter(source, offset + 1);
    return errorAt(offset, "expected a name right after '{}'", rest[0]);
  }
  return errorAt(offset, "unexpected character '{}'", rest[0]);
}

} // namespace miniopt
