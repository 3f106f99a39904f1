#pragma once

#include "analysis/uses_by_name.h"
#include "ir/module.h"
#include "support/grouped.h"

namespace miniopt {

/// Where each global is mentioned. Globals keep no use lists, so a module pass builds this when it starts.
/// One that `UsesByName` may reach counts as mentioned by itself, outside a body.
class GlobalUses {
public:
  struct Mention {
    Global* holder; ///< The function whose body, or the global whose initializer, mentions it.
    Use* use;       ///< Null outside a body. Its value is the global, or a constant built from it.
  };

  explicit GlobalUses(const Module& module);

  std::span<const Mention> of(const Global* global) const { return mentions_[global->id()]; }
  /// Every mention is as the callee of a call of the right type, and no one else can call it.
  bool isOnlyCalled(const Function* function) const;

private:
  Grouped<Mention> mentions_;
};

/// Calls `visit` for each mention of a global in the holder's initializer or body. The use is as above.
void forEachMention(Global* holder, FunctionRef<void(Global*, Use*)> visit);

/// The members of `llvm.used` and `llvm.compiler.used`: something that the module does not show refers to
/// them.
HashSet<const Global*> globalsMarkedUsed(const Module& module);

/// Its linkage lets it go once nothing in the module needs it.
bool mayBeDropped(const Global* global);

/// The comdat with which the linker keeps or drops the symbol, or null. An alias goes with what it names.
const Comdat* groupOf(const Global* global);
/// The linker may discard the comdat, so nothing outside it may come to refer to such a member.
inline bool isLocalToGroup(const Global* global) { return global->isLocal() && groupOf(global); }
/// Whether the constant names such a member of any comdat but `own`, which may be null.
bool namesLocalOfOtherGroup(Constant* constant, const Comdat* own);

} // namespace miniopt
