#include "parser/body_reader.h"

#include "ir/names.h"

namespace miniopt {
namespace {

Diagnostic trailingCommaError(SourceOffset comma) {
  return errorAt(comma, "this instruction ends with a comma")
      .hint("remove the comma, or add the operand that is missing");
}

} // namespace

// In bytes. Most instructions are shorter, so a guess from this leaves no memory unused.
constexpr size_t LongLine = 80;

bool BodyReader::readBody(const Deferred& piece) {
  function_ = piece.owner->as<Function>();
  block_ = nullptr;
  hasErrors_ = lostTrack_ = pieceHasOpaquePointer_ = false;
  nextNumber_ = 0;
  locals_.reset(piece.end - piece.parameters);
  function_->expectInstructions((piece.end - piece.start) / LongLine);
  earlyUses_.clear();
  excused_.clear();
  const size_t earlierErrors = findings_.diagnostics.errorCount();

  try {
    seek(piece.parameters);
    readParameterNames();
    seek(piece.start);
    advance();
    readStatements(piece);
    checkEarlyUses();
  } catch (const Diagnostic& error) {
    report(error);
    hasErrors_ = true;
  }
  noteBlockComments();
  if (hasErrors_ || findings_.diagnostics.errorCount() != earlierErrors) return false;
  function_->setNextNumber(nextNumber_);
  function_->finishPass();
  return true;
}

void BodyReader::readParameterNames() {
  for (Argument* argument : function_->arguments()) {
    advance();
    argument->setOffset(token_.offset);
    readAttributes(AttributeInfo::OnParameter, readType());
    if (token_.is(TokenKind::Local)) argument->setOffset(token_.offset);
    define(argument, token_.is(TokenKind::Local) ? std::optional(readName()) : std::nullopt);
  }
}

void BodyReader::checkBodyIsNotEmpty() const {
  if (block_ || hasErrors_) return;
  throw errorAt(token_.offset, "the body of '{}' is empty", nameOf(function_))
      .hint("it needs at least a 'ret'");
}

void BodyReader::readStatements(const Deferred& body) {
  SourceOffset statement = token_.offset;
  for (size_t errors = 0; !token_.is('}');) {
    if (token_.offset >= body.end || token_.isWord("define") || token_.isWord("declare"))
      throw errorAt(std::min(previousEnd_, body.end), "expected '}}' to end '{}'", nameOf(function_))
          .note(body.start, "its body starts here");
    // The line before has taken this one's name for an operand.
    if (!token_.is('=') || findTrailingComma(statement) == NoOffset) statement = token_.offset;
    try {
      readStatement();
    } catch (const Diagnostic& error) {
      const SourceOffset comma = findTrailingComma(statement);
      report(comma == NoOffset ? error : trailingCommaError(comma));
      if (!error.message.empty() && ++errors > Diagnostics::MaxShown) throw alreadyReported();
      recover(statement, comma == NoOffset ? std::max(statement, previousStart_) : comma);
    }
  }
  checkBodyIsNotEmpty();
  checkBlockIsClosed();
}

void BodyReader::checkBlockIsClosed() {
  if (!isBlockOpen() || lostTrack_) return;
  Diagnostic error = errorAt(token_.offset, "the block '{}' has no terminator", nameOf(block_));
  if (block_->empty())
    error.note(block_->offset(), "it starts here, and is empty");
  else
    error.note(block_->terminator()->offset(), "this is its last instruction");
  if (token_.is('}'))
    error.hint("every block ends with 'ret', 'br' or 'unreachable', even in a void function and even if it "
               "is never reached");
  else
    error.hint("a block does not fall through to the next; end it with 'br label %{}'",
               spelling().substr(0, spelling().size() - 1));
  report(error);
}

void BodyReader::startBlock(std::optional<Name> label) {
  const Local early = locals_.find(label.value_or(Name{.text = {}, .number = nextNumber_}));
  const bool wasUsed = early.state == Local::State::Used && early.value->is<Block>();
  block_ = wasUsed ? early.value->as<Block>() : function_->createBlock();
  block_->setOffset(label ? label->offset : token_.offset);
  block_->moveToEnd();
  blockEnded_ = false;
  define(block_, label);
}

void BodyReader::readStatement() {
  if (token_.is(TokenKind::Label)) {
    checkBlockIsClosed();
    lostTrack_ = false;
    return startBlock(readName());
  }
  if (!isBlockOpen()) startBlock(std::nullopt);
  start_ = token_.offset;
  if (token_.is(TokenKind::Record) && token_.text.starts_with("dbg_"))
    return readDebugRecord(token_.text.substr(4), false);

  std::optional<Name> name;
  if (token_.is(TokenKind::Local)) {
    name = readName();
    if (token_.is(':'))
      throw errorAt(start_, "a label is defined without the '%'")
          .hint("write '{}:'", name->spell('%').substr(1));
    expect('=');
  }
  Instruction* instruction = readInstruction();
  if (name && (!instruction || instruction->type()->isVoid()))
    throw errorAt(start_, "'{}' names nothing: this instruction has no result", name->spell('%'))
        .hint("remove '{} ='", name->spell('%'));
  if (!instruction) return;
  instruction->moveToEnd(block_);
  blockEnded_ = instruction->isTerminator();
  if (atomicity_) instruction->setAtomicity(*atomicity_);
  if (token_.is(',')) readTrailers(instruction);
  if (token_.is(TokenKind::Invalid) && !startsLine()) throw unexpected("");
  if (!instruction->type()->isVoid()) define(instruction, name);
}

SourceOffset BodyReader::findTrailingComma(SourceOffset statement) const {
  Lexer again = lexer_;
  again.seek(statement);
  Token comma;
  Token name;
  Token equals;
  while (name.offset <= token_.offset) {
    comma = std::exchange(name, equals);
    again.next(equals);
    if (equals.is(TokenKind::End)) break;
    if (!comma.is(',') || !name.is(TokenKind::Local) || !equals.is('=')) continue;
    const std::string_view between = source_.text().substr(comma.offset, name.offset - comma.offset);
    const bool wasReached = name.offset <= token_.offset;
    return wasReached && between.find_first_of("\r\n") != std::string_view::npos ? comma.offset : NoOffset;
  }
  return NoOffset;
}

/// Goes on at the next line that can start a statement.
void BodyReader::recover(SourceOffset statement, SourceOffset failure) {
  hasErrors_ = lostTrack_ = true;
  seek(statement);
  if (token_.is(TokenKind::Local) && (token_.isQuoted || !token_.text.empty())) {
    try {
      const Name name = currentName();
      if (locals_.find(name).state < Local::State::Defined) locals_[name].state = Local::State::Broken;
      if (name.isNumber()) nextNumber_ = std::max(nextNumber_, name.number + 1);
    } catch (const Diagnostic&) { // NOLINT(bugprone-empty-catch): the name itself was the error.
    }
  }
  const auto startsStatement = [&] {
    if (token_.is(TokenKind::Local)) return peek().is('=');
    if (token_.is(TokenKind::Word))
      return !startsType() && !isOneOf(token_.text, "to unwind cleanup catch filter");
    return token_.is(TokenKind::Label) || token_.is(TokenKind::End) || token_.is('}');
  };
  if (token_.is(TokenKind::Word) && !findOpcode(token_.text))
    for (advance(); !token_.is(TokenKind::End) && !startsLine(); advance()) excused_.emplace(spelling());
  seekNextLine(failure);
  while (!startsStatement()) seekNextLine(token_.offset);
}

} // namespace miniopt
