#include "ir/debug_info.h"

#include "support/small_vector.h"
#include "support/text.h"

#include <algorithm>

namespace miniopt {
namespace {

std::span<const MetadataField> fragmentOf(const MetadataNode* expression) {
  const auto start = std::ranges::find(expression->fields, "DW_OP_LLVM_fragment", &MetadataField::text);
  return {start, expression->fields.end()};
}

uint64_t numberIn(const MetadataField& field) {
  uint64_t number = 0;
  readDigits(field.text(), number);
  return number;
}

/// In bits; 0 if it is not known.
uint64_t sizeOfVariable(const MetadataNode* variable) {
  const MetadataNode* type = variable->field("type").node();
  // Typedefs and qualifiers have no size of their own. The limit also ends a circle.
  for (unsigned depth = 0; type && numberIn(type->field("size")) == 0 && depth < 32; ++depth)
    type = type->kind == "DIDerivedType" ? type->field("baseType").node() : nullptr;
  return type ? numberIn(type->field("size")) : 0;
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

const MetadataNode* createLoopNode(Module& module, std::span<const MetadataField> properties) {
  SmallVector<MetadataField> fields(1);
  fields.insert(fields.end(), properties.begin(), properties.end());
  MetadataNode* node = module.createMetadata("", fields);
  node->fields[0] = MetadataField(node);
  node->distinct = true;
  return node;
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

const MetadataNode* expressionForPart(Module& module, const DebugRecord& declaration, uint64_t offset,
                                      uint64_t size) {
  const std::span<const MetadataField> fragment = fragmentOf(declaration.expression);
  const uint64_t total = fragment.size() == 3 ? numberIn(fragment[2]) : sizeOfVariable(declaration.variable);
  if (!isPlainLocation(declaration.expression) || offset + size > total) return nullptr;
  if (size == total) return declaration.expression;
  const auto literal = [&](const std::string& text) {
    return MetadataField(MetadataField::Kind::Literal, module.context().saveText(text));
  };
  const std::array fields{
      literal("DW_OP_LLVM_fragment"),
      literal(std::to_string(offset + (fragment.size() == 3 ? numberIn(fragment[1]) : 0))),
      literal(std::to_string(size))};
  return module.createMetadata("DIExpression", fields, MetadataNode::Inline);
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
