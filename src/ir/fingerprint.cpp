#include "ir/fingerprint.h"

#include "support/hash.h"

namespace miniopt {

// Saved text never changes, so its address stands for it.
uint64_t fingerprintOf(const Global& global) {
  Hasher hasher(&global, global.spelledType(), global.spelledValueType(), global.name().data());
  hasher.addAll(global.linkage, global.unnamedAddress, global.dsoLocal, global.comdat, global.alignment);
  hasher.addAll(global.visibility.data(), global.dllStorage.data(), global.threadLocal.data(),
                global.section.data(), global.otherText.data());
  for (const Attachment& attachment : global.attachments) hasher.add(attachment.node);
  if (const auto* variable = global.as<Variable>())
    hasher.addAll(variable->initializer, variable->isConstant, variable->externallyInitialized,
                  variable->attributes.identity());
  if (const auto* alias = global.as<Alias>()) hasher.addAll(alias->target, alias->isIFunc);
  if (const auto* function = global.as<Function>())
    hasher.addAll(&function->signature(), function->collector.data(), function->personality,
                  function->prefixData, function->prologueData, function->changes().edits());
  return hasher.wideResult();
}

uint64_t fingerprintOf(const Module& module) {
  Hasher hasher(module.comdats.size(), module.assemblyLines.size(), module.numberedMetadata.size());
  for (const NamedMetadata& named : module.namedMetadata) hasher.add(named.nodes);
  module.forEachGlobal([&](const Global* global) { hasher.add(fingerprintOf(*global)); });
  return hasher.wideResult();
}

} // namespace miniopt
