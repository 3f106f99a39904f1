// Keeps what `noalias` parameters say about the loops of a callee that is inlined.
#pragma once

#include "support/small_vector.h"
#include "transforms/ipo/inline_cost.h"
#include "transforms/utils/cloning.h"

#include <map>

namespace miniopt {

class InlinedScopes {
public:
  /// Before the body is copied. It puts the declarations of the new scopes before the call.
  InlinedScopes(Instruction* call, const InlinePlan& plan, const Vocabulary& vocabulary);
  /// After the body is copied.
  void markCopies(const Cloner& cloner);

private:
  using Scopes = std::vector<const MetadataNode*>;
  using Twins = HashMap<const MetadataNode*, const MetadataNode*>;
  /// A load or store in a loop of the callee, with the lists that its copy is to get.
  struct Access {
    Instruction* instruction;
    Scopes inside = {};
    Scopes apartFrom = {};
  };

  void findAccessesInLoops();
  void addScopeFor(const Argument* parameter);
  Twins declareTwins(const Cloner& cloner);
  void renewCalleeScopes(const Cloner& cloner);
  const MetadataNode* createScope(const MetadataNode*& domain) const;
  const MetadataNode* listOf(const Scopes& scopes);
  void declare(const MetadataNode* scope, Instruction* position);

  Instruction* call_;
  const InlinePlan& plan_;
  Module& module_;
  std::vector<Access> accesses_;
  const MetadataNode* domain_ = nullptr; ///< Of the scopes for this call's parameters.
  std::map<Scopes, const MetadataNode*> lists_;
};

} // namespace miniopt
