#include "ir/names.h"
#include "printer/writer.h"

namespace miniopt {
namespace {

constexpr std::string_view Continuation = "\n          ";

std::string_view tailMarkerOf(const Instruction* call) {
  if (call->hasFlag(flag::MustTail)) return "musttail ";
  return call->hasFlag(flag::Tail) ? "tail " : "notail ";
}

} // namespace

void Writer::writeOperands(const Instruction* instruction, unsigned first, unsigned end) {
  for (unsigned index = first; index < end; ++index) {
    if (index != first) out_ << ", ";
    writeTyped(instruction->operand(index));
  }
}

void Writer::writeTerminator(const Instruction* instruction) {
  const unsigned count = instruction->operandCount();
  if (instruction->is(Opcode::Switch)) {
    writeOperands(instruction, 0, 2);
    out_ << " [";
    for (unsigned index = 0; index < instruction->caseCount(); ++index) {
      out_ << "\n    ";
      writeTyped(instruction->caseValue(index));
      out_ << ", ";
      writeTyped(instruction->successor(index + 1));
    }
    out_ << "\n  ]";
  } else if (instruction->is(Opcode::IndirectBr)) {
    writeTyped(instruction->operand(0));
    out_ << ", [";
    writeOperands(instruction, 1, count);
    out_ << ']';
  } else if (count == 0) {
    out_ << "void";
  } else {
    writeOperands(instruction, 0, count);
  }
}

void Writer::writeFunclet(const Instruction* instruction) {
  const bool isReturn = instruction->is(Opcode::CatchRet) || instruction->is(Opcode::CleanupRet);
  const bool endsWithBlock = instruction->isTerminator() && !instruction->hasFlag(flag::UnwindsToCaller);
  const unsigned listEnd = instruction->operandCount() - (endsWithBlock ? 1 : 0);
  out_ << (isReturn ? "from " : "within ");
  writeValue(instruction->operand(0));
  if (!isReturn) {
    out_ << " [";
    writeOperands(instruction, 1, listEnd);
    out_ << ']';
  }
  if (instruction->is(Opcode::CatchRet))
    out_ << " to ";
  else if (instruction->isTerminator())
    out_ << (endsWithBlock ? " unwind " : " unwind to caller");
  if (endsWithBlock) writeTyped(instruction->operand(listEnd));
}

void Writer::writeMemoryAccess(const Instruction* instruction) {
  const bool isPlain = instruction->isPlainAccess();
  if (instruction->is(Opcode::AtomicRmw)) out_ << instruction->atomicity().operation << ' ';
  if (instruction->is(Opcode::Load)) {
    writeType(instruction->spelledType());
    out_ << ", ";
  }
  writeOperands(instruction, 0, instruction->operandCount());
  if (const Atomicity atomicity = isPlain ? Atomicity() : instruction->atomicity();
      atomicity.ordering != Ordering::NotAtomic) {
    if (!instruction->is(Opcode::Fence)) out_ << ' ';
    if (!atomicity.scope.empty()) {
      printQuoted(out_ << "syncscope(", atomicity.scope);
      out_ << ") ";
    }
    out_ << OrderingNames[static_cast<unsigned>(atomicity.ordering)];
    if (instruction->is(Opcode::CmpXchg))
      out_ << ' ' << OrderingNames[static_cast<unsigned>(atomicity.onFailure)];
  }
  if (instruction->alignment() != 0) out_ << ", align " << instruction->alignment();
}

void Writer::writeCall(const Instruction* call) {
  const Signature& signature = call->signature();
  if (!signature.callingConvention.empty()) out_ << ' ' << signature.callingConvention;
  writeAttributes(signature.result);
  writeCodeAddressSpace(call->callee());
  out_ << ' ';
  writeType(signature.type->isVariadic() ? signature.type : signature.type->spelledResult());
  out_ << ' ';
  writeValue(call->callee());
  out_ << '(';
  Separator comma;
  for (unsigned index = 0; index < call->argumentCount(); ++index) {
    out_ << comma;
    writeType(call->argument(index)->spelledType());
    writeAttributes(signature.parameters[index]);
    out_ << ' ';
    writeValue(call->argument(index));
  }
  if (call->hasFlag(flag::MustTail) && call->function()->valueType()->isVariadic()) out_ << comma << "...";
  out_ << ')';
  writeGroupReference(signature.function);

  unsigned next = 1 + call->argumentCount();
  for (const OperandBundle& bundle : signature.bundles) {
    printQuoted(out_ << (&bundle == signature.bundles.data() ? " [ " : ", "), bundle.tag);
    out_ << '(';
    writeOperands(call, next, next + bundle.operandCount);
    out_ << (&bundle == &signature.bundles.back() ? ") ]" : ")");
    next += bundle.operandCount;
  }
  if (!call->isTerminator()) return;
  out_ << Continuation << "to ";
  writeTyped(call->operand(next));
  out_ << (call->is(Opcode::Invoke) ? " unwind " : " [");
  writeOperands(call, next + 1, call->operandCount());
  if (call->is(Opcode::CallBr)) out_ << ']';
}

inline void Writer::writePhi(const Instruction* phi) {
  writeType(phi->spelledType());
  for (unsigned index = 0; index < phi->operandCount(); ++index) {
    out_ << (index == 0 ? " [ " : ", [ ");
    writeValue(phi->operand(index));
    labels_.print(out_ << ", %", phi->incomingBlock(index));
    out_ << " ]";
  }
}

void Writer::writeLandingPad(const Instruction* pad) {
  writeType(pad->spelledType());
  if (pad->hasFlag(flag::Cleanup)) out_ << Continuation << "cleanup";
  for (const Value* clause : pad->operands()) {
    out_ << Continuation << (clause->type()->isArray() ? "filter " : "catch ");
    writeTyped(clause);
  }
}

void Writer::writeSpecial(const Instruction* instruction) {
  const Opcode opcode = instruction->opcode();
  switch (opcode) {
  case Opcode::Load:
  case Opcode::Store:
  case Opcode::Fence:
  case Opcode::CmpXchg:
  case Opcode::AtomicRmw: return writeMemoryAccess(instruction);
  case Opcode::Alloca:
  case Opcode::GetElementPtr:
    writeType(instruction->spelledSourceType());
    if (instruction->operandCount() != 0) out_ << ", ";
    writeOperands(instruction, 0, instruction->operandCount());
    if (instruction->alignment() != 0) out_ << ", align " << instruction->alignment();
    if (opcode == Opcode::Alloca) writeAddressSpace(instruction, ", ", "");
    return;
  case Opcode::Phi: return writePhi(instruction);
  case Opcode::VaArg:
    writeTyped(instruction->operand(0));
    out_ << ", ";
    return writeType(instruction->spelledType());
  case Opcode::ExtractValue:
  case Opcode::InsertValue: {
    const unsigned firstIndex = opcode == Opcode::ExtractValue ? 1 : 2;
    writeOperands(instruction, 0, firstIndex);
    for (const Value* index : instruction->operands(firstIndex)) out_ << ", " << intValue(index)->low64();
    return;
  }
  case Opcode::LandingPad: return writeLandingPad(instruction);
  default: return isIn(opcode, group::Funclet) ? writeFunclet(instruction) : writeTerminator(instruction);
  }
}

void Writer::writeInstruction(const Instruction* instruction) {
  const OpcodeInfo& row = info(instruction->opcode());
  if (!instruction->spelledType()->isVoid()) {
    labels_.print(out_ << '%', instruction);
    out_ << " = ";
  }
  if (instruction->hasFlag(flag::Tail | flag::MustTail | flag::NoTail)) out_ << tailMarkerOf(instruction);
  out_ << row.name;
  writeFlags(instruction->flags() & row.allowedFlags);
  if (row.shape != Shape::Call && row.opcode != Opcode::Unreachable) out_ << ' ';

  switch (row.shape) {
  case Shape::Compare: out_ << predicateName(instruction->predicate()) << ' '; [[fallthrough]];
  case Shape::IntBinary:
  case Shape::FloatBinary:
    writeTyped(instruction->operand(0));
    out_ << ", ";
    writeValue(instruction->operand(1));
    break;
  case Shape::Cast:
    writeTyped(instruction->operand(0));
    out_ << " to ";
    writeType(instruction->spelledType());
    break;
  case Shape::Call: writeCall(instruction); break;
  case Shape::Operands: writeOperands(instruction, 0, instruction->operandCount()); break;
  case Shape::Special:
    if (row.opcode != Opcode::Unreachable) writeSpecial(instruction);
  }
  if (instruction->location() && !marks_) {
    out_ << ", !dbg ";
    writeNodeReference(instruction->location());
  }
  writeAttachments(instruction->attachments(), ", ");
}

inline void Writer::writeRecordedValues(std::span<Value* const> values, bool isList) {
  if (isList)
    out_ << "!DIArgList(";
  else if (values.empty())
    out_ << "!{}";
  Separator between;
  for (const Value* value : values) {
    out_ << between;
    writeTyped(value);
  }
  if (isList) out_ << ')';
}

void Writer::writeRecord(const DebugRecord& record) {
  const bool isCall = !dialect_.debugRecords;
  if (isCall)
    out_ << (record.isTailCall ? "  tail call void @llvm.dbg." : "  call void @llvm.dbg.");
  else
    out_ << "    #dbg_";
  out_ << record.kindName() << '(';
  Separator comma;
  const auto startArgument = [&] { out_ << comma << (isCall ? "metadata " : ""); };
  const auto writeNodeArgument = [&](const MetadataNode* node) {
    if (!node) return;
    startArgument();
    writeNodeReference(node);
  };
  const auto writeValues = [&](std::span<Value* const> values, bool isList) {
    startArgument();
    writeRecordedValues(values, isList);
  };

  if (record.kind != DebugRecord::Kind::Label) writeValues(record.values, record.isArgumentList);
  writeNodeArgument(record.variable);
  writeNodeArgument(record.expression);
  writeNodeArgument(record.assignId);
  if (record.kind == DebugRecord::Kind::Assign)
    writeValues({&record.address, record.address ? 1U : 0U}, false);
  writeNodeArgument(record.addressExpression);
  if (isCall) {
    out_ << ')';
    writeGroupReference(record.callAttributes);
  }
  if (!marks_) {
    out_ << (isCall ? ", !dbg " : ", ");
    writeNodeReference(record.location);
  }
  out_ << (isCall ? "\n" : ")\n");
}

} // namespace miniopt
