#pragma once

#include "api/view.h"
#include "pipeline/pass_table.h"

namespace miniopt::api {

/// A row of the pass table for a function behind the C interface.
class AddedPass {
public:
  /// What the callback gets, which is released with the pass.
  using Data = std::unique_ptr<void, void (*)(void*)>;

  /// Throws Misuse.
  AddedPass(std::string_view name, std::string_view summary, std::string_view parameters, unsigned traits,
            miniopt_pass callback, Data data);
  AddedPass(const AddedPass&) = delete;
  AddedPass& operator=(const AddedPass&) = delete;

  const PassInfo& row() const { return row_; }

private:
  /// `function` is null for a pass on the module. Throws PluginFailure.
  void run(Module& module, Function* function, const PassContext& context) const;

  std::string name_;
  std::string summary_;
  std::string parameters_;
  miniopt_pass callback_;
  Data data_;
  PassInfo row_;
};

/// Verifies what a caller has changed: one function, or with null the whole module.
Diagnostics verifyEdits(Module& module, Function* function, unsigned threads);

} // namespace miniopt::api
