// <string.h>, <ctype.h>, and the conversions of text to numbers.
#include "interp/library.h"

#include "ir/module.h"
#include "support/text.h"

#include <cctype>
#include <cerrno>

namespace miniopt::interp {
namespace {

using Call = LibraryCall;
constexpr size_t None = std::string_view::npos;
// The host's functions get a string's start, twice as long each time, so that a call costs what it reads.
constexpr uint64_t FirstPortion = 64;
// How far `strtod` may look beyond what it then takes, as in "nan(0x7ffffffffffff".
constexpr uint64_t NumberLookahead = 32;

unsigned char byteAt(const Call& call, uint64_t address) {
  return call.memory.read(address, 1, "the result of a comparison")[0];
}

void copy(Call& call, bool mayOverlap) {
  const uint64_t size = call.bits(2);
  const uint64_t to = size == 0 ? call.argument(0).cell.bits : call.bits(0);
  const uint64_t from = size == 0 ? to : call.bits(1);
  call.memory.copy(to, from, size);
  if (!mayOverlap && to != from && std::max(to, from) - std::min(to, from) < size)
    undefined("overlap", "the {} bytes that '{}' copies overlap their destination, which is {} away", size,
              call.name, static_cast<int64_t>(to - from));
  call.give(to);
}

/// Reads no further than the first difference.
void compare(Call& call, uint64_t limit, bool endsAtZero, bool ignoresCase = false) {
  for (uint64_t index = 0; index < limit; ++index) {
    const int left = byteAt(call, call.bits(0) + index);
    const int right = byteAt(call, call.bits(1) + index);
    const int difference = ignoresCase ? std::tolower(left) - std::tolower(right) : left - right;
    if (difference != 0 || (endsAtZero && left == 0)) return call.give(difference);
  }
}

void givePosition(Call& call, size_t position) { call.give(position == None ? 0 : call.bits(0) + position); }
std::string_view withTerminator(const Call& call) {
  return call.memory.read(call.bits(0), call.string(0).size() + 1, "a string");
}

/// How many characters of the string at that address pass the test, before the first that does not.
uint64_t spanOf(const Call& call, uint64_t address, FunctionRef<bool(char)> passes,
                uint64_t limit = UINT64_MAX) {
  for (uint64_t length = 0;; ++length) {
    if (length == limit) return length;
    const char next = call.memory.read(address + length, 1, "a string given to the library")[0];
    if (next == '\0' || !passes(next)) return length;
  }
}

uint64_t spanInside(const Call& call, uint64_t address, std::string_view set) {
  return spanOf(call, address, [&](char next) { return set.find(next) != None; });
}

uint64_t spanOutside(const Call& call, uint64_t address, std::string_view set) {
  return spanOf(call, address, [&](char next) { return set.find(next) == None; });
}

void findCharacter(Call& call) {
  const auto wanted = static_cast<char>(call.bits(1));
  const uint64_t position = spanOutside(call, call.bits(0), {&wanted, 1});
  givePosition(call, static_cast<char>(byteAt(call, call.bits(0) + position)) == wanted ? position : None);
}

void findAnyCharacter(Call& call) {
  const uint64_t position = spanOutside(call, call.bits(0), call.string(1));
  givePosition(call, byteAt(call, call.bits(0) + position) != 0 ? position : None);
}

void findString(Call& call) {
  for (uint64_t portion = FirstPortion;; portion *= 2) {
    const std::string_view text = call.string(0, portion);
    const size_t position = text.find(call.string(1));
    if (position != None || text.size() < portion) return givePosition(call, position);
  }
}

void append(Call& call, uint64_t limit) {
  call.memory.writeString(call.bits(0) + call.string(0).size(), call.string(1, limit));
  call.give(call.bits(0));
}

void duplicate(Call& call, uint64_t limit) {
  call.give(call.memory.allocate(Object::Kind::Heap, call.string(0, limit).size() + 1, call.site,
                                 Memory::Contents::Zero));
  call.memory.writeString(call.result.bits, call.string(0, limit));
}

void nextToken(Call& call) {
  uint64_t& rest = call.machine.state["strtok"];
  if (call.bits(0) != 0) rest = call.bits(0);
  rest += spanInside(call, rest, call.string(1));
  const uint64_t length = spanOutside(call, rest, call.string(1));
  call.give(length == 0 ? 0 : rest);
  rest += length;
  if (byteAt(call, rest) != 0) call.memory.writeString(rest++, "");
}

bool mayBeInNumber(char character) {
  return isLetter(character) || isDigit(character) || contains("+-._()", {&character, 1});
}

template <class Convert>
auto parseNumber(Call& call, const Convert& convert) {
  const uint64_t start = call.bits(0) + spanInside(call, call.bits(0), " \t\n\v\f\r");
  for (uint64_t portion = FirstPortion;; portion *= 2) {
    const std::string text(call.memory.read(start, spanOf(call, start, mayBeInNumber, portion), "a string"));
    char* end = nullptr;
    errno = 0;
    const auto number = convert(text.c_str(), &end);
    const int error = errno;
    const uint64_t taken = end ? end - text.c_str() : 0;
    if (text.size() == portion && taken + NumberLookahead > portion) continue;
    // `atoi` and its kin report nothing.
    if (call.name.starts_with("ato")) return number;
    if (call.bits(1) != 0) call.memory.storePointer(call.bits(1), taken == 0 ? call.bits(0) : start + taken);
    if (error != 0) call.machine.setErrno(error);
    return number;
  }
}

int baseOf(const Call& call) { return static_cast<int>(call.integer(2)); }

/// It gives a `long`, and that has 32 bits on the target.
bool givesNarrowLong(const Call& call) {
  const bool isWindows = contains(call.machine.world.module.triple, "windows");
  return !call.name.ends_with("ll") && (call.memory.pointerBits() == 32 || isWindows);
}

void parseSigned(Call& call) {
  call.give(parseNumber(call, [&](const char* text, char** end) -> int64_t {
    const int64_t number = std::strtoll(text, end, baseOf(call));
    if (!givesNarrowLong(call) || std::in_range<int32_t>(number)) return number;
    errno = ERANGE;
    return number < 0 ? INT32_MIN : INT32_MAX;
  }));
}

void parseUnsigned(Call& call) {
  call.give(parseNumber(call, [&](const char* text, char** end) -> uint64_t {
    const uint64_t number = std::strtoull(text, end, baseOf(call));
    const uint64_t magnitude = text[0] == '-' ? -number : number;
    if (!givesNarrowLong(call) || magnitude <= UINT32_MAX) return number;
    errno = ERANGE;
    return UINT32_MAX;
  }));
}

template <int (*Test)(int)>
void classify(Call& call) {
  const int64_t character = call.integer(0);
  if (character >= 0 && character < 256) return call.give(Test(static_cast<int>(character)));
  // Anything else, such as EOF, is in no class, and `toupper` and `tolower` leave it as it is.
  call.give(call.name.starts_with("to") ? character : 0);
}

/// glibc's macros look characters up in a table, for -128 to 255.
void giveCharacterTable(Call& call) {
  uint64_t& holder = call.machine.state["ctype"];
  if (holder == 0) {
    constexpr int (*Tests[])(int) = {isblank, iscntrl, ispunct, isalnum, nullptr,  nullptr, nullptr, nullptr,
                                     isupper, islower, isalpha, isdigit, isxdigit, isspace, isprint, isgraph};
    holder = call.memory.allocate(Object::Kind::Library, 8 + 2 * 384, 0, Memory::Contents::Zero);
    const uint64_t table = holder + 8 + 2 * 128;
    call.memory.storePointer(holder, table);
    for (int character = 0; character < 128; ++character) {
      uint64_t classes = 0;
      for (size_t bit = 0; bit < std::size(Tests); ++bit)
        classes |= Tests[bit] && Tests[bit](character) != 0 ? 1U << bit : 0;
      call.memory.store<uint16_t>(table + 2 * character, {classes});
    }
  }
  call.give(holder);
}

constexpr LibraryEntry Entries[] = {
    {"memcpy llvm.memcpy", [](Call& call) { copy(call, false); }},
    {"memmove llvm.memmove", [](Call& call) { copy(call, true); }},
    {"memset llvm.memset",
     [](Call& call) {
       if (call.bits(2) != 0) call.memory.fill(call.bits(0), call.argument(1).cell, call.bits(2));
       call.result = call.argument(0).cell;
     }},
    {"memcmp bcmp", [](Call& call) { compare(call, call.bits(2), false); }},
    {"memchr",
     [](Call& call) {
       uint64_t index = 0;
       while (index < call.bits(2) &&
              byteAt(call, call.bits(0) + index) != static_cast<unsigned char>(call.bits(1)))
         ++index;
       givePosition(call, index < call.bits(2) ? index : None);
     }},
    {"strlen", [](Call& call) { call.give(call.string(0).size()); }},
    {"strnlen", [](Call& call) { call.give(call.string(0, call.bits(1)).size()); }},
    {"strcmp strcoll", [](Call& call) { compare(call, UINT64_MAX, true); }},
    {"strncmp", [](Call& call) { compare(call, call.bits(2), true); }},
    {"strcasecmp", [](Call& call) { compare(call, UINT64_MAX, true, true); }},
    {"strncasecmp", [](Call& call) { compare(call, call.bits(2), true, true); }},
    {"strcpy stpcpy",
     [](Call& call) {
       call.give(call.bits(0) + (call.name == "stpcpy" ? call.string(1).size() : 0));
       call.memory.writeString(call.bits(0), call.string(1));
     }},
    {"strncpy",
     [](Call& call) {
       const std::string text(call.string(1, call.bits(2)));
       call.memory.fill(call.bits(0), {}, call.bits(2));
       call.memory.write(call.bits(0), text);
       call.give(call.bits(0));
     }},
    {"strcat", [](Call& call) { append(call, UINT64_MAX); }},
    {"strncat", [](Call& call) { append(call, call.bits(2)); }},
    {"strdup", [](Call& call) { duplicate(call, UINT64_MAX); }},
    {"strndup", [](Call& call) { duplicate(call, call.bits(1)); }},
    {"strchr", findCharacter},
    {"strrchr",
     [](Call& call) { givePosition(call, withTerminator(call).rfind(static_cast<char>(call.bits(1)))); }},
    {"strstr", findString},
    {"strpbrk", findAnyCharacter},
    {"strspn", [](Call& call) { call.give(spanInside(call, call.bits(0), call.string(1))); }},
    {"strcspn", [](Call& call) { call.give(spanOutside(call, call.bits(0), call.string(1))); }},
    {"strtok", nextToken},

    {"atoi atol atoll",
     [](Call& call) {
       call.give(parseNumber(call, [](const char* text, char** end) { return std::strtoll(text, end, 10); }));
     }},
    {"strtol strtoll", parseSigned},
    {"strtoul strtoull", parseUnsigned},
    {"atof strtod", [](Call& call) { call.giveReal(parseNumber(call, std::strtod)); }},
    {"strtof", [](Call& call) { call.giveReal(parseNumber(call, std::strtof)); }},

    {"isalnum", classify<isalnum>},
    {"isalpha", classify<isalpha>},
    {"iscntrl", classify<iscntrl>},
    {"isdigit", classify<isdigit>},
    {"isgraph", classify<isgraph>},
    {"islower", classify<islower>},
    {"isprint", classify<isprint>},
    {"ispunct", classify<ispunct>},
    {"isspace", classify<isspace>},
    {"isupper", classify<isupper>},
    {"isxdigit", classify<isxdigit>},
    {"tolower", classify<tolower>},
    {"toupper", classify<toupper>},
    {"__ctype_b_loc", giveCharacterTable},
};

} // namespace

std::span<const LibraryEntry> stringFunctions() { return Entries; }

} // namespace miniopt::interp
