#include "printer/module_numbers.h"

#include "ir/facts.h"
#include "printer/local_labels.h"
#include "support/parallel.h"

#include <algorithm>

namespace miniopt {
namespace {

void add(Mentions& mentions, AttributeSet attributes) {
  std::vector<AttributeSet>& groups = mentions.groups;
  if (!attributes.empty() && (groups.empty() || groups.back() != attributes)) groups.push_back(attributes);
}

void add(Mentions& mentions, const MetadataNode* node) {
  if (node && (mentions.nodes.empty() || mentions.nodes.back() != node)) mentions.nodes.push_back(node);
}

void noteMetadata(const Instruction* instruction, Mentions& mentions) {
  instruction->records().forEach([&](const DebugRecord& record) {
    for (const MetadataNode* node :
         {record.variable, record.expression, record.assignId, record.addressExpression, record.location})
      add(mentions, node);
  });
  if (instruction->isCall())
    for (const Value* operand : instruction->operands())
      if (const CompoundKey* wrapper = keyOf(operand, ValueKind::Metadata)) add(mentions, wrapper->node);
  add(mentions, instruction->location());
  for (const Attachment& attachment : instruction->attachments()) add(mentions, attachment.node);
}

} // namespace

Mentions findMentions(const Function& function, bool withMetadata) {
  Mentions mentions;
  const bool printsDebugCalls = function.hasDebugRecords() && !function.module().dialect().debugRecords;
  forEachInstruction(function, [&](const Instruction* instruction) {
    if (printsDebugCalls)
      instruction->records().forEach(
          [&](const DebugRecord& record) { add(mentions, record.callAttributes); });
    if (instruction->isCall()) add(mentions, instruction->signature().function);
    if (withMetadata) noteMetadata(instruction, mentions);
  });
  return mentions;
}

const Signature& inferredSignatureOf(const Function& function) {
  const Signature* inferred = factsOf(function).summary.signature;
  return inferred ? *inferred : function.signature();
}

ModuleNumbers::ModuleNumbers(const Module& module, unsigned threads, PrintedFunctions printed)
    : isKept_(module.numberedMetadata.size(), !module.isChanged) {
  const std::vector<Function*>& functions = module.functions();
  std::vector<Mentions> mentions(functions.size());
  parallelFor(functions.size(), threads, [&](size_t index, unsigned) {
    if (!findPrinted(printed, *functions[index]))
      mentions[index] = findMentions(*functions[index], module.isChanged);
  });

  module.forEachGlobal([&](const Global* global) {
    if (global->name().empty()) globalNumbers_.emplace(global, globalNumbers_.size());
    addGlobal(global);
  });
  for (const NamedMetadata& named : module.namedMetadata)
    for (const MetadataNode* node : named.nodes) keepReachable(node);
  for (size_t index = 0; index < functions.size(); ++index) {
    const PrintedFunction* ahead = findPrinted(printed, *functions[index]);
    const Mentions& mentioned = ahead ? ahead->mentions : mentions[index];
    for (const AttributeSet group : mentioned.groups) addGroup(group);
    for (const MetadataNode* node : mentioned.nodes) keepReachable(node);
  }
  numberMetadata(module);
}

ModuleNumbers::ModuleNumbers(const Module& module, std::span<const Global* const> globals,
                             const NamedMetadata* named)
    : excerpt_(globals.begin(), globals.end()), isKept_(module.numberedMetadata.size()) {
  for (const Global* global : globals) {
    if (global->name().empty()) globalNumbers_.emplace(global, global->number);
    addGlobal(global);
    const auto* function = global->as<Function>();
    if (!function) continue;
    addGroup(inferredSignatureOf(*function).function);
    const Mentions mentioned = findMentions(*function, true);
    for (const AttributeSet group : mentioned.groups) addGroup(group);
    for (const MetadataNode* node : mentioned.nodes) keepReachable(node);
  }
  if (named)
    for (const MetadataNode* node : named->nodes) keepReachable(node);
  numberMetadata(module);
}

void ModuleNumbers::addGlobal(const Global* global) {
  if (const auto* variable = global->as<Variable>()) addGroup(variable->attributes);
  if (const auto* function = global->as<Function>()) {
    addGroup(function->attributes());
    labelAddressedBlocks(*function);
  }
  for (const Attachment& attachment : global->attachments) keepReachable(attachment.node);
}

void ModuleNumbers::numberMetadata(const Module& module) {
  uint32_t nextNumber = 0;
  for (const MetadataNode* node : module.numberedMetadata) {
    if (!isKept_[node->index]) continue;
    metadata_.push_back(node);
    nextNumber = std::max(nextNumber, node->number + 1);
  }
  for (const MetadataNode* node : created_) createdNumbers_[metadata_.emplace_back(node)] = nextNumber++;
}

void ModuleNumbers::addGroup(AttributeSet attributes) {
  if (!attributes.empty() && groupNumbers_.emplace(attributes.identity(), groups_.size()).second)
    groups_.push_back(attributes);
}

void ModuleNumbers::keepReachable(const MetadataNode* root) {
  for (unvisited_.push_back(root); !unvisited_.empty();) {
    const MetadataNode* node = unvisited_.back();
    unvisited_.pop_back();
    if (node->hasInputNumber()) {
      if (isKept_[node->index]) continue;
      isKept_[node->index] = true;
    } else if (node->number == MetadataNode::Created) {
      if (!createdNumbers_.emplace(node, 0).second) continue;
      created_.push_back(node);
    }
    for (const MetadataField& field : node->fields)
      if (field.node()) unvisited_.push_back(field.node());
  }
}

void ModuleNumbers::labelAddressedBlocks(const Function& function) {
  if (function.addressedBlocks().empty()) return;
  const LocalLabels labels(function, LocalLabels::Numbering::Fresh);
  for (const auto& [label, block] : function.addressedBlocks()) {
    TextBuffer text;
    labels.print(text << '%', block);
    blockLabels_[std::pair(&function, label)] = text.str();
  }
}

} // namespace miniopt
