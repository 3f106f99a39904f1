#include "parser/body_reader.h"
#include "parser/typed_mistakes.h"

#include <algorithm>

namespace miniopt {
namespace {

constexpr std::string_view DebugPrefix = "llvm.dbg.";

std::optional<DebugRecord::Kind> findRecordKind(std::string_view name) {
  // Up to LLVM 16 this said that a variable lives at an address from here on.
  if (name == "addr") return DebugRecord::Kind::Declare;
  const auto* known = std::ranges::find(DebugRecord::KindNames, name);
  if (known == std::end(DebugRecord::KindNames)) return std::nullopt;
  return static_cast<DebugRecord::Kind>(known - DebugRecord::KindNames);
}

bool isTypeOfValue(const Type* type) { return type->isData() || type->is(TypeKind::Token); }

} // namespace

Constant* BodyReader::readInlineAssembly() {
  const SourceOffset start = token_.offset;
  for (const std::string_view word : {"sideeffect", "alignstack", "inteldialect", "unwind"}) acceptWord(word);
  readString("assembly text in quotes");
  expect(',');
  // The constraint for a label, "!i", came with opaque pointers.
  if (contains(readString("constraints in quotes"), "!")) needs(Feature::OpaquePointers);
  return makeCompound(
      {.kind = ValueKind::InlineAsm, .type = context_.pointerType(), .text = textSince(start)});
}

SmallVector<OperandBundle, 1> BodyReader::readBundles() {
  SmallVector<OperandBundle, 1> bundles;
  if (!accept('[')) return bundles;
  readList(']', [&] {
    OperandBundle bundle{readString("a bundle's name in quotes"), 0};
    expect('(');
    readList(')', [&] {
      addOperand();
      ++bundle.operandCount;
    });
    bundles.push_back(bundle);
  });
  return bundles;
}

Value* BodyReader::resolveCallee(const Name& name, Type* functionType) {
  if (!name.text.starts_with("llvm.") || findGlobal(name)) return addressOf(resolveGlobal(name));
  if (symbols_.brokenNames.contains(name.spell('@'))) throw alreadyReported();
  findings_.sawUndeclaredIntrinsic = true;
  Function* intrinsic = module_.declareFunction(name.text, functionType);
  if (!intrinsic)
    throw errorAt(name.offset, "'{}' is not declared, and its calls disagree about its type",
                  name.spell('@'));
  const Diagnostic complaint =
      errorAt(name.offset, "'{}' is not declared", name.spell('@')).hint("add a 'declare' line for it");
  if (!findBuiltin(name.text) && !isStrict()) findings_.diagnostics.warn(complaint);
  forgive(complaint, static_cast<unsigned>(Feature::UndeclaredIntrinsics));
  return intrinsic;
}

void BodyReader::readArguments(SmallVector<Type*>& types, SmallVector<AttributeSet>& attributes) {
  expect('(');
  readList(')', [&] {
    if (tailFlags_ == flag::MustTail && accept(TokenKind::Dots)) return;
    if (token_.isWord("label")) throw unsupported(token_.offset, "a label as an argument");
    types.push_back(readValueType());
    attributes.push_back(token_.is(TokenKind::Local)
                             ? AttributeSet()
                             : readAttributes(AttributeInfo::OnParameter, types.back()));
    operands_.push_back(readValue(types.back()));
  });
}

void BodyReader::readCallSuccessors(Opcode opcode) {
  expectWord("to");
  addSuccessor();
  if (opcode == Opcode::Invoke) {
    expectWord("unwind");
    addSuccessor();
  } else {
    expect('[');
    readList(']', [&] { addSuccessor(); });
  }
}

Instruction* BodyReader::readCall(Opcode opcode) {
  Signature signature{.type = nullptr};
  if (!startsType()) {
    signature.callingConvention = readCallingConvention();
    signature.result = readAttributes(AttributeInfo::OnResult);
  }
  Type* calleeType = context_.pointerType(readAddressSpace(symbols_.programAddressSpace));
  const SourceOffset typeOffset = token_.offset;
  if (token_.is(TokenKind::Global))
    throw unexpected("the result type").hint("write 'call void {0}(...)' or 'call i32 {0}(...)'", spelling());
  Type* written = readType();

  const Name name = token_.is(TokenKind::Global) ? currentName() : Name();
  if (opcode == Opcode::Call && name.text.starts_with(DebugPrefix) &&
      findRecordKind(name.text.substr(DebugPrefix.size()))) {
    readDebugRecord(name.text.substr(DebugPrefix.size()), true);
    return nullptr;
  }
  // A global is looked up last, since an undeclared intrinsic takes its type from the call.
  if (accept(TokenKind::Global))
    operands_.push_back(nullptr);
  else
    operands_.push_back(acceptWord("asm") ? readInlineAssembly() : readValue(calleeType));

  SmallVector<Type*> types;
  SmallVector<AttributeSet> attributes;
  readArguments(types, attributes);
  signature.parameters = attributes;
  signature.function = readAttributes(AttributeInfo::OnFunction);
  if (signature.function.has(Attr::Align)) throw errorAt(start_, "'align' does not apply to a call");
  const SmallVector<OperandBundle, 1> bundles = readBundles();
  signature.bundles = bundles;

  if (!written->isFunction()) checkResultType(written, typeOffset);
  signature.type = written->isFunction() ? written : context_.functionType(written, types);
  if (!operands_[0]) operands_[0] = resolveCallee(name, signature.type);
  Type* result = signature.type->spelledResult();
  if (const auto* callee = operands_[0]->as<Function>(); callee && context_.dialect.typedPointers)
    if (std::optional<Diagnostic> misfit = explainCallMisfit(callee, types, result, name.offset))
      findings_.typedMistakes.push_back(std::move(*misfit));
  // A call that differs from its callee only in pointees is better served by casting arguments than the
  // callee.
  if (const auto* callee = operands_[0]->as<Function>();
      callee && !isStrict() && callee->valueType() == signature.type->bare()) {
    signature.type = callee->spelledValueType();
    result = signature.type->spelledResult();
  }

  if (opcode != Opcode::Call) readCallSuccessors(opcode);
  Instruction* call = create(opcode, result);
  call->setSignature(signature.intern());
  return call;
}

Constant* BodyReader::readMetadataArgument() {
  const SourceOffset start = token_.offset;
  MetadataField field;
  if (!startsType()) {
    field = readTupleElement(NodeUser::Other);
  } else if (Type* type = readValueType(); !token_.is(TokenKind::Local) || !isTypeOfValue(type)) {
    field = MetadataField(readConstant(type));
  } else {
    useLocal(readName(), type);
    findings_.diagnostics.warn(errorAt(
        start, "only the 'llvm.dbg' calls keep a local value as metadata; this one is read as 'undef'"));
    field = MetadataField(makeUndef(type));
  }
  if (field.kind() == MetadataField::Kind::Null) throw errorAt(start, "a metadata argument cannot be 'null'");
  Constant* const constant = field.constant();
  return makeCompound({.kind = ValueKind::Metadata,
                       .type = context_.keywordType(TypeKind::Metadata),
                       .parts = {&constant, constant ? 1U : 0U},
                       .text = field.kind() == MetadataField::Kind::String ? field.text() : "",
                       .node = field.node()});
}

/// A typed value, or null for `!{}` and `!{null}`.
Value* BodyReader::readRecordedValue() {
  if (!startsType()) {
    const SourceOffset start = token_.offset;
    // A numbered node may still be being read by another thread, but it can only be the empty one.
    const MetadataNode* node = readNode(NodeUser::DebugInfo);
    const auto isNull = [](const MetadataField& field) { return field.kind() == MetadataField::Kind::Null; };
    if (!node->hasInputNumber() && !std::ranges::all_of(node->fields, isNull))
      throw errorAt(start, "expected a value or '!{{}}'");
    return nullptr;
  }
  const SourceOffset start = token_.offset;
  Value* value = readTypedValue();
  if (!isTypeOfValue(value->type())) throw errorAt(start, "expected a value");
  return value;
}

void BodyReader::readRecordedValues(DebugRecord& record) {
  SmallVector<Value*> values;
  record.isArgumentList = token_.is(TokenKind::MetadataName) && token_.text == "DIArgList";
  if (record.isArgumentList) {
    needs(Feature::DebugArgumentLists);
    advance();
    expect('(');
    readList(')', [&] {
      if (!startsType()) throw unexpected("a value");
      values.push_back(readRecordedValue());
    });
  } else if (Value* value = readRecordedValue()) {
    values.push_back(value);
  }
  function_->setRecordValues(record, values);
}

void BodyReader::readEndOfDebugCall(DebugRecord& record, std::string_view kind) {
  record.callAttributes = readAttributes(AttributeInfo::OnFunction);
  // Other attachments mean nothing on these calls, and LLVM drops them too.
  while (accept(','))
    if (const Attachment attachment = readAttachment(NodeUser::Instruction); attachment.name == "dbg")
      record.location = attachment.node;
  if (!record.location)
    noteDebugGap(errorAt(start_, "this call of 'llvm.dbg.{}' has no '!dbg' location", kind));
}

/// Reads `#dbg_value(...)` or the rest of `call void @llvm.dbg.value(...)`, which say the same.
void BodyReader::readDebugRecord(std::string_view kind, bool isCall) {
  using Kind = DebugRecord::Kind;
  const std::optional<Kind> known = findRecordKind(kind);
  if (!known) throw unsupported(token_.offset, fmt::format("'{}'", spelling()));
  advance();
  // Created first, so that the function knows to track replaced values.
  DebugRecord* record = function_->createRecord({}, {});
  record->kind = *known;
  record->offset = start_;
  record->isTailCall = isCall && tailFlags_ == flag::Tail;

  char separator = '(';
  const auto startArgument = [&] {
    expect(std::exchange(separator, ','));
    if (isCall) expectWord("metadata");
  };
  const auto readNodeArgument = [&] {
    startArgument();
    return readNode(NodeUser::DebugInfo);
  };
  if (record->kind != Kind::Label) {
    startArgument();
    readRecordedValues(*record);
  }
  // Up to LLVM 5 an offset into the variable came next.
  bool hasOffset = false;
  if (isCall && record->kind == Kind::Value && peek().isWord("i64")) {
    expect(',');
    hasOffset = !readTypedConstant()->isZero();
  }
  record->variable = readNodeArgument();
  if (record->kind != Kind::Label) record->expression = readNodeArgument();
  if (hasOffset)
    for (Value*& value : record->values) value = makeUndef(value->spelledType());
  if (record->kind == Kind::Assign) {
    record->assignId = readNodeArgument();
    startArgument();
    record->address = readRecordedValue();
    record->addressExpression = readNodeArgument();
  }
  if (!isCall) {
    findings_.sawDebugRecord = true;
    record->location = readNodeArgument();
  }
  expect(')');
  if (isCall) readEndOfDebugCall(*record, kind);
  block_->appendRecords(DebugRecordList(record));
}

} // namespace miniopt
