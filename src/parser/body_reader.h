#pragma once

#include "parser/reader.h"

namespace miniopt {

/// Reads function bodies, one after another. Each thread has its own.
class BodyReader : public Reader {
public:
  BodyReader(Symbols& symbols, Findings& findings) : Reader(symbols, symbols.module, findings) {}
  /// False if it has an error.
  bool readBody(const Deferred& piece);
  /// Just after the last token that was read.
  SourceOffset offset() const { return lexer_.offset(); }

private:
  // --- body_reader.cpp: blocks, and recovery from errors
  void readParameterNames();
  void readStatements(const Deferred& body);
  void readStatement();
  void startBlock(std::optional<Name> label);
  void checkBodyIsNotEmpty() const;
  void checkBlockIsClosed();
  bool isBlockOpen() const { return block_ && !blockEnded_; }
  /// The comma that ends the statement's line, if a new statement follows it. Else `NoOffset`.
  SourceOffset findTrailingComma(SourceOffset statement) const;
  void recover(SourceOffset statement, SourceOffset failure);

  // --- local_names.cpp
  struct Local {
    enum class State : uint8_t { Unseen, Used, Defined, Implicit, Broken };
    LocalValue* value = nullptr;
    State state = State::Unseen;
  };
  /// A use that came before the definition.
  struct EarlyUse {
    Name name;
    Type* type;
  };
  Value* useLocal(const Name& name, Type* type);
  /// A missing name means the next number.
  void define(LocalValue* value, std::optional<Name> written);
  void checkNumber(const Name& name);
  Diagnostic explainClash(const Name& name, const Local& earlier) const;
  void noteImplicitNumber(Diagnostic& error, const Name& name, const LocalValue* owner) const;
  void checkLocalUse(const Name& name, const Local& local, const Type* type);
  /// Throws, unless a line with an error may have been meant to define the name.
  void refuseUndefined(const Name& name, const Type* type);
  void checkEarlyUses();

  // --- read_instructions.cpp
  Value* readValue(Type* type);
  Value* readTypedValue() { return readValue(readValueType()); }
  /// Reads a typed value into `operands_`.
  Value* addOperand();
  void addSuccessor();
  Block* readBlockName();
  Instruction* create(Opcode opcode, Type* type);
  Opcode readOpcode();
  Instruction* readInstruction();
  Instruction* readOperation(Opcode opcode);
  Instruction* readSpecial(Opcode opcode);
  Instruction* readBranch();
  Instruction* readSwitch();
  Instruction* readPhi();
  Instruction* readAggregateAccess(Opcode opcode);
  Instruction* readLandingPad();
  Instruction* readFuncletOperation(Opcode opcode);
  /// A comma that is followed by another operand, and not by metadata.
  bool acceptOperandComma();
  void readTrailers(Instruction* instruction);

  // --- read_memory.cpp
  Instruction* readAlloca();
  Instruction* readAccess(Opcode opcode, Flags flags);
  Instruction* readGetElementPtr();
  Type* readLeadingType(Opcode opcode);
  void checkAccess(unsigned addressIndex, const Type* accessed);
  Ordering readOrdering();

  // --- read_calls.cpp
  /// Null for a call of `llvm.dbg.*`, which becomes a record.
  Instruction* readCall(Opcode opcode);
  /// The values go into `operands_`.
  void readArguments(SmallVector<Type*>& types, SmallVector<AttributeSet>& attributes);
  /// Of an `invoke` or a `callbr`.
  void readCallSuccessors(Opcode opcode);
  Constant* readInlineAssembly();
  SmallVector<OperandBundle, 1> readBundles();
  Value* resolveCallee(const Name& name, Type* functionType);
  void readDebugRecord(std::string_view kind, bool isCall);
  Value* readRecordedValue();
  /// One value, none, or a `!DIArgList`.
  void readRecordedValues(DebugRecord& record);
  void readEndOfDebugCall(DebugRecord& record, std::string_view kind);
  /// What follows the type `metadata` in a call.
  Constant* readMetadataArgument();

  Function* function_ = nullptr;
  Block* block_ = nullptr;
  bool blockEnded_ = false;
  bool hasErrors_ = false;
  /// A line was skipped, so it is not known whether the block has ended or what number comes next.
  bool lostTrack_ = false;

  NameTable<Local> locals_;
  std::vector<EarlyUse> earlyUses_;
  HashSet<std::string> excused_; ///< Names on lines with errors, which may have been meant to define them.
  uint32_t nextNumber_ = 0;

  // Of the instruction being read.
  SourceOffset start_ = 0;
  Flags tailFlags_ = 0;
  std::vector<Value*> operands_;
  std::vector<SourceOffset> operandOffsets_;
  std::optional<Atomicity> atomicity_;
};

} // namespace miniopt
