// The questions about the IR whose answers are text or numbers.
#include "api/call.h"
#include "api/questions.h"
#include "ir/effects.h"
#include "ir/names.h"
#include "pipeline/pass_table.h"
#include "printer/printer.h"

#include <mutex>

using namespace miniopt;
using namespace miniopt::api;

namespace {

std::string_view kindOf(const Value* value) {
  switch (value->kind()) {
  case ValueKind::Instruction: return "instruction";
  case ValueKind::Argument: return "argument";
  case ValueKind::Block: return "block";
  case ValueKind::Function: return "function";
  case ValueKind::Variable: return "variable";
  case ValueKind::Alias: return "alias";
  case ValueKind::Int:
  case ValueKind::WideInt: return "integer";
  case ValueKind::Float: return "float";
  case ValueKind::Zero: return "zero";
  case ValueKind::Undef: return "undef";
  case ValueKind::Poison: return "poison";
  case ValueKind::Bytes:
  case ValueKind::Aggregate: return "aggregate";
  case ValueKind::Expression: return "expression";
  default: return "constant";
  }
}

std::string_view kindOf(const Type* type) {
  switch (type->kind()) {
  case TypeKind::Void: return "void";
  case TypeKind::Integer: return "integer";
  case TypeKind::Pointer: return "pointer";
  case TypeKind::Array: return "array";
  case TypeKind::Vector: return "vector";
  case TypeKind::Struct: return "struct";
  case TypeKind::Function: return "function";
  default: return type->isFloat() ? "float" : "type";
  }
}

/// Of a named struct, whose name is kept as it is written.
std::string plainNameOf(const Type* type) {
  if (!type->isNamed()) return "";
  const std::string_view name = type->name().substr(1);
  return name.starts_with('"') ? withoutEscapes(name.substr(1, name.size() - 2)) : std::string(name);
}

std::string textOfType(const Type* type, int question) {
  switch (question) {
  case MINIOPT_KIND: return std::string(kindOf(type));
  case MINIOPT_NAME: return plainNameOf(type);
  case MINIOPT_SPELLING: return spell(type);
  case MINIOPT_DUMP: return dump(type);
  default: throw misuse("this is no question for a type");
  }
}

std::string_view plainNameOf(const Value* value) {
  if (const auto* local = value->as<LocalValue>()) return local->name();
  return value->is<Global>() ? value->as<Global>()->name() : "";
}

Opcode opcodeOf(const Value* value) {
  if (const CompoundKey* expression = keyOf(value, ValueKind::Expression)) return expression->opcode;
  if (!value->is<Instruction>()) throw View::wrongKind("an instruction", value);
  return value->opcode();
}

Predicate predicateOf(const Value* value) {
  if (!isCompare(opcodeOf(value))) throw View::wrongKind("an icmp or fcmp", value);
  const CompoundKey* expression = keyOf(value, ValueKind::Expression);
  return expression ? expression->predicate : value->as<Instruction>()->predicate();
}

std::string bytesOf(const Value* value) {
  if (const CompoundKey* bytes = keyOf(value, ValueKind::Bytes)) return std::string(bytes->text);
  const Type* type = value->type();
  const bool isZeros = isZero(value) && type->isArray() && type->element()->isInteger(8);
  if (!isZeros || type->memberCount() > Source::MaxBytes) throw View::wrongKind("a constant string", value);
  std::string zeros(type->memberCount(), '\0');
  return zeros;
}

/// As -dot-cfg draws it.
std::string graphOf(View& view, Function& function) {
  FunctionAnalyses& analyses = view.analyses(function);
  updateDebugRecords(function);
  const PassInfo& pass = *findPass("dot-cfg");
  const PassOptions options;
  const Vocabulary vocabulary(view.module, std::nullopt);
  std::vector<Remark> drawn;
  FunctionFacts facts;
  FunctionContext context({options, vocabulary, "", Journal(pass.name, nullptr, &drawn, false)}, analyses,
                          facts, {});
  pass.runOnFunction(function, context);
  return drawn.at(0).text.message;
}

std::string textOfValue(View& view, miniopt_handle subject, int question) {
  Value* value = view.value(subject);
  switch (question) {
  case MINIOPT_KIND: return std::string(kindOf(value));
  case MINIOPT_NAME: return std::string(plainNameOf(value));
  case MINIOPT_SPELLING: return dumpOperand(value);
  case MINIOPT_DUMP: return dump(value->is<Function>() ? view.body(subject) : value);
  case MINIOPT_OPCODE: return std::string(info(opcodeOf(value)).name);
  case MINIOPT_PREDICATE: return std::string(predicateName(predicateOf(value)));
  case MINIOPT_BYTES: return bytesOf(value);
  case MINIOPT_GRAPH: return graphOf(view, *view.body(subject));
  default: throw unknownQuestion(question, "miniopt_text");
  }
}

std::string textOf(View& view, miniopt_handle subject, int question) {
  if (subject == 0 && question == MINIOPT_DUMP) {
    view.requireWholeModule("print the module");
    for (Function* function : view.module.functions()) updateDebugRecords(*function);
    return dumpModule(view.module);
  }
  return view.handles.isType(subject) ? textOfType(view.handles.type(subject), question)
                                      : textOfValue(view, subject, question);
}

int64_t integerOf(const Value* value) {
  const Integer* number = intValue(value);
  if (!number || number->asSigned() != static_cast<int64_t>(number->asSigned()))
    throw View::wrongKind("an integer constant that fits 64 bits", value);
  return static_cast<int64_t>(number->asSigned());
}

int64_t widthOf(const Type* type) {
  if (!type->isInteger() && !type->isFloat()) throw misuse("'{}' has no width", spell(type));
  return static_cast<int64_t>(type->primitiveBits());
}

int64_t lengthOf(const View& view, miniopt_handle subject) {
  if (!view.handles.isType(subject)) return view.instruction(subject)->operandCount();
  const Type* type = view.handles.type(subject);
  if (!type->isAggregate() && !type->isVector()) throw misuse("'{}' has no members", spell(type));
  return static_cast<int64_t>(type->memberCount());
}

int64_t sizeOf(const Type* type) {
  return type->isSized() && type->hasKnownSize() ? static_cast<int64_t>(type->allocSize()) : -1;
}

uint64_t alignmentOf(const View& view, miniopt_handle subject) {
  const auto* global = view.value(subject)->as<Global>();
  return global ? global->alignment : withAlignment(view, subject)->alignment();
}

/// Passes on several threads may ask, and the first to do so makes the source index its lines.
int64_t lineOf(const Source& source, SourceOffset offset) {
  if (offset == NoOffset) return 0;
  static std::mutex indexing;
  const std::scoped_lock lock(indexing);
  return source.position(offset).line;
}

bool isTrueOf(View& view, miniopt_handle subject, int question) {
  switch (question) {
  case MINIOPT_IS_VARIADIC: return view.handles.type(subject)->isVariadic();
  case MINIOPT_IS_PACKED: return view.handles.type(subject)->isPacked();
  case MINIOPT_IS_DECLARATION: return view.global(subject)->isDeclaration();
  case MINIOPT_IS_TERMINATOR: return view.instruction(subject)->isTerminator();
  case MINIOPT_MAY_READ: return mayRead(view.instruction(subject));
  case MINIOPT_MAY_WRITE: return mayWrite(view.instruction(subject));
  case MINIOPT_MAY_TRAP: return (effectsOf(view.instruction(subject)) & effect::MayTrap) != 0;
  case MINIOPT_MAY_LEAVE: return !alwaysContinues(view.instruction(subject));
  case MINIOPT_IS_PURE: return isPure(view.instruction(subject));
  case MINIOPT_IS_REMOVABLE: return isRemovable(view.instruction(subject));
  case MINIOPT_IS_REACHABLE: {
    const Block* block = view.block(subject);
    return view.analyses(*block->function()).dominators().isReachable(block);
  }
  default: throw unknownQuestion(question, "miniopt_number");
  }
}

int64_t numberOf(View& view, miniopt_handle subject, int question) {
  switch (question) {
  case MINIOPT_INTEGER: return integerOf(view.value(subject));
  case MINIOPT_WIDTH: return widthOf(view.handles.type(subject));
  case MINIOPT_LENGTH: return lengthOf(view, subject);
  case MINIOPT_SIZE: return sizeOf(view.handles.type(subject));
  case MINIOPT_ALIGNMENT: return static_cast<int64_t>(alignmentOf(view, subject));
  case MINIOPT_LINE: return lineOf(view.module.source(), offsetOf(view.value(subject)));
  default: return isTrueOf(view, subject, question) ? 1 : 0;
  }
}

} // namespace

const char* miniopt_text(miniopt_session* session, miniopt_handle subject, int question, size_t* size) {
  return answer(session, [&] { return session->give(textOf(session->view(), subject, question), size); });
}

int64_t miniopt_number(miniopt_session* session, miniopt_handle subject, int question) {
  return answer(session, [&] { return numberOf(session->view(), subject, question); });
}

double miniopt_real(miniopt_session* session, miniopt_value constant) {
  return answer(session, [&] {
    const Value* value = session->view().value(constant);
    const std::optional<double> number = floatValue(value);
    if (!number) throw View::wrongKind("a 'float' or 'double' constant", value);
    return *number;
  });
}
