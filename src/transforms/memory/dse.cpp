// dse: removes stores whose value can never be read.
//
//   store i32 1, ptr %p            store i32 2, ptr %p
//   store i32 2, ptr %p       =>   ret void
//   store i32 3, ptr %local
//   ret void
//
// 1. Remove each alloca or allocation that is written but never read, with its writes.
// 2. Visit each block after its successors, with a list of dead places: those that will be overwritten, or
//    cease to exist, before anything reads them. At a return, the locals are dead. At the end of another
//    block, a place is dead if it is dead at the start of every successor.
// 3. Walk the block backwards. A write to a dead place is removed. Any other write, and the end of an
//    object's life, adds a place to the list. What may read a place takes it off.
//
// Nothing is carried round a loop, and a store that is only partly dead stays whole. The list is short.
#include "analysis/alias.h"
#include "analysis/pointer_uses.h"
#include "analysis/value_ranges.h"
#include "ir/effects.h"
#include "ir/side_table.h"
#include "support/text.h"
#include "transforms/pass.h"
#include "transforms/utils/dead_code.h"

namespace miniopt {
namespace {

// Each access is compared with the whole list.
constexpr size_t MostPlaces = 24;
// Leaves room in the list for the stores before a return.
constexpr size_t MostLocals = MostPlaces / 2;

// The mangled names of `operator new` and `operator delete`, for objects and arrays, on 64 and 32 bits.
constexpr std::string_view NewOperators = "_Znwm _Znam _Znwj _Znaj";
constexpr std::string_view DeleteOperators = "_ZdlPv _ZdaPv _ZdlPvm _ZdaPvm _ZdlPvj _ZdaPvj";

/// A size of `AnySize` stands for the whole object.
using DeadPlaces = std::vector<Location>;

bool covers(const Location& dead, const Location& place) {
  if (dead.size == Location::AnySize) return dead.address.base == underlyingObject(place.address.base);
  return dead.offsetOf(place).has_value();
}

bool isAmong(const Location& place, const DeadPlaces& dead) {
  return std::ranges::any_of(dead, [&](const Location& other) { return covers(other, place); });
}

/// Nothing unless it is a plain store, copy or fill.
std::optional<Location> writtenBy(Instruction* instruction) {
  if (instruction->is(Opcode::Store) && instruction->isPlainAccess()) return Location::of(instruction);
  if (Transfer::of(instruction)) return Location::ofArgument(instruction, 0);
  return std::nullopt;
}

/// C++ lets a compiler leave out the calls that `new` and `delete` expressions make. clang marks those
/// `builtin`.
bool isImplicitCallOf(const Instruction* call, std::string_view names) {
  return call->signature().function.has(Attr::Builtin) && call->directCallee() &&
         isOneOf(call->directCallee()->name(), names);
}

bool createsObject(const Instruction* instruction) {
  if (instruction->is(Opcode::Alloca)) return true;
  if (!instruction->is(Opcode::Call)) return false;
  return isAnyOf(builtinOf(instruction), Builtin::Malloc, Builtin::Calloc) ||
         isImplicitCallOf(instruction, NewOperators);
}

/// Whether the call does nothing but begin or end the life of the object that it is given.
bool onlyManages(const Instruction* call) {
  if (!isPlainCall(call)) return false;
  const Builtin builtin = builtinOf(call);
  return isLifetimeMarker(builtin) || builtin == Builtin::Free || isImplicitCallOf(call, DeleteOperators);
}

/// Removes the object with all its users, unless one of them may read it.
void removeIfWriteOnly(Instruction* object) {
  std::vector<Instruction*> doomed{object};
  const auto canGo = [&](PointerUse use) {
    doomed.push_back(use.user());
    return use.isStep() || use.onlyWrites() || onlyManages(use.user());
  };
  if (!acceptsEveryUse(object, canGo)) return;
  for (size_t index = doomed.size(); index-- > 0;) doomed[index]->erase();
}

class StoreEliminator {
public:
  StoreEliminator(Function& function, FunctionContext& context)
      : function_(function), context_(context), deadAtStart_(function) {}

  void run() {
    removeWriteOnlyObjects();
    const std::span<Block* const> order = context_.dominators().reversePostorder();
    for (size_t index = order.size(); index-- > 0;) {
      Block* block = order[index];
      DeadPlaces dead = deadAtEnd(block);
      walkBackwards(block, dead);
      deadAtStart_[block] = std::move(dead);
    }
  }

private:
  /// Step 1. The allocas that stay are the locals.
  void removeWriteOnlyObjects() {
    forEachInstruction(function_, [&](Instruction* instruction) {
      if (!createsObject(instruction)) return;
      removeIfWriteOnly(instruction);
      if (!instruction->isErased() && instruction->is(Opcode::Alloca)) addLocal(instruction);
    });
  }

