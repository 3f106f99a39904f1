#include "parser/reader.h"

namespace miniopt {

Reader::Reader(Symbols& symbols, Module& into, Findings& findings)
    : TokenStream(symbols.module.source(), symbols.file, into.context()), symbols_(symbols), module_(into),
      findings_(findings), metadataArena_(symbols.module.addArena()) {
  findings.file = &symbols.file;
}

Reader::Nested::Nested(Reader& reader) : depth_(reader.depth_) {
  if (depth_ > Type::MaxNesting)
    throw errorAt(reader.token_.offset, "this nests deeper than the limit of {} levels", Type::MaxNesting);
  ++depth_;
}

void Reader::readDeferred(const Deferred& piece) {
  pieceHasOpaquePointer_ = false;
  readsAliasee_ = piece.owner && piece.owner->is<Alias>();
  try {
    seek(piece.start);
    if (piece.kind == Deferred::Kind::Metadata)
      readNodeContents(*piece.node);
    else
      *piece.destination = piece.type ? readConstant(piece.type) : readExpression();
    if (previousEnd_ < piece.end) throw unexpected("the end of this definition");
  } catch (const Diagnostic& error) {
    report(error);
  }
  readsAliasee_ = false;
  noteBlockComments();
}

void Reader::forgive(const Diagnostic& complaint, unsigned acceptedSince) {
  if (isStrict()) findings_.forgiven.push_back({complaint, acceptedSince});
}

void Reader::tolerate(const Diagnostic& complaint) {
  if (isStrict())
    forgive(complaint);
  else
    findings_.diagnostics.warn(complaint);
}

void Reader::report(const Diagnostic& error) {
  if (!error.message.empty()) findings_.diagnostics.add(error);
}

Diagnostic Reader::unsupported(SourceOffset offset, std::string_view construct) {
  return errorAt(offset, "miniopt does not support {}", construct);
}

bool Reader::skipBrackets() {
  Lexer ahead = lexer_;
  if (!ahead.skipToClosing(token_.punctuation)) return false;
  lexer_ = ahead;
  advance();
  previousStart_ = previousEnd_ - 1;
  return true;
}

void Reader::noteBlockComments() {
  if (const SourceOffset offset = std::exchange(lexer_.blockComment, NoOffset);
      offset != NoOffset && isStrict())
    forgive(errorAt(offset, "a comment must start with ';'"), static_cast<unsigned>(Feature::BlockComments));
}

} // namespace miniopt
