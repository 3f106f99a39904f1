#include "ir/debug_info.h"

#include "support/small_vector.h"

#include <algorithm>

namespace miniopt {
namespace {

std::span<const MetadataField> fragmentOf(const MetadataNode* expression) {
  const auto start = std::ranges::find(expression->fields, "DW_OP_LLVM_fragment", &MetadataField::text);
  return {start, expression->fields.end()};
}

} // namespace

MetadataNode* withField(Module& module, const MetadataNode* node, std::string_view key,
                        const MetadataField& value) {
  SmallVector<MetadataField> fields(node->fields.begin(), node->fields.end());
  auto* old = std::ranges::find(fields, key, &MetadataField::key);
  (old == fields.end() ? fields.emplace_back() : *old) = value.withKey(key);
  MetadataNode* copy = module.createMetadata(node->kind, fields);
  copy->distinct = node->distinct;
  return copy;
}

void makePlainValueRecord(DebugRecord& record) {
  record.kind = DebugRecord::Kind::Value;
  record.assignId = record.addressExpression = nullptr;
  record.address = nullptr;
}

void forgetRecordedValue(Module& module, DebugRecord& record) {
  makePlainValueRecord(record);
  record.isArgumentList = false;
  record.expression =
      module.createMetadata("DIExpression", fragmentOf(record.expression), MetadataNode::Inline);
  if (record.values.empty()) return;
  record.values = record.values.first(1);
  record.values[0] = poisonFor(record.values[0]->type());
}

bool isPlainLocation(const MetadataNode* expression) {
  return fragmentOf(expression).size() == expression->fields.size();
}

void declareDebugIntrinsics(Module& module) {
  if (module.dialect().debugRecords) return;
  constexpr size_t ArgumentCounts[] = {3, 3, 3, 6, 1};
  bool isUsed[std::size(ArgumentCounts)] = {};
  for (const Function* function : module.functions())
    if (function->hasDebugRecords())
      forEachInstruction(*function, [&](const Instruction* instruction) {
        instruction->records().forEach(
            [&](const DebugRecord& record) { isUsed[static_cast<size_t>(record.kind)] = true; });
      });
  Context& context = module.context();
  for (size_t kind = 0; kind < std::size(isUsed); ++kind) {
    const SmallVector<Type*> parameters(ArgumentCounts[kind], context.keywordType(TypeKind::Metadata));
    if (isUsed[kind])
      module.declareFunction("llvm.dbg." + std::string(DebugRecord::KindNames[kind]),
                             context.functionType(context.voidType(), parameters));
  }
  module.adoptPending();
}

} // namespace miniopt
