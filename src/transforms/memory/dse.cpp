// dse: removes stores whose value can never be read.
//
//   store i32 1, ptr %p            store i32 2, ptr %p
//   store i32 2, ptr %p       =>   ret void
//   store i32 3, ptr %local
//   ret void
//
// 1. Remove each alloca or allocation that is written but never read, with its writes (unread_objects.h).
// 2. Visit each block after its successors, with a list of dead places: those that will be overwritten, or
//    cease to exist, before anything reads them. Where control leaves the function, the locals are
//    dead. At the end of another block, a place is dead if it is dead at the start of every successor.
// 3. Walk the block backwards. A write to a dead place is removed. Any other write, and the end of an
//    object's life, adds a place to the list. What may read a place takes it off.
//
// Nothing is carried round a loop, and a store that is only partly dead stays whole. The list is short.
#include "analysis/alias.h"
#include "analysis/allocation.h"
#include "analysis/pointer_uses.h"
#include "analysis/value_ranges.h"
#include "ir/effects.h"
#include "ir/side_table.h"
#include "transforms/memory/unread_objects.h"
#include "transforms/pass.h"

namespace miniopt {
namespace {

// Each access is compared with the whole list.
constexpr size_t MostPlaces = 24;
// Leaves room in the list for the stores before a return.
constexpr size_t MostLocals = MostPlaces / 2;

/// A size of `AnySize` stands for the whole object.
using DeadPlaces = std::vector<Location>;

bool covers(const Location& dead, const Location& place) {
  if (dead.size == Location::AnySize) return dead.address.base == underlyingObject(place.address.base);
  return dead.offsetOf(place).has_value();
}

/// How many bytes at the start of the place lie in the dead one.
uint64_t coveredAtStart(const Location& dead, const Location& place) {
  const std::optional<uint64_t> offset = dead.offsetOf({place.address, 1});
  return offset ? dead.size - *offset : 0;
}

/// Whether the dead places cover it, one alone or several side by side.
bool isAmong(Location place, const DeadPlaces& dead) {
  while (true) {
    uint64_t covered = 0;
    for (const Location& other : dead) {
      if (covers(other, place)) return true;
      if (place.size != Location::AnySize) covered = std::max(covered, coveredAtStart(other, place));
    }
    if (covered == 0) return false;
    place.address.offset += static_cast<int64_t>(covered);
    place.size -= covered;
  }
}

/// Leaves in `dead` what is dead in both lists.
void intersect(DeadPlaces& dead, const DeadPlaces& others) {
  DeadPlaces shared;
  for (const Location& place : dead)
    if (isAmong(place, others)) shared.push_back(place);
  for (const Location& place : others)
    if (shared.size() < MostPlaces && isAmong(place, dead) && !isAmong(place, shared))
      shared.push_back(place);
  dead = std::move(shared);
}

/// The caller does not look at its memory again.
bool diesOnReturn(const Argument* parameter) {
  return parameter->attributes().has(Attr::ByVal) || parameter->attributes().has(Attr::DeadOnReturn);
}

/// Nothing unless it is a plain store, copy or fill.
std::optional<Location> writtenBy(Instruction* instruction) {
  if (instruction->is(Opcode::Store) && instruction->isPlainAccess()) return Location::of(instruction);
  if (Transfer::of(instruction)) return Location::ofArgument(instruction, 0);
  return std::nullopt;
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
    std::vector<Instruction*> objects;
    forEachInstruction(function_, [&](Instruction* instruction) {
      if (instruction->is(Opcode::Alloca) || Allocation::of(instruction)) objects.push_back(instruction);
    });
    // An object mostly holds the addresses of those that were made before it, or just after.
    for (size_t index = objects.size(); index-- > 0;) removeIfUnread(objects[index], context_);
    for (Instruction* object : objects) {
      if (!object->isErased()) removeIfUnread(object, context_);
      if (!object->isErased() && object->is(Opcode::Alloca)) addLocal(object);
    }
    for (Argument* parameter : function_.arguments())
      if (diesOnReturn(parameter) && locals_.size() < MostLocals) locals_.push_back({Address(parameter)});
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
    if (block->terminator()->isAnyOf(Opcode::Ret, Opcode::Resume, Opcode::Unreachable)) return locals_;
    if (block->successors().size() == 0) return {};
    DeadPlaces dead = deadAtStart_[block->successors()[0]];
    for (unsigned index = 1; index < block->successors().size(); ++index)
      intersect(dead, deadAtStart_[block->successors()[index]]);
    return dead;
  }

  /// Step 3.
  void walkBackwards(Block* block, DeadPlaces& dead) {
    for (Instruction* instruction : block->reversed()) {
      if (!mayTouchMemory(instruction->opcode())) continue;
      if (plainBuiltinOf(instruction) == Builtin::LifetimeEnd) {
        // Before LLVM 22, a lifetime marker has a size in front of the pointer.
        const Address object(instruction->argument(instruction->argumentCount() - 1));
        if (isAlloca(object.base)) visitEndOfLife(instruction, object, dead);
      } else if (const std::optional<Release> release = Release::of(instruction)) {
        visitRelease(instruction, Address(release->pointer), dead);
      } else {
        visitAccess(instruction, dead);
      }
    }
  }

  void visitRelease(const Instruction* call, const Address& object, DeadPlaces& dead) {
    // Any but the C library's may be the program's own, and read other memory.
    if (builtinOf(call) != Builtin::Free) dropPlacesReadBy(call, dead);
    // Freeing null ends nothing, which matters where something may be stored there.
    if (!mayUseNull(function_)) visitEndOfLife(call, object, dead);
  }

  void visitEndOfLife(const Instruction* call, const Address& object, DeadPlaces& dead) {
    const bool isWholeObject = object.offset == 0 && object.termCount == 0;
    if (isWholeObject) addPlace({object}, call, dead);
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
      if (mayLeave && !isPrivateLocal(place, instruction)) return true;
      return mayRead(aliases_.accessTo(instruction, place, AliasAnalysis::Rounds::Same));
    });
  }

  bool isPrivateLocal(const Location& place, const Instruction* point) {
    return place.address.base->is(Opcode::Alloca) && aliases_.isPrivateAt(place, point);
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
