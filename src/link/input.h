// What the linker knows of each file.
#pragma once

#include "link/type_copier.h"
#include "parser/symbols.h"

namespace miniopt {

/// One file's mention of a global: its declaration or its definition.
struct Member {
  /// In the outline, where no initializer has been read.
  Global* global = nullptr;
  bool isDefined = false;
  /// The global that an alias or ifunc is built on.
  Member* aliasee = nullptr;

  /// Another file's comdat of the same name was chosen.
  bool lostComdat = false;
  /// The member that stands for this one in the result, which may be this one.
  Member* chosen = nullptr;
  /// It was the best definition in the files up to its own.
  bool wasEverChosen = false;
  /// It was not chosen, but its definition lives on under another name.
  bool needsCopy = false;
  /// Its initializer is read into `contents`, to be appended or compared.
  bool needsContents = false;

  /// The global of the result that has its name, if it is chosen.
  Global* made = nullptr;
  /// Its definition stays only if something turns out to use it.
  bool isSpare = false;
  Constant* contents = nullptr;

  bool isChosen() const { return chosen == this; }
  bool isAppending() const {
    return global->linkage == Linkage::Appending && global->is<Variable>() && global->valueType()->isArray();
  }
  /// Whether the definition may stand for its name. A comdat that lost takes its members with it, but for
  /// those that can be made anew wherever they are needed.
  bool offersDefinition() const;
  /// The variable or function at the end of a chain of aliases. Null if there is none.
  Member* base();
};

struct Input {
  Input(Module& result, const Source::File& file, const ParseOptions& options);

  /// Reads the outline, and unless that fails, lists its members and its pieces.
  void read(Findings& findings);
  Member& memberFor(const Global* global) { return members[global->id()]; }
  /// The global of the result that has the member's body or initializer. Null if there is none.
  Global* definitionOf(const Member& member) const { return symbols.linked[member.global->id()].definition; }

  Module outline;
  Symbols symbols;
  TypeCopier types;
  /// By the id of the global, which is the order of the text.
  std::vector<Member> members;
  std::deque<Deferred> metadataPieces;
  std::deque<Deferred> otherPieces;

private:
  Member* findAliasee(const Deferred& target);
};

struct Link {
  Module& module;
  const ParseOptions& options;
  Diagnostics& diagnostics;
  std::vector<std::unique_ptr<Input>> inputs = {};
  /// The chosen way to select each comdat, by name.
  HashMap<std::string_view, std::string_view> selections = {};
  /// Pairs of variables whose initializers must be the same: the one that stays, and the one that goes.
  std::vector<std::pair<const Member*, const Member*>> exactMatches = {};
};

} // namespace miniopt
