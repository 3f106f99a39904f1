#pragma once

#include "ir/context.h"
#include "ir/function.h"
#include "support/function_ref.h"

#include <memory>
#include <optional>

namespace miniopt {

struct NamedMetadata {
  std::string_view name;
  std::vector<const MetadataNode*> nodes;
};

/// One .ll file. It keeps the input text, which metadata and messages point into.
class Module {
public:
  explicit Module(Source source = {});
  Module(const Module&) = delete;
  Module& operator=(const Module&) = delete;
  ~Module();

  const Source& source() const { return source_; }
  Context& context() const { return *context_; }
  const Dialect& dialect() const { return context_->dialect; }

  // --- Globals

  const std::vector<Variable*>& variables() const { return variables_; }
  const std::vector<Alias*>& aliases() const { return aliases_; }
  const std::vector<Function*>& functions() const { return functions_; }
  /// The functions that have a body.
  std::vector<Function*> definitions() const;
  /// In the order they are printed: variables, aliases, functions.
  void forEachGlobal(FunctionRef<void(Global*)> visit) const;
  uint32_t globalIdLimit() const { return globalIdLimit_; }

  Global* findGlobal(std::string_view name) const;
  /// The name must be free. These four are for one thread at a time.
  Variable* addVariable(std::string_view name, Type* valueType, unsigned addressSpace = 0);
  Alias* addAlias(std::string_view name, Type* valueType, unsigned addressSpace = 0);
  Function* addFunction(std::string_view name, const Signature* signature, unsigned addressSpace = 0);
  void rename(Global* global, std::string_view name);
  /// Nothing but metadata may still refer to the globals that go.
  void eraseGlobalsIf(FunctionRef<bool(Global*)> shouldErase);

  /// Finds or declares a function. Safe on any thread: a new one joins the module at `adoptPending`.
  /// Null if the name is taken by something of another type.
  Function* declareFunction(std::string_view name, Type* functionType);
  /// A private constant for `user`, such as a lookup table. Safe on any thread, like `declareFunction`.
  Variable* addTable(const Function& user, Constant* contents);
  /// Adds what tasks have declared, in an order that does not depend on which came first.
  void adoptPending();

  Comdat* addComdat(std::string_view name);

  // --- Metadata

  /// Safe on any thread.
  MetadataNode* createMetadata(std::string_view kind, std::span<const MetadataField> fields,
                               uint32_t number = MetadataNode::Created);
  /// The `!prof` node for a branch that is taken with these odds.
  const MetadataNode* branchWeights(uint32_t ifTrue, uint32_t ifFalse);
  const NamedMetadata* findNamedMetadata(std::string_view name) const;
  /// Whether `!llvm.module.flags` gives this name a number other than 0.
  bool hasFlag(std::string_view name) const;
  /// Memory for the metadata that one thread parses.
  Arena& addArena();

  // --- What no pass needs help with

  std::string_view idComment; ///< The first line, if it is `; ModuleID = ...`.
  std::optional<std::string_view> sourceFileName;
  std::string_view dataLayoutText;
  std::string_view triple;
  std::vector<std::string_view> assemblyLines;
  std::vector<Type*> namedStructs;
  std::vector<Comdat*> comdats;
  std::vector<NamedMetadata> namedMetadata;
  std::vector<MetadataNode*> numberedMetadata;
  /// Some types may have pointees, which is so for all input but that written with `ptr` alone.
  bool spellsPointees = true;
  /// The input broke a rule of LLVM's that miniopt only warns of, so no pass is held to those rules.
  bool inputBreaksLlvmRules = false;
  /// Set once a pass has changed something; metadata that nothing uses is then left out.
  bool isChanged = false;

private:
  struct Storage;
  void addToSymbols(Global* global);

  Source source_;
  std::unique_ptr<Context> context_;
  std::unique_ptr<Storage> storage_;
  std::vector<Variable*> variables_;
  std::vector<Alias*> aliases_;
  std::vector<Function*> functions_;
  uint32_t globalIdLimit_ = 0;
};

} // namespace miniopt
