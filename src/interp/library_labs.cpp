// The SysY and Cminus runtimes, as runtime/ has them. `getch` and `putch` are with the streams.
#include "interp/library.h"

namespace miniopt::interp {
namespace {

using Call = LibraryCall;

int readInt(const Call& call) {
  long long value = 0;
  // NOLINTNEXTLINE(bugprone-unchecked-string-to-number-conversion): as the native runtime reads it.
  return std::fscanf(call.machine.input.get(), "%lld", &value) == 1 ? static_cast<int>(value) : 0;
}

float readFloat(const Call& call) {
  float value = 0;
  // NOLINTNEXTLINE(bugprone-unchecked-string-to-number-conversion): as the native runtime reads it.
  return std::fscanf(call.machine.input.get(), "%a", &value) == 1 ? value : 0;
}

std::string hexadecimal(double value) {
  std::array<char, 32> text{};
  std::snprintf(text.data(), text.size(), "%a", value);
  return text.data();
}

template <bool IsReal>
void getArray(Call& call) {
  const int count = readInt(call);
  for (int64_t index = 0; index < count; ++index)
    call.memory.store<uint32_t>(call.bits(0) + 4 * index, {IsReal ? fromReal(readFloat(call), 32)
                                                                  : static_cast<uint32_t>(readInt(call))});
  call.give(count);
}

template <bool IsReal>
void putArray(Call& call) {
  call.print(fmt::format("{}:", call.integer(0)));
  for (int64_t index = 0; index < call.integer(0); ++index) {
    Cell item;
    call.memory.load<uint32_t>(call.bits(1) + 4 * index, item);
    const uint64_t bits = item.known("the output");
    call.print(IsReal ? " " + hexadecimal(toReal(bits, 32)) : fmt::format(" {}", static_cast<int32_t>(bits)));
  }
  call.print("\n");
}

constexpr LibraryEntry Entries[] = {
    {"getint input", [](Call& call) { call.give(readInt(call)); }},
    {"getfloat", [](Call& call) { call.giveReal(readFloat(call)); }},
    {"getarray", getArray<false>},
    {"getfarray", getArray<true>},
    {"putint", [](Call& call) { call.print(std::to_string(static_cast<int32_t>(call.integer(0)))); }},
    {"putfloat", [](Call& call) { call.print(hexadecimal(call.real(0))); }},
    {"putarray", putArray<false>},
    {"putfarray", putArray<true>},
    {"putstr", [](Call& call) { call.print(call.string(0)); }},
    {"putf", [](Call& call) { call.print(formatOutput(call, 0, false)); }},
    {"starttime _sysy_starttime",
     [](Call& call) { call.machine.state["timer"] = call.machine.stepsTaken(); }},
    {"stoptime _sysy_stoptime",
     [](Call& call) {
       call.machine.write(2, fmt::format("timer: about {} instructions\n",
                                         call.machine.stepsTaken() - call.machine.state["timer"]));
     }},
    {"output", [](Call& call) { call.print(fmt::format("{}\n", static_cast<int32_t>(call.integer(0)))); }},
    {"outputFloat", [](Call& call) { call.print(fmt::format("{:f}\n", call.real(0))); }},
    {"neg_idx_except",
     [](Call& call) {
       call.print("negative index exception\n");
       throw Stop{Ending::Exit, "exit", ""};
     }},
};

} // namespace

std::span<const LibraryEntry> labFunctions() { return Entries; }

} // namespace miniopt::interp
