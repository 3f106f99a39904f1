#pragma once

#include "ir/module.h"
#include "support/hash_map.h"

#include <functional>

namespace miniopt {

/// Applies a rule to constants, parts first. Numbers are left alone. Constants have no use lists, so this
/// is also how a global's uses are replaced.
class ConstantRewriter {
public:
  /// Returns its argument, or a constant of the same type.
  using Rule = std::function<Constant*(Constant*)>;
  explicit ConstantRewriter(Rule rule) : rule_(std::move(rule)) {}

  Constant* rewrite(Constant* constant);
  /// Initializers, alias targets, personalities and numbered metadata.
  void rewriteGlobals(Module& module);
  void rewriteBody(Function& function);
  /// All of the above. The rule must be safe on any thread.
  static void rewriteModule(Module& module, unsigned threads, const Rule& rule);

private:
  Rule rule_;
  HashMap<Constant*, Constant*> done_;
};

/// Calls `visit` on each constant that a global holds outside a function body.
void forEachHeldConstant(Global* global, FunctionRef<void(Constant*&)> visit);

} // namespace miniopt
