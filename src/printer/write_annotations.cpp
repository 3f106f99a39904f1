// Attributes and metadata.
#include "ir/names.h"
#include "printer/writer.h"

#include <algorithm>

namespace miniopt {
namespace {

bool mentionsErasedGlobal(const Constant* constant) {
  const auto* global = constant->as<Global>();
  return global ? global->isErased() : std::ranges::any_of(constant->parts(), mentionsErasedGlobal);
}

} // namespace

void Writer::writeAttribute(const Attribute& attribute, bool inGroup) {
  using Argument = AttributeInfo::Argument;
  out_ << ' ';
  if (attribute.kind == Attr::String) {
    printQuoted(out_, attribute.key);
    if (!attribute.text.empty()) printQuoted(out_ << '=', attribute.text);
    return;
  }
  const AttributeInfo& row = info(attribute.kind);
  out_ << row.name;
  if (row.argument == Argument::Alignment) {
    out_ << (inGroup ? '=' : ' ') << attribute.number;
  } else if (row.argument == Argument::Number) {
    inGroup ? out_ << '=' << attribute.number : out_ << '(' << attribute.number << ')';
  } else if (row.argument == Argument::Type) {
    if (dialect_.typedPointers && predates(typeArgumentFeature(row.kind))) return;
    out_ << '(';
    writeType(attribute.type);
    out_ << ')';
  } else if (!attribute.text.empty()) {
    out_ << '(' << attribute.text << ')';
  }
}

void Writer::writeAttributes(AttributeSet attributes) {
  for (const Attribute& attribute : attributes.items()) writeAttribute(attribute, false);
}

void Writer::writeKeywordAttributes(AttributeSet attributes) {
  for (const Attribute& attribute : attributes.items())
    if (attribute.kind != Attr::String) writeAttribute(attribute, false);
}

void Writer::writeGroupReference(AttributeSet attributes) {
  if (isDump()) return writeKeywordAttributes(attributes);
  if (attributes.empty()) return;
  out_ << " #";
  writeNumberOf(attributes);
}

void Writer::writeAttributeGroup(AttributeSet attributes) {
  out_ << "attributes #" << numbers_->of(attributes) << " = {";
  for (const Attribute& attribute : attributes.items()) writeAttribute(attribute, true);
  out_ << " }\n";
}

void Writer::writeAttachments(std::span<const Attachment> attachments, std::string_view separator) {
  for (const auto& [name, node] : attachments) {
    if (marks_ && name == "dbg") continue;
    out_ << separator << '!' << name << ' ';
    writeNodeReference(node);
  }
}

void Writer::writeNodeReference(const MetadataNode* node) {
  if (node->number == MetadataNode::Inline) return writeNodeContents(node);
  out_ << '!';
  if (node->hasInputNumber())
    out_ << node->number;
  else if (isDump())
    out_ << "new";
  else
    writeNumberOf(node);
}

void Writer::writeField(const MetadataField& field) {
  using Kind = MetadataField::Kind;
  switch (field.kind()) {
  case Kind::Node: return writeNodeReference(field.node());
  case Kind::String: out_ << "!\"" << field.text() << '"'; return;
  case Kind::Literal: out_ << field.text(); return;
  case Kind::Constant:
    if (!mentionsErasedGlobal(field.constant())) return writeTyped(field.constant());
    [[fallthrough]];
  case Kind::Null: out_ << "null";
  }
}

void Writer::writeNodeContents(const MetadataNode* node) {
  out_ << '!' << node->kind << (node->kind.empty() ? '{' : '(');
  Separator comma;
  for (const MetadataField& field : node->fields) {
    out_ << comma;
    if (!field.key().empty()) out_ << field.key() << ": ";
    writeField(field);
  }
  out_ << (node->kind.empty() ? '}' : ')');
}

void Writer::writeNodeDefinition(const MetadataNode* node) {
  out_ << '!' << numbers_->of(node) << (node->distinct ? " = distinct " : " = ");
  writeNodeContents(node);
  out_ << '\n';
}

void Writer::writeNamedMetadata(const NamedMetadata& named) {
  out_ << '!' << named.name << " = !{";
  Separator comma;
  for (const MetadataNode* node : named.nodes) {
    out_ << comma;
    writeNodeReference(node);
  }
  out_ << "}\n";
}

} // namespace miniopt
