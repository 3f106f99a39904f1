#include "interp/library.h"

#include "support/text.h"

namespace miniopt::interp {

const LibraryCall::Argument& LibraryCall::argument(size_t index) const {
  if (index >= arguments.size())
    undefined("bad-call", "'{}' needs at least {}, but gets {}", name, countOf(index + 1, "argument"),
              arguments.size());
  return arguments[index];
}

uint64_t LibraryCall::bits(size_t index) const {
  const auto& [cell, type] = argument(index);
  if (!type->isInteger() && !type->isPointer())
    undefined("bad-call", "argument {} of '{}' must be an integer or pointer, not '{}'", index + 1, name,
              toText(type));
  if (cell.unknown != 0) dependsOnUnknown(fmt::format("argument {} of '{}'", index + 1, name), cell.origin);
  return cell.bits;
}

int64_t LibraryCall::integer(size_t index) const {
  const uint64_t number = bits(index);
  const unsigned width = widthOf(arguments[index].type);
  return width == 1 ? static_cast<int64_t>(number) : Integer(std::min(width, 64U), number).signed64();
}

double LibraryCall::real(size_t index) const {
  const auto& [cell, type] = argument(index);
  if (!type->isFloat())
    undefined("bad-call", "argument {} of '{}' must be a float or double, not '{}'", index + 1, name,
              toText(type));
  if (cell.unknown != 0) dependsOnUnknown(fmt::format("argument {} of '{}'", index + 1, name), cell.origin);
  return toReal(cell.bits, widthOf(type));
}

unsigned LibraryCall::stream(size_t index) const {
  const std::array<uint64_t, 3>& streams = machine.world.streams;
  const size_t found = std::ranges::find(streams, bits(index)) - streams.begin();
  if (found == streams.size())
    undefined("bad-call", "'{}' gets a stream that is not stdin, stdout or stderr", name);
  return found;
}

LibraryFunction findLibraryFunction(std::string_view name) {
  // The C library's headers rename some functions.
  for (const std::string_view prefix : {"__isoc99_", "__isoc23_"})
    if (name.starts_with(prefix)) name.remove_prefix(prefix.size());
  for (;; name = name.substr(0, name.rfind('.'))) {
    for (const std::span<const LibraryEntry> entries :
         {streamFunctions(), stringFunctions(), mathFunctions(), systemFunctions(), labFunctions()})
      for (const LibraryEntry& entry : entries)
        if (isOneOf(name, entry.names)) return entry.function;
    if (!name.starts_with("llvm.")) return nullptr;
  }
}

} // namespace miniopt::interp
