#pragma once

#include "printer/local_labels.h"
#include "printer/module_numbers.h"

namespace miniopt {

/// Where the text of a block, an instruction or a debug record starts.
struct LineMark {
  size_t offset;
  const LocalValue* value; ///< Null for a record.
  const DebugRecord* record = nullptr;
};

/// Writes IR into a buffer, laid out as LLVM lays it out.
class Writer {
public:
  /// Without `numbers` it writes a dump for people, not a part of a module.
  Writer(TextBuffer& out, const Dialect& dialect, const ModuleNumbers* numbers)
      : out_(out), dialect_(dialect), numbers_(numbers),
        style_(dialect.typedPointers ? PointerStyle::Typed : PointerStyle::Opaque) {}

  /// For a reader that shows debug locations in its own way. Functions are then written without them, and
  /// with a label for each block.
  void markLines(std::vector<LineMark>& marks) { marks_ = &marks; }

  /// In place of `numbers`: each number is left out, and its place noted. There must be no `blockaddress`.
  void leaveGaps(std::vector<PrintedFunction::Gap>& gaps) { gaps_ = &gaps; }

  // --- write_globals.cpp
  void writeStructDefinition(const Type* type);
  void writeVariable(const Variable* variable);
  void writeAlias(const Alias* alias);
  void writeFunction(const Function& function);
  void writePrinted(const PrintedFunction& function);

  // --- write_instructions.cpp
  void writeInstruction(const Instruction* instruction);

  // --- write_values.cpp
  void writeValue(const Value* value);

  // --- write_annotations.cpp
  void writeAttributeGroup(AttributeSet attributes);
  void writeNamedMetadata(const NamedMetadata& named);
  void writeNodeDefinition(const MetadataNode* node);

private:
  bool isDump() const { return !numbers_ && !gaps_; }
  template <class Numbered>
  void writeNumberOf(Numbered numbered) {
    if (gaps_)
      gaps_->push_back({out_.size(), numbered});
    else
      out_ << numbers_->of(numbered);
  }

  void writeLinkage(const Global* global);
  void writePlacement(const Global* global, std::string_view separator);
  void writeHeader(const Function& function);
  void writeLabel(const Block* block);
  void mark(const LocalValue* value, const DebugRecord* record = nullptr) {
    if (marks_) marks_->push_back({out_.size(), value, record});
  }

  void writeOperands(const Instruction* instruction, unsigned first, unsigned end);
  void writeTerminator(const Instruction* instruction);
  void writeFunclet(const Instruction* instruction);
  void writeMemoryAccess(const Instruction* instruction);
  void writeCall(const Instruction* call);
  void writePhi(const Instruction* phi);
  void writeLandingPad(const Instruction* pad);
  void writeSpecial(const Instruction* instruction);
  void writeRecordedValues(std::span<Value* const> values, bool isList);
  void writeRecord(const DebugRecord& record);

  void writeType(const Type* type) { printType(out_, type, style_); }
  void writeTyped(const Value* value);
  void writeFlags(Flags flags);
  /// Of a function or callee, for which the layout may give another default than 0.
  void writeCodeAddressSpace(const Value* code);
  void writeAddressSpace(const Value* pointer, std::string_view before, std::string_view after);
  void writeCompound(const Constant* constant);
  void writeSplatAsShuffle(const Constant* splat);
  void writeAggregate(const Constant* constant);
  void writeExpression(const CompoundKey& key);

  void writeAttribute(const Attribute& attribute, bool inGroup);
  /// Each with a space before it.
  void writeAttributes(AttributeSet attributes);
  void writeKeywordAttributes(AttributeSet attributes);
  void writeGroupReference(AttributeSet attributes);
  void writeAttachments(std::span<const Attachment> attachments, std::string_view separator);
  void writeNodeReference(const MetadataNode* node);
  void writeNodeContents(const MetadataNode* node);
  void writeField(const MetadataField& field);

  /// True only if the input says that it is for an LLVM too old to read the newer spelling.
  bool predates(Feature feature) const { return dialect_.versionIsStated && !dialect_.has(feature); }

  TextBuffer& out_;
  const Dialect& dialect_;
  const ModuleNumbers* numbers_;
  PointerStyle style_;
  LocalLabels labels_;
  std::vector<LineMark>* marks_ = nullptr;
  std::vector<PrintedFunction::Gap>* gaps_ = nullptr;
  std::vector<const Block*> predecessors_;
  std::vector<uint32_t> blockPositions_;
};

} // namespace miniopt
