#include "link/input.h"

#include "ir/names.h"
#include "parser/lexer.h"
#include "parser/stages.h"
#include "support/text.h"

#include <algorithm>

namespace miniopt {

bool Member::offersDefinition() const {
  const bool isMadeOnDemand =
      global->isLocal() || isAnyOf(global->linkage, Linkage::LinkOnce, Linkage::LinkOnceOdr);
  return isDefined && (!lostComdat || isMadeOnDemand);
}

Member* Member::base() {
  Member* member = this;
  // The limit ends a circle of aliases, which the verifier reports.
  for (unsigned steps = 0; member && steps < Type::MaxNesting; ++steps, member = member->aliasee) {
    const auto* alias = member->global->as<Alias>();
    if (!alias || alias->isIFunc) return member;
  }
  return nullptr;
}

Input::Input(Module& result, const Source::File& file, const ParseOptions& options)
    : symbols(result, file, options), types(result.context()) {
  symbols.outline = &outline;
}

void Input::read(Findings& findings) {
  readOutline(symbols, findings);
  if (findings.diagnostics.hasErrors()) return;

  members.resize(outline.globalIdLimit());
  outline.forEachGlobal([&](Global* global) {
    memberFor(global).global = global;
    memberFor(global).isDefined = !global->isDeclaration();
  });
  for (const Deferred& piece : std::exchange(symbols.deferred, {})) {
    if (piece.kind == Deferred::Kind::Metadata) {
      metadataPieces.push_back(piece);
      continue;
    }
    otherPieces.push_back(piece);
    if (piece.owner->is<Variable>()) memberFor(piece.owner).isDefined = true;
    if (piece.owner->is<Alias>()) memberFor(piece.owner).aliasee = findAliasee(piece);
  }
}

/// The target has not been read yet, but the first global in its text is the one that it is built on.
Member* Input::findAliasee(const Deferred& target) {
  Lexer lexer(symbols.module.source(), symbols.file);
  lexer.seek(target.start);
  Token token;
  do lexer.next(token);
  while (!token.is(TokenKind::Global) && lexer.offset() < target.end);
  if (!token.is(TokenKind::Global)) return nullptr;

  Name numbered;
  const bool isNumbered = !token.isQuoted && std::ranges::all_of(token.text, isDigit) &&
                          readDigits(token.text, numbered.number).isNumber;
  const Global* global =
      isNumbered ? symbols.numberedGlobals.find(numbered) : outline.findGlobal(withoutEscapes(token.text));
  return global ? &memberFor(global) : nullptr;
}

} // namespace miniopt
