#include "parser/lexer.h"

#include "support/text.h"

#include <algorithm>
#include <array>
#include <cstring>

namespace miniopt {
namespace {

enum CharacterClass : uint8_t {
  Blank = 1,
  InName = 2,
  InMetadataName = 4,
  Digit = 8,
  Mark = 16,
  Letter = 32
};

constexpr auto Classes = [] {
  std::array<uint8_t, 256> classes{};
  for (int code = 0; code < 128; ++code) {
    const auto c = static_cast<char>(code);
    if (isLetter(c) || isDigit(c) || contains("-$._", {&c, 1})) classes[code] = InName | InMetadataName;
    if (isDigit(c)) classes[code] |= Digit;
    if (isLetter(c)) classes[code] |= Letter;
    if (contains(" \t\r\n", {&c, 1})) classes[code] = Blank;
    if (contains(",=*()[]{}<>|:^", {&c, 1})) classes[code] = Mark;
  }
  classes['\\'] = InMetadataName;
  return classes;
}();

bool isA(uint8_t classes, char c) { return (Classes[static_cast<unsigned char>(c)] & classes) != 0; }

const char* skipAll(uint8_t classes, const char* at) {
  while (isA(classes, *at)) ++at;
  return at;
}

} // namespace

Lexer::Lexer(const Source& source, const Source::File& file)
    : start_(source.text().data()), end_(start_ + file.end), at_(start_ + source.start(file)) {}

const char* Lexer::endOfLine(const char* from) const {
  // A zero byte stops the search, but only the last one ends the input.
  for (;; ++from) {
    from += std::strcspn(from, "\r\n");
    if (*from != '\0' || from == end_) return from;
  }
}

const char* Lexer::findOrEnd(const char* from, std::string_view text) const {
  const std::string_view rest(from, end_);
  return from + std::min(rest.find(text), rest.size());
}

void Lexer::skipBlanksAndComments() {
  for (;;) {
    at_ = skipAll(Blank, at_);
    if (*at_ == ';') {
      at_ = endOfLine(at_);
      continue;
    }
    if (*at_ != '/' || at_[1] != '*') return;
    const char* close = findOrEnd(at_ + 2, "*/");
    if (close == end_) return;
    blockComment = std::min(blockComment, offset());
    at_ = close + 2;
  }
}

void Lexer::take(Token& token, TokenKind kind, const char* end) {
  token.kind = kind;
  token.text = {at_, end};
  at_ = end;
}

void Lexer::lexString(Token& token, TokenKind kind) {
  const char* close = findOrEnd(++at_, "\"");
  if (close == end_) return take(token, TokenKind::Unterminated, endOfLine(at_));
  token.isQuoted = true;
  take(token, kind, close);
  ++at_;
}

void Lexer::lexName(Token& token, TokenKind kind) {
  if (at_[1] != '"' && !isA(InName, at_[1])) return take(token, TokenKind::Invalid, at_ + 1);
  if (*++at_ == '"') return lexString(token, kind);
  take(token, kind, skipAll(InName, at_));
}

void Lexer::lexNumber(Token& token) {
  if (at_[0] == '0' && at_[1] == 'x') return take(token, TokenKind::Float, skipAll(InName, at_));
  const char* digits = at_ + (isDigit(*at_) ? 0 : 1);
  const char* end = skipAll(Digit, digits);
  if (end == digits) return take(token, TokenKind::Invalid, digits);
  const char* const integerEnd = end;
  if (*end == '.') end = skipAll(Digit, end + 1);
  if (*end == 'e' || *end == 'E')
    if (const char* exponent = end + (end[1] == '+' || end[1] == '-' ? 2 : 1); isDigit(*exponent))
      end = skipAll(Digit, exponent);
  take(token, end == integerEnd ? TokenKind::Integer : TokenKind::Float, end);
}

/// What has no sigil: a label, word or number.
void Lexer::lexBare(Token& token) {
  const char* end = skipAll(InName, at_);
  if (*end == ':') {
    take(token, TokenKind::Label, end);
    ++at_;
  } else if (*at_ == '$') {
    lexName(token, TokenKind::Comdat);
  } else if (isDigit(*at_) || *at_ == '-') {
    lexNumber(token);
  } else if (*at_ == 'c' && at_[1] == '"') {
    ++at_;
    lexString(token, TokenKind::Bytes);
  } else if (std::strncmp(at_, "...", 3) == 0) {
    take(token, TokenKind::Dots, at_ + 3);
  } else {
    take(token, TokenKind::Word, end);
  }
}

void Lexer::lexPunctuation(Token& token) {
  token.punctuation = *at_;
  take(token, TokenKind::Punctuation, at_ + 1);
}

void Lexer::next(Token& token) {
  at_ = skipAll(Blank, at_);
  const char first = *at_;
  token.offset = offset();
  token.punctuation = 0;
  token.isQuoted = false;
  if (isA(Mark, first)) return lexPunctuation(token);
  if (first == '%') return lexName(token, TokenKind::Local);
  if (!isA(InName, first)) return lexUnusual(token);
  // Plain words and numbers, which is what lexBare would mostly find.
  const bool isWord = isA(Letter, first);
  const char* end = skipAll(isWord ? InName : Digit, at_);
  if (!isA(Blank | Mark, *end) || *end == ':') return lexBare(token);
  take(token, isWord ? TokenKind::Word : TokenKind::Integer, end);
}

void Lexer::lexUnusual(Token& token) {
  skipBlanksAndComments();
  if (offset() != token.offset) return next(token);
  switch (*at_) {
  case '@': return lexName(token, TokenKind::Global);
  case '+': return lexNumber(token);
  case '!':
    if (!isA(InMetadataName, at_[1])) return lexPunctuation(token);
    if (isDigit(*++at_)) return take(token, TokenKind::MetadataNumber, skipAll(Digit, at_));
    return take(token, TokenKind::MetadataName, skipAll(InMetadataName, at_));
  case '#':
    if (isDigit(*++at_)) return take(token, TokenKind::AttributeGroup, skipAll(Digit, at_));
    return take(token, TokenKind::Record, skipAll(InName, at_));
  case '"':
    lexString(token, TokenKind::String);
    if (token.isQuoted && *at_ == ':') {
      token.kind = TokenKind::Label;
      ++at_;
    }
    return;
  default: return at_ == end_ ? take(token, TokenKind::End, at_) : take(token, TokenKind::Invalid, at_ + 1);
  }
}

void Lexer::seekClosingLine() {
  do at_ = std::min(findOrEnd(at_, "}") + 1, end_);
  while (at_ != end_ && at_[-2] != '\n');
}

bool Lexer::skipToClosing(char opening) {
  const char closing = opening == '(' ? ')' : static_cast<char>(opening + 2);
  const char stops[] = {opening, closing, '"', ';', '/', '\0'};
  for (size_t depth = 1; depth != 0;) {
    at_ += std::strcspn(at_, stops);
    if (*at_ == '"')
      at_ = findOrEnd(at_ + 1, "\"");
    else if (*at_ == ';')
      at_ = endOfLine(at_);
    else if (*at_ == '/' && at_[1] == '*')
      at_ = std::min(findOrEnd(at_ + 2, "*/") + 1, end_);
    else if (*at_ == opening)
      ++depth;
    else if (*at_ == closing)
      --depth;
    if (at_ == end_) return false;
    ++at_;
  }
  return true;
}

} // namespace miniopt
