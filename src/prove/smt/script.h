#pragma once

#include "prove/smt/term.h"

namespace miniopt::smt {

/// Writes terms as SMT-LIB commands. Every name in them is made up here, so no text of the input gets in.
class Script {
public:
  /// Declares and defines what the term needs, and returns what to write for it.
  std::string define(Term term);
  void addLine(std::string_view line) { text_.append(line).append("\n"); }
  const std::string& text() const { return text_; }

private:
  using Names = HashMap<Term, std::string>;

  std::string spell(Term term, const Names& names);
  std::string spellQuantifier(Term quantifier, Names names);
  std::string functionFor(Term application);
  /// Calls `bind` with the name and the text of each term below `root` that has no name yet.
  void nameAll(Term root, Names& names, FunctionRef<void(Term, std::string_view, std::string_view)> bind);

  std::string text_;
  Names names_;
  HashMap<std::string, std::string> functions_;
  HashSet<Term> declared_;
};

} // namespace miniopt::smt
