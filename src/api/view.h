#pragma once

#include "analysis/alias.h"
#include "analysis/function_analyses.h"
#include "analysis/liveness.h"
#include "api/dumps.h"
#include "api/handles.h"
#include "ir/module.h"

#include <map>

namespace miniopt::api {

/// A module as one caller sees it: through handles, and only as far as that caller may.
/// Whatever checks here throws Misuse.
class View {
public:
  struct Rights {
    /// For a pass on a function. Other threads may be changing the other bodies.
    Function* onlyFunction = nullptr;
    bool onlyLooks = false;
  };

  explicit View(Module& seen) : module(seen), context(seen.context()) {}
  View(Module& seen, const Rights& rights) : module(seen), context(seen.context()), rights_(rights) {}

  // --- Handles

  miniopt_handle handle(const Value* value) { return handles.of(value); }
  /// With its pointees only if the module has typed pointers.
  miniopt_handle handle(const Type* type);

  Value* value(miniopt_handle handle) const { return handles.value(handle); }
  Instruction* instruction(miniopt_handle handle) const { return as<Instruction>(handle, "an instruction"); }
  Block* block(miniopt_handle handle) const { return as<Block>(handle, "a block"); }
  Function* function(miniopt_handle handle) const { return as<Function>(handle, "a function"); }
  Global* global(miniopt_handle handle) const { return as<Global>(handle, "a global"); }
  /// A function whose body and arguments may be looked at.
  Function* body(miniopt_handle handle) const;
  /// One that an initializer may hold.
  Constant* constant(miniopt_handle handle) const;
  /// What an instruction of `user` may compute with.
  Value* operand(miniopt_handle handle, const Function* user) const;
  Block* blockOf(miniopt_handle handle, const Function* user) const;
  /// One that other types may be built from.
  Type* type(miniopt_handle handle) const;
  /// One that a value can have.
  Type* dataType(miniopt_handle handle) const;

  template <class T>
  T* as(miniopt_handle handle, std::string_view wanted) const {
    Value* found = value(handle);
    if (!found->is<T>()) throw wrongKind(wanted, found);
    return found->as<T>();
  }
  static Misuse wrongKind(std::string_view wanted, const Value* found);

  // --- Rights

  Function* onlyFunction() const { return rights_.onlyFunction; }
  void requireWholeModule(std::string_view action) const;
  /// Each comes before a change: to a body, or to what stands outside the bodies.
  void willEditBody();
  void willEditModule(std::string_view action);
  /// Grows with each of those.
  uint64_t edits() const { return edits_; }

  /// Retires the handles of erased globals, of their bodies, and of the constants that mention them.
  void retireErasedGlobals();

  // --- Analyses, of the function as it now is

  FunctionAnalyses& analyses(const Function& function) { return knowledgeOf(function).analyses; }
  std::span<Block* const> frontier(const Block* block);
  const Liveness& liveness(const Function& function);
  AliasAnalysis& aliases(const Function& function);
  /// After passes, which may have moved the blocks or changed the callees.
  void forgetAnalyses() { knowledge_.clear(); }

  Module& module;
  Context& context;
  Handles handles;

private:
  struct Knowledge {
    explicit Knowledge(const Function& function) : analyses(function) {}

    FunctionAnalyses analyses;
    // The counts of the function and of the view when they were last looked at. Bodies start above 0.
    uint64_t edgeEdits = 0;
    uint64_t edits = 0;
    uint64_t editsOfView = 0;
    std::optional<Grouped<Block*>> frontiers;
    std::optional<Liveness> liveness;
    std::optional<AliasAnalysis> aliases;
  };

  Knowledge& knowledgeOf(const Function& function);

  Rights rights_;
  uint64_t edits_ = 0;
  std::map<const Function*, Knowledge> knowledge_;
};

/// For messages: "'%x'", or for an instruction without a result "this 'store'".
std::string describe(const Value* value);
/// Throws Misuse unless the value has this type, pointees apart. `role` is as in "the initializer".
void requireType(const Value* value, const Type* type, std::string_view role);
/// Throws Misuse if the module is written for an older LLVM.
void requireVersion(const Context& context, unsigned version, std::string_view construct);

} // namespace miniopt::api
