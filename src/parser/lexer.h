#pragma once

#include "support/source.h"

namespace miniopt {

enum class TokenKind : uint8_t {
  End,
  Punctuation,
  Dots,
  Word,           ///< define, i32, nsw
  Label,          ///< entry:
  Local,          ///< %x, %7
  Global,         ///< @f, @0
  Comdat,         ///< $f
  MetadataName,   ///< !dbg, !DILocation
  MetadataNumber, ///< !7
  AttributeGroup, ///< #0
  Record,         ///< #dbg_value
  Integer,
  Float,
  String,
  Bytes, ///< c"..."
  Unterminated,
  Invalid,
};

struct Token {
  TokenKind kind = TokenKind::End;
  char punctuation = 0;
  bool isQuoted = false;
  SourceOffset offset = 0;
  std::string_view text; ///< Points into the input. Has no sigil, colon or quotes, and keeps its escapes.

  bool is(TokenKind other) const { return kind == other; }
  bool is(char mark) const { return punctuation == mark; }
  [[gnu::always_inline]] bool isWord(std::string_view word) const {
    return kind == TokenKind::Word && text.size() == word.size() &&
           __builtin_memcmp(text.data(), word.data(), word.size()) == 0;
  }
};

/// Cuts the input into tokens without copying any text. Copy it to look ahead.
class Lexer {
public:
  Lexer(const Source& source, const Source::File& file);

  void next(Token& token);
  /// Where the last token ended.
  SourceOffset offset() const { return at_ - start_; }
  void seek(SourceOffset offset) { at_ = start_ + offset; }
  /// Goes to the end of the line that holds `offset`.
  void seekLineEnd(SourceOffset offset) { at_ = endOfLine(start_ + offset); }
  /// Goes past the bracket that closes the one just read, far faster than by tokens. False if there is none.
  bool skipToClosing(char opening);
  /// Goes past the next `}` that starts a line, or else to the end. Faster still.
  void seekClosingLine();

  /// The first `/* */` comment passed, which only recent LLVM reads.
  SourceOffset blockComment = NoOffset;

private:
  const char* endOfLine(const char* from) const;
  const char* findOrEnd(const char* from, std::string_view text) const;
  void skipBlanksAndComments();
  // Out of line, so that `next` saves no registers for them.
  [[gnu::noinline]] void lexUnusual(Token& token);
  [[gnu::noinline]] void lexString(Token& token, TokenKind kind);
  void lexName(Token& token, TokenKind kind);
  [[gnu::noinline]] void lexBare(Token& token);
  void lexPunctuation(Token& token);
  void lexNumber(Token& token);
  void take(Token& token, TokenKind kind, const char* end);

  const char* start_;
  const char* end_;
  const char* at_;
};

} // namespace miniopt
