#include "ir/float_format.h"
#include "ir/names.h"
#include "ir/type_rules.h"
#include "parser/literals.h"
#include "parser/reader.h"
#include "parser/typed_mistakes.h"

namespace miniopt {
namespace {

Diagnostic wrongKind(SourceOffset offset, std::string_view written, std::string_view kind, const Type* type) {
  return errorAt(offset, "{} is {}, but the type here is '{}'", written, kind, toText(type));
}

std::string hintForMismatch(const Value* value, const Type* written, const std::string& name, bool isTyped) {
  const Type* actual = value->type();
  const Instruction* slot = value->as(Opcode::Alloca);
  if (slot || (value->is<Variable>() && !written->isPointer())) {
    const std::string held =
        toText(slot ? slot->spelledSourceType() : value->as<Variable>()->spelledValueType());
    return fmt::format("'{}' is the address of a variable, not its value; load it first: 'load {}, {} {}'",
                       name, held, isTyped ? held + '*' : "ptr", name);
  }
  if (actual->isInteger(1) && written->isInteger())
    return fmt::format("widen it first: 'zext i1 {} to {}'", name, toText(written));
  if (actual->isInteger() && written->isInteger(1))
    return fmt::format("compare it first: 'icmp ne {} {}, 0'", toText(actual), name);
  if (actual->isInteger() && written->isFloat()) return "convert it first, with 'sitofp'";
  if (actual->isFloat() && written->isInteger()) return "convert it first, with 'fptosi'";
  if (actual->isPointer() && !written->isPointer()) return "to use the value at an address, load it first";
  if (written->isPointer()) return "this needs an address, such as the result of 'alloca' or 'getelementptr'";
  return "LLVM never converts a value by itself; add a cast, or correct the type";
}

/// What the opening brackets of a constant announce.
struct AggregateForm {
  std::string_view description;
  char closing;
  bool fitsType;
};

AggregateForm formOf(bool inBraces, bool inAngles, const Type* type) {
  if (inBraces) {
    const bool fits = type->isStruct() && !type->isOpaque() && type->isPacked() == inAngles;
    return {inAngles ? "a packed struct" : "a struct", '}', fits};
  }
  if (inAngles) return {"a vector", '>', type->isVector() && !type->isScalable()};
  return {"an array", ']', type->isArray()};
}

} // namespace

Global* Reader::findGlobal(const Name& name) const {
  return name.isNumber() ? symbols_.numberedGlobals.find(name) : symbols_.outline->findGlobal(name.text);
}

Global* Reader::resolveGlobal(const Name& name) const {
  if (Global* global = findGlobal(name)) return global;
  if (symbols_.brokenNames.contains(name.spell('@'))) throw alreadyReported();
  NearestName nearest(name.text);
  symbols_.outline->forEachGlobal([&](const Global* global) { nearest.consider(global->name()); });
  throw errorAt(name.offset, "'{}' is not defined", name.spell('@'))
      .hint("a function from a library needs a 'declare' line, and a variable an 'external global' one")
      .suggest("@", nearest.best());
}

Constant* Reader::addressOf(Global* global) const {
  if (symbols_.linked.empty()) return global;
  const Symbols::LinkedGlobal& linked = symbols_.linked[global->id()];
  return readsAliasee_ && linked.definition ? linked.definition : linked.address;
}

void Reader::checkIndexing(const Value* address, const Type* wanted, SourceOffset offset) {
  if (wanted && address->spelledType()->spelledPointee() != wanted)
    findings_.typedMistakes.push_back(explainWrongIndexing(address, wanted, offset));
}

void Reader::checkUse(const Name& name, const Value* value, const Type* written, SourceOffset definition) {
  const bool agrees = value->type() == written->bare();
  if (agrees && isTypedIndexing(value)) return checkIndexing(value, written->spelledPointee(), name.offset);
  if (agrees && (!isStrict() || written == written->bare() || written == value->spelledType())) return;
  const std::string spelled = name.spell(value->is<Constant>() ? '@' : '%');
  const bool isTyped = context_.dialect.typedPointers && !pieceHasOpaquePointer_;
  const Type* actual = isTyped ? value->spelledType() : value->type();
  Diagnostic error = errorAt(name.offset, "'{}' has type '{}', but is used as '{}'", spelled, toText(actual),
                             toText(written));
  error.note(definition, "'{}' is defined here", spelled);
  if (!agrees) throw error.hint("{}", hintForMismatch(value, written, spelled, isTyped));
  forgive(error, static_cast<unsigned>(Feature::OpaquePointers));
}

Constant* Reader::readNumberConstant(Type* type) {
  const Token token = token_;
  const bool isFloatToken = token.is(TokenKind::Float);
  advance();
  if (type->isInteger() && !isFloatToken) {
    const auto [value, isExact] = integerLiteral(token, type);
    if (!isExact)
      findings_.diagnostics.warn(errorAt(token.offset, "{} does not fit in '{}', and is read as {}",
                                         token.text, toText(type), intValue(value)->asSigned()));
    return value;
  }
  if (type->isFloat() && !token.is(TokenKind::Word)) {
    const auto [value, isExact] = floatLiteral(token, type);
    if (!isExact)
      tolerate(
          errorAt(token.offset, "{} is not exactly a '{}'", token.text, toText(type))
              .hint("LLVM wants the nearest one spelled out: {}", floatText(value->as<ConstantFloat>())));
    return value;
  }
  Diagnostic error = wrongKind(token.offset, token.text,
                               isFloatToken ? "a floating-point constant" : "an integer constant", type);
  if (type->isInteger())
    throw token.text.starts_with("0x") ? error.hint("write an integer in decimal, or as u{}", token.text)
                                       : error.hint("write a whole number, or use the type 'float'");
  if (type->isPointer()) throw error.hint("the null pointer is 'null'; other addresses need 'inttoptr'");
  throw error.hint("an aggregate of zeros is 'zeroinitializer'");
}

Constant* Reader::readBytes(Type* type) {
  const std::string bytes = withoutEscapes(token_.text);
  if (!type->isArray() || !type->element()->isInteger(8) || type->memberCount() != bytes.size())
    throw errorAt(token_.offset, "this string has type '[{} x i8]', not '{}'", bytes.size(), toText(type))
        .hint("an escape such as \\0A or \\00 is one byte, and no zero is added at the end");
  advance();
  return makeBytes(type, bytes);
}

inline Constant* Reader::readMember(const Type* aggregate, size_t index) {
  const SourceOffset offset = token_.offset;
  if (index == aggregate->memberCount())
    throw errorAt(offset, "too many values: '{}' holds {}", toText(aggregate), aggregate->memberCount());
  Type* expected = aggregate->spelledMember(index);
  Type* written = readValueType();
  if (written != expected) {
    const Diagnostic error = errorAt(offset, "this member of '{}' must be '{}', not '{}'", toText(aggregate),
                                     toText(expected), toText(written));
    if (written->bare() != expected->bare()) throw Diagnostic(error);
    forgive(error, static_cast<unsigned>(Feature::OpaquePointers));
  }
  return readConstant(written);
}

Constant* Reader::readAggregate(Type* type) {
  const Nested nested(*this);
  const SourceOffset start = token_.offset;
  const bool inAngles = accept('<');
  const bool isStruct = accept('{');
  if (!inAngles && !isStruct) expect('[');
  const AggregateForm form = formOf(isStruct, inAngles, type);
  if (!form.fitsType) throw wrongKind(start, "this", form.description, type);

  SmallVector<Constant*> members;
  readList(form.closing, [&] { members.push_back(readMember(type, members.size())); });
  if (isStruct && inAngles) expect('>');
  if (members.size() != type->memberCount())
    throw errorAt(start, "'{}' needs {}, but this has {}", toText(type),
                  countOf(type->memberCount(), "value"), members.size())
        .hint("unlike C, LLVM does not fill the rest with zeros");
  return makeAggregate(type, members);
}

Constant* Reader::readSplat(Type* type) {
  const Nested nested(*this);
  const SourceOffset start = previousStart_;
  needs(Feature::SplatSyntax);
  expect('(');
  Constant* lane = readTypedConstant();
  expect(')');
  if (!type->isVector() || type->element() != lane->type())
    throw wrongKind(start, "this", fmt::format("a vector of '{}'", toText(lane->type())), type);
  return makeSplat(type, lane);
}

Constant* Reader::readBlockAddress() {
  expect('(');
  if (!token_.is(TokenKind::Global)) throw unexpected("a function");
  auto* function = resolveGlobal(currentName())->as<Function>();
  if (!function) throw unexpected("a function");
  advance();
  expect(',');
  if (!token_.is(TokenKind::Local)) throw unexpected("a label");
  const Name label = readName();
  expect(')');
  Type* type = context_.typedPointer(context_.intType(8), function->type()->addressSpace());
  if (function->hasBody() && !symbols_.linked.empty()) {
    Global* definition = symbols_.linked[function->id()].definition;
    // Another file's body was chosen. Nothing can jump to this block, and its address need only not be null.
    Constant* const one = makeInt(context_.intType(32), 1);
    if (!definition)
      return makeCompound(
          {.kind = ValueKind::Expression, .type = type, .parts = {&one, 1}, .opcode = Opcode::IntToPtr});
    function = definition->as<Function>();
  }
  if (!function->hasBody())
    throw errorAt(label.offset, "'{}' has no block '{}'", nameOf(function), label.spell('%'));
  findings_.blockAddresses.push_back({function, label});
  Constant* const parts[] = {function};
  return makeCompound(
      {.kind = ValueKind::BlockAddress, .type = type, .parts = parts, .text = label.spell('%')});
}

Flags Reader::readFlags(Opcode opcode) {
  Flags flags = 0;
  // Types come next far more often than flags, and no flag has a digit second.
  while (token_.is(TokenKind::Word) && info(opcode).allowedFlags != 0 && !isDigit(token_.text.data()[1])) {
    const Flags flag = findFlag(token_.text);
    if (flag == 0) break;
    if ((flag & ~info(opcode).allowedFlags) != 0)
      throw errorAt(token_.offset, "'{}' cannot be '{}'", info(opcode).name, token_.text);
    flags |= flag;
    advance();
  }
  if ((flags & flag::InBounds) != 0) flags &= ~flag::NoUnsignedSignedWrap; // It is implied.
  needs(versionNeededFor(opcode, flags));
  return flags;
}

Predicate Reader::readPredicate(Opcode compare) {
  const std::optional<Predicate> predicate =
      token_.is(TokenKind::Word) ? findPredicate(compare, token_.text) : std::nullopt;
  if (!predicate)
    throw unexpected(fmt::format("a predicate for '{}'", info(compare).name))
        .hint("use one of: {}", predicateNames(compare));
  advance();
  return *predicate;
}

void Reader::readAddressOperands(CompoundKey& key, SmallVector<Constant*>& parts) {
  const SourceOffset start = token_.offset;
  key.sourceType = readType();
  if (!key.sourceType->isSized())
    throw errorAt(start, "getelementptr cannot step over '{}', which has no size", toText(key.sourceType));
  SmallVector<SourceOffset> offsets;
  expect(',');
  do {
    if (acceptWord("inrange")) key.inRangePart = parts.size();
    offsets.push_back(token_.offset);
    parts.push_back(readTypedConstant());
  } while (accept(','));
  const SmallVector<Value*> operands(parts.begin(), parts.end());
  TypeProblem problem;
  Type* indexed = indexedType(key.sourceType, operands, &problem);
  if (!indexed) throw errorAt(offsets[problem.operandIndex], "{}", problem.message).hint("{}", problem.hint);
  key.type = addressType(indexed, operands);
}

Constant* Reader::readExpression() {
  const Nested nested(*this);
  const SourceOffset start = token_.offset;
  const OpcodeInfo* row = token_.is(TokenKind::Word) ? findOpcode(token_.text) : nullptr;
  if (!row || (startsLine() && lastVersionWithExpression(row->opcode) == 0)) throw unexpected("a value");
  if (lastVersionWithExpression(row->opcode) == 0)
    throw errorAt(start, "'{}' cannot be part of a constant or an operand", row->name)
        .hint("give the instruction a line and a name of its own, and use the name here");
  advance();
  CompoundKey key{.kind = ValueKind::Expression, .type = nullptr, .opcode = row->opcode};
  key.flags = readFlags(key.opcode);
  if (isCompare(key.opcode)) key.predicate = readPredicate(key.opcode);
  if (key.opcode == Opcode::PtrToAddr) needs(Feature::PtrToAddr);
  if (key.opcode == Opcode::GetElementPtr && acceptWord("inrange")) {
    needs(Feature::InRangeBounds);
    key.text = readParenthesized();
  }
  if (!accept('('))
    throw unexpected("'('").hint("a constant expression has its operands in parentheses; an instruction "
                                 "needs a line and a name of its own");

  SmallVector<Constant*> parts;
  if (key.opcode == Opcode::GetElementPtr) {
    readAddressOperands(key, parts);
  } else if (isCast(key.opcode)) {
    parts.push_back(readTypedConstant());
    expectWord("to");
    key.type = readValueType();
  } else {
    for (size_t index = 0; index < operandCountOf(key.opcode); ++index) {
      if (index != 0) expect(',');
      parts.push_back(readTypedConstant());
    }
  }
  expect(')');
  const SmallVector<Value*> operands(parts.begin(), parts.end());
  if (const auto problem = checkOperation(key.opcode, key.type, operands))
    throw errorAt(start, "{}", problem->message).hint("{}", problem->hint);
  if (!key.type) key.type = resultTypeOf(key.opcode, operands);
  key.parts = parts;
  return makeCompound(key);
}

Constant* Reader::readWordConstant(Type* type) {
  const std::string_view word = token_.text;
  const SourceOffset start = token_.offset;
  if (word.starts_with("u0x") || word.starts_with("s0x")) return readNumberConstant(type);
  if (acceptWord("null")) {
    if (!type->isPointer()) throw wrongKind(start, "null", "a pointer", type);
    return makeZero(type);
  }
  if (acceptWord("true") || acceptWord("false")) {
    if (!type->isInteger(1)) throw wrongKind(start, word, "an 'i1'", type).hint("write 1 or 0");
    return makeBool(context_, word == "true");
  }
  if (acceptWord("zeroinitializer")) return makeZero(type);
  if (acceptWord("undef")) return makeUndef(type);
  if (acceptWord("poison")) {
    needs(Feature::Poison);
    return makePoison(type);
  }
  if (type->is(TypeKind::Token) && acceptWord("none")) return makeZero(type);
  if (acceptWord("splat")) return readSplat(type);
  if (word == "ptrauth") throw unsupported(start, "'ptrauth' constants");
  if (acceptWord("no_cfi") || acceptWord("dso_local_equivalent")) {
    if (!token_.is(TokenKind::Global)) throw unexpected("a function");
    Constant* const parts[] = {readConstant(type)};
    return makeCompound(
        {.kind = ValueKind::Wrapped, .type = parts[0]->spelledType(), .parts = parts, .text = word});
  }
  return readComputedConstant(type);
}

Constant* Reader::readComputedConstant(Type* type) {
  const std::string_view word = token_.text;
  const SourceOffset start = token_.offset;
  if (word != "blockaddress" && !findOpcode(word)) {
    NearestName nearest(word);
    for (const std::string_view known :
         split("null true false undef poison zeroinitializer getelementptr bitcast", ' '))
      nearest.consider(known);
    throw unexpected("a value")
        .hint("a local name starts with '%', and a global one with '@'")
        .suggest("", nearest.best());
  }

  Constant* constant = acceptWord("blockaddress") ? readBlockAddress() : readExpression();
  if (constant->type() != type->bare())
    throw wrongKind(start, "this", fmt::format("a constant of type '{}'", toText(constant->spelledType())),
                    type);
  if (isTypedIndexing(constant))
    checkIndexing(constant, type->spelledPointee(), start);
  else if (isStrict() && type != type->bare() && constant->spelledType() != type)
    forgive(wrongKind(start, "this", fmt::format("a constant of type '{}'", toText(constant->spelledType())),
                      type),
            static_cast<unsigned>(Feature::OpaquePointers));
  return constant;
}

Constant* Reader::readConstant(Type* type) {
  if (type->is(TypeKind::Label) || type->is(TypeKind::Metadata))
    throw errorAt(token_.offset, "no constant has type '{}'", toText(type));
  switch (token_.kind) {
  case TokenKind::Integer:
  case TokenKind::Float: return readNumberConstant(type);
  case TokenKind::Word: return readWordConstant(type);
  case TokenKind::Bytes: return readBytes(type);
  case TokenKind::Global: {
    const Name name = readName();
    Global* global = resolveGlobal(name);
    Constant* address = addressOf(global);
    checkUse(name, address, type, global->offset);
    return address;
  }
  case TokenKind::Local:
    throw errorAt(token_.offset, "'{}' is not a constant, and only a constant can stand here", spelling());
  case TokenKind::String:
    throw unexpected("a value").hint("a string constant starts with c, as in c\"text\\00\"");
  default:
    if (token_.is('[') || token_.is('{') || token_.is('<')) return readAggregate(type);
    throw unexpected("a value");
  }
}

} // namespace miniopt
