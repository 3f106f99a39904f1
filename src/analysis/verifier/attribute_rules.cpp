#include "analysis/verifier/rules.h"
#include "support/text.h"

#include <algorithm>

namespace miniopt {
namespace {

using enum Attr;
using AttrPair = std::pair<Attr, Attr>;

constexpr Attr WaysOfPassing[] = {ByVal, ByRef, InAlloca, Preallocated, Nest, StructRet, InReg};
constexpr AttrPair ExclusiveOnValues[] = {{ZeroExt, SignExt},    {ReadNone, ReadOnly}, {ReadNone, WriteOnly},
                                          {ReadOnly, WriteOnly}, {Writable, ReadNone}, {Writable, ReadOnly},
                                          {InAlloca, ReadOnly},  {StructRet, Returned}};
constexpr AttrPair ExclusiveOnFunctions[] = {{OptNone, OptSize}, {OptNone, MinSize}};
/// An LLVM that has `memory(...)` merges these instead.
constexpr AttrPair ExclusiveEffects[] = {{ReadNone, ReadOnly},
                                         {ReadNone, WriteOnly},
                                         {ReadOnly, WriteOnly},
                                         {ReadNone, InaccessibleMemOnly},
                                         {ReadNone, InaccessibleOrArgMem}};

class AttributeChecker {
public:
  AttributeChecker(const Signature& signature, const Instruction* call, SourceOffset offset)
      : signature_(signature), call_(call), offset_(offset) {}

  void run() const {
    checkValue(signature_.result, signature_.type->result());
    for (unsigned index = 0; index < signature_.parameters.size(); ++index) {
      const AttributeSet attributes = signature_.parameters[index];
      checkValue(attributes, typeOfParameter(index));
      for (const Attribute& attribute : attributes.items()) checkParameter(attribute.kind, index);
    }
    if (!signature_.function.empty()) checkFunction(signature_.function);
  }

private:
  const Type* typeOfParameter(unsigned index) const {
    return call_ ? call_->argument(index)->type() : signature_.type->parameter(index);
  }

  void checkExclusive(AttributeSet attributes, std::span<const AttrPair> pairs) const {
    for (const auto& [first, second] : pairs)
      if (attributes.has(first) && attributes.has(second))
        throw errorAt(offset_, "'{}' and '{}' exclude each other", info(first).name, info(second).name);
  }

  static bool fits(const Attribute& attribute, const Type* type) {
    switch (attribute.kind) {
    case Range: return attribute.text.starts_with(toText(type->scalar()) + ' ');
    case NoFpClass:
      while (type->isAggregate() && type->memberCount() != 0) type = type->member(0);
      return type->scalar()->isFloat();
    case NoAlias:
    case NonNull:
    case Dereferenceable:
    case ReadNone:
    case ReadOnly:
    case ByVal:
    case StructRet:
    case SignExt:
    case ZeroExt: return !type->isVector();
    default: return true;
    }
  }

  void checkValue(AttributeSet attributes, const Type* type) const {
    for (const Attribute& attribute : attributes.items())
      if (!fits(attribute, type))
        throw errorAt(offset_, "this '{}' does not fit '{}'", info(attribute.kind).name, toText(type));
    if (attributes.items().size() < 2) return;
    checkExclusive(attributes, ExclusiveOnValues);
    const auto ways = std::ranges::count_if(WaysOfPassing, [&](Attr way) { return attributes.has(way); });
    const bool returnsInRegister = attributes.has(StructRet) && attributes.has(InReg);
    if (ways > (returnsInRegister ? 2 : 1))
      throw errorAt(offset_, "a parameter has more than one way of being passed, such as 'byval' and 'sret'");
  }

  void checkIsOnlyOne(Attr kind, unsigned index) const {
    for (const AttributeSet earlier : signature_.parameters.first(index))
      if (earlier.has(kind)) throw errorAt(offset_, "only one parameter can be '{}'", info(kind).name);
  }

  void checkReturned(const Type* type) const {
    const Type* result = signature_.type->result();
    const bool areLikeVectors =
        type->isVector() && result->isVector() && type->primitiveBits() == result->primitiveBits();
    if (type != result && !areLikeVectors)
      throw errorAt(offset_, "a '{}' is marked 'returned', but the result is '{}'", toText(type),
                    toText(result));
  }

  void checkStructReturn(unsigned index) const {
    // A statepoint passes on the arguments of the call that it stands for.
    if (call_ && call_->callsIntrinsic()) return;
    if (index > 1 || index >= signature_.type->parameterCount())
      throw errorAt(offset_, "only the first or the second parameter can be 'sret'");
    if (!call_ && !signature_.type->result()->isVoid())
      throw errorAt(offset_, "a function with an 'sret' parameter must return 'void'");
  }

  void checkParameter(Attr kind, unsigned index) const {
    switch (kind) {
    case Returned: checkReturned(typeOfParameter(index)); return checkIsOnlyOne(kind, index);
    case StructRet: checkStructReturn(index); return checkIsOnlyOne(kind, index);
    case Nest:
    case SwiftSelf:
    case SwiftAsync:
    case SwiftError: return checkIsOnlyOne(kind, index);
    case InAlloca:
      if (index + 1 != signature_.parameters.size())
        throw errorAt(offset_, "only the last parameter can be 'inalloca'");
      return;
    case ImmArg:
      if (!call_ || !call_->callsIntrinsic()) throw errorAt(offset_, "'immarg' is only for intrinsics");
      return;
    case Writable:
      if ((signature_.function.memory().arguments & effect::Writes) == 0)
        throw errorAt(offset_, "'writable' needs a function that may write through its arguments");
      return;
    default: return;
    }
  }

  void checkAllocationSize(const Attribute& size) const {
    for (const std::string_view written : split(size.text, ',')) {
      const std::string_view digits = trim(written);
      unsigned index = 0;
      readDigits(digits, index);
      if (index >= signature_.type->parameterCount() || !signature_.type->parameter(index)->isInteger())
        throw errorAt(offset_, "'allocsize' must name an integer parameter");
    }
  }

  void checkFunction(AttributeSet attributes) const {
    checkExclusive(attributes, ExclusiveOnFunctions);
    if (!signature_.type->context().dialect.has(Feature::MemoryAttribute))
      checkExclusive(attributes, ExclusiveEffects);
    if (attributes.has(AllocSize)) checkAllocationSize(*attributes.find(AllocSize));
    if (attributes.has(Attr::Builtin) && !call_) throw errorAt(offset_, "'builtin' is only for calls");
    if (attributes.has(Speculatable) && call_ && !call_->callsIntrinsic()) {
      const auto* callee = call_->callee()->as<Function>();
      if (callee ? !callee->has(Speculatable) : !call_->callee()->is<Constant>())
        throw errorAt(offset_, "a call can be 'speculatable' only if its callee is");
    }
  }

  const Signature& signature_;
  const Instruction* call_;
  SourceOffset offset_;
};

} // namespace

void checkAttributeRules(const Signature& signature, const Instruction* call, SourceOffset offset) {
  AttributeChecker(signature, call, offset).run();
}

} // namespace miniopt
