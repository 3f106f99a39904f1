#include "ir/limits.h"
#include "parser/reader.h"

#include <algorithm>

namespace miniopt {
namespace {

bool isIntegerType(std::string_view word) {
  return word.size() > 1 && word[0] == 'i' && std::ranges::all_of(word.substr(1), isDigit);
}

std::optional<TypeKind> findKeywordType(std::string_view word) {
  for (unsigned kind = 0; kind < KeywordTypeCount; ++kind)
    if (typeKeyword(static_cast<TypeKind>(kind)) == word) return static_cast<TypeKind>(kind);
  return std::nullopt;
}

/// The IR type that someone who wrote `word` probably meant.
std::string meantType(std::string_view word) {
  constexpr std::pair<std::string_view, std::string_view> FromOtherLanguages[] = {
      {"int", "i32"},   {"char", "i8"},   {"bool", "i1"},    {"long", "i64"},
      {"short", "i16"}, {"f32", "float"}, {"f64", "double"}, {"u32", "i32"}};
  for (const auto& [foreign, type] : FromOtherLanguages)
    if (word == foreign) return std::string(type);
  NearestName nearest(word);
  for (const std::string_view type : split("i1 i8 i32 i64 ptr void label float double", ' '))
    nearest.consider(type);
  return nearest.best();
}

bool canBeStored(const Type* type) { return type->isData() && !type->isFunction(); }

} // namespace

bool Reader::startsType() const {
  if (!token_.is(TokenKind::Word))
    return token_.is(TokenKind::Local) || token_.is('[') || token_.is('{') || token_.is('<');
  return isIntegerType(token_.text) || token_.text == "ptr" || findKeywordType(token_.text);
}

Type* Reader::readWordType() {
  const std::string_view word = token_.text;
  if (isIntegerType(word)) {
    unsigned width = 0;
    for (const char digit : word.substr(1)) width = std::min(width * 10 + (digit - '0'), WidestInteger + 1);
    if (width == 0 || width > WidestInteger)
      throw errorAt(token_.offset, "an integer type has from 1 to {} bits", WidestInteger);
    advance();
    return context_.intType(width);
  }
  if (acceptWord("ptr")) {
    findings_.sawOpaquePointer = pieceHasOpaquePointer_ = true;
    Type* pointer = context_.pointerType(readAddressSpace());
    if (token_.is('*'))
      throw errorAt(token_.offset, "'ptr*' is not a type").hint("a pointer to a pointer is just 'ptr'");
    return pointer;
  }
  if (const std::optional<TypeKind> kind = findKeywordType(word)) {
    advance();
    return context_.keywordType(*kind);
  }
  // For LLVM an integer type ends with its digits, as in `i8addrspace(1)*`.
  if (const size_t end = word.find("addrspace");
      end != std::string_view::npos && isIntegerType(word.substr(0, end))) {
    token_.text = word.substr(0, end);
    lexer_.seek(token_.offset + end);
    return readWordType();
  }
  if (word == "target") throw unsupported(token_.offset, "target extension types");
  throw unexpected("a type").suggest("", meantType(word));
}

Type* Reader::readNamedType() {
  const Name name = currentName();
  Symbols::NamedType named = symbols_.types.find(name);
  if (!named.type && symbols_.isComplete) {
    if (symbols_.brokenNames.contains(name.spell('%'))) throw alreadyReported();
    const std::string nearest =
        symbols_.types.nearestTo(name, [](const auto& entry) { return entry.isDefined; });
    Diagnostic error = errorAt(name.offset, "expected a type, and there is none named '{}'", name.spell('%'));
    throw nearest.empty()
        ? error.hint("if this is a value, its type must come first, as in 'i32 {}'", name.spell('%'))
        : error.suggest("%", nearest);
  }
  if (!named.type) {
    named =
        symbols_.types[name] = {.type = context_.createNamedStruct(name.spell('%')), .offset = name.offset};
    symbols_.earlyTypes.push_back(name);
  }
  expandedSize_ += named.expandedSize;
  advance();
  return named.type;
}

Type* Reader::readMemberType() {
  const SourceOffset start = token_.offset;
  Type* type = readType();
  if (!canBeStored(type)) throw errorAt(start, "an array, vector or struct cannot hold '{}'", toText(type));
  return type;
}

SmallVector<Type*> Reader::readFields(bool packed) {
  SmallVector<Type*> fields;
  readList('}', [&] { fields.push_back(readMemberType()); });
  if (packed) expect('>');
  return fields;
}

Type* Reader::readSequenceType(char closing) {
  const bool isVector = closing == '>';
  const bool isScalable = isVector && acceptWord("vscale");
  if (isScalable) expectWord("x");
  const SourceOffset start = token_.offset;
  const uint64_t length = readNumber("a length");
  expectWord("x");
  Type* element = readMemberType();
  expect(closing);
  if (!isVector) return context_.arrayType(element, length);
  if (length > MostLanes) throw unsupported(start, fmt::format("vectors of more than {} lanes", MostLanes));
  if (length == 0 || !(element->isInteger() || element->isFloat() || element->isPointer()))
    throw errorAt(start, "a vector holds one or more integers, floats or pointers");
  return context_.vectorType(element, length, isScalable);
}

Type* Reader::readBaseType() {
  if (token_.is(TokenKind::Word)) return readWordType();
  if (token_.is(TokenKind::Local)) return readNamedType();
  const Nested nested(*this);
  if (accept('[')) return readSequenceType(']');
  if (accept('{')) return context_.structType(readFields(false));
  if (!accept('<')) {
    const bool isValue = token_.is(TokenKind::Integer) || token_.is(TokenKind::Global);
    throw isValue ? unexpected("a type").hint("a value's type must come first, as in 'i32 {}'", spelling())
                  : unexpected("a type");
  }
  return accept('{') ? context_.structType(readFields(true), true) : readSequenceType('>');
}

void Reader::checkResultType(const Type* type, SourceOffset offset) const {
  if (type->isFunction() || type->is(TypeKind::Label) || type->is(TypeKind::Metadata))
    throw errorAt(offset, "a function cannot return '{}'", toText(type));
}

Type* Reader::readFunctionType(Type* result, SourceOffset start) {
  const Nested nested(*this);
  checkResultType(result, start);
  SmallVector<Type*> parameters;
  bool isVariadic = false;
  readList(')', [&] {
    if (isVariadic) throw errorAt(token_.offset, "'...' must come last");
    isVariadic = accept(TokenKind::Dots);
    if (!isVariadic) parameters.push_back(readValueType());
  });
  return context_.functionType(result, parameters, isVariadic);
}

Type* Reader::readType() {
  const SourceOffset start = token_.offset;
  Type* type = readBaseType();
  for (;;) {
    if (type->nesting() > Type::MaxNesting)
      throw errorAt(start, "this type nests deeper than the limit of {} levels", Type::MaxNesting);
    if (accept('(')) {
      type = readFunctionType(type, start);
      continue;
    }
    if (!token_.is('*') && !token_.isWord("addrspace")) return type;
    const unsigned addressSpace = readAddressSpace();
    if (!type->isData())
      throw errorAt(start, "there is no pointer to '{}'", toText(type)).hint("use 'i8*' or 'ptr'");
    expect('*');
    findings_.sawTypedPointer = true;
    type = context_.typedPointer(type, addressSpace);
  }
}

/// A short cut for three in four types of the input. Null if it does not apply.
Type* Reader::acceptUsualType() {
  if (!token_.is(TokenKind::Word)) return nullptr;
  const char* after = token_.text.data() + token_.text.size();
  const bool precedesValue = after[0] == ' ' && (after[1] == '%' || isDigit(after[1]));
  if (!precedesValue && after[0] != ',') return nullptr;
  Type* type = nullptr;
  if (token_.isWord("ptr")) {
    findings_.sawOpaquePointer = pieceHasOpaquePointer_ = true;
    type = context_.pointerType();
  } else if (token_.isWord("i32")) {
    type = context_.intType(32);
  } else if (token_.isWord("i64")) {
    type = context_.intType(64);
  }
  if (type) advance();
  return type;
}

Type* Reader::readValueType() {
  if (Type* usual = acceptUsualType()) return usual;
  const SourceOffset start = token_.offset;
  Type* type = readType();
  if (type->isVoid())
    throw errorAt(start, "no value has type 'void'").hint("a function without parameters is written '()'");
  if (type->isFunction())
    throw errorAt(start, "no value has the function type '{}'", toText(type))
        .hint("use a pointer to the function");
  return type;
}

Type* Reader::pointerTo(Type* pointee, unsigned addressSpace) {
  return context_.dialect.typedPointers ? context_.typedPointer(pointee, addressSpace)
                                        : context_.pointerType(addressSpace);
}

} // namespace miniopt
