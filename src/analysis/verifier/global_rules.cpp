#include "analysis/verifier/rules.h"
#include "ir/names.h"
#include "support/text.h"

#include <algorithm>

namespace miniopt {
namespace {

/// Null if the constant is not the address of a global, or of a place in one.
const Global* baseOf(const Constant* address) {
  while (address->kind() == ValueKind::Expression) address = address->parts()[0];
  return address->as<Global>();
}

void checkLinkageRules(const Global* global) {
  if (global->isLocal() && !global->dllStorage.empty())
    throw errorAt(global->offset, "'{}' is local to its module, so it cannot be '{}'", nameOf(global),
                  global->dllStorage);
  const bool isDefinedElsewhere = global->isDeclaration() || global->linkage == Linkage::AvailableExternally;
  if (global->dllStorage == "dllimport" && !isDefinedElsewhere)
    throw errorAt(global->offset, "'{}' is defined here, so it cannot be 'dllimport'", nameOf(global));
  const bool mayBeGrouped =
      global->linkage != Linkage::Common && global->linkage != Linkage::AvailableExternally;
  if (global->comdat && !mayBeGrouped)
    throw errorAt(global->offset, "'{}' is '{}', so it cannot be in a comdat", nameOf(global),
                  LinkageNames[static_cast<unsigned>(global->linkage)]);
}

void checkUsedList(const Variable* list) {
  for (const Constant* member : list->initializer->parts())
    if (const Global* global = baseOf(member); !global || global->name().empty())
      throw errorAt(list->offset, "'{}' can hold only globals that have names", nameOf(list));
}

void checkAliasRules(const Alias* alias) {
  const Global* target = baseOf(alias->target);
  if (!target) return;
  if (alias->isIFunc && target->is<Variable>())
    throw errorAt(alias->offset, "the resolver of '{}' must be a function", nameOf(alias));
  if (!alias->isIFunc && target->is<Alias>() && !target->as<Alias>()->isIFunc && target->isReplaceable())
    throw errorAt(alias->offset, "an alias cannot name an alias that the linker may replace");
  if (target->linkage == Linkage::AvailableExternally && alias->linkage != Linkage::AvailableExternally)
    throw errorAt(alias->offset, "an alias cannot name what is only 'available_externally'");
}

void checkIntrinsicType(const Function* intrinsic) {
  const Type* type = intrinsic->valueType();
  const BuiltinInfo* row = findBuiltin(intrinsic->name());
  if (!row || (row->traits & BuiltinInfo::MayMisfit) != 0) return;
  // With another number of parameters it is an older form, which LLVM brings up to date.
  const auto isAsLong = [&](std::string_view form) { return form.size() == type->parameterCount() + 1; };
  const bool misfits =
      intrinsic->builtin() == Builtin::None && std::ranges::any_of(split(row->type, '|'), isAsLong);
  const bool swapsOddBytes =
      intrinsic->builtin() == Builtin::BSwap && type->result()->scalar()->width() % 16 != 0;
  if (misfits || swapsOddBytes)
    throw errorAt(intrinsic->offset, "'{}' cannot have the type '{}'", nameOf(intrinsic),
                  toText(intrinsic->spelledValueType()));
}

void checkFunctionRules(const Function* function) {
  // LLVM gives its intrinsics attributes of its own, whatever is written.
  if (function->isIntrinsic()) return checkIntrinsicType(function);
  const Signature& signature = function->signature();
  checkAttributeRules(signature, nullptr, function->offset);
  if (!function->hasBody() && function->personality)
    throw errorAt(function->offset, "'{}' is only declared, so it has no 'personality'", nameOf(function));
  if (function->resultType()->is(TypeKind::Token))
    throw errorAt(function->offset, "only an intrinsic can return 'token'");
  if (signature.type->isVariadic() && isOneOf(signature.callingConvention, "fastcc coldcc"))
    throw errorAt(function->offset, "a '{}' function cannot take '...'", signature.callingConvention);
  if (function->has(Attr::JumpTable) && function->unnamedAddress != UnnamedAddress::Yes)
    throw errorAt(function->offset, "'jumptable' needs 'unnamed_addr' beside it");
}

} // namespace

void checkGlobalRules(const Global* global) {
  checkLinkageRules(global);
  if (const auto* alias = global->as<Alias>()) checkAliasRules(alias);
  if (const auto* function = global->as<Function>()) checkFunctionRules(function);
  const bool isUsedList = global->name() == "llvm.used" || global->name() == "llvm.compiler.used";
  if (isUsedList && global->is<Variable>() && !global->isDeclaration()) checkUsedList(global->as<Variable>());
}

} // namespace miniopt
