// The functions that a program may call without defining them. They touch only its memory and its streams.
#pragma once

#include "interp/machine.h"
#include "support/small_vector.h"

namespace miniopt::interp {

/// One call of a library function. Frontends declare these loosely, so each argument is converted from the
/// type that it was passed as, and the result to the type that the call expects.
class LibraryCall {
public:
  struct Argument {
    Cell cell;
    const Type* type;
  };

  LibraryCall(Machine& running, std::string_view called, const Type* resultType, Site where)
      : machine(running), memory(running.world.memory), name(called), site(where), resultType_(resultType) {}
  void add(const Cell& cell, const Type* type) { arguments.push_back({cell, type}); }

  const Argument& argument(size_t index) const;
  int64_t integer(size_t index) const;
  /// An unsigned number, or an address.
  uint64_t bits(size_t index) const;
  double real(size_t index) const;
  std::string_view string(size_t index, uint64_t limit = UINT64_MAX) const {
    return memory.readString(bits(index), "a string given to the library", limit);
  }
  /// 0, 1 or 2 for the `FILE*` there.
  unsigned stream(size_t index) const;

  void give(uint64_t number) {
    result = {resultType_->isFloat()
                  ? fromReal(static_cast<double>(static_cast<int64_t>(number)), widthOf(resultType_))
                  : number};
  }
  void giveReal(double number) { result = {fromReal(number, resultType_->is(TypeKind::Float) ? 32 : 64)}; }
  void print(std::string_view text) const { machine.write(1, text); }

  Machine& machine;
  Memory& memory;
  std::string_view name;
  Site site;
  SmallVector<Argument> arguments;
  Cell result;

private:
  const Type* resultType_;
};

struct LibraryEntry {
  std::string_view names; ///< With spaces between. An intrinsic's is without its type suffixes.
  LibraryFunction function;
};

std::span<const LibraryEntry> streamFunctions();
std::span<const LibraryEntry> stringFunctions();
std::span<const LibraryEntry> mathFunctions();
std::span<const LibraryEntry> systemFunctions();
std::span<const LibraryEntry> labFunctions();
/// Null if there is none.
LibraryFunction findLibraryFunction(std::string_view name);

/// Where the arguments are that a `va_list`, as passed to `vprintf`, has yet to give.
uint64_t listCursor(Machine& machine, uint64_t list);
/// Moves the cursor past an argument of that size, and returns the argument's address.
uint64_t takeFromArea(const Machine& machine, uint64_t& cursor, uint64_t size);
/// The same for the `va_arg` instruction, given its list and the size.
void takeVariadicArgument(LibraryCall& call);

/// What `printf` prints. The format is at that index; the rest follow it, or with `usesList` a `va_list`
/// does.
std::string formatOutput(LibraryCall& call, size_t format, bool usesList);
/// What `scanf` does and returns.
int scanInput(LibraryCall& call, size_t format, FILE* input);

} // namespace miniopt::interp
