// <stdio.h>, for the three standard streams.
#include "interp/library.h"

namespace miniopt::interp {
namespace {

using Call = LibraryCall;

void writeTo(Call& call, unsigned stream, std::string_view text, uint64_t result) {
  if (stream != 0) call.machine.write(stream, text);
  call.give(stream != 0 ? result : EOF);
}

void printTo(Call& call, unsigned stream, size_t format) {
  const std::string text = formatOutput(call, format, call.name.starts_with('v'));
  writeTo(call, stream, text, text.size());
}

void printInto(Call& call, uint64_t room, size_t format) {
  const std::string text = formatOutput(call, format, call.name.starts_with('v'));
  if (room != 0)
    call.memory.writeString(call.bits(0),
                            std::string_view(text).substr(0, std::min<uint64_t>(room - 1, text.size())));
  call.give(text.size());
}

void putCharacter(Call& call, unsigned stream) {
  const Cell& cell = call.argument(0).cell;
  const auto character =
      static_cast<char>(Cell{cell.bits, cell.unknown & 0xFF, cell.origin}.known("the output"));
  writeTo(call, stream, {&character, 1}, static_cast<unsigned char>(character));
}

FILE* inputAt(const Call& call, size_t index) {
  if (call.stream(index) != 0) unsupported(fmt::format("'{}' on a stream for output", call.name));
  return call.machine.input.get();
}

std::string readUpTo(FILE* input, uint64_t count, int last) {
  std::string text;
  for (int character = 0; text.size() < count && (character = std::getc(input)) != EOF;) {
    text += static_cast<char>(character);
    if (character == last) break;
  }
  return text;
}

constexpr LibraryEntry Entries[] = {
    {"printf vprintf", [](Call& call) { printTo(call, 1, 0); }},
    {"fprintf vfprintf", [](Call& call) { printTo(call, call.stream(0), 1); }},
    {"sprintf vsprintf", [](Call& call) { printInto(call, UINT64_MAX, 1); }},
    {"snprintf vsnprintf", [](Call& call) { printInto(call, call.bits(1), 2); }},
    {"putchar putch", [](Call& call) { putCharacter(call, 1); }},
    {"putc fputc", [](Call& call) { putCharacter(call, call.stream(1)); }},
    {"puts",
     [](Call& call) { writeTo(call, 1, fmt::format("{}\n", call.string(0)), call.string(0).size() + 1); }},
    {"fputs", [](Call& call) { writeTo(call, call.stream(1), call.string(0), 1); }},
    {"fwrite",
     [](Call& call) {
       const std::string_view bytes =
           call.memory.read(call.bits(0), call.bits(1) * call.bits(2), "the output");
       writeTo(call, call.stream(3), bytes, bytes.empty() ? 0 : call.bits(2));
     }},
    {"fflush", [](Call& call) { call.give(call.machine.world.settings.captures ? 0 : std::fflush(stdout)); }},
    {"setbuf setvbuf", [](Call& call) { call.stream(0); }},

    {"scanf", [](Call& call) { call.give(scanInput(call, 0, call.machine.input.get())); }},
    {"fscanf", [](Call& call) { call.give(scanInput(call, 1, inputAt(call, 0))); }},
    {"sscanf",
     [](Call& call) {
       std::string text(call.string(0));
       const Stream input(fmemopen(text.data(), text.size(), "r"), std::fclose);
       call.give(scanInput(call, 1, input ? input.get() : throw std::bad_alloc()));
     }},
    {"getchar getch", [](Call& call) { call.give(std::getc(call.machine.input.get())); }},
    {"getc fgetc", [](Call& call) { call.give(std::getc(inputAt(call, 0))); }},
    {"ungetc",
     [](Call& call) { call.give(std::ungetc(static_cast<int>(call.integer(0)), inputAt(call, 1))); }},
    {"feof", [](Call& call) { call.give(call.stream(0) == 0 ? std::feof(inputAt(call, 0)) : 0); }},
    {"ferror", [](Call& call) { call.stream(0); }},
    {"fgets",
     [](Call& call) {
       const std::string line = readUpTo(inputAt(call, 2), std::max<int64_t>(call.integer(1), 1) - 1, '\n');
       // With room for just the terminator, there is nothing to read and so no end to meet.
       const bool succeeds = !line.empty() || call.integer(1) == 1;
       if (succeeds) call.memory.writeString(call.bits(0), line);
       call.give(succeeds ? call.bits(0) : 0);
     }},
    {"fread",
     [](Call& call) {
       const std::string bytes = readUpTo(inputAt(call, 3), call.bits(1) * call.bits(2), EOF);
       call.memory.write(call.bits(0), bytes);
       call.give(bytes.empty() ? 0 : bytes.size() / call.bits(1));
     }},
};

} // namespace

std::span<const LibraryEntry> streamFunctions() { return Entries; }

} // namespace miniopt::interp
