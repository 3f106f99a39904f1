#pragma once

#include "ir/module.h"
#include "parser/name_table.h"
#include "parser/parser.h"

#include <deque>

namespace miniopt {

/// Text that the first pass skipped, to be read once every name is known.
struct Deferred {
  enum class Kind : uint8_t { Body, Constant, Metadata };

  Kind kind;
  SourceOffset start;
  SourceOffset end;
  Global* owner = nullptr;            ///< Of a body or a constant.
  SourceOffset parameters = NoOffset; ///< Where the function's parameter list starts.
  Constant** destination = nullptr;
  Type* type = nullptr; ///< Null if the constant is an expression that gives its own.
  MetadataNode* node = nullptr;
};

/// What names a metadata node, which decides what happens if there is none of that number.
enum class NodeUser : uint8_t {
  DebugInfo,   ///< It is dropped.
  Instruction, ///< An error, unless debug information is missing too: then the attachment is dropped.
  Tuple,       ///< An error, unless the tuple goes with the debug information.
  Other,       ///< An error.
};

struct NodeMention {
  Name name;
  NodeUser user;
};

/// One file's names. The first pass fills this in; after that it is only read, from any thread.
struct Symbols {
  struct NamedType {
    Type* type = nullptr;
    bool isDefined = false;
    SourceOffset offset = NoOffset; ///< Of the definition, or else the first use.
    size_t expandedSize = 0;        ///< Of an alias, which is printed in full wherever it is used.
  };

  /// What a global of the outline has become by linking.
  struct LinkedGlobal {
    Constant* address = nullptr;  ///< What a use of its name means, with the type that this file gives it.
    Global* definition = nullptr; ///< Has this file's own body or initializer. Null if there is none.
  };

  Symbols(Module& into, const Source::File& read, const ParseOptions& chosen)
      : module(into), file(read), options(chosen) {
    metadata.reset(file.end - file.begin);
  }

  Module& module;
  const Source::File& file;
  const ParseOptions& options;
  /// What the first pass reads into. A file that is linked has a module of its own for that.
  Module* outline = &module;
  /// By the id in the outline. Empty unless the file is linked.
  std::vector<LinkedGlobal> linked;
  bool isComplete = false;
  /// A body is taken to end at the first `}` that starts a line. Whoever reads it must check that.
  bool guessesEndsOfBodies = false;
  unsigned programAddressSpace = 0; ///< Of a function or call that names none, by the input's own layout.

  SourceOffset tripleOffset = NoOffset;
  SourceOffset dataLayoutOffset = NoOffset;

  NameTable<NamedType> types;
  NameTable<Global*> numberedGlobals;
  NameTable<MetadataNode*> metadata;
  HashMap<uint32_t, AttributeSet> attributeGroups;
  /// Spelled with their sigils. Their definitions had errors, so their uses give none.
  HashSet<std::string> brokenNames;

  /// Used before their definitions, which may never come.
  std::vector<Name> earlyTypes;
  std::vector<NodeMention> earlyMetadata;
  std::deque<Deferred> deferred;
};

/// What one reader noticed along the way.
struct Findings {
  /// A form that miniopt reads and only some LLVM versions do.
  struct Forgiven {
    Diagnostic complaint;
    unsigned acceptedSince;
  };
  struct BlockAddress {
    Function* function;
    Name label;
  };
  struct UndefinedNode {
    Name name;
    const MetadataNode* standIn;
  };
  struct UndefinedLocal {
    Name name;
    bool isLabel;
  };

  const Source::File* file = nullptr;
  Diagnostics diagnostics;
  unsigned neededVersion = 0;
  bool sawTypedPointer = false;
  bool sawOpaquePointer = false;
  bool sawDebugRecord = false;
  bool sawUndeclaredIntrinsic = false;
  std::vector<Forgiven> forgiven;        ///< Kept only under --strict.
  std::vector<Diagnostic> typedMistakes; ///< They count only if the module turns out to be typed.
  std::vector<BlockAddress> blockAddresses;
  std::optional<Diagnostic> debugGap;          ///< The first place where debug information is missing.
  std::vector<UndefinedNode> undefinedNodes;   ///< All that may yet be dropped.
  std::vector<UndefinedLocal> undefinedLocals; ///< Each has its error already.
};

} // namespace miniopt
