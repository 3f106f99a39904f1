#pragma once

#include "ir/context.h"
#include "parser/lexer.h"
#include "parser/name_table.h"
#include "support/diagnostic.h"

namespace miniopt {

/// Thrown for a mistake that only follows from one already reported.
inline Diagnostic alreadyReported() { return {}; }

/// The current token, and the ways to ask for the next. A mistake throws its Diagnostic.
class TokenStream {
public:
  TokenStream(const Source& source, const Source::File& file, Context& context)
      : source_(source), context_(context), lexer_(source, file) {}

protected:
  void advance() {
    previousStart_ = token_.offset;
    previousEnd_ = lexer_.offset();
    lexer_.next(token_);
  }
  void seek(SourceOffset offset);
  /// Goes to the first token on a later line than `offset`.
  void seekNextLine(SourceOffset offset);
  Token peek(unsigned distance = 1) const;

  bool accept(char mark) { return token_.is(mark) && (advance(), true); }
  bool accept(TokenKind kind) { return token_.is(kind) && (advance(), true); }
  /// Inlined, a word is compared as one or two numbers.
  [[gnu::always_inline]] bool acceptWord(std::string_view word) {
    return token_.isWord(word) && (advance(), true);
  }
  /// The current word if it is in the list, which spaces separate; else empty.
  std::string_view acceptOneOf(std::string_view words);
  void expect(char mark) {
    if (!accept(mark)) throw missing({&mark, 1});
  }
  [[gnu::always_inline]] void expectWord(std::string_view word) {
    if (!acceptWord(word)) throw missing(word);
  }

  /// Reads items, with commas between, and then the closing bracket.
  template <class ReadItem>
  void readList(char closing, const ReadItem& readItem) {
    if (accept(closing)) return;
    do readItem();
    while (accept(','));
    if (!accept(closing)) throw unexpected(fmt::format("',' or '{}'", closing));
  }

  uint64_t readNumber(std::string_view what, uint64_t largest = UINT64_MAX);
  /// A power of two, after the word `align`.
  uint64_t readAlignment();
  /// `addrspace(N)`, or `usual` if that does not come next.
  unsigned readAddressSpace(unsigned usual = 0);
  /// Without its escapes. Lives as long as the module, as do the results below.
  std::string_view readString(std::string_view what);
  /// The current token as a name.
  Name currentName() const;
  Name readName();
  /// What stands between a pair of parentheses, spaced as LLVM prints it.
  std::string_view readParenthesized();
  /// The tokens from `start` up to the current one, spaced as LLVM prints them.
  std::string_view textSince(SourceOffset start);
  std::string_view unescape(std::string_view text) const;

  /// "expected ..., found ...", or a better message if the current token shows a usual cause.
  Diagnostic unexpected(std::string_view expected) const;
  Diagnostic missing(std::string_view spelled) const;
  /// The current token as it was written.
  std::string_view spelling() const {
    return source_.text().substr(token_.offset, lexer_.offset() - token_.offset);
  }
  bool startsLine() const;

  const Source& source_;
  Context& context_;
  Lexer lexer_;
  Token token_;
  SourceOffset previousStart_ = 0;
  SourceOffset previousEnd_ = 0;
};

} // namespace miniopt
