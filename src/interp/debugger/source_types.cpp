#include "interp/debugger/source_types.h"

#include "interp/debugger/breakpoints.h"
#include "interp/listing.h"
#include "ir/module.h"
#include "support/text.h"

namespace miniopt::interp {
namespace {

constexpr std::string_view Wrappers =
    "DW_TAG_typedef DW_TAG_const_type DW_TAG_volatile_type DW_TAG_restrict_type DW_TAG_atomic_type";
constexpr std::string_view Pointers =
    "DW_TAG_pointer_type DW_TAG_reference_type DW_TAG_rvalue_reference_type";

bool fieldIsOneOf(const MetadataNode* node, std::string_view key, std::string_view words) {
  return node && !node->field(key).text().empty() && isOneOf(node->field(key).text(), words);
}
bool isTagged(const MetadataNode* node, std::string_view tags) { return fieldIsOneOf(node, "tag", tags); }
const MetadataNode* baseOf(const MetadataNode* type) { return type->field("baseType").node(); }

/// 0 if it is left out, or is no constant.
uint64_t numberField(const MetadataNode* node, std::string_view key) {
  return readCount(node->field(key).text()).value_or(0);
}

std::vector<const MetadataNode*> elementsOf(const MetadataNode* type) {
  std::vector<const MetadataNode*> elements;
  if (const MetadataNode* list = type->field("elements").node())
    for (const MetadataField& element : list->fields)
      if (element.node()) elements.push_back(element.node());
  return elements;
}

Type* storageOfCore(const MetadataNode* core, Context& context) {
  if (isTagged(core, Pointers)) return context.pointerType();
  const uint64_t bits = numberField(core, "size");
  if (isRecord(core) && bits != 0 && bits / 8 <= LargestObject)
    return context.structType(std::array{context.arrayType(context.intType(8), bits / 8)});
  if (fieldIsOneOf(core, "encoding", "DW_ATE_float DW_ATE_complex_float")) {
    const bool isPlain = fieldIsOneOf(core, "encoding", "DW_ATE_float") && (bits == 32 || bits == 64);
    if (!isPlain) return nullptr;
    return context.keywordType(bits == 32 ? TypeKind::Float : TypeKind::Double);
  }
  const bool isInteger = core->kind == "DIBasicType" || isTagged(core, "DW_TAG_enumeration_type");
  return isInteger && bits != 0 && bits <= 128 ? context.intType(bits) : nullptr;
}

Type* storageAtDepth(const MetadataNode* type, Context& context, unsigned depth) {
  if (!type || depth == DeepestType) return nullptr;
  if (isTagged(type, Wrappers)) return storageAtDepth(baseOf(type), context, depth + 1);
  if (!isTagged(type, "DW_TAG_array_type")) return storageOfCore(type, context);
  Type* storage = storageAtDepth(baseOf(type), context, depth + 1);
  const std::vector<const MetadataNode*> dimensions = elementsOf(type);
  if (!storage || dimensions.size() > DeepestType) return nullptr;
  for (size_t index = dimensions.size(); index-- > 0;) {
    const uint64_t length = numberField(dimensions[index], "count");
    if (length == 0 || UInt128{storage->allocSize()} * length > LargestObject) return nullptr;
    storage = context.arrayType(storage, length);
  }
  return storage;
}

} // namespace

const Type* storageOf(const MetadataNode* type, Context& context) { return storageAtDepth(type, context, 0); }

const MetadataNode* coreOf(const MetadataNode* type) {
  for (unsigned depth = 0; depth < DeepestType; ++depth, type = baseOf(type))
    if (!isTagged(type, Wrappers) && !isTagged(type, "DW_TAG_array_type")) return type;
  return nullptr;
}

const MetadataNode* pointeeOf(const MetadataNode* core) {
  return isTagged(core, Pointers) ? baseOf(core) : nullptr;
}

bool isRecord(const MetadataNode* core) {
  return isTagged(core, "DW_TAG_structure_type DW_TAG_union_type DW_TAG_class_type");
}

bool isUnsignedNumber(const MetadataNode* core) {
  const MetadataNode* number = isTagged(core, "DW_TAG_enumeration_type") ? coreOf(baseOf(core)) : core;
  return fieldIsOneOf(number, "encoding", "DW_ATE_unsigned DW_ATE_unsigned_char DW_ATE_boolean");
}

bool isCharacter(const MetadataNode* core) { return core && stringField(core, "name") == "char"; }

std::vector<SourceField> fieldsOf(const MetadataNode* record) {
  std::vector<SourceField> fields;
  for (const MetadataNode* member : elementsOf(record)) {
    const std::string_view flags = member->field("flags").text();
    const bool liesElsewhere = contains(flags, "DIFlagStaticMember") || contains(flags, "DIFlagVirtual");
    if (!isTagged(member, "DW_TAG_member DW_TAG_inheritance") || liesElsewhere) continue;
    fields.push_back({withoutControls(stringField(member, "name")), baseOf(member),
                      numberField(member, "offset"),
                      contains(flags, "DIFlagBitField") ? numberField(member, "size") : 0});
  }
  return fields;
}

} // namespace miniopt::interp
