#pragma once

#include "ir/context.h"
#include "support/hash_map.h"

namespace miniopt {

/// Makes, in another context, the types of one file and what is built from them.
class TypeCopier {
public:
  explicit TypeCopier(Context& into) : context_(into) {}

  /// Each named struct must be given its counterpart before anything that mentions it is copied.
  void pair(const Type* named, Type* counterpart) { types_[named] = counterpart; }

  Type* copy(const Type* type);
  AttributeSet copy(AttributeSet attributes);
  const Signature* copy(const Signature& signature);

private:
  Type* build(const Type* type);

  Context& context_;
  HashMap<const Type*, Type*> types_;
  HashMap<const AttributeStorage*, AttributeSet> attributeSets_;
  HashMap<const Signature*, const Signature*> signatures_;
};

} // namespace miniopt
