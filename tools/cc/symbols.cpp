#include "symbols.h"

#include "words.h"

#include <algorithm>

namespace miniopt::cc {
namespace {

/// Removes `@name` or `@"name"` from the front of the text.
std::string_view takeName(std::string_view& text) {
  const bool isQuoted = text.starts_with("@\"");
  text.remove_prefix(isQuoted ? 2 : 1);
  const std::string_view name = text.substr(0, text.find_first_of(isQuoted ? "\"" : " ("));
  text.remove_prefix(std::min(name.size() + 1, text.size()));
  return name;
}

/// The words of a variable or alias that come before its type.
Words leadingKeywords(std::string_view text) {
  Words keywords;
  while (!text.empty() && !has(keywords, {"global", "constant", "alias", "ifunc"})) {
    const size_t length = std::min(text.find(' '), text.size() - 1);
    keywords.emplace_back(text.substr(0, length));
    text.remove_prefix(length + 1);
  }
  return keywords;
}

void addSymbol(std::vector<Symbol>& symbols, std::string_view name, const Words& keywords, bool isFunction) {
  if (name.starts_with("llvm.") || has(keywords, {"private", "internal"})) return;
  symbols.push_back({
      .name = std::string(name),
      .isFunction = isFunction,
      .isDefined = !has(keywords, {"declare", "external", "extern_weak", "available_externally"}),
      .isWeak = hasPrefix(keywords, {"weak", "linkonce", "common", "extern_weak"}),
      .isHidden = has(keywords, {"hidden"}),
      .isThreadLocal = hasPrefix(keywords, {"thread_local"}),
  });
}

} // namespace

std::vector<Symbol> symbolsOf(std::string_view ir) {
  std::vector<Symbol> symbols;
  while (!ir.empty()) {
    std::string_view line = takeLine(ir);
    if (line.starts_with('@')) {
      const std::string_view name = takeName(line);
      const Words keywords = leadingKeywords(line);
      const bool isAliasOfFunction = has(keywords, {"alias", "ifunc"}) && containsAny(line, {"), "});
      addSymbol(symbols, name, keywords, isAliasOfFunction);
    } else if (startsWithAny(line, {"define ", "declare "}) && containsAny(line, {" @"})) {
      const size_t start = line.find(" @") + 1;
      const Words keywords = splitWords(line.substr(0, start));
      line.remove_prefix(start);
      addSymbol(symbols, takeName(line), keywords, true);
    }
  }
  return symbols;
}

} // namespace miniopt::cc
