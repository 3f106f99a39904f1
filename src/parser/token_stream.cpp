#include "parser/token_stream.h"

#include "ir/names.h"
#include "parser/foreign_text.h"
#include "support/text.h"
#include "support/text_buffer.h"

#include <bit>

namespace miniopt {
namespace {

bool needsSpaceBetween(const Token& left, const Token& right) {
  return !left.is('(') && !right.is(')') && !right.is(',') && !right.is(':') &&
         (!right.is('(') || left.is(','));
}

/// The value of up to nine digits, which cannot overflow. Nearly every number is of this kind.
std::optional<uint32_t> shortNumber(std::string_view text) {
  if (text.empty() || text.size() > 9) return std::nullopt;
  uint32_t number = 0;
  for (const char digit : text) {
    if (!isDigit(digit)) return std::nullopt;
    number = number * 10 + (digit - '0');
  }
  return number;
}

} // namespace

std::string Name::spell(char sigil) const {
  return isNumber() ? sigil + std::to_string(number) : spellName(sigil, text);
}

void TokenStream::seek(SourceOffset offset) {
  lexer_.seek(offset);
  token_.offset = offset;
  advance();
}

void TokenStream::seekNextLine(SourceOffset offset) {
  lexer_.seekLineEnd(offset);
  seek(lexer_.offset());
}

Token TokenStream::peek(unsigned distance) const {
  Lexer ahead = lexer_;
  Token token;
  while (distance-- > 0) ahead.next(token);
  return token;
}

std::string_view TokenStream::acceptOneOf(std::string_view words) {
  const std::string_view word = token_.text;
  if (!token_.is(TokenKind::Word) || !isOneOf(word, words)) return {};
  advance();
  return word;
}

uint64_t TokenStream::readNumber(std::string_view what, uint64_t largest) {
  if (!token_.is(TokenKind::Integer)) throw unexpected(what);
  const std::optional<uint32_t> small = shortNumber(token_.text);
  uint64_t number = small.value_or(0);
  const bool isNumber = small || readDigits(token_.text, number).isNumber;
  if (!isNumber || number > largest) throw errorAt(token_.offset, "{} must be from 0 to {}", what, largest);
  advance();
  return number;
}

uint64_t TokenStream::readAlignment() {
  const uint64_t alignment = readNumber("an alignment", uint64_t{1} << 32);
  if (!std::has_single_bit(alignment))
    throw errorAt(previousStart_, "an alignment must be a power of two, and {} is not", alignment);
  return alignment;
}

unsigned TokenStream::readAddressSpace(unsigned usual) {
  if (!acceptWord("addrspace")) return usual;
  expect('(');
  const auto addressSpace = static_cast<unsigned>(readNumber("an address space", (1U << 24) - 1));
  expect(')');
  return addressSpace;
}

std::string_view TokenStream::unescape(std::string_view text) const {
  if (text.find('\\') == std::string_view::npos) return text;
  return context_.saveText(withoutEscapes(text));
}

std::string_view TokenStream::readString(std::string_view what) {
  if (!token_.is(TokenKind::String)) throw unexpected(what);
  const std::string_view text = unescape(token_.text);
  advance();
  return text;
}

Name TokenStream::currentName() const {
  const std::string_view text = token_.text;
  if (token_.isQuoted) {
    const Name name{unescape(text), 0, token_.offset};
    if (text.empty() || name.text.find('\0') != std::string_view::npos)
      throw errorAt(token_.offset, "a name cannot be empty or hold a zero byte");
    return name;
  }
  if (!isDigit(text[0])) return {text, 0, token_.offset};
  uint32_t number = 0;
  const auto [isNumber, reachesEnd] = readDigits(text, number);
  if (!reachesEnd && token_.is(TokenKind::Label)) return {text, 0, token_.offset};
  if (!reachesEnd)
    throw errorAt(token_.offset, "a name that starts with a digit needs quotes")
        .hint("write {}", spellName(spelling()[0], text));
  if (!isNumber || number > INT32_MAX) throw errorAt(token_.offset, "this number is too large for a name");
  return {{}, number, token_.offset};
}

Name TokenStream::readName() {
  const std::optional<uint32_t> number = token_.isQuoted ? std::nullopt : shortNumber(token_.text);
  const Name name = number ? Name{{}, *number, token_.offset} : currentName();
  advance();
  return name;
}

std::string_view TokenStream::readParenthesized() {
  expect('(');
  const SourceOffset start = token_.offset;
  for (size_t depth = 0; depth != 0 || !token_.is(')'); advance()) {
    const bool isPlain = token_.is(TokenKind::Word) || token_.is(TokenKind::Label) ||
                         token_.is(TokenKind::Integer) || token_.is(TokenKind::String) || token_.is(',') ||
                         token_.is(':');
    if (token_.is('('))
      ++depth;
    else if (token_.is(')'))
      --depth;
    else if (!isPlain)
      throw unexpected("')'");
  }
  if (token_.offset == start) throw unexpected("an argument");
  const std::string_view text = textSince(start);
  advance();
  return text;
}

std::string_view TokenStream::textSince(SourceOffset start) {
  const std::string_view written = source_.text().substr(start, previousEnd_ - start);
  if (start == previousStart_) return written;
  Lexer again = lexer_;
  again.seek(start);
  std::string text;
  for (Token previous, token; again.offset() < previousEnd_; previous = token) {
    again.next(token);
    if (!text.empty() && needsSpaceBetween(previous, token)) text += ' ';
    text += source_.text().substr(token.offset, again.offset() - token.offset);
  }
  return text == written ? written : context_.saveText(text);
}

bool TokenStream::startsLine() const {
  const size_t before = source_.text().substr(0, token_.offset).find_last_not_of(" \t");
  return before == std::string_view::npos || source_.text()[before] == '\n' || source_.text()[before] == '\r';
}

Diagnostic TokenStream::missing(std::string_view spelled) const {
  return unexpected(fmt::format("'{}'", spelled));
}

Diagnostic TokenStream::unexpected(std::string_view expected) const {
  if (token_.is(TokenKind::Invalid)) return explainStrayCharacter(source_, token_.offset);
  if (token_.is(TokenKind::Unterminated)) return errorAt(token_.offset, "this string has no closing '\"'");
  const std::string_view previous = source_.text().substr(previousStart_, previousEnd_ - previousStart_);
  if (contains(previous, "\n"))
    return errorAt(previousStart_, "this string runs on past the end of its line")
        .hint("its closing '\"' is probably missing");
  if (token_.is(TokenKind::End))
    return errorAt(previousEnd_, "expected {}, but the file ends here", expected);
  // What is missing belongs to the line that ended too soon.
  if (startsLine() && !previous.empty())
    return errorAt(previousEnd_, "expected {} after '{}'", expected, previous);
  constexpr size_t LongestQuote = 40;
  return errorAt(token_.offset, "expected {}, found '{}'", expected,
                 spelling().substr(0, std::min(spelling().find('\n'), LongestQuote)));
}

} // namespace miniopt
