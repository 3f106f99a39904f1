// Turns what a pass says about a value into a remark, with a function and a place in the input.
#include "transforms/journal.h"

#include "ir/names.h"
#include "printer/printer.h"

namespace miniopt {
namespace {

/// A block is represented by its terminator. Null for an argument or a global.
const Instruction* instructionFor(const Value* subject) {
  if (const auto* block = subject->as<Block>()) return block->terminator();
  return subject->as<Instruction>();
}

/// Null for a global that is no function.
const Function* functionFor(const Value* subject) {
  if (const Instruction* instruction = instructionFor(subject)) return instruction->function();
  if (const auto* argument = subject->as<Argument>()) return argument->function();
  return subject->as<Function>();
}

/// What a pass made from nothing has no place of its own in the input, and borrows the nearest.
SourceOffset placeFor(const Value* subject) {
  const SourceOffset own = offsetOf(subject);
  const Instruction* instruction = instructionFor(subject);
  if (own != NoOffset || !instruction) return own;
  if (instruction->offset() != NoOffset) return instruction->offset();
  return instruction->function()->offset;
}

} // namespace

std::string Journal::describe(const Value* value) { return dumpOperand(value); }

void Journal::addName(Remark& remark, const Value* value) {
  if (value->is<LocalValue>()) remark.names.push_back({value, describe(value)});
}

void Journal::addCause(Remark& remark, const LocalValue* culprit, std::string_view note) {
  remark.text.note(culprit->offset(), "{}", note);
  remark.causes.push_back({culprit, std::string(note)});
}

void Journal::show(Remark::Kind kind, const Function* function, std::string_view text) const {
  remarks_->push_back(
      {kind, pass_, function ? nameOf(function) : "", nullptr, errorAt(NoOffset, "{}", text)});
}

Remark* Journal::addFormatted(Remark::Kind kind, const Value* subject, std::string_view format,
                              fmt::format_args arguments) const {
  const Instruction* instruction = instructionFor(subject);
  const Function* function = functionFor(subject);
  const MetadataNode* location = instruction ? instruction->location() : nullptr;
  remarks_->push_back({kind, pass_, function ? nameOf(function) : "", location,
                       makeError(placeFor(subject), format, arguments), subject});
  return &remarks_->back();
}

} // namespace miniopt
