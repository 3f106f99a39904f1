#include "ir/global.h"

#include "ir/context.h"
#include "ir/function.h"

namespace miniopt {

Global::Global(ValueKind kind, std::string_view name, Type* valueType, unsigned addressSpace)
    : Constant(kind, nullptr), name_(valueType->context().saveText(name)) {
  setValueType(valueType, addressSpace);
}

void Global::setValueType(Type* valueType, unsigned addressSpace) {
  valueType_ = valueType;
  type_ = valueType->context().typedPointer(valueType, addressSpace);
}

bool Global::isDeclaration() const {
  if (const auto* variable = as<Variable>()) return !variable->initializer;
  const auto* function = as<Function>();
  return function && !function->hasBody();
}

bool Global::isReplaceable() const {
  if (linkage == Linkage::LinkOnce || linkage == Linkage::Weak || linkage == Linkage::Common ||
      linkage == Linkage::ExternWeak)
    return true;
  return linkage == Linkage::External && !bindsHere() && context().allowsInterposition;
}

bool Global::hasExactBody() const {
  return !isDeclaration() && (isLocal() || (linkage == Linkage::External && !isReplaceable()));
}

} // namespace miniopt
