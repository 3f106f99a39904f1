#include "parser/debug_repair.h"

#include "ir/debug_stripping.h"

namespace miniopt {
namespace {

HashSet<const MetadataNode*> findReachableNodes(const Module& module) {
  std::vector<const MetadataNode*> unvisited;
  const auto addAll = [&](std::span<const Attachment> attachments) {
    for (const Attachment& attachment : attachments) unvisited.push_back(attachment.node);
  };
  for (const NamedMetadata& named : module.namedMetadata)
    unvisited.insert(unvisited.end(), named.nodes.begin(), named.nodes.end());
  module.forEachGlobal([&](const Global* global) { addAll(global->attachments); });
  for (const Function* function : module.functions())
    forEachInstruction(*function, [&](const Instruction* instruction) {
      addAll(instruction->attachments());
      for (const Value* operand : instruction->operands())
        if (const CompoundKey* wrapper = keyOf(operand, ValueKind::Metadata))
          unvisited.push_back(wrapper->node);
    });

  HashSet<const MetadataNode*> reached;
  while (!unvisited.empty()) {
    const MetadataNode* node = unvisited.back();
    unvisited.pop_back();
    if (!node || !reached.insert(node).second) continue;
    for (const MetadataField& field : node->fields) unvisited.push_back(field.node());
  }
  return reached;
}

/// An instruction's attachments are hints and promises, so it means the same without them.
void dropUndefinedAttachments(const Module& module, const std::deque<Findings>& findings) {
  HashSet<const MetadataNode*> standIns;
  for (const Findings& found : findings)
    for (const Findings::UndefinedNode& undefined : found.undefinedNodes) standIns.insert(undefined.standIn);
  for (const Function* function : module.functions())
    forEachInstruction(*function, [&](Instruction* instruction) {
      std::vector<Attachment> kept(instruction->attachments().begin(), instruction->attachments().end());
      if (std::erase_if(
              kept, [&](const Attachment& attachment) { return standIns.contains(attachment.node); }) != 0)
        instruction->setAttachments(kept);
    });
}

/// The calls of these have become records, which are printed with today's names and operands.
void eraseOldIntrinsics(Module& module) {
  constexpr size_t ArgumentsWithOffset = 4;
  const Global* address = module.findGlobal("llvm.dbg.addr");
  const Global* value = module.findGlobal("llvm.dbg.value");
  if (value && !(value->is<Function>() && value->as<Function>()->arguments().size() == ArgumentsWithOffset))
    value = nullptr;
  if (address || value)
    module.eraseGlobalsIf([&](const Global* global) {
      return (global == address || global == value) && global->is<Function>() && global->isDeclaration();
    });
}

} // namespace

void repairDebugInfo(Module& module, bool isStrict, const std::deque<Findings>& findings,
                     Diagnostics& diagnostics) {
  const Diagnostic* firstGap = nullptr;
  for (const Findings& found : findings)
    if (found.debugGap && (!firstGap || found.debugGap->offset < firstGap->offset))
      firstGap = &*found.debugGap;

  const bool drops = firstGap && !isStrict && !diagnostics.hasErrors();
  if (drops) {
    Diagnostic warning = *firstGap;
    warning.message += ", so the debug information is dropped";
    diagnostics.warn(warning);
    stripDebugInfo(module);
    dropUndefinedAttachments(module, findings);
    module.isChanged = true;
  } else if (firstGap && isStrict) {
    diagnostics.add(*firstGap);
  }
  if (!diagnostics.hasErrors()) eraseOldIntrinsics(module);
  if (firstGap && !drops) return;

  const HashSet<const MetadataNode*> reachable =
      drops ? findReachableNodes(module) : HashSet<const MetadataNode*>();
  for (const Findings& found : findings)
    for (const auto& [name, standIn] : found.undefinedNodes)
      if (!drops || reachable.contains(standIn))
        diagnostics.add(errorAt(name.offset, "'!{}' is not defined", name.number));
}

} // namespace miniopt
