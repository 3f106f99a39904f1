#include "ir/names.h"
#include "printer/writer.h"

#include <algorithm>

namespace miniopt {
namespace {

constexpr size_t CommentColumn = 50;

std::string_view unnamedAddressText(const Global* global) {
  if (global->unnamedAddress == UnnamedAddress::Yes) return " unnamed_addr";
  return global->unnamedAddress == UnnamedAddress::Local ? " local_unnamed_addr" : "";
}

} // namespace

void Writer::writeStructDefinition(const Type* type) {
  out_ << type->name() << " = type ";
  if (type->isOpaque())
    out_ << "opaque";
  else
    printStructBody(out_, type, style_);
  out_ << '\n';
}

void Writer::writeLinkage(const Global* global) {
  if (global->linkage != Linkage::External || (global->is<Variable>() && global->isDeclaration()))
    out_ << ' ' << LinkageNames[static_cast<unsigned>(global->linkage)];
  if (global->dsoLocal && !global->isLocal()) out_ << " dso_local";
  for (const std::string_view word : {global->visibility, global->dllStorage, global->threadLocal})
    if (!word.empty()) out_ << ' ' << word;
}

void Writer::writePlacement(const Global* global, std::string_view separator) {
  if (!global->section.empty()) printQuoted(out_ << separator << "section ", global->section);
  out_ << global->otherText;
  if (global->comdat) out_ << separator << "comdat";
  if (global->comdat && global->comdat->name != global->name())
    out_ << '(' << spellName('$', global->comdat->name) << ')';
  if (global->alignment != 0) out_ << separator << "align " << global->alignment;
}

void Writer::writeVariable(const Variable* variable) {
  writeValue(variable);
  out_ << " =";
  writeLinkage(variable);
  out_ << unnamedAddressText(variable);
  writeAddressSpace(variable, " ", "");
  out_ << (variable->externallyInitialized ? " externally_initialized" : "")
       << (variable->isConstant ? " constant " : " global ");
  writeType(variable->spelledValueType());
  if (variable->initializer) {
    out_ << ' ';
    writeValue(variable->initializer);
  }
  writePlacement(variable, ", ");
  writeAttachments(variable->attachments, ", ");
  writeGroupReference(variable->attributes);
  out_ << '\n';
}

void Writer::writeAlias(const Alias* alias) {
  writeValue(alias);
  out_ << " =";
  writeLinkage(alias);
  out_ << unnamedAddressText(alias) << (alias->isIFunc ? " ifunc " : " alias ");
  writeType(alias->spelledValueType());
  out_ << ", ";
  // LLVM reads these expressions here only without a type.
  const auto is = [&](Opcode opcode) { return expressionOf(alias->target, opcode) != nullptr; };
  if (is(Opcode::BitCast) || is(Opcode::GetElementPtr) || is(Opcode::AddrSpaceCast) || is(Opcode::IntToPtr))
    writeValue(alias->target);
  else
    writeTyped(alias->target);
  out_ << alias->otherText << '\n';
}

void Writer::writeHeader(const Function& function) {
  // A dump shows inferred attributes at the step that found them, before they become the function's own.
  const bool showsInferred = isDump() || (numbers_ && numbers_->isExcerpt());
  const Signature& signature = showsInferred ? inferredSignatureOf(function) : function.signature();
  if (!isDump() && std::ranges::any_of(signature.function.items(),
                                       [](const Attribute& item) { return item.kind != Attr::String; })) {
    out_ << "; Function Attrs:";
    writeKeywordAttributes(signature.function);
    out_ << '\n';
  }
  out_ << (function.hasBody() ? "define" : "declare");
  if (!function.hasBody()) writeAttachments(function.attachments, " ");
  writeLinkage(&function);
  if (!signature.callingConvention.empty()) out_ << ' ' << signature.callingConvention;
  writeAttributes(signature.result);
  const Type* type = function.spelledValueType();
  out_ << ' ';
  writeType(type->spelledResult());
  out_ << ' ';
  writeValue(&function);
  out_ << '(';
  Separator comma;
  for (const Argument* argument : function.arguments()) {
    out_ << comma;
    writeType(type->spelledParameters()[argument->index()]);
    writeAttributes(signature.parameters[argument->index()]);
    if (function.hasBody() && (argument->hasName() || !predates(Feature::NumberedParameters)))
      labels_.print(out_ << " %", argument);
  }
  if (type->isVariadic()) out_ << comma << "...";
  out_ << ')' << unnamedAddressText(&function);
  writeCodeAddressSpace(&function);
  writeGroupReference(signature.function);
  writePlacement(&function, " ");
  if (!function.collector.empty()) out_ << ' ' << function.collector;
  for (const auto& [keyword, data] : {std::pair(" prefix ", function.prefixData),
                                      {" prologue ", function.prologueData},
                                      {" personality ", function.personality}}) {
    if (!data) continue;
    out_ << keyword;
    writeTyped(data);
  }
}

void Writer::writeLabel(const Block* block) {
  if (block->isEntry() && !block->hasName() && !marks_) return;
  if (!block->isEntry()) out_ << '\n';
  mark(block);
  const size_t start = out_.size();
  if (!block->hasName() && predates(Feature::NumberedLabels)) out_ << "; <label>:";
  labels_.print(out_, block);
  out_ << ':';
  if (!block->isEntry()) {
    constexpr std::string_view Blanks = "                                                  ";
    out_ << Blanks.substr(std::min(out_.size() - start, CommentColumn - 1))
         << (block->isUnused() ? "; No predecessors!" : "; preds = ");
    predecessors_.assign(block->predecessors().begin(), block->predecessors().end());
    std::ranges::sort(predecessors_, std::greater(),
                      [&](const Block* source) { return blockPositions_[source->id()]; });
    Separator comma;
    for (const Block* predecessor : predecessors_) labels_.print(out_ << comma << '%', predecessor);
  }
  out_ << '\n';
}

void Writer::writeFunction(const Function& function) {
  if (!function.hasBody()) {
    writeHeader(function);
    out_ << '\n';
    return;
  }
  labels_ = LocalLabels(function, isDump() ? LocalLabels::Numbering::AsInput : LocalLabels::Numbering::Fresh);
  blockPositions_.resize(function.blockIdLimit());
  uint32_t position = 0;
  for (const Block* block : function.blocks()) blockPositions_[block->id()] = position++;

  writeHeader(function);
  writeAttachments(function.attachments, " ");
  out_ << " {\n";
  for (const Block* block : function.blocks()) {
    writeLabel(block);
    for (const Instruction* instruction = block->first(); instruction; instruction = instruction->next()) {
      instruction->records().forEach([&](const DebugRecord& record) {
        mark(nullptr, &record);
        writeRecord(record);
      });
      mark(instruction);
      out_ << "  ";
      writeInstruction(instruction);
      out_ << '\n';
    }
  }
  out_ << "}\n";
}

void Writer::writePrinted(const PrintedFunction& function) {
  size_t done = 0;
  for (const auto& [offset, numbered] : function.gaps) {
    out_ << function.text.substr(done, offset - done);
    std::visit([&](auto subject) { writeNumberOf(subject); }, numbered);
    done = offset;
  }
  out_ << function.text.substr(done);
}

} // namespace miniopt
