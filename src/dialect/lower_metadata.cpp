#include "dialect/retarget_steps.h"
#include "ir/debug_info.h"
#include "ir/unnumbered_nodes.h"
#include "support/text.h"

#include <algorithm>

namespace miniopt {
namespace {

struct NewerFields {
  std::string_view kind;
  std::string_view keys;
  unsigned sinceVersion;
};

// Fields that only add detail, so an older LLVM can do without them.
constexpr NewerFields Additions[] = {
    {"DILocation", "atomGroup atomRank", 21},
    {"DISubprogram", "keyInstructions", 21},
    {"DISubprogram", "targetFuncName", 15},
    {"DILabel", "column isArtificial coroSuspendIdx", 21},
    {"DICompositeType", "enumKind bitStride", 21},
    {"DICompositeType", "specification num_extra_inhabitants", 20},
    {"DIBasicType", "dataSize", 22},
    {"DIBasicType", "num_extra_inhabitants", 20},
    {"DICompileUnit", "sourceLanguageVersion", 22},
    {"DICompileUnit", "sysroot sdk", 11},
    {"DICompileUnit", "nameTableKind", 8},
    {"DITemplateTypeParameter", "defaulted", 11},
    {"DITemplateValueParameter", "defaulted", 11},
    {"", "annotations", 14},
};

struct NewerValues {
  std::string_view kind;
  std::string_view key;
  std::string_view values;
  std::string_view standIn;
  unsigned sinceVersion;
};

constexpr NewerValues Replacements[] = {
    {"DICompileUnit", "language", "DW_LANG_C17 DW_LANG_C23", "DW_LANG_C11", 20},
    {"DICompileUnit", "nameTableKind", "Apple", "Default", 17},
    {"DIDerivedType", "tag", "DW_TAG_variable", "DW_TAG_member", 18},
    {"DIDerivedType", "tag", "DW_TAG_template_alias", "DW_TAG_typedef", 19},
};

constexpr unsigned MinBehaviourVersion = 15;
constexpr unsigned NamelessVariableVersion = 15;
constexpr unsigned AssignmentTrackingVersion = 16;
constexpr unsigned ComparingExpressionVersion = 17;
constexpr unsigned LocalImportVersion = 17;
constexpr unsigned VectorRangeVersion = 17;
constexpr unsigned NestedAnnotationVersion = 17;
constexpr unsigned ExpectedWeightsVersion = 19;
constexpr unsigned UnknownProfileVersion = 22;
constexpr unsigned LanguageNameVersion = 22;

template <class Test>
void removeFields(MetadataNode& node, const Test& shouldRemove) {
  node.fields =
      node.fields.first(std::ranges::remove_if(node.fields, shouldRemove).begin() - node.fields.begin());
}

/// DWARF 6 names a language apart from its edition.
void lowerLanguageName(MetadataField& field) {
  constexpr std::pair<std::string_view, std::string_view> Languages[] = {
      {"DW_LNAME_C_plus_plus", "DW_LANG_C_plus_plus_14"},
      {"DW_LNAME_ObjC", "DW_LANG_ObjC"},
      {"DW_LNAME_ObjC_plus_plus", "DW_LANG_ObjC_plus_plus"}};
  std::string_view language = "DW_LANG_C11";
  for (const auto& [name, older] : Languages)
    if (field.text() == name) language = older;
  field = MetadataField(MetadataField::Kind::Literal, language).withKey("language");
}

void removeNewerFields(MetadataNode& node, unsigned version) {
  for (const NewerFields& added : Additions)
    if (version < added.sinceVersion && (added.kind.empty() || added.kind == node.kind))
      removeFields(node, [&](const MetadataField& field) {
        return !field.key().empty() && isOneOf(field.key(), added.keys);
      });
}

void lowerNode(Module& module, MetadataNode& node) {
  const unsigned version = module.dialect().version;
  removeNewerFields(node, version);
  if (version < LanguageNameVersion && node.kind == "DICompileUnit")
    for (MetadataField& field : node.fields)
      if (field.key() == "sourceLanguageName") lowerLanguageName(field);
  if (version < ExpectedWeightsVersion && node.kind.empty() && node.tag() == "branch_weights")
    removeFields(node, [](const MetadataField& field) { return field.text() == "expected"; });
  if (version < NamelessVariableVersion && node.kind == "DIGlobalVariable" &&
      node.field("name").text().empty())
    node.fields =
        withField(module, &node, "name", MetadataField(MetadataField::Kind::Literal, "\".str\""))->fields;
  for (const NewerValues& newer : Replacements)
    if (version < newer.sinceVersion && node.kind == newer.kind &&
        isOneOf(node.field(newer.key).text(), newer.values))
      node.fields =
          withField(module, &node, newer.key, MetadataField(MetadataField::Kind::Literal, newer.standIn))
              ->fields;
  if (const MetadataNode* retained = node.field("retainedNodes").node();
      retained && version < LocalImportVersion)
    removeFields(const_cast<MetadataNode&>(*retained), [](const MetadataField& field) {
      return field.node() && !isOneOf(field.node()->kind, "DILocalVariable DILabel");
    });
}

/// A module flag that says "take the minimum" when linking; "take the maximum" is the nearest older one.
void lowerModuleFlag(const MetadataNode* flag) {
  constexpr int Max = 7;
  constexpr int Min = 8;
  const Constant* behaviour = flag->fields.empty() ? nullptr : flag->fields[0].constant();
  if (behaviour && intValue(behaviour) && intValue(behaviour)->low64() == Min)
    flag->fields[0] = MetadataField(makeInt(behaviour->type(), Max));
}

void lowerRecord(DebugRecord& record, Module& module) {
  const Dialect& dialect = module.dialect();
  if (record.kind == DebugRecord::Kind::Assign && dialect.version < AssignmentTrackingVersion)
    makePlainValueRecord(record);
  if (record.kind == DebugRecord::Kind::DeclareValue && dialect.version < Dialect::NewestVersion)
    makePlainValueRecord(record);
  const auto isNewOperation = [&](const MetadataField& field) {
    return (field.text().starts_with("DW_OP_LLVM_extract_bits") && !dialect.has(Feature::DebugRecords)) ||
           (isOneOf(field.text(), "DW_OP_eq DW_OP_ne DW_OP_lt DW_OP_le DW_OP_gt DW_OP_ge") &&
            dialect.version < ComparingExpressionVersion);
  };
  const bool usesNewOperation =
      record.expression && std::ranges::any_of(record.expression->fields, isNewOperation);
  if (usesNewOperation || (record.isArgumentList && !dialect.has(Feature::DebugArgumentLists)))
    forgetRecordedValue(module, record);
}

void lowerAttachments(Instruction* instruction, unsigned version) {
  if (version < AssignmentTrackingVersion) instruction->setAttachment("DIAssignID", nullptr);
  if (version < VectorRangeVersion && instruction->type()->isVector())
    instruction->setAttachment("range", nullptr);
  if (const MetadataNode* notes = instruction->attachment("annotation");
      notes && version < NestedAnnotationVersion && std::ranges::any_of(notes->fields, &MetadataField::node))
    instruction->setAttachment("annotation", nullptr);
}

bool isUnknownProfile(const Attachment& attachment) {
  return attachment.name == "prof" && attachment.node->tag() == "unknown";
}

} // namespace

void numberInlineNodes(Module& module) {
  uint32_t next = 0;
  for (const MetadataNode* node : module.numberedMetadata) next = std::max(next, node->number + 1);
  for (MetadataNode* node : findUnnumberedNodes(module)) {
    // LLVM itself writes these in place.
    if (node->kind == "DIExpression" || next >= MetadataNode::Created) continue;
    node->number = next++;
    node->index = module.numberedMetadata.size();
    module.numberedMetadata.push_back(node);
  }
}

void lowerMetadata(Module& module) {
  const unsigned version = module.dialect().version;
  for (MetadataNode* node : module.numberedMetadata) lowerNode(module, *node);
  if (const NamedMetadata* flags = module.findNamedMetadata("llvm.module.flags");
      flags && version < MinBehaviourVersion)
    std::ranges::for_each(flags->nodes, lowerModuleFlag);
  for (Function* function : module.functions()) {
    if (version < UnknownProfileVersion) std::erase_if(function->attachments, isUnknownProfile);
    forEachInstruction(*function, [&](Instruction* instruction) {
      lowerAttachments(instruction, version);
      instruction->records().forEach([&](DebugRecord& record) { lowerRecord(record, module); });
    });
  }
}

} // namespace miniopt
