#include "transforms/journal.h"

#include "ir/names.h"
#include "printer/printer.h"

namespace miniopt {

std::string Journal::describe(const Value* value) { return dumpOperand(value); }

void Journal::show(Remark::Kind kind, const Function* function, std::string_view text) const {
  remarks_->push_back(
      {kind, pass_, function ? nameOf(function) : "", nullptr, errorAt(NoOffset, "{}", text)});
}

Remark* Journal::addFormatted(Remark::Kind kind, const Value* subject, std::string_view format,
                              fmt::format_args arguments) const {
  const auto* block = subject->as<Block>();
  const Instruction* instruction = block ? block->terminator() : subject->as<Instruction>();
  SourceOffset offset = offsetOf(subject);
  // What a pass made from nothing has no place of its own in the input.
  if (offset == NoOffset && instruction)
    offset = instruction->offset() != NoOffset ? instruction->offset() : instruction->function()->offset;
  const Function* function = instruction               ? instruction->function()
                             : subject->is<Argument>() ? subject->as<Argument>()->function()
                                                       : subject->as<Function>();
  return &remarks_->emplace_back(Remark{kind, pass_, function ? nameOf(function) : "",
                                        instruction ? instruction->location() : nullptr,
                                        makeError(offset, format, arguments)});
}

} // namespace miniopt