  void addLocal(Instruction* slot) {
    if (locals_.size() < MostLocals) {
      locals_.push_back({Address(slot)});
    } else if (!hasExplainedLocals_) {
      context_.missed(slot, "last writes to {} and later locals may stay: only {} are followed from a return",
                      slot, MostLocals);
      hasExplainedLocals_ = true;
    }
  }

  /// Step 2.
  DeadPlaces deadAtEnd(const Block* block) const {
    if (block->terminator()->is(Opcode::Ret)) return locals_;
    if (block->successors().size() == 0) return {};
    DeadPlaces dead = deadAtStart_[block->successors()[0]];
    for (const Block* successor : block->successors())
      std::erase_if(dead, [&](const Location& place) { return !isAmong(place, deadAtStart_[successor]); });
    return dead;
  }

  /// Step 3.
  void walkBackwards(Block* block, DeadPlaces& dead) {
    for (Instruction* instruction : block->reversed()) {
      if (!mayTouchMemory(instruction->opcode())) continue;
      const Builtin builtin = plainBuiltinOf(instruction);
      if (isAnyOf(builtin, Builtin::LifetimeEnd, Builtin::Free))
        visitEndOfLife(instruction, builtin, dead);
      else
        visitAccess(instruction, dead);
    }
  }

  void visitEndOfLife(const Instruction* call, Builtin builtin, DeadPlaces& dead) {
    // Before LLVM 22, a lifetime marker has a size in front of the pointer.
    const Address object(call->argument(call->argumentCount() - 1));
    // Freeing null ends nothing, which matters where something may be stored there.
    const bool ends = builtin == Builtin::Free ? !mayUseNull(function_) : object.base->is(Opcode::Alloca);
    const bool isWholeObject = object.offset == 0 && object.termCount == 0;
    if (ends && isWholeObject) addPlace({object}, call, dead);
  }

  void visitAccess(Instruction* instruction, DeadPlaces& dead) {
    if (const std::optional<Location> written = writtenBy(instruction)) {
      if (isAmong(*written, dead)) {
        context_.done(instruction, "this write is removed, since nothing reads it");
        context_.count("stores removed");
        instruction->erase();
        return;
      }
      if (written->size != Location::AnySize) addPlace(*written, instruction, dead);
      // A store reads nothing, but a copy does.
      if (instruction->is(Opcode::Store)) return;
    }
    dropPlacesReadBy(instruction, dead);
  }

  /// A full list forgets the place that was added first, which is the farthest away.
  void addPlace(const Location& place, const Instruction* cause, DeadPlaces& dead) {
    if (dead.size() == MostPlaces) {
      dead.erase(dead.begin());
      if (!hasExplainedPlaces_)
        context_.missed(cause, "dead writes before this may stay: only {} places are followed", MostPlaces);
      hasExplainedPlaces_ = true;
    }
    // Type tags say nothing about a read of the earlier store's type.
    dead.push_back({place.address, place.size});
  }

  void dropPlacesReadBy(const Instruction* instruction, DeadPlaces& dead) {
    // If control may leave the function here, whoever comes next can read all but its private memory.
    const bool mayLeave = !alwaysContinues(instruction);
    std::erase_if(dead, [&](const Location& place) {
      if (mayLeave && !isPrivateLocal(place)) return true;
      return mayRead(aliases_.accessTo(instruction, place, AliasAnalysis::Rounds::Same));
    });
  }

  bool isPrivateLocal(const Location& place) {
    return place.address.base->is(Opcode::Alloca) && aliases_.isPrivate(place);
  }

  Function& function_;
  FunctionContext& context_;
  AliasAnalysis aliases_;
  DeadPlaces locals_;
  BlockTable<DeadPlaces> deadAtStart_; ///< Empty for a block that has not been visited yet.
  // Each budget is explained once in a function.
  bool hasExplainedLocals_ = false;
  bool hasExplainedPlaces_ = false;
};

} // namespace

void runDse(Function& function, FunctionContext& context) {
  // After a second return from `setjmp`, a store can be read along a path that the CFG does not show.
  if (callsReturnsTwice(function)) return;
  StoreEliminator(function, context).run();
}

} // namespace miniopt
