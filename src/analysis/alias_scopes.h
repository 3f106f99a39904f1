// Reads `!alias.scope` and `!noalias`, which is what inlining leaves of `noalias` parameters.
//
//   call void @llvm.experimental.noalias.scope.decl(metadata !1)
//   loop: %x = load i32, ptr %from, !noalias !1
//         store i32 %x, ptr %to, !alias.scope !1
//
// A scope speaks only of accesses between one run of its declaration and the next. So it is used for loops
// that do not hold the declaration, where it covers all rounds.
#pragma once

#include "ir/function.h"
#include "support/hash_map.h"

namespace miniopt {

class Loop;

inline constexpr std::string_view ScopeDeclaration = "llvm.experimental.noalias.scope.decl";

bool declaresScope(const Instruction* instruction);
/// Null unless it is a well-formed declaration.
const MetadataNode* scopeDeclaredBy(const Instruction* instruction);
/// Null unless the scope names a domain that no other node can stand for.
const MetadataNode* domainOf(const MetadataNode* scope);

class LoopScopes {
public:
  explicit LoopScopes(const Loop& loop) : loop_(loop) {}

  /// Whether in one run of the loop neither access writes a byte that the other touches.
  bool keepApart(const Instruction* first, const Instruction* second);

private:
  bool isKeptFrom(const MetadataNode* scopes, const MetadataNode* excluded);
  bool coversLoop(const MetadataNode* scope);

  const Loop& loop_;
  bool hasSearched_ = false;
  HashMap<const MetadataNode*, bool> isOnlyDeclaredOutside_;
};

} // namespace miniopt
