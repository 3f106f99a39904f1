#include "api/dumps.h"

#include "printer/printer.h"
#include "printer/writer.h"
#include "support/text.h"

namespace miniopt::api {
namespace {

std::string written(const Context& context, FunctionRef<void(Writer&, TextBuffer&)> write) {
  TextBuffer out;
  Writer writer(out, context.dialect, nullptr);
  write(writer, out);
  std::string text = out.str();
  if (text.ends_with('\n')) text.pop_back();
  return text;
}

void writeDefinition(Value* value, Writer& writer, TextBuffer& out) {
  if (auto* function = value->as<Function>()) {
    updateDebugRecords(*function);
    writer.writeFunction(*function);
  } else if (const auto* block = value->as<Block>()) {
    out << std::string_view(dumpOperand(block)).substr(1) << ':';
    for (const Instruction* instruction : block->instructions()) {
      out << "\n  ";
      writer.writeInstruction(instruction);
    }
  } else if (value->is<Instruction>()) {
    writer.writeInstruction(value->as<Instruction>());
  } else if (value->is<Variable>()) {
    writer.writeVariable(value->as<Variable>());
  } else if (value->is<Alias>()) {
    writer.writeAlias(value->as<Alias>());
  } else {
    out << spell(value->spelledType()) << ' ' << dumpOperand(value);
  }
}

} // namespace

std::string spell(const Type* type) {
  TextBuffer out;
  printType(out, type, type->context().dialect.typedPointers ? PointerStyle::Typed : PointerStyle::Opaque);
  return out.str();
}

std::string dump(const Type* type) {
  if (!type->isNamed()) return spell(type);
  return written(type->context(), [&](Writer& writer, TextBuffer&) { writer.writeStructDefinition(type); });
}

std::string dump(Value* value) {
  return written(value->context(),
                 [&](Writer& writer, TextBuffer& out) { writeDefinition(value, writer, out); });
}

void updateDebugRecords(Function& function) {
  if (function.hasDebugRecords()) function.finishPass();
}

} // namespace miniopt::api
