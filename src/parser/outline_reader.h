#pragma once

#include "parser/reader.h"

namespace miniopt {

/// The first pass. It reads every top-level name and type, and leaves function bodies, initializers and
/// metadata nodes in `Symbols::deferred`, so those need no forward references and can be read in parallel.
class OutlineReader : public Reader {
public:
  OutlineReader(Symbols& symbols, Findings& findings) : Reader(symbols, *symbols.outline, findings) {}
  void read();

private:
  // --- outline_reader.cpp
  void readEntity();
  bool startsEntity() const;
  void recover(SourceOffset entityStart);
  Diagnostic explainStrayText() const;
  void readTarget();
  void readTypeDefinition();
  void readComdatDefinition();
  void readAttributeGroup();
  void readNumberedMetadata();
  void readNamedMetadata();
  Comdat* comdatNamed(const Name& name);
  void checkEarlyUses();
  void layOutTypes();

  // --- read_globals.cpp
  void readVariableOrAlias();
  void readVariable(const Name& name, const GlobalProperties& properties, bool isExternal);
  Type* peekTypeOfExpression();
  void readAlias(const Name& name, const GlobalProperties& properties);
  void readFunction();
  const Signature* readParameters(Signature signature, Type* result);
  void readFunctionTail(Function* function);
  /// True if a linkage was written that says the global is defined elsewhere.
  bool readLinkage(GlobalProperties& properties);
  UnnamedAddress readUnnamedAddress();
  /// One of `section`, `comdat`, `align` and the like. `separator` is what is printed before it.
  bool readProperty(Global* global, std::string_view separator);
  Name readDefinedName();
  void checkNameIsFree(const Name& name);
  void adopt(Global* global, const Name& name, const GlobalProperties& properties);
  void deferConstant(Global* owner, Constant*& destination, Type* type);
  void deferBody(Function* function, SourceOffset parameters);

  /// Function attributes name groups that are defined later, so they are read again at the end.
  struct LateAttributes {
    Global* owner;
    SourceOffset offset;
  };
  void readLateAttributes();

  std::vector<LateAttributes> lateAttributes_;
  std::vector<LateAttributes> repeatedDeclarations_;
  HashMap<std::string_view, Comdat*> comdats_;
  std::vector<Comdat*> usedComdats_;
  std::vector<SourceOffset> structOffsets_; ///< For each of Module::namedStructs.
  HashMap<std::string_view, size_t> namedMetadataIndex_;
  /// The entity being read, once its name is known.
  struct Entity {
    char sigil;
    Name name;
  };
  std::optional<Entity> current_;
  std::string currentSpelling() const { return current_ ? current_->name.spell(current_->sigil) : ""; }
  uint32_t numberedTypeCount_ = 0;
  uint32_t nextGlobalNumber_ = 0;
  unsigned unclosedCount_ = 0;
};

} // namespace miniopt
