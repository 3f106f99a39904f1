#pragma once

#include "ir/attributes.h"
#include "support/source.h"

#include <span>
#include <string_view>

namespace miniopt {

class Constant;
class Value;
struct MetadataNode;

/// An element of a tuple, or a field of a node such as `!DILocation(line: 3, scope: !7)`.
class MetadataField {
public:
  enum class Kind : uint8_t {
    Null,
    Node,
    Constant,
    String,  ///< `!"text"`, with its escapes kept.
    Literal, ///< Anything else, as written: `3`, `"x.c"`, `DIFlagA | DIFlagB`.
  };

  MetadataField() = default;
  explicit MetadataField(const MetadataNode* node) : payload_(node), kind_(node ? Kind::Node : Kind::Null) {}
  explicit MetadataField(Constant* constant) : payload_(constant), kind_(Kind::Constant) {}
  /// The text must live as long as the module.
  MetadataField(Kind kind, std::string_view text)
      : payload_(text.data()), textSize_(text.size()), kind_(kind) {}

  MetadataField withKey(std::string_view key) const {
    MetadataField field = *this;
    field.key_ = key.data();
    field.keySize_ = static_cast<uint8_t>(key.size());
    return field;
  }

  Kind kind() const { return kind_; }
  /// Empty in a tuple or a `!DIExpression`.
  std::string_view key() const { return {key_, keySize_}; }
  // Each of these is null or empty for a field of another kind.
  const MetadataNode* node() const {
    return kind_ == Kind::Node ? static_cast<const MetadataNode*>(payload_) : nullptr;
  }
  Constant* constant() const {
    return kind_ == Kind::Constant ? static_cast<Constant*>(const_cast<void*>(payload_)) : nullptr;
  }
  std::string_view text() const { return {static_cast<const char*>(payload_), textSize_}; }

private:
  const char* key_ = nullptr;
  const void* payload_ = nullptr;
  uint32_t textSize_ = 0;
  uint8_t keySize_ = 0;
  Kind kind_ = Kind::Null;
};

/// Metadata is kept generically: miniopt carries it along and understands only a few fields.
struct MetadataNode {
  /// Numbers of nodes that had none in the input.
  static constexpr uint32_t Inline = UINT32_MAX;      ///< Written out where it is used.
  static constexpr uint32_t Created = UINT32_MAX - 1; ///< Made by a pass; the printer numbers it.

  std::string_view kind; ///< "DILocation", or empty for a tuple.
  std::span<MetadataField> fields;
  uint32_t number = Inline;
  uint32_t index = 0; ///< Of a node with an input number: its place in Module::numberedMetadata.
  SourceOffset offset = NoOffset;
  bool distinct = false;

  bool hasInputNumber() const { return number < Created; }
  /// A null field if there is none of that name.
  MetadataField field(std::string_view key) const {
    for (const MetadataField& candidate : fields)
      if (candidate.key() == key) return candidate;
    return {};
  }
  /// The string that a tuple starts with, as in `!{!"branch_weights", ...}`.
  std::string_view tag() const { return fields.empty() ? std::string_view() : fields[0].text(); }
};

/// The `!tbaa !5` after an instruction or global.
struct Attachment {
  std::string_view name;
  const MetadataNode* node;

  bool operator==(const Attachment&) const = default;
};

inline const MetadataNode* findAttachment(std::span<const Attachment> attachments, std::string_view name) {
  for (const Attachment& attachment : attachments)
    if (attachment.name == name) return attachment.node;
  return nullptr;
}

/// Says where a source variable is: `#dbg_value(...)`, or a call of `llvm.dbg.value` before LLVM 19.
///
/// Records hang off the instruction they precede and are not uses, so passes need not know about them
/// and `-g` cannot change the code. Function::finishPass brings their values up to date.
struct DebugRecord {
  enum class Kind : uint8_t { Value, Declare, DeclareValue, Assign, Label };
  static constexpr std::string_view KindNames[] = {"value", "declare", "declare_value", "assign", "label"};

  Kind kind = Kind::Value;
  bool isArgumentList = false; ///< Written as `!DIArgList(...)`.
  bool isTailCall = false;
  SourceOffset offset = NoOffset;
  std::span<Value*> values;               ///< Empty for `!{}`. An assignment's address is `address`.
  const MetadataNode* variable = nullptr; ///< Or the label.
  const MetadataNode* expression = nullptr;
  const MetadataNode* location = nullptr;
  const MetadataNode* assignId = nullptr;
  Value* address = nullptr;
  const MetadataNode* addressExpression = nullptr;
  AttributeSet callAttributes;
  DebugRecord* next = nullptr;

  std::string_view kindName() const { return KindNames[static_cast<unsigned>(kind)]; }
};

/// A ring of records, held by its last, so that two lists join in constant time.
class DebugRecordList {
public:
  DebugRecordList() = default;
  explicit DebugRecordList(DebugRecord* only) : last_(only) { only->next = only; }

  bool empty() const { return !last_; }

  void append(DebugRecordList other) {
    if (other.empty()) return;
    if (last_) std::swap(last_->next, other.last_->next);
    last_ = other.last_;
  }

  /// `visit` may put the record into another list.
  template <class Visit>
  void forEach(const Visit& visit) const {
    for (DebugRecord *record = last_ ? last_->next : nullptr, *next = nullptr; record; record = next) {
      next = record == last_ ? nullptr : record->next;
      visit(*record);
    }
  }

private:
  DebugRecord* last_ = nullptr;
};

} // namespace miniopt
