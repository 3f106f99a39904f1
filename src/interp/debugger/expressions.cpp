#include "interp/debugger/expressions.h"

#include "interp/debugger/breakpoints.h"
#include "interp/debugger/command_error.h"
#include "interp/debugger/variables.h"
#include "interp/memory.h"
#include "ir/limits.h"
#include "ir/module.h"
#include "ir/names.h"
#include "support/text.h"

namespace miniopt::interp {
namespace {

// Each of these opens a level of recursion, and of a type.
constexpr std::string_view Openers = "*&{[(-";
constexpr ptrdiff_t MostOpeners = 100;
// From the loosest to the tightest. Where one begins with another, the longer comes first.
constexpr std::string_view OperatorLevels[] = {"== !=", "<= >= < >", "+ -", "* / %"};

/// A name of the IR, which has a sigil, may also hold what are operators in C.
size_t lengthOfName(std::string_view text, bool hasSigil) {
  const auto isInName = [&](char character) {
    return isLetter(character) || isDigit(character) || contains(hasSigil ? "$_-." : "$_", {&character, 1});
  };
  return std::min<size_t>(std::ranges::find_if_not(text, isInName) - text.begin(), text.find("->"));
}

Term addressOf(const Term& place) {
  if (!place.address) refuseCommand("only what is in memory has an address");
  return {.type = place.type->context().pointerType(),
          .cells = {{*place.address}},
          .pointee = place.type,
          .declaredPointee = place.declared};
}

/// As in C, an array stands for the address of its first element.
Term decayed(const Term& term) {
  if (!term.address || !term.type->isArray()) return term;
  return addressOf({.type = term.type->element(), .address = term.address, .declared = term.declared});
}

std::optional<bool> compare(int64_t left, std::string_view symbol, int64_t right) {
  if (symbol == "==") return left == right;
  if (symbol == "!=") return left != right;
  if (symbol == "<") return left < right;
  if (symbol == "<=") return left <= right;
  if (symbol == ">") return left > right;
  if (symbol == ">=") return left >= right;
  return std::nullopt;
}

/// In 128 bits nothing overflows.
Int128 calculate(Int128 left, std::string_view symbol, Int128 right) {
  if (symbol == "+") return left + right;
  if (symbol == "-") return left - right;
  if (symbol == "*") return left * right;
  if (right == 0) refuseCommand("the expression divides by zero");
  return symbol == "/" ? left / right : left % right;
}

Type* arrayOf(const Type* element, uint64_t length) {
  if (UInt128{element->allocSize()} * length > LargestObject)
    refuseCommand("no object is as large as {} times '{}'", length, toText(element));
  return element->context().arrayType(element->bare(), length);
}

std::optional<uint64_t> readNumber(std::string_view word) {
  if (!word.starts_with("0x")) return readCount(word);
  uint64_t number = 0;
  const auto [isNumber, reachesEnd] = readDigits(word.substr(2), number, 16);
  return isNumber && reachesEnd ? std::optional(number) : std::nullopt;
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

bool Evaluator::accept(std::string_view symbol) {
  rest_ = trim(rest_);
  if (!rest_.starts_with(symbol)) return false;
  rest_.remove_prefix(symbol.size());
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
    length += lengthOfName(rest_.substr(length), length != 0);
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

Term Evaluator::variableAt(const Value* address, const MetadataNode* declared) const {
  Term variable = dereference(valueOf(address));
  variable.pointee = guessKeptPointee(address);
  if (const Type* storage = storageOf(declared, module_.context())) {
    variable.type = storage;
    return variable.declaredAs(declared);
  }
  // An array whose length is known only when it is made.
  const Instruction* slot = address->as(Opcode::Alloca);
  if (slot && slot->operandCount() != 0 && slot->operand(0)->is<LocalValue>())
    variable.type = arrayOf(variable.type, numberIn(valueOf(slot->operand(0))));
  return variable;
}

/// A variable of the source, or else a value whose sigil has been left out.
Term Evaluator::named(std::string_view name) const {
  if (frame_)
    for (const SourceVariable& variable : variablesAt(run_.instructionAt(*frame_))) {
      if (variable.name != name) continue;
      if (variable.address->isUndefOrPoison()) refuseCommand("'{}' has been optimized away", name);
      return variableAt(variable.address, variable.type);
    }
  for (const char sigil : {'%', '@'})
    if (const Value* value = findValue(sigil + std::string(name))) {
      Term term = valueOf(value);
      if (!term.namesObject) return term;
      return variableAt(value, value->is<Variable>() ? declaredTypeOf(*value->as<Variable>()) : nullptr);
    }
  refuseCommand("there is no '{}' here", name);
}

uint64_t Evaluator::numberIn(const Term& term) const {
  if (!term.type->isInteger() && !term.type->isPointer())
    refuseCommand("'{}' is neither an integer nor a pointer", toText(term.type));
  const Cell cell = term.address ? run_.load(term.type, *term.address)[0] : term.cells[0];
  const uint64_t bits = cell.known("the expression");
  const unsigned width = std::min(widthOf(term.type), 64U);
  if (isUnsignedNumber(term.declared) || term.type->isInteger(1))
    return bits & static_cast<uint64_t>(maskOf(width));
  return signExtend(bits, width);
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
  if (pointer.address && pointer.type->isArray()) return dereference(decayed(pointer));
  const uint64_t address = numberIn(pointer);
  const Type* type = pointer.pointee ? pointer.pointee : scalarAt(address);
  if (!type || !type->isSized())
    refuseCommand("nothing tells what that points to; name a type, as in {{i32}} %p");
  return Term{.type = type, .address = address}.declaredAs(pointer.declaredPointee);
}

Term Evaluator::element(const Term& whole, int64_t index) const {
  if (whole.namesObject && Term{whole.pointee}.hasMembers()) return element(dereference(whole), index);
  if (!whole.hasMembers()) {
    Term first = dereference(whole);
    *first.address += index * first.type->allocSize();
    return first;
  }
  if (whole.hasFields()) refuseCommand("the fields of that have names, as in p.x or p->x");
  if (index < 0 || std::cmp_greater_equal(index, whole.type->memberCount()))
    refuseCommand("'{}' has no member {}", toText(whole.type), index);
  return whole.member(index);
}

/// It may also lie in a base class or an anonymous struct.
std::optional<Term> Evaluator::findField(const Term& record, std::string_view name, unsigned depth) const {
  if (!record.hasFields() || depth == DeepestType) return std::nullopt;
  for (const SourceField& candidate : fieldsOf(record.declared)) {
    if (candidate.name != name && !candidate.name.empty()) continue;
    std::optional<Term> found = fieldOf(run_, record, candidate);
    if (!found && candidate.name == name) refuseCommand("the type of '{}' is not understood", name);
    if (found && candidate.name.empty()) found = findField(*found, name, depth + 1);
    if (found) return found;
  }
  return std::nullopt;
}

Term Evaluator::field(const Term& record, std::string_view name) const {
  // As in gdb, a dot will do for an arrow.
  const Term whole = record.type->isPointer() ? dereference(record) : record;
  if (const std::optional<Term> found = findField(whole, name, 0)) return *found;
  if (whole.type->isStruct() && !whole.declared)
    refuseCommand("only a variable compiled with -g has named fields; an index picks one, as in %p[0][1]");
  refuseCommand("there is no field '{}'", name);
}

Term Evaluator::combine(const Term& left, std::string_view symbol, const Term& right) const {
  const auto first = static_cast<int64_t>(numberIn(left));
  const auto second = static_cast<int64_t>(numberIn(right));
  if (const std::optional<bool> answer = compare(first, symbol, second))
    return {module_.context().boolType(), {{*answer}}};
  if (!left.type->isPointer() && !right.type->isPointer())
    return {module_.context().intType(64), {{static_cast<uint64_t>(calculate(first, symbol, second))}}};
  if (right.type->isPointer() || !isOneOf(symbol, "+ -"))
    refuseCommand("a pointer can only be compared, or moved as in p + 1");
  Term target = dereference(left);
  *target.address += static_cast<uint64_t>(calculate(0, symbol, second)) * target.type->allocSize();
  return addressOf(target);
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
  if (accept('&')) return addressOf(readUnary());
  if (accept('-')) return combine({module_.context().intType(64), {Cell()}}, "-", readUnary());
  if (accept('{')) {
    const Type* type = readType();
    expect('}');
    return {.type = type, .address = numberIn(decayed(readUnary()))};
  }
  return readPostfix();
}

Term Evaluator::readPostfix() {
  for (Term term = readPrimary();;) {
    if (accept('[')) {
      term = element(term, static_cast<int64_t>(numberIn(readExpression())));
      expect(']');
    } else if (accept('.') || accept("->")) {
      term = field(decayed(term), readWord());
    } else {
      return term;
    }
  }
}

Term Evaluator::readOperation(size_t level) {
  if (level == std::size(OperatorLevels)) return readUnary();
  const std::vector<std::string_view> symbols = split(OperatorLevels[level], ' ');
  for (Term term = readOperation(level + 1);;) {
    const auto symbol = std::ranges::find_if(symbols, [&](std::string_view next) { return accept(next); });
    if (symbol == symbols.end()) return term;
    term = combine(decayed(term), *symbol, decayed(readOperation(level + 1)));
  }
}

Term Evaluator::readExpression() {
  Term term = readOperation(0);
  if (!accept('@')) return term;
  if (!term.address) refuseCommand("'@' repeats what is in memory, as in *%p@4");
  term.type = arrayOf(term.type, numberIn(readOperation(0)));
  return term;
}

Term Evaluator::evaluate(std::string_view text) {
  if (std::ranges::count_if(text, [](char symbol) { return contains(Openers, {&symbol, 1}); }) > MostOpeners)
    refuseCommand("the expression has more than {} parts", MostOpeners);
  rest_ = text;
  Term term = readExpression();
  if (!trim(rest_).empty()) refuseCommand("the expression should end before '{}'", trim(rest_));
  return term;
}

} // namespace miniopt::interp
