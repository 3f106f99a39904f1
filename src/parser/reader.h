#pragma once

#include "parser/symbols.h"
#include "parser/token_stream.h"
#include "support/small_vector.h"

#include <climits>

namespace miniopt {

/// Reads what may stand both inside and outside a function: types, constants, attributes and metadata.
class Reader : public TokenStream {
public:
  Reader(Symbols& symbols, Module& into, Findings& findings);

  /// Reads a constant or a metadata node that the first pass skipped.
  void readDeferred(const Deferred& piece);

protected:
  static constexpr unsigned NoVersion = UINT_MAX;

  /// Counts one level of nesting while it lives, and refuses too many.
  class Nested {
  public:
    explicit Nested(Reader& reader);
    Nested(const Nested&) = delete;
    Nested& operator=(const Nested&) = delete;
    ~Nested() { --depth_; }

  private:
    unsigned& depth_;
  };

  // --- reader.cpp

  void needs(unsigned version) { findings_.neededVersion = std::max(findings_.neededVersion, version); }
  void needs(Feature feature) { needs(static_cast<unsigned>(feature)); }
  bool isStrict() const { return symbols_.options.strict; }
  /// Accepts a form silently, unless --strict judges by a version that rejects it.
  void forgive(const Diagnostic& complaint, unsigned acceptedSince = NoVersion);
  /// Accepts, with a warning, a form that no LLVM does.
  void tolerate(const Diagnostic& complaint);
  void report(const Diagnostic& error);
  static Diagnostic unsupported(SourceOffset offset, std::string_view construct);
  /// Goes past the bracketed text that starts here. False, and stays, if it is never closed.
  bool skipBrackets();
  void noteBlockComments();

  // --- read_types.cpp

  bool startsType() const;
  Type* readType();
  /// A type that a value can have.
  Type* readValueType();
  /// The fields after `{` or `<{`, and the closing bracket.
  SmallVector<Type*> readFields(bool packed);
  Type* pointerTo(Type* pointee, unsigned addressSpace);
  void checkResultType(const Type* type, SourceOffset offset) const;

  // --- read_constants.cpp

  Constant* readConstant(Type* type);
  Constant* readTypedConstant() { return readConstant(readValueType()); }
  /// These two give the file's own global, which is in its outline.
  Global* findGlobal(const Name& name) const;
  Global* resolveGlobal(const Name& name) const;
  /// What a use of that global means in the module.
  Constant* addressOf(Global* global) const;
  /// Checks the type written at a use against that of the definition.
  void checkUse(const Name& name, const Value* value, const Type* written, SourceOffset definition);
  /// Notes a getelementptr that is used as a pointer to another type than its own.
  void checkIndexing(const Value* address, const Type* wanted, SourceOffset offset);
  Flags readFlags(Opcode opcode);
  Predicate readPredicate(Opcode compare);
  Constant* readExpression();

  // --- read_attributes.cpp

  /// `valueType` is that of the parameter, for an old `byval` that names none.
  AttributeSet readAttributes(AttributeInfo::Usage place, const Type* valueType = nullptr);
  std::string_view readCallingConvention();

  // --- read_metadata.cpp

  /// `!7`, `!{...}` or `!DILocation(...)`.
  const MetadataNode* readNode(NodeUser user);
  /// For the first pass: the node, which may be defined later.
  MetadataNode* numberedNode(const Name& name);
  void noteUndefinedNode(const NodeMention& mention, const MetadataNode* standIn);
  void noteDebugGap(const Diagnostic& complaint);
  /// The contents of a node, which the first pass only notes for later.
  void readOrDeferNode(MetadataNode& node);
  Attachment readAttachment(NodeUser owner = NodeUser::Other);
  MetadataField readTupleElement(NodeUser user);

  Symbols& symbols_;
  Module& module_;
  Findings& findings_;
  /// The text that the type aliases read so far stand for.
  size_t expandedSize_ = 0;
  /// For messages. The dialect is still a guess, and `findings_` depend on what else this thread has read.
  bool pieceHasOpaquePointer_ = false;

private:
  Type* readBaseType();
  Type* readWordType();
  Type* acceptUsualType();
  Type* readNamedType();
  Type* readSequenceType(char closing);
  Type* readFunctionType(Type* result, SourceOffset start);
  Type* readMemberType();

  Constant* readNumberConstant(Type* type);
  Constant* readWordConstant(Type* type);
  /// A constant expression or a `blockaddress`.
  Constant* readComputedConstant(Type* type);
  Constant* readBytes(Type* type);
  Constant* readAggregate(Type* type);
  Constant* readMember(const Type* aggregate, size_t index);
  Constant* readSplat(Type* type);
  Constant* readBlockAddress();
  void readAddressOperands(CompoundKey& key, SmallVector<Constant*>& parts);

  Attribute readKeywordAttribute(const AttributeInfo& row, const Type* valueType);
  Type* readTypeArgument(const AttributeInfo& row, const Type* valueType, SourceOffset start);
  Attribute readStringAttribute();

  void readNodeContents(MetadataNode& node);
  MetadataField readField();

  Arena& metadataArena_;
  unsigned depth_ = 0;
  bool readsAliasee_ = false;
};

} // namespace miniopt
