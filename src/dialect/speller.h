#pragma once

#include "ir/function.h"
#include "support/hash_map.h"

namespace miniopt {

/// Gives types, constants and signatures the pointees that the typed dialect demands. One for each thread.
class Speller {
public:
  /// Whether the two are printed alike, given that `ptr` is printed `i8*`.
  bool fits(Type* actual, Type* wanted) { return actual == wanted || typedForm(actual) == typedForm(wanted); }
  /// The same value with consistent parts, spelled as `wanted`; or as is natural, if that is null.
  Constant* fit(Constant* constant, Type* wanted);
  /// The function type in which a parameter such as `byval(T)` points to T.
  Type* fittedType(const Signature& signature);

  /// `pointer`, or a vector of such, made to point to `pointee`.
  static Type* pointingTo(Type* pointee, const Type* pointer);
  static Type* pointeeDemandedBy(AttributeSet attributes, const Type* parameter);

private:
  Type* typedForm(Type* type);
  Constant* fitExpression(CompoundKey key);

  HashMap<Type*, Type*> typedForms_;
  HashMap<std::pair<Constant*, Type*>, Constant*> fitted_;
};

} // namespace miniopt
