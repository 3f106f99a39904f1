#include "interp/debugger/breakpoints.h"

#include "interp/debugger/command_error.h"
#include "interp/listing.h"
#include "ir/module.h"
#include "ir/names.h"
#include "support/text.h"

namespace miniopt::interp {
namespace {

/// With or without its sigil and its quotes.
bool isCalled(const Value* value, std::string_view name) {
  const std::string own = nameOf(value);
  if (name.starts_with(own[0])) name.remove_prefix(1);
  return own.substr(1) == name || own == spellName(own[0], name);
}

const Function* findDefinition(const Module& module, std::string_view name) {
  for (const Function* function : module.functions())
    if (function->hasBody() && isCalled(function, name)) return function;
  return nullptr;
}

const Block* findBlock(const Function& function, std::string_view name) {
  for (const Block* block : function.blocks())
    if (isCalled(block, name)) return block;
  return nullptr;
}

/// The first line of the source comes after the arguments have been stored in their variables.
const Instruction* startOf(const Function& function) {
  for (const Instruction* instruction : function.entry()->instructions())
    if (lineInSource(instruction).number != 0) return instruction;
  return function.entry()->first();
}

/// The calls of a function that has no body here, such as `putint`.
std::vector<const Instruction*> findCalls(const Module& module, std::string_view name) {
  std::vector<const Instruction*> calls;
  for (const Function* function : module.functions())
    forEachInstruction(*function, [&](const Instruction* instruction) {
      if (instruction->isCall() && instruction->callee()->is<Function>() &&
          isCalled(instruction->callee(), name))
        calls.push_back(instruction);
    });
  return calls;
}

/// Those on that line, or on the next one that has any.
std::vector<const Instruction*> findLine(const Module& module, std::string_view file, uint64_t number,
                                         Line (*lineFor)(const Instruction*)) {
  std::vector<const Instruction*> found;
  unsigned nearest = UINT_MAX;
  for (const Function* function : module.functions())
    forEachInstruction(*function, [&](const Instruction* instruction) {
      const Line line = lineFor(instruction);
      const bool isInFile = line.file == file || line.file.ends_with(fmt::format("/{}", file));
      if (!isInFile || isPhi(instruction) || line.number == 0 || line.number < number ||
          line.number > nearest)
        return;
      if (std::exchange(nearest, line.number) != line.number) found.clear();
      found.push_back(instruction);
    });
  return found;
}

Breakpoint atLine(const Module& module, std::string_view file, uint64_t number) {
  if (auto inSource = findLine(module, file, number, lineInSource); !inSource.empty())
    return {.instructions = std::move(inSource), .isOnSourceLine = true};
  std::vector<const Instruction*> inIr = findLine(module, file, number, lineInIr);
  if (inIr.empty()) refuseCommand("no file '{}' has an instruction on line {} or after it", file, number);
  return {.instructions = std::move(inIr)};
}

Breakpoint atBlock(const Function& function, std::string_view name) {
  const Block* block = findBlock(function, name);
  if (!block) refuseCommand("{} has no block '{}'", nameOf(&function), name);
  return {.instructions = {block->firstNonPhi()}};
}

Breakpoint atName(std::string_view name, const Function& current) {
  const Module& module = current.module();
  if (const Function* function = findDefinition(module, name)) return {.instructions = {startOf(*function)}};
  if (auto calls = findCalls(module, name); !calls.empty()) return {.instructions = std::move(calls)};
  if (name.starts_with('%') || findBlock(current, name)) return atBlock(current, name);
  NearestName nearest(name.substr(name.starts_with('@') ? 1 : 0));
  for (const Function* function : module.definitions()) nearest.consider(function->name());
  refuseCommand(
      "there is no function '{}'{}", name,
      nearest.best().empty() ? "" : fmt::format("; did you mean '{}'?", withoutControls(nearest.best())));
}

} // namespace

std::optional<uint64_t> readCount(std::string_view text) {
  uint64_t number = 0;
  const auto [isNumber, reachesEnd] = readDigits(text, number);
  return isNumber && reachesEnd ? std::optional(number) : std::nullopt;
}

Breakpoint findBreakpoint(std::string_view place, const Function& current) {
  const Module& module = current.module();
  if (const std::optional<uint64_t> number = readCount(place)) {
    const Line inSource = lineInSource(startOf(current));
    return atLine(module, inSource.number != 0 ? inSource.file : lineInIr(startOf(current)).file, *number);
  }
  const size_t colon = place.rfind(':');
  if (colon == std::string_view::npos || findDefinition(module, place)) return atName(place, current);
  const std::string_view owner = trim(place.substr(0, colon));
  const std::string_view part = trim(place.substr(colon + 1));
  if (const Function* function = findDefinition(module, owner)) return atBlock(*function, part);
  const std::optional<uint64_t> number = readCount(part);
  if (!number) refuseCommand("there is no function '{}'", owner);
  return atLine(module, owner, *number);
}

} // namespace miniopt::interp
