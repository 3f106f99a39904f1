#include "ir/type_rules.h"
#include "parser/body_reader.h"

namespace miniopt {
namespace {

/// What to say about opcodes that people make up.
std::string_view hintForInvented(std::string_view word) {
  if (isOneOf(word, "move mov copy assign"))
    return "LLVM has no copy instruction: use the value itself, merge values with 'phi', or keep a variable "
           "in an 'alloca'";
  if (isOneOf(word, "div idiv")) return "use 'sdiv', 'udiv' or 'fdiv'";
  if (isOneOf(word, "mod rem")) return "use 'srem', 'urem' or 'frem'";
  if (isOneOf(word, "jmp jump goto")) return "use 'br label %name'";
  if (word == "return") return "use 'ret'";
  if (word == "cmp") return "use 'icmp' or 'fcmp'";
  if (word == "neg") return "use 'sub i32 0, %x' or 'fneg'";
  if (word == "not") return "use 'xor i1 %x, true'";
  return "";
}

Flags tailFlagFor(std::string_view word) {
  if (word == "tail") return flag::Tail;
  return word == "musttail" ? flag::MustTail : flag::NoTail;
}

} // namespace

Value* BodyReader::readValue(Type* type) {
  if (token_.is(TokenKind::Local) && !type->is(TypeKind::Metadata)) return useLocal(readName(), type);
  return type->is(TypeKind::Metadata) ? readMetadataArgument() : readConstant(type);
}

Value* BodyReader::addOperand() {
  const SourceOffset start = token_.offset;
  Type* type = readValueType();
  if (type->is(TypeKind::Label)) throw errorAt(start, "a label cannot stand here");
  operandOffsets_.push_back(token_.offset);
  return operands_.emplace_back(readValue(type));
}

Block* BodyReader::readBlockName() {
  if (!token_.is(TokenKind::Local))
    throw unexpected("a block's name").hint("where a label is used, it starts with '%'");
  return useLocal(readName(), context_.keywordType(TypeKind::Label))->as<Block>();
}

void BodyReader::addSuccessor() {
  expectWord("label");
  operands_.push_back(readBlockName());
}

Instruction* BodyReader::create(Opcode opcode, Type* type) {
  return function_->createInstruction(opcode, type, operands_);
}

bool BodyReader::acceptOperandComma() {
  if (!token_.is(',')) return false;
  // Looking at the next character is far cheaper than lexing ahead, and nearly always enough.
  const char* next = source_.text().data() + lexer_.offset();
  if (!(next[0] == ' ' && isLetter(next[1])) && peek().is(TokenKind::MetadataName)) return false;
  advance();
  return true;
}

Opcode BodyReader::readOpcode() {
  const OpcodeInfo* row = token_.is(TokenKind::Word) ? findOpcode(token_.text) : nullptr;
  tailFlags_ = 0;
  if (row) {
    advance();
    return row->opcode;
  }
  if (const std::string_view word = acceptOneOf("tail musttail notail"); !word.empty()) {
    tailFlags_ = tailFlagFor(word);
    expectWord("call");
    return Opcode::Call;
  }
  const bool isAssigned = token_.offset != start_;
  if (isAssigned && (startsType() || token_.is(TokenKind::Integer) || token_.is(TokenKind::Float) ||
                     token_.is(TokenKind::Global)))
    throw errorAt(token_.offset, "expected an opcode, found '{}'", spelling())
        .hint("{}", hintForInvented("copy"));
  if (token_.is(TokenKind::Invalid) || token_.is(TokenKind::Unterminated) ||
      (isAssigned && !token_.is(TokenKind::Word)))
    throw unexpected("an opcode");
  if (!token_.is(TokenKind::Word))
    throw errorAt(token_.offset, "expected an instruction or a label, found '{}'", spelling());
  if (token_.text == "uselistorder") throw unsupported(token_.offset, "'uselistorder' directives");
  if (peek().is(':')) throw errorAt(token_.offset, "a label has no space before its ':'");
  Diagnostic error = errorAt(token_.offset, "unknown opcode '{}'", token_.text);
  if (const std::string_view hint = hintForInvented(token_.text); !hint.empty()) throw error.hint("{}", hint);
  if (peek().is('=')) throw error.hint("a value's name starts with '%'");
  NearestName nearest(token_.text);
  for (const OpcodeInfo& known : opcode_rows::Rows) nearest.consider(known.name);
  throw error.suggest("", nearest.best());
}

Instruction* BodyReader::readInstruction() {
  operands_.clear();
  operandOffsets_.clear();
  atomicity_.reset();
  const Opcode opcode = readOpcode();
  const Flags flags = readFlags(opcode) | tailFlags_;
  Instruction* instruction = nullptr;
  if (info(opcode).shape == Shape::Call)
    instruction = readCall(opcode);
  else if (isAnyOf(opcode, Opcode::Load, Opcode::Store, Opcode::Fence, Opcode::CmpXchg, Opcode::AtomicRmw))
    instruction = readAccess(opcode, flags);
  else
    instruction = info(opcode).shape == Shape::Special ? readSpecial(opcode) : readOperation(opcode);
  if (instruction) {
    instruction->addFlags(flags);
    instruction->setOffset(start_);
  }
  return instruction;
}

/// Arithmetic, casts, compares, and the opcodes that are just a list of operands.
Instruction* BodyReader::readOperation(Opcode opcode) {
  const Predicate predicate = isCompare(opcode) ? readPredicate(opcode) : Predicate{};
  Type* result = nullptr;
  if (isBinary(opcode) || isCompare(opcode)) {
    Type* type = readValueType();
    const auto addUntypedOperand = [&] {
      operandOffsets_.push_back(token_.offset);
      operands_.push_back(readValue(type));
    };
    addUntypedOperand();
    expect(',');
    if (token_.is(TokenKind::Word) && startsType())
      throw errorAt(token_.offset, "the type is written only once, before the first operand");
    addUntypedOperand();
  } else {
    for (size_t index = 0; index < operandCountOf(opcode); ++index) {
      if (index != 0) expect(',');
      addOperand();
    }
  }
  if (isCast(opcode)) {
    expectWord("to");
    result = readValueType();
  }
  if (const auto problem = checkOperation(opcode, result, operands_))
    throw errorAt(operandOffsets_[problem->operandIndex], "{}", problem->message).hint("{}", problem->hint);
  if (opcode == Opcode::Freeze) needs(Feature::Freeze);
  if (opcode == Opcode::PtrToAddr) needs(Feature::PtrToAddr);
  Instruction* instruction = create(opcode, result ? result : resultTypeOf(opcode, operands_));
  instruction->setPredicate(predicate);
  return instruction;
}

Instruction* BodyReader::readSpecial(Opcode opcode) {
  switch (opcode) {
  case Opcode::Br: return readBranch();
  case Opcode::Switch: return readSwitch();
  case Opcode::Phi: return readPhi();
  case Opcode::Alloca: return readAlloca();
  case Opcode::GetElementPtr: return readGetElementPtr();
  case Opcode::ExtractValue:
  case Opcode::InsertValue: return readAggregateAccess(opcode);
  case Opcode::LandingPad: return readLandingPad();
  case Opcode::Unreachable: break;
  case Opcode::Ret:
    if (startsLine() && (!startsType() || peek().is('=')))
      throw unexpected("a type").hint("to return nothing, write 'ret void'");
    if (token_.isWord("void") && !peek().is('('))
      advance();
    else
      addOperand();
    break;
  case Opcode::IndirectBr:
    addOperand();
    expect(',');
    expect('[');
    readList(']', [&] { addSuccessor(); });
    break;
  case Opcode::VaArg:
    addOperand();
    expect(',');
    return create(opcode, readValueType());
  default: return readFuncletOperation(opcode);
  }
  return create(opcode, context_.voidType());
}

Instruction* BodyReader::readBranch() {
  if (token_.is(TokenKind::Local) && !symbols_.types.find(currentName()).type)
    throw unexpected("'label' or 'i1'");
  if (token_.isWord("label")) {
    addSuccessor();
    return create(Opcode::Br, context_.voidType());
  }
  addOperand();
  for (int successor = 0; successor < 2; ++successor) {
    expect(',');
    addSuccessor();
  }
  return create(Opcode::CondBr, context_.voidType());
}

Instruction* BodyReader::readSwitch() {
  addOperand();
  expect(',');
  addSuccessor();
  expect('[');
  SmallVector<Constant*> values;
  while (!accept(']')) {
    if (token_.is(',')) throw errorAt(token_.offset, "there is no comma between the cases of a switch");
    values.push_back(readTypedConstant());
    expect(',');
    addSuccessor();
  }
  Instruction* instruction = create(Opcode::Switch, context_.voidType());
  for (unsigned index = 0; index < values.size(); ++index) instruction->setCaseValue(index, values[index]);
  return instruction;
}

Instruction* BodyReader::readPhi() {
  Type* type = readValueType();
  SmallVector<Block*> blocks;
  for (bool more = token_.is('['); more; more = acceptOperandComma()) {
    expect('[');
    operands_.push_back(readValue(type));
    expect(',');
    blocks.push_back(readBlockName());
    expect(']');
  }
  Instruction* phi = create(Opcode::Phi, type);
  for (unsigned index = 0; index < blocks.size(); ++index) phi->setIncomingBlock(index, blocks[index]);
  return phi;
}

Instruction* BodyReader::readAggregateAccess(Opcode opcode) {
  Type* whole = addOperand()->spelledType();
  if (opcode == Opcode::InsertValue) {
    expect(',');
    addOperand();
  }
  expect(',');
  Type* member = whole;
  do {
    const uint64_t index = readNumber("an index", UINT32_MAX);
    if (!member->isAggregate() || index >= member->memberCount())
      throw errorAt(previousStart_, "'{}' has no member {}", toText(member), index);
    member = member->spelledMember(index);
    operands_.push_back(makeInt(context_.intType(32), index));
  } while (acceptOperandComma());
  return create(opcode, opcode == Opcode::InsertValue ? whole : member);
}

Instruction* BodyReader::readLandingPad() {
  Type* type = readValueType();
  const bool isCleanup = acceptWord("cleanup");
  for (std::string_view clause; !(clause = acceptOneOf("catch filter")).empty();) {
    const SourceOffset start = token_.offset;
    if (operands_.emplace_back(readTypedConstant())->type()->isArray() != (clause == "filter"))
      throw errorAt(start, "'filter' takes an array, and 'catch' a pointer");
  }
  Instruction* pad = create(Opcode::LandingPad, type);
  if (isCleanup) pad->addFlags(flag::Cleanup);
  return pad;
}

/// The instructions of Windows exception handling. The first operand is always the enclosing pad.
Instruction* BodyReader::readFuncletOperation(Opcode opcode) {
  Type* token = context_.keywordType(TypeKind::Token);
  const bool isReturn = opcode == Opcode::CatchRet || opcode == Opcode::CleanupRet;
  expectWord(isReturn ? "from" : "within");
  operands_.push_back(readValue(token));
  if (!isReturn) {
    expect('[');
    readList(']', [&] { opcode == Opcode::CatchSwitch ? addSuccessor() : void(addOperand()); });
  }
  bool unwindsToCaller = false;
  if (isTerminator(opcode)) {
    expectWord(opcode == Opcode::CatchRet ? "to" : "unwind");
    unwindsToCaller = opcode != Opcode::CatchRet && acceptWord("to");
    unwindsToCaller ? expectWord("caller") : addSuccessor();
  }
  Instruction* instruction = create(opcode, isReturn ? context_.voidType() : token);
  if (unwindsToCaller) instruction->addFlags(flag::UnwindsToCaller);
  return instruction;
}

void BodyReader::readTrailers(Instruction* instruction) {
  const Opcode opcode = instruction->opcode();
  const bool isAtomicUpdate = opcode == Opcode::CmpXchg || opcode == Opcode::AtomicRmw;
  const bool takesAlignment = isAtomicUpdate || opcode == Opcode::Load || opcode == Opcode::Store;
  SmallVector<Attachment, 4> attachments;
  while (accept(',')) {
    if (takesAlignment && acceptWord("align")) {
      instruction->setAlignment(readAlignment());
      if (isAtomicUpdate) needs(Feature::AlignOnAtomics);
    } else if (!token_.is(TokenKind::MetadataName)) {
      throw unexpected(takesAlignment ? "'align' or metadata" : "metadata")
          .hint("'{}' has no more operands", info(opcode).name);
    } else if (const Attachment attachment = readAttachment(NodeUser::Instruction);
               attachment.name == "dbg") {
      instruction->setLocation(attachment.node);
    } else {
      attachments.push_back(attachment);
    }
  }
  if (!attachments.empty()) instruction->setAttachments(attachments);
}

} // namespace miniopt
