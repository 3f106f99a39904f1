#include "interp/debugger/expressions.h"

#include "interp/debugger/breakpoints.h"
#include "interp/debugger/command_error.h"
#include "interp/debugger/variables.h"
#include "interp/memory.h"
#include "ir/limits.h"
#include "ir/module.h"
#include "ir/names.h"
#include "support/text.h"

#include <charconv>

namespace miniopt::interp {
namespace {

// Each of these opens a level of recursion, and of a type.
constexpr std::string_view Openers = "*&{[(";
constexpr ptrdiff_t MostOpeners = 100;
// No object has more bytes.
constexpr uint64_t LongestArray = INT32_MAX;

bool isInName(char character) {
  return isLetter(character) || isDigit(character) || contains("-$._", {&character, 1});
}

bool hasMembers(const Type* type) { return type->isAggregate() || type->isVector(); }

Type* arrayOf(const Type* element, uint64_t length) {
  if (UInt128{element->allocSize()} * length > LongestArray)
    refuseCommand("no object is as large as {} times '{}'", length, toText(element));
  return element->context().arrayType(element->bare(), length);
}

std::optional<uint64_t> readNumber(std::string_view word) {
  if (word.starts_with('-')) {
    const std::optional<uint64_t> size = readCount(word.substr(1));
    return size ? std::optional(-*size) : std::nullopt;
  }
  if (!word.starts_with("0x")) return readCount(word);
  uint64_t number = 0;
  const auto [end, error] = std::from_chars(word.begin() + 2, word.end(), number, 16);
  return error == std::errc() && end == word.end() ? std::optional(number) : std::nullopt;
}

Type* scalarNamed(std::string_view word, Context& context) {
  if (word == "ptr") return context.pointerType();
  if (word == "float") return context.keywordType(TypeKind::Float);
  if (word == "double") return context.keywordType(TypeKind::Double);
  if (word == "char") return context.intType(8);
  if (word == "int") return context.intType(32);
  const uint64_t width = word.starts_with('i') ? readCount(word.substr(1)).value_or(0) : 0;
  return width != 0 && width <= WidestInteger ? context.intType(width) : nullptr;
}

} // namespace

bool Evaluator::accept(char symbol) {
  rest_ = trim(rest_);
  if (!rest_.starts_with(symbol)) return false;
  rest_.remove_prefix(1);
  return true;
}

void Evaluator::expect(char symbol) {
  if (!accept(symbol)) refuseCommand("a '{}' is missing", symbol);
}

/// With its sigil and its quotes.
std::string_view Evaluator::readWord() {
  rest_ = trim(rest_);
  size_t length = rest_.starts_with('%') || rest_.starts_with('@') ? 1 : 0;
  if (rest_.substr(length).starts_with('"'))
    length = std::min(rest_.find('"', length + 1), rest_.size() - 1) + 1;
  else
    length = std::find_if_not(rest_.begin() + length, rest_.end(), isInName) - rest_.begin();
  if (length == 0) refuseCommand("a name or a number is missing{}{}", rest_.empty() ? "" : " before ", rest_);
  return std::exchange(rest_, rest_.substr(length)).substr(0, length);
}

uint64_t Evaluator::readLength() {
  const std::string_view word = readWord();
  const std::optional<uint64_t> length = readCount(word);
  if (!length) refuseCommand("'{}' is no length", word);
  return *length;
}

Type* Evaluator::readType() {
  Type* type = nullptr;
  if (accept('[')) {
    const uint64_t length = readLength();
    expect('x');
    type = arrayOf(readType(), length);
    expect(']');
  } else {
    const std::string_view word = readWord();
    const auto named = std::ranges::find(module_.namedStructs, word, &Type::name);
    type = named != module_.namedStructs.end() ? *named : scalarNamed(word, module_.context());
    if (!type || !type->isSized()) refuseCommand("'{}' is no type with a size", word);
  }
  while (accept('*')) type = module_.context().pointerType();
  return type;
}

const Value* Evaluator::findValue(std::string_view spelled) const {
  const Value* found = nullptr;
  const std::string quoted = spellName(spelled[0], spelled.substr(1));
  const auto consider = [&](const Value* value) {
    const bool isIt = !value->type()->isVoid() && (nameOf(value) == spelled || nameOf(value) == quoted);
    // Passes may give several values one name. Then one that has been computed is meant.
    if (isIt && (!found || run_.cellsOf(value, frame_.value_or(0)))) found = value;
  };
  if (spelled.starts_with('@')) {
    module_.forEachGlobal(consider);
  } else if (frame_) {
    std::ranges::for_each(run_.functionAt(*frame_).arguments(), consider);
    forEachInstruction(run_.functionAt(*frame_), consider);
  }
  return found;
}

Term Evaluator::valueOf(const Value* value) const {
  const std::optional<std::vector<Cell>> cells = run_.cellsOf(value, frame_.value_or(0));
  if (!cells)
    refuseCommand("{} {}", nameOf(value),
                  value->is<Global>() ? "gets its place when a function that uses it is called"
                                      : "has no value yet");
  return {.type = value->type(),
          .cells = *cells,
          .pointee = guessPointee(value),
          .namesObject = value->is<Variable>() || value->is(Opcode::Alloca)};
}

Term Evaluator::variableAt(const Value* address) const {
  Term variable = dereference(valueOf(address));
  variable.pointee = guessKeptPointee(address);
  return variable;
}

/// A variable of the source, or else a value whose sigil has been left out.
Term Evaluator::named(std::string_view name) const {
  if (frame_)
    for (const SourceVariable& variable : variablesAt(run_.instructionAt(*frame_)))
      if (variable.name == name) return variableAt(variable.address);
  for (const char sigil : {'%', '@'})
    if (const Value* value = findValue(sigil + std::string(name))) {
      const Term term = valueOf(value);
      return term.namesObject ? variableAt(value) : term;
    }
  refuseCommand("there is no '{}' here", name);
}

uint64_t Evaluator::numberIn(const Term& term) const {
  if (!term.type->isInteger() && !term.type->isPointer())
    refuseCommand("'{}' is neither an integer nor a pointer", toText(term.type));
  const Cell cell = term.address ? run_.load(term.type, *term.address)[0] : term.cells[0];
  return signExtend(cell.known("the expression"), std::min(widthOf(term.type), 64U));
}

/// By the type of the variable in which the address lies; null for any other memory.
const Type* Evaluator::scalarAt(uint64_t address) const {
  const Value* maker = run_.makerOf(address);
  if (!maker || (!maker->is<Variable>() && !maker->is(Opcode::Alloca))) return nullptr;
  const Type* type = guessPointee(maker);
  uint64_t offset = Memory::offsetOf(address);
  while (type->isAggregate() && type->allocSize() != 0) {
    offset %= type->allocSize();
    const uint64_t index = type->memberIndexAt(offset);
    offset -= type->memberOffset(index);
    type = type->member(index);
  }
  return type;
}

Term Evaluator::dereference(const Term& pointer) const {
  const uint64_t address = numberIn(pointer);
  const Type* type = pointer.pointee ? pointer.pointee : scalarAt(address);
  if (!type || !type->isSized())
    refuseCommand("nothing tells what that points to; name a type, as in {{i32}} %p");
  return {.type = type, .address = address};
}

Term Evaluator::element(const Term& whole, int64_t index) const {
  if (whole.namesObject && hasMembers(whole.pointee)) return element(dereference(whole), index);
  if (!hasMembers(whole.type)) {
    Term first = dereference(whole);
    *first.address += index * first.type->allocSize();
    return first;
  }
  if (index < 0 || std::cmp_greater_equal(index, whole.type->memberCount()))
    refuseCommand("'{}' has no member {}", toText(whole.type), index);
  const Type* member = whole.type->member(index);
  if (whole.address) return {.type = member, .address = *whole.address + whole.type->memberOffset(index)};
  auto start = whole.cells.begin();
  for (int64_t earlier = 0; earlier < index; ++earlier) start += cellCount(whole.type->member(earlier));
  return {member, {start, start + cellCount(member)}};
}

Term Evaluator::readPrimary() {
  if (accept('(')) {
    Term inner = readExpression();
    expect(')');
    return inner;
  }
  const std::string_view word = readWord();
  if (const std::optional<uint64_t> number = readNumber(word))
    return {module_.context().intType(64), {{*number}}};
  if (!word.starts_with('%') && !word.starts_with('@')) return named(word);
  const Value* value = findValue(word);
  if (!value) refuseCommand("there is no {} here", word);
  return valueOf(value);
}

Term Evaluator::readUnary() {
  if (accept('*')) return dereference(readUnary());
  if (accept('&')) {
    const Term place = readUnary();
    if (!place.address) refuseCommand("only what is in memory has an address");
    return {.type = module_.context().pointerType(), .cells = {{*place.address}}, .pointee = place.type};
  }
  if (accept('{')) {
    const Type* type = readType();
    expect('}');
    return {.type = type, .address = numberIn(readUnary())};
  }
  Term term = readPrimary();
  while (accept('[')) {
    term = element(term, static_cast<int64_t>(numberIn(readExpression())));
    expect(']');
  }
  return term;
}

Term Evaluator::readExpression() {
  Term first = readUnary();
  if (!accept('@')) return first;
  if (!first.address) refuseCommand("'@' repeats what is in memory, as in *%p@4");
  return {.type = arrayOf(first.type, numberIn(readPrimary())), .address = first.address};
}

Term Evaluator::evaluate(std::string_view text) {
  if (std::ranges::count_if(text, [](char symbol) { return contains(Openers, {&symbol, 1}); }) > MostOpeners)
    refuseCommand("the expression has more than {} parts", MostOpeners);
  rest_ = text;
  Term term = readExpression();
  if (!trim(rest_).empty()) refuseCommand("the expression should end before '{}'", trim(rest_));
  return term;
}

std::string Evaluator::spell(const Term& term) const {
  return term.address ? run_.spellMemory(term.type, *term.address) : run_.spell(term.type, term.cells.data());
}

} // namespace miniopt::interp
