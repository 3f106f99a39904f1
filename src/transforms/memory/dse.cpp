// dse: removes stores whose value can never be read.
//
//   store i32 1, ptr %p            store i32 2, ptr %p
//   store i32 2, ptr %p       =>   ret void
//   store i32 3, ptr %local
//   ret void
//
// Walking backwards, it keeps a short list of places that will be overwritten, or cease to exist, before
// anything reads them. Nothing is carried round a loop, and a store that is only partly dead stays whole.
#include "analysis/alias.h"
#include "analysis/pointer_uses.h"
#include "analysis/value_ranges.h"
#include "ir/effects.h"
#include "support/text.h"
#include "transforms/pass.h"
#include "transforms/utils/dead_code.h"

namespace miniopt {
namespace {

// Each access is compared with the whole list.
constexpr size_t MostTracked = 24;

/// A size of `AnySize` stands for the whole object.
using DeadPlaces = std::vector<Location>;

bool covers(const Location& dead, const Location& written) {
  return dead.size == Location::AnySize ? dead.address.base == underlyingObject(written.address.base)
                                        : dead.offsetOf(written).has_value();
}

std::optional<Location> writtenBy(Instruction* instruction) {
  if (instruction->is(Opcode::Store) && instruction->isPlainAccess()) return Location::of(instruction);
  return Transfer::of(instruction) ? std::optional(Location::ofArgument(instruction, 0)) : std::nullopt;
}

/// C++ lets a compiler leave out the calls that `new` and `delete` expressions make. clang marks those
/// `builtin`.
bool isImplicitCallOf(const Instruction* call, std::string_view names) {
  return call->signature().function.has(Attr::Builtin) && call->directCallee() &&
         isOneOf(call->directCallee()->name(), names);
}

bool allocates(const Instruction* call) {
  return call->is(Opcode::Call) &&
         (builtinOf(call) == Builtin::Malloc || builtinOf(call) == Builtin::Calloc ||
          isImplicitCallOf(call, "_Znwm _Znam _Znwj _Znaj"));
}

/// Whether the call does nothing but begin or end the life of the object that it is given.
bool onlyManages(const Instruction* call) {
  if (!isPlainCall(call)) return false;
  const Builtin builtin = builtinOf(call);
  return isLifetimeMarker(builtin) || builtin == Builtin::Free ||
         isImplicitCallOf(call, "_ZdlPv _ZdaPv _ZdlPvm _ZdaPvm _ZdlPvj _ZdaPvj");
}

/// Removes an alloca or allocation that is written but never read, with all its users.
bool removeIfWriteOnly(Instruction* object) {
  std::vector<Instruction*> doomed{object};
  const auto canGo = [&](PointerUse use) {
    doomed.push_back(use.user());
    return use.isStep() || use.onlyWrites() || onlyManages(use.user());
  };
  if (!acceptsEveryUse(object, canGo)) return false;
  for (size_t index = doomed.size(); index-- > 0;) doomed[index]->erase();
  return true;
}

class StoreEliminator {
public:
  StoreEliminator(Function& function, FunctionContext& context)
      : function_(function), context_(context), deadAtStart_(function.blockIdLimit()) {}

  bool run() {
    forEachInstruction(function_, [&](Instruction* instruction) {
      if ((instruction->is(Opcode::Alloca) || allocates(instruction)) && removeIfWriteOnly(instruction))
        changed_ = true;
      else if (instruction->is(Opcode::Alloca) && locals_.size() < MostTracked / 2)
        locals_.push_back({Address(instruction)});
    });
    const std::span<Block* const> order = context_.dominators().reversePostorder();
    for (size_t index = order.size(); index-- > 0;) {
      DeadPlaces dead = deadAtEnd(order[index]);
      for (Instruction* instruction : order[index]->reversed())
        if ((info(instruction->opcode()).effects & effect::ReadWrite) != 0) step(instruction, dead);
      deadAtStart_[order[index]->id()] = std::move(dead);
    }
    return changed_;
  }

private:
  DeadPlaces deadAtEnd(const Block* block) const {
    if (block->terminator()->is(Opcode::Ret)) return locals_;
    if (block->successors().size() == 0) return {};
    DeadPlaces dead = deadAtStart_[block->successors()[0]->id()];
    for (const Block* successor : block->successors())
      std::erase_if(dead, [&](const Location& place) {
        return std::ranges::none_of(deadAtStart_[successor->id()],
                                    [&](const Location& other) { return covers(other, place); });
      });
    return dead;
  }

  static void add(DeadPlaces& dead, const Location& place) {
    if (dead.size() == MostTracked) dead.erase(dead.begin());
    // Type tags say nothing about a read of the earlier store's type.
    dead.push_back({place.address, place.size});
  }

  void step(Instruction* instruction, DeadPlaces& dead) {
    const Builtin builtin = plainBuiltinOf(instruction);
    if (builtin == Builtin::LifetimeEnd || builtin == Builtin::Free) {
      const Address object(instruction->argument(instruction->argumentCount() - 1));
      // Freeing null ends nothing, which matters where something may be stored there.
      const bool ends = builtin == Builtin::Free ? !mayUseNull(function_) : object.base->is(Opcode::Alloca);
      if (ends && object.offset == 0 && object.termCount == 0) add(dead, {object});
      return;
    }
    const std::optional<Location> written = writtenBy(instruction);
    if (written &&
        std::ranges::any_of(dead, [&](const Location& place) { return covers(place, *written); })) {
      context_.done(instruction, "this write is removed, since nothing reads it");
      context_.count("stores removed");
      instruction->erase();
      changed_ = true;
      return;
    }
    if (written && written->size != Location::AnySize) add(dead, *written);
    if (instruction->is(Opcode::Store) && written) return;

    // If control may leave the function here, whoever comes next can read all but its private memory.
    const bool mayLeave = !alwaysContinues(instruction);
    std::erase_if(dead, [&](const Location& place) {
      if (mayLeave && !(place.address.base->is(Opcode::Alloca) && aliases_.isPrivate(place))) return true;
      return (aliases_.accessTo(instruction, place, AliasAnalysis::Rounds::Same) & effect::Reads) != 0;
    });
  }

  Function& function_;
  FunctionContext& context_;
  AliasAnalysis aliases_;
  DeadPlaces locals_;
  std::vector<DeadPlaces> deadAtStart_; ///< Empty for a block that has not been reached yet.
  bool changed_ = false;
};

} // namespace

void runDse(Function& function, FunctionContext& context) {
  if (!callsReturnsTwice(function)) StoreEliminator(function, context).run();
}

} // namespace miniopt
