#include "analysis/verifier/checks.h"
#include "analysis/verifier/rules.h"
#include "ir/names.h"

namespace miniopt {
namespace {

void checkLinkage(const Global* global) {
  const std::string_view linkage = LinkageNames[static_cast<unsigned>(global->linkage)];
  const bool suitsDeclaration =
      global->linkage == Linkage::External || global->linkage == Linkage::ExternWeak;
  if (global->isDeclaration() && !suitsDeclaration)
    throw errorAt(global->offset, "'{}' is only declared, so it cannot be '{}'", nameOf(global), linkage);
  if (global->isDeclaration() && global->comdat)
    throw errorAt(global->offset, "'{}' is only declared, so it cannot be in a comdat", nameOf(global));
  const bool needsVariable = global->linkage == Linkage::Common || global->linkage == Linkage::Appending;
  if ((!global->isDeclaration() && global->linkage == Linkage::ExternWeak) ||
      (needsVariable && !global->is<Variable>()))
    throw errorAt(global->offset, "'{}' cannot be '{}'", nameOf(global), linkage);
  if (global->isLocal() && !global->visibility.empty())
    throw errorAt(global->offset, "'{}' is '{}', so it cannot be '{}'", nameOf(global), linkage,
                  global->visibility);
}

void checkVariable(const Variable* variable) {
  const Constant* initializer = variable->initializer;
  if (!initializer) return;
  if (initializer->type() != variable->valueType())
    throw errorAt(variable->offset, "the initializer of '{}' has another type", nameOf(variable));
  if (!variable->valueType()->isSized())
    throw errorAt(variable->offset, "'{}' needs a type with a size, and '{}' has none", nameOf(variable),
                  toText(variable->valueType()));
  if (variable->linkage == Linkage::Common && (!initializer->isZero() || variable->isConstant))
    throw errorAt(variable->offset, "a 'common' variable must start as zero, and cannot be constant")
        .hint("remove 'common'");
  if (variable->linkage == Linkage::Appending && !variable->valueType()->isArray())
    throw errorAt(variable->offset, "only an array can be 'appending'");
}

const Global* aliasedGlobal(const Alias* alias) {
  const Constant* target = alias->target;
  while (target->kind() == ValueKind::Expression) target = target->parts()[0];
  return target->as<Global>();
}

/// `checkedBy` says, by id, which alias's chain has passed a global, so that no chain is followed twice.
void checkAlias(const Alias* alias, std::vector<const Alias*>& checkedBy) {
  if (!alias->target->type()->isPointer()) throw errorAt(alias->offset, "an alias must name an address");
  if (const Global* target = aliasedGlobal(alias); target && target->isDeclaration())
    throw errorAt(alias->offset, "an alias must name a definition")
        .note(target->offset, "'{}' is only declared", nameOf(target));
  const Global* link = alias;
  for (; link && link->is<Alias>() && !checkedBy[link->id()]; link = aliasedGlobal(link->as<Alias>()))
    checkedBy[link->id()] = alias;
  if (link && checkedBy[link->id()] == alias)
    throw errorAt(alias->offset, "the aliases from '{}' go round in a circle", nameOf(alias));
}

void checkHeader(const Function* function) {
  if (function->isIntrinsic() && function->hasBody())
    throw errorAt(function->offset, "names that start with 'llvm.' are reserved, so '{}' cannot be defined",
                  nameOf(function));
  // LLVM gives its intrinsics attributes of its own, whatever is written.
  if (function->isIntrinsic()) return;
  const Signature& signature = function->signature();
  checkValueAttributes(signature.result, function->resultType(), function->offset);
  for (size_t index = 0; index < signature.parameters.size(); ++index) {
    const Type* type = function->valueType()->spelledParameters()[index]->bare();
    checkValueAttributes(signature.parameters[index], type, function->offset);
    if (!type->isData()) throw errorAt(function->offset, "only an intrinsic can take '{}'", toText(type));
  }
  if (function->has(Attr::OptNone) && !function->has(Attr::NoInline))
    throw errorAt(function->offset, "'optnone' needs 'noinline' beside it");
  if (function->has(Attr::AlwaysInline) && function->has(Attr::NoInline))
    throw errorAt(function->offset, "'alwaysinline' and 'noinline' exclude each other");
}

} // namespace

void verifyGlobals(const Module& module, Diagnostics& diagnostics, Scrutiny scrutiny) {
  std::vector<const Alias*> checkedBy(module.globalIdLimit());
  module.forEachGlobal([&](const Global* global) {
    try {
      checkLinkage(global);
      if (const auto* variable = global->as<Variable>()) checkVariable(variable);
      if (const auto* alias = global->as<Alias>()) checkAlias(alias, checkedBy);
      if (const auto* function = global->as<Function>()) checkHeader(function);
      if (mustKeepRules(module, scrutiny)) checkGlobalRules(global);
    } catch (const Diagnostic& error) {
      diagnostics.add(error);
    }
  });
}

} // namespace miniopt
