// A scope is `!{itself, domain}`, and both attachments are lists of scopes. Two accesses are apart if, in
// some domain, all the scopes that one is in are excluded by the other.
#include "analysis/alias_scopes.h"

#include "analysis/loops.h"

#include <algorithm>

namespace miniopt {
namespace {

// In instructions. Each loop searches the function for declarations anew.
constexpr size_t LargestFunction = 10000;
// Each scope of a list is compared with all others.
constexpr size_t LongestList = 64;

} // namespace

bool declaresScope(const Instruction* instruction) {
  return instruction->callsIntrinsic() && instruction->callee()->as<Function>()->name() == ScopeDeclaration;
}

const MetadataNode* scopeDeclaredBy(const Instruction* instruction) {
  if (!declaresScope(instruction) || instruction->argumentCount() != 1) return nullptr;
  const CompoundKey* argument = keyOf(instruction->argument(0), ValueKind::Metadata);
  const MetadataNode* list = argument ? argument->node : nullptr;
  return list && list->fields.size() == 1 ? list->fields[0].node() : nullptr;
}

const MetadataNode* domainOf(const MetadataNode* scope) {
  const MetadataNode* domain = scope && scope->fields.size() > 1 ? scope->fields[1].node() : nullptr;
  // One that goes by a name may stand in the text twice, which LLVM reads as one.
  return domain && !domain->fields.empty() && domain->fields[0].node() == domain ? domain : nullptr;
}

bool LoopScopes::keepApart(const Instruction* first, const Instruction* second) {
  if (!loop_.contains(first->block()) || !loop_.contains(second->block())) return false;
  return isKeptFrom(first->attachment("alias.scope"), second->attachment("noalias")) ||
         isKeptFrom(second->attachment("alias.scope"), first->attachment("noalias"));
}

bool LoopScopes::isKeptFrom(const MetadataNode* scopes, const MetadataNode* excluded) {
  if (!scopes || !excluded || std::max(scopes->fields.size(), excluded->fields.size()) > LongestList)
    return false;
  const auto isExcluded = [&](const MetadataNode* scope) {
    return std::ranges::count(excluded->fields, scope, &MetadataField::node) != 0 && coversLoop(scope);
  };
  const auto settlesItsDomain = [&](const MetadataNode* scope) {
    const MetadataNode* domain = domainOf(scope);
    const auto agrees = [&](const MetadataNode* other) {
      return domainOf(other) != domain || isExcluded(other);
    };
    return domain && std::ranges::all_of(scopes->fields, agrees, &MetadataField::node);
  };
  return std::ranges::any_of(scopes->fields, settlesItsDomain, &MetadataField::node);
}

/// A scope without any declaration is of one call, and the loop may have been a recursion.
bool LoopScopes::coversLoop(const MetadataNode* scope) {
  const Function& function = *loop_.header()->function();
  if (!hasSearched_ && function.instructionCount() <= LargestFunction) {
    forEachInstruction(function, [&](const Instruction* call) {
      if (const MetadataNode* declared = scopeDeclaredBy(call))
        isOnlyDeclaredOutside_.try_emplace(declared, true).first->second &= !loop_.contains(call->block());
    });
  }
  hasSearched_ = true;
  return lookup(isOnlyDeclaredOutside_, scope);
}

} // namespace miniopt
