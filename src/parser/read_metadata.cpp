#include "parser/reader.h"

namespace miniopt {
namespace {

constexpr std::string_view NodeKinds =
    "DILocation DIExpression DILocalVariable DILexicalBlock DIDerivedType DISubprogram DISubroutineType "
    "DICompositeType "
    "DIEnumerator DIBasicType DISubrange DIFile DIGlobalVariable DIGlobalVariableExpression "
    "DILexicalBlockFile DILabel "
    "DITemplateTypeParameter DITemplateValueParameter DIImportedEntity DINamespace DICompileUnit DIAssignID "
    "DIModule DIMacro "
    "DIMacroFile DIStringType DIGenericSubrange DISubrangeType DIFixedPointType DICommonBlock DIObjCProperty";

} // namespace

MetadataNode* Reader::numberedNode(const Name& name) {
  if (symbols_.isComplete) {
    if (MetadataNode* node = symbols_.metadata.find(name)) return node;
    throw errorAt(name.offset, "'!{}' is not defined", name.number);
  }
  MetadataNode*& node = symbols_.metadata[name];
  if (!node) {
    node = metadataArena_.make<MetadataNode>();
    node->number = name.number;
  }
  return node;
}

const MetadataNode* Reader::readNode() {
  if (token_.is(TokenKind::MetadataNumber)) {
    const Name name = readName();
    if (!symbols_.isComplete) symbols_.earlyMetadata.push_back(name);
    return numberedNode(name);
  }
  auto* node = metadataArena_.make<MetadataNode>();
  node->offset = token_.offset;
  readOrDeferNode(*node);
  return node;
}

void Reader::readOrDeferNode(MetadataNode& node) {
  if (symbols_.isComplete) return readNodeContents(node);
  const SourceOffset start = token_.offset;
  if (!accept('!') && !accept(TokenKind::MetadataName)) throw unexpected("a metadata node");
  if (!token_.is('{') && !token_.is('(')) throw unexpected("'{' or '('");
  if (!skipBrackets()) throw errorAt(token_.offset, "this '{}' is never closed", token_.punctuation);
  symbols_.deferred.push_back(
      {.kind = Deferred::Kind::Metadata, .start = start, .end = previousEnd_, .node = &node});
}

void Reader::readNodeContents(MetadataNode& node) {
  const Nested nested(*this);
  SmallVector<MetadataField, 16> fields;
  if (token_.is(TokenKind::MetadataName)) {
    node.kind = token_.text;
    if (!isOneOf(node.kind, NodeKinds)) {
      NearestName nearest(node.kind);
      for (const std::string_view kind : split(NodeKinds, ' ')) nearest.consider(kind);
      throw unsupported(token_.offset, fmt::format("'!{}' nodes here", node.kind))
          .suggest("!", nearest.best());
    }
    advance();
    expect('(');
    readList(')', [&] { fields.push_back(readField()); });
  } else {
    if (!accept('!')) throw unexpected("a metadata node");
    expect('{');
    readList('}', [&] { fields.push_back(readTupleElement()); });
  }
  node.fields = metadataArena_.copyArray(fields);
}

MetadataField Reader::readTupleElement() {
  if (acceptWord("null")) return {};
  if (token_.is('!') && peek().is(TokenKind::String)) {
    advance();
    const MetadataField field(MetadataField::Kind::String, token_.text);
    advance();
    return field;
  }
  if (token_.is(TokenKind::MetadataNumber) || token_.is(TokenKind::MetadataName) || token_.is('!'))
    return MetadataField(readNode());
  return MetadataField(readTypedConstant());
}

MetadataField Reader::readField() {
  const std::string_view key =
      token_.is(TokenKind::Label) && !token_.isQuoted && token_.text.size() <= UINT8_MAX ? token_.text : "";
  if (!key.empty()) advance();
  const auto isLiteral = [&] {
    return token_.is(TokenKind::Integer) || token_.is(TokenKind::String) ||
           (token_.is(TokenKind::Word) && !token_.isWord("null") && !startsType());
  };
  if (!isLiteral()) return readTupleElement().withKey(key);
  const SourceOffset start = token_.offset;
  for (advance(); accept('|'); advance())
    if (!isLiteral()) throw unexpected("a flag");
  return MetadataField(MetadataField::Kind::Literal, textSince(start)).withKey(key);
}

Attachment Reader::readAttachment() {
  if (!token_.is(TokenKind::MetadataName)) throw unexpected("metadata, such as '!dbg !7'");
  const std::string_view name = token_.text;
  advance();
  return {name, readNode()};
}

Constant* Reader::readMetadataArgument() {
  const SourceOffset start = token_.offset;
  if (startsType() && peek().is(TokenKind::Local))
    throw unsupported(start, "a local value as metadata, except in the 'llvm.dbg' calls");
  const MetadataField field = readTupleElement();
  if (field.kind() == MetadataField::Kind::Null) throw errorAt(start, "a metadata argument cannot be 'null'");
  Constant* const constant = field.constant();
  return makeCompound({.kind = ValueKind::Metadata,
                       .type = context_.keywordType(TypeKind::Metadata),
                       .parts = {&constant, constant ? 1U : 0U},
                       .text = field.kind() == MetadataField::Kind::String ? field.text() : "",
                       .node = field.node()});
}

} // namespace miniopt
