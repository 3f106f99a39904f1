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
  MetadataNode*& node = symbols_.metadata[name];
  if (!node) {
    node = metadataArena_.make<MetadataNode>();
    node->number = name.number;
  }
  return node;
}

void Reader::noteDebugGap(const Diagnostic& complaint) {
  if (!findings_.debugGap || complaint.offset < findings_.debugGap->offset) findings_.debugGap = complaint;
}

void Reader::noteUndefinedNode(const NodeMention& mention, const MetadataNode* standIn) {
  const auto& [name, user] = mention;
  const Diagnostic complaint = errorAt(name.offset, "'!{}' is not defined", name.number);
  if (user == NodeUser::Other) return report(complaint);
  if (user == NodeUser::DebugInfo) noteDebugGap(complaint);
  findings_.undefinedNodes.push_back({name, standIn});
}

const MetadataNode* Reader::readNode(NodeUser user) {
  if (token_.is(TokenKind::MetadataNumber)) {
    const NodeMention mention{readName(), user};
    if (!symbols_.isComplete) {
      symbols_.earlyMetadata.push_back(mention);
      return numberedNode(mention.name);
    }
    const MetadataNode* node = symbols_.metadata.find(mention.name);
    if (node && node->offset != NoOffset) return node;
    node = metadataArena_.make<MetadataNode>();
    noteUndefinedNode(mention, node);
    return node;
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
    readList('}', [&] { fields.push_back(readTupleElement(NodeUser::Tuple)); });
  }
  node.fields = metadataArena_.copyArray(fields);
}

MetadataField Reader::readTupleElement(NodeUser user) {
  if (acceptWord("null")) return {};
  if (token_.is('!') && peek().is(TokenKind::String)) {
    advance();
    const MetadataField field(MetadataField::Kind::String, token_.text);
    advance();
    return field;
  }
  if (token_.is(TokenKind::MetadataNumber) || token_.is(TokenKind::MetadataName) || token_.is('!'))
    return MetadataField(readNode(user));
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
  if (!isLiteral()) return readTupleElement(NodeUser::DebugInfo).withKey(key);
  const SourceOffset start = token_.offset;
  for (advance(); accept('|'); advance())
    if (!isLiteral()) throw unexpected("a flag");
  return MetadataField(MetadataField::Kind::Literal, textSince(start)).withKey(key);
}

Attachment Reader::readAttachment(NodeUser owner) {
  if (!token_.is(TokenKind::MetadataName)) throw unexpected("metadata, such as '!dbg !7'");
  const std::string_view name = token_.text;
  advance();
  const bool isDebugInfo = name == "dbg" || name == "DIAssignID" || name == "heapallocsite";
  return {name, readNode(isDebugInfo ? NodeUser::DebugInfo : owner)};
}

} // namespace miniopt
