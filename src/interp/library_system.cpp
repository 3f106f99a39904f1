// <stdlib.h>, <stdarg.h>, and the intrinsics that deal with the frame.
#include "interp/library.h"

#include "ir/module.h"
#include "support/text.h"

#include <numeric>

namespace miniopt::interp {
namespace {

using Call = LibraryCall;

/// All variadic arguments lie in one area. A `va_list` that also counts registers says that they are used up.
enum class ListKind : uint8_t { Pointer, X86, AArch64 };

ListKind listKindOf(Machine& machine, uint64_t list) {
  const std::string_view triple = machine.world.module.triple;
  if (triple.starts_with("aarch64") && !contains(triple, "apple") && !contains(triple, "windows"))
    return ListKind::AArch64;
  // Without a triple, only the list's size can tell.
  const Object* object = machine.world.memory.find(list);
  const bool isX86 = triple.empty() ? object && object->size >= 24
                                    : triple.starts_with("x86_64") && !contains(triple, "windows");
  return isX86 ? ListKind::X86 : ListKind::Pointer;
}

uint64_t cursorAddress(Machine& machine, uint64_t list) {
  return list + (listKindOf(machine, list) == ListKind::X86 ? 8 : 0);
}

uint64_t listSize(Machine& machine, uint64_t list) {
  const ListKind kind = listKindOf(machine, list);
  if (kind == ListKind::X86) return 24;
  if (kind == ListKind::AArch64) return 32;
  return machine.world.memory.pointerBits() / 8;
}

void startList(Call& call) {
  const uint64_t list = call.bits(0);
  call.memory.fill(list, {}, listSize(call.machine, list));
  if (listKindOf(call.machine, list) == ListKind::X86)
    call.memory.store<uint64_t>(list, {uint64_t{176} << 32 | 48});
  call.memory.storePointer(cursorAddress(call.machine, list), call.machine.variadicArea());
}

/// A size that no machine has gives null, as it would there. Only a real one counts against the limit.
void allocate(Call& call, UInt128 size, Memory::Contents contents) {
  const bool isImpossible = size >> (call.memory.pointerBits() == 64 ? 47 : 31) != 0;
  call.give(isImpossible ? 0 : call.memory.allocate(Object::Kind::Heap, size, call.site, contents));
  // A pass may remove an allocation that is not used, so this `errno` is one of the open choices.
  if (isImpossible && call.machine.world.settings.variation == 0) call.machine.setErrno(ENOMEM);
}

void reallocate(Call& call) {
  const uint64_t old = call.bits(0);
  const uint64_t oldSize = old == 0 ? 0 : call.memory.allocationAt(old, "'realloc'").size;
  if (old != 0 && call.bits(1) == 0) return call.memory.release(old, call.site);
  allocate(call, call.bits(1), Memory::Contents::Uninitialized);
  if (old == 0 || call.result.bits == 0) return;
  call.memory.copy(call.result.bits, old, std::min(oldSize, call.bits(1)));
  call.memory.release(old, call.site);
}

int32_t compareWith(const Call& call, size_t function, uint64_t left, uint64_t right) {
  return static_cast<int32_t>(
      call.machine.callBack(call.bits(function), std::array{left, right}).known("the order"));
}

/// A merge sort, which stays in bounds however the comparison behaves.
void sort(Call& call) {
  const uint64_t base = call.bits(0);
  const uint64_t size = call.bits(2);
  if (size == 0) return;
  const uint64_t copy =
      call.memory.allocate(Object::Kind::Library, UInt128{call.bits(1)} * size, 0, Memory::Contents::Zero);
  const uint64_t end = call.bits(1) * size;
  for (uint64_t run = size; run < end; run *= 2) {
    for (uint64_t start = 0; start < end; start += 2 * run) {
      const uint64_t middle = std::min(start + run, end);
      const uint64_t stop = std::min(middle + run, end);
      for (uint64_t to = start, left = start, right = middle; to < stop; to += size) {
        uint64_t& next =
            right == stop || (left < middle && compareWith(call, 3, base + left, base + right) <= 0) ? left
                                                                                                     : right;
        call.memory.copy(copy + to, base + std::exchange(next, next + size), size);
      }
    }
    call.memory.copy(base, copy, end);
  }
  call.memory.release(copy, call.site);
}

void search(Call& call) {
  for (uint64_t low = 0, high = call.bits(2); low < high;) {
    const uint64_t middle = std::midpoint(low, high);
    const uint64_t item = call.bits(1) + middle * call.bits(3);
    const int32_t order = compareWith(call, 4, call.bits(0), item);
    if (order == 0) return call.give(item);
    (order < 0 ? high : low) = order < 0 ? middle : middle + 1;
  }
}

[[noreturn]] void exitWith(const Call& call, std::string_view kind) {
  const Cell& status = call.argument(0).cell;
  throw Stop{
      Ending::Exit, kind, "",
      static_cast<int>(Cell{status.bits, status.unknown & 0xFF, status.origin}.known("the exit status"))};
}

void addExitHandler(Call& call, uint64_t argument) {
  call.memory.charge(sizeof(Machine::ExitHandler));
  call.machine.exitHandlers.push_back({call.bits(0), argument});
}

constexpr LibraryEntry Entries[] = {
    {"malloc _Znwm _Znam", [](Call& call) { allocate(call, call.bits(0), Memory::Contents::Uninitialized); }},
    {"aligned_alloc", [](Call& call) { allocate(call, call.bits(1), Memory::Contents::Uninitialized); }},
    {"calloc",
     [](Call& call) { allocate(call, UInt128{call.bits(0)} * call.bits(1), Memory::Contents::Zero); }},
    {"realloc", reallocate},
    {"free _ZdlPv _ZdaPv _ZdlPvm _ZdaPvm",
     [](Call& call) {
       if (call.bits(0) == 0) return;
       call.memory.allocationAt(call.bits(0), "'free'");
       call.memory.release(call.bits(0), call.site);
     }},
    {"qsort", sort},
    {"bsearch", search},
    {"srand", [](Call& call) { call.machine.random = RandomNumbers(call.bits(0)); }},
    {"rand", [](Call& call) { call.give(call.machine.random.next()); }},
    {"__errno_location __errno __error _errno", [](Call& call) { call.give(call.machine.errnoAddress()); }},

    {"exit", [](Call& call) { exitWith(call, "exit"); }},
    {"_Exit _exit", [](Call& call) { exitWith(call, "at-once"); }},
    {"atexit", [](Call& call) { addExitHandler(call, 0); }},
    {"__cxa_atexit", [](Call& call) { addExitHandler(call, call.bits(1)); }},
    {"abort llvm.trap llvm.ubsantrap",
     [](Call&) { throw Stop{Ending::Abort, "abort", "the program aborts"}; }},
    {"__assert_fail",
     [](Call& call) {
       throw Stop{Ending::Abort, "abort", fmt::format("the assertion '{}' fails", call.string(0))};
     }},

    {"llvm.va_start", startList},
    {"llvm.va_copy",
     [](Call& call) { call.memory.copy(call.bits(0), call.bits(1), listSize(call.machine, call.bits(1))); }},
    {"llvm.va_end", [](Call& call) { call.bits(0); }},
    {"llvm.stacksave", [](Call& call) { call.give(call.machine.localCount()); }},
    {"llvm.stackrestore", [](Call& call) { call.machine.releaseLocals(call.bits(0), call.site); }},
    {"llvm.lifetime.start llvm.lifetime.end",
     [](Call& call) {
       call.memory.setAlive(call.argument(call.arguments.size() == 2 ? 1 : 0).cell.bits,
                            contains(call.name, ".start"), call.site);
     }},
    {"llvm.assume",
     [](Call& call) {
       if (call.bits(0) == 0) undefined("unreachable", "what 'llvm.assume' is told is false");
     }},
    // What a back end answers when no pass has found out more.
    {"llvm.is.constant", [](Call& call) { call.give(0); }},
    {"llvm.objectsize", [](Call& call) { call.give(call.bits(1) != 0 ? 0 : UINT64_MAX); }},
};

} // namespace

std::span<const LibraryEntry> systemFunctions() { return Entries; }

uint64_t listCursor(Machine& machine, uint64_t list) {
  return listKindOf(machine, list) == ListKind::Pointer && !machine.world.module.triple.empty()
             ? list
             : machine.world.memory.loadPointer(cursorAddress(machine, list));
}

uint64_t takeFromArea(const Machine& machine, uint64_t& cursor, uint64_t size) {
  const uint64_t slot = machine.world.memory.pointerBits() / 8;
  const uint64_t alignment = size == 2 * slot && machine.alignsVariadicPairs() ? size : slot;
  const uint64_t start = (cursor + alignment - 1) / alignment * alignment;
  cursor = start + size;
  return start;
}

void takeVariadicArgument(LibraryCall& call) {
  const uint64_t address = cursorAddress(call.machine, call.bits(0));
  uint64_t cursor = call.memory.loadPointer(address);
  call.give(takeFromArea(call.machine, cursor, call.bits(1)));
  call.memory.storePointer(address, cursor);
}

} // namespace miniopt::interp
