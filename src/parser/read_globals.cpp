#include "ir/names.h"
#include "parser/outline_reader.h"

#include <algorithm>

namespace miniopt {
namespace {

bool continuesExpression(std::string_view word) {
  return findOpcode(word) || isOneOf(word, "blockaddress splat ptrauth no_cfi dso_local_equivalent");
}

} // namespace

bool OutlineReader::readLinkage(GlobalProperties& properties) {
  const auto* linkage =
      token_.is(TokenKind::Word) ? std::ranges::find(LinkageNames, token_.text) : std::end(LinkageNames);
  const bool isWritten = linkage != std::end(LinkageNames);
  if (isWritten) {
    properties.linkage = static_cast<Linkage>(linkage - LinkageNames);
    advance();
  }
  properties.dsoLocal = acceptOneOf("dso_local dso_preemptable") == "dso_local";
  if (!acceptWord("default")) properties.visibility = acceptOneOf("hidden protected");
  properties.dllStorage = acceptOneOf("dllimport dllexport");
  return isWritten && (properties.linkage == Linkage::External || properties.linkage == Linkage::ExternWeak);
}

UnnamedAddress OutlineReader::readUnnamedAddress() {
  if (acceptWord("unnamed_addr")) return UnnamedAddress::Yes;
  if (acceptWord("local_unnamed_addr")) return UnnamedAddress::Local;
  return UnnamedAddress::No;
}

bool OutlineReader::readProperty(Global* global, std::string_view separator) {
  const SourceOffset start = token_.offset;
  if (acceptWord("align")) {
    global->alignment = readAlignment();
  } else if (acceptWord("section")) {
    global->section = readString("a section name in quotes");
  } else if (acceptWord("comdat")) {
    Name name{global->name(), 0, start};
    if (accept('(')) {
      if (!token_.is(TokenKind::Comdat)) throw unexpected("a comdat, such as '$f'");
      name = readName();
      expect(')');
    }
    global->comdat = comdatNamed(name);
  } else if (const std::string_view word =
                 acceptOneOf("gc partition code_model no_sanitize_address no_sanitize_hwaddress "
                             "sanitize_memtag sanitize_address_dyninit");
             !word.empty()) {
    if (!contains(word, "sanitize")) readString("a name in quotes");
    if (word == "gc" && global->is<Function>())
      global->as<Function>()->collector = textSince(start);
    else
      global->otherText =
          context_.saveText(fmt::format("{}{}{}", global->otherText, separator, textSince(start)));
  } else {
    return false;
  }
  return true;
}

Name OutlineReader::readDefinedName() {
  if (!token_.text.empty()) return readName();
  // LLVM takes @"" for a global without a name.
  const Name name{{}, nextGlobalNumber_, token_.offset};
  advance();
  return name;
}

void OutlineReader::checkNameIsFree(const Name& name) {
  const Global* earlier = findGlobal(name);
  if (!earlier) return;
  Diagnostic error = errorAt(name.offset, "'{}' is defined twice", name.spell('@'));
  error.note(earlier->offset, "the first {} is here",
             earlier->is<Function>() && earlier->isDeclaration() ? "declaration" : "definition");
  throw earlier->is<Function>() ? error.hint("a function has one 'define' or one 'declare', and may be "
                                             "called before it; there is no overloading")
                                : error;
}

void OutlineReader::adopt(Global* global, const Name& name, const GlobalProperties& properties) {
  static_cast<GlobalProperties&>(*global) = properties;
  global->offset = name.offset;
  global->number = name.number;
  if (!name.isNumber()) return;
  symbols_.numberedGlobals[name] = global;
  if (name.number != nextGlobalNumber_)
    forgive(errorAt(name.offset, "expected this global to be numbered '@{}'", nextGlobalNumber_),
            name.number > nextGlobalNumber_ ? static_cast<unsigned>(Feature::NumberingGaps) : NoVersion);
  nextGlobalNumber_ = std::max(nextGlobalNumber_, name.number + 1);
}

void OutlineReader::deferConstant(Global* owner, Constant*& destination, Type* type) {
  const SourceOffset start = token_.offset;
  if (startsLine() && startsEntity())
    throw unexpected("an initializer").hint("write 'zeroinitializer', or put 'external' before 'global'");
  if (token_.is(TokenKind::Word) && continuesExpression(token_.text))
    while (token_.is(TokenKind::Word)) acceptWord("inrange") ? void(readParenthesized()) : advance();
  if (token_.is('(') || token_.is('[') || token_.is('{') || token_.is('<')) {
    if (!skipBrackets()) throw errorAt(token_.offset, "this '{}' is never closed", token_.punctuation);
  } else {
    if (token_.is(TokenKind::Invalid) || token_.is(TokenKind::Unterminated) || token_.is(TokenKind::End) ||
        token_.is(','))
      throw unexpected("a value");
    advance();
  }
  if (!startsLine() && contains(source_.text().substr(previousStart_, previousEnd_ - previousStart_), "\n") &&
      !token_.is(','))
    throw unexpected("");
  symbols_.deferred.push_back({.kind = Deferred::Kind::Constant,
                               .start = start,
                               .end = previousEnd_,
                               .owner = owner,
                               .destination = &destination,
                               .type = type});
}

void OutlineReader::readVariableOrAlias() {
  const Name name = readDefinedName();
  current_ = {'@', name};
  expect('=');
  checkNameIsFree(name);
  GlobalProperties properties;
  const bool isExternal = readLinkage(properties);
  if (const SourceOffset start = token_.offset; acceptWord("thread_local")) {
    if (token_.is('(') && !isOneOf(readParenthesized(), "localdynamic initialexec localexec"))
      throw errorAt(start, "unknown thread-local model");
    properties.threadLocal = textSince(start);
  }
  properties.unnamedAddress = readUnnamedAddress();
  if (token_.isWord("alias") || token_.isWord("ifunc"))
    readAlias(name, properties);
  else
    readVariable(name, properties, isExternal);
}

void OutlineReader::readVariable(const Name& name, const GlobalProperties& properties, bool isExternal) {
  const unsigned addressSpace = readAddressSpace();
  const bool externallyInitialized = acceptWord("externally_initialized");
  const std::string_view keyword = acceptOneOf("global constant");
  if (keyword.empty()) throw unexpected("'global' or 'constant'");
  const SourceOffset typeOffset = token_.offset;
  Type* type = readValueType();
  if (!type->isData()) throw errorAt(typeOffset, "a variable cannot hold '{}'", toText(type));

  Variable* variable = module_.addVariable(name.text, type, addressSpace);
  adopt(variable, name, properties);
  variable->isConstant = keyword == "constant";
  variable->externallyInitialized = externallyInitialized;
  if (!isExternal) deferConstant(variable, variable->initializer, type);
  while (accept(',')) {
    if (token_.is(TokenKind::MetadataName))
      variable->attachments.push_back(readAttachment());
    else if (!readProperty(variable, ", "))
      throw unexpected("'align', 'section', 'comdat' or metadata");
  }
  const SourceOffset attributes = token_.offset;
  readAttributes(AttributeInfo::OnFunction);
  if (attributes != token_.offset) lateAttributes_.push_back({variable, attributes});
  if (isExternal && !startsLine() && !startsEntity())
    throw errorAt(token_.offset, "an external variable has no initializer")
        .hint("remove either 'external' or the value");
}

/// An alias may name a getelementptr or a cast with no type before it. Null if the text shows none, which is
/// reported when the expression is read.
Type* OutlineReader::peekTypeOfExpression() {
  const SourceOffset start = token_.offset;
  const bool isAddressStep = token_.isWord("getelementptr");
  while (token_.is(TokenKind::Word) && !startsEntity())
    acceptWord("inrange") ? void(readParenthesized()) : advance();
  Type* type = nullptr;
  if (accept('(') && startsType()) {
    readType();
    // A cast goes on with its operand, and a getelementptr with a comma and the type of its base.
    while (!isAddressStep && !token_.isWord("to") && !token_.is(')') && !token_.is(TokenKind::End))
      if (!token_.is('(') || !skipBrackets()) advance();
    if ((accept(',') || acceptWord("to")) && startsType()) type = readType();
  }
  seek(start);
  return type;
}

void OutlineReader::readAlias(const Name& name, const GlobalProperties& properties) {
  const bool isIFunc = token_.isWord("ifunc");
  advance();
  const SourceOffset typeOffset = token_.offset;
  Type* valueType = readType();
  if (!valueType->isData()) throw errorAt(typeOffset, "an alias cannot name '{}'", toText(valueType));
  expect(',');
  Type* targetType = startsType() ? readValueType() : nullptr;
  const Type* ownType = targetType ? targetType : peekTypeOfExpression();
  const unsigned addressSpace = ownType && ownType->isPointer() ? ownType->addressSpace() : 0;
  Alias* alias = module_.addAlias(name.text, valueType, addressSpace);
  adopt(alias, name, properties);
  alias->isIFunc = isIFunc;
  deferConstant(alias, alias->target, targetType);
  while (accept(','))
    if (!token_.isWord("partition") || !readProperty(alias, ", ")) throw unexpected("'partition'");
}

const Signature* OutlineReader::readParameters(Signature signature, Type* result) {
  SmallVector<Type*> types;
  SmallVector<AttributeSet> attributes;
  bool isVariadic = false;
  expect('(');
  readList(')', [&] {
    if (isVariadic) throw errorAt(token_.offset, "'...' must come last");
    isVariadic = accept(TokenKind::Dots);
    if (isVariadic) return;
    types.push_back(readValueType());
    attributes.push_back(readAttributes(AttributeInfo::OnParameter, types.back()));
    if (token_.is(TokenKind::Local)) readName();
  });
  signature.type = context_.functionType(result, types, isVariadic);
  signature.parameters = attributes;
  return signature.intern();
}

void OutlineReader::readFunctionTail(Function* function) {
  while (readProperty(function, " ")) {
  }
  if (acceptWord("prefix")) deferConstant(function, function->prefixData, readValueType());
  if (acceptWord("prologue")) deferConstant(function, function->prologueData, readValueType());
  if (acceptWord("personality")) deferConstant(function, function->personality, readValueType());
}

void OutlineReader::readFunction() {
  const bool isDefinition = token_.isWord("define");
  advance();
  std::vector<Attachment> attachments;
  while (!isDefinition && token_.is(TokenKind::MetadataName)) attachments.push_back(readAttachment());
  GlobalProperties properties;
  readLinkage(properties);
  Signature header{.type = nullptr, .callingConvention = readCallingConvention()};
  header.result = readAttributes(AttributeInfo::OnResult);
  const SourceOffset resultOffset = token_.offset;
  if (token_.is(TokenKind::Global))
    throw unexpected("the result type").hint("a function without a result has 'void' before its name");
  Type* result = readType();
  checkResultType(result, resultOffset);
  if (!token_.is(TokenKind::Global)) throw unexpected("the function's name").hint("it starts with '@'");
  const Name name = readDefinedName();
  current_ = {'@', name};
  const SourceOffset parameters = token_.offset;
  const Signature* signature = readParameters(header, result);
  properties.unnamedAddress = readUnnamedAddress();
  const unsigned addressSpace = readAddressSpace(symbols_.programAddressSpace);
  const SourceOffset attributes = token_.offset;
  readAttributes(AttributeInfo::OnFunction);

  if (Global* earlier = findGlobal(name); earlier && earlier->is<Function>() && earlier->isDeclaration() &&
                                          !isDefinition && earlier->linkage == properties.linkage &&
                                          &earlier->as<Function>()->signature() == signature) {
    tolerate(errorAt(name.offset, "'{}' is declared twice", currentSpelling())
                 .note(earlier->offset, "the first declaration is here")
                 .hint("LLVM accepts only one"));
    repeatedDeclarations_.push_back({earlier, attributes});
    return;
  }
  checkNameIsFree(name);
  Function* function = module_.addFunction(name.text, signature, addressSpace);
  adopt(function, name, properties);
  if (attributes != token_.offset) lateAttributes_.push_back({function, attributes});
  readFunctionTail(function);
  while (isDefinition && token_.is(TokenKind::MetadataName)) attachments.push_back(readAttachment());
  function->attachments = std::move(attachments);
  if (isDefinition) return deferBody(function, parameters);
  if (token_.is('{'))
    throw errorAt(token_.offset, "a declaration has no body").hint("use 'define' instead of 'declare'");
}

void OutlineReader::deferBody(Function* function, SourceOffset parameters) {
  if (!token_.is('{'))
    throw unexpected("'{'").hint("a function without a body needs 'declare' instead of 'define'");
  function->startBody();
  const SourceOffset open = token_.offset;
  // Looking for a missing brace reads to the end of the file, so it is not done again and again.
  if (symbols_.guessesEndsOfBodies) {
    lexer_.seekClosingLine();
    advance();
  } else if (unclosedCount_ > Diagnostics::MaxShown || !skipBrackets()) {
    ++unclosedCount_;
    do seekNextLine(token_.offset);
    while (!startsEntity());
  }
  symbols_.deferred.push_back({.kind = Deferred::Kind::Body,
                               .start = open,
                               .end = previousEnd_,
                               .owner = function,
                               .parameters = parameters});
}

void OutlineReader::readLateAttributes() {
  for (const auto& [owner, offset] : lateAttributes_) {
    seek(offset);
    const AttributeSet attributes = readAttributes(AttributeInfo::OnFunction);
    if (auto* variable = owner->as<Variable>()) {
      variable->attributes = attributes;
    } else if (const Attribute* alignment = attributes.find(Attr::Align)) {
      // A function's own `align` may stand among its attributes, but is not one.
      owner->alignment = alignment->number;
      owner->as<Function>()->setAttributes(attributes.without(context_, {Attr::Align}));
    } else {
      owner->as<Function>()->setAttributes(attributes);
    }
  }
  for (const auto& [owner, offset] : repeatedDeclarations_) {
    seek(offset);
    if (readAttributes(AttributeInfo::OnFunction).without(context_, {Attr::Align}) !=
        owner->as<Function>()->attributes())
      report(errorAt(previousStart_, "'{}' is declared again with other attributes", nameOf(owner))
                 .note(owner->offset, "the first declaration is here"));
  }
}

} // namespace miniopt
