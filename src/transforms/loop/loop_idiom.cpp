// loop-idiom: replaces a loop's filling or copying of an array by one call before the loop.
//
//   for (i = 0; i < n; i++) a[i] = 0;      =>   memset(a, 0, 4 * n)
//   for (i = 0; i < n; i++) a[i] = b[i];   =>   memcpy(a, b, 4 * n)
//
//   1. List the loop's accesses. Every round must run to its end, and their number must be known.
//   2. Find each store that sweeps over an array, one element in each round.
//   3. It is a fill if its value repeats one byte, and a copy if that comes from a load that sweeps alike.
//   4. Write the call in the preheader, and erase the store.
//
// A `memset` or `memcpy` of one element, as for an array of structs, counts as such a store.
//
// Nothing else in the loop may touch that memory. A copy within one array becomes a `memmove` only if it
// runs the way that reads each element before overwriting it. loop-deletion removes what is left.
#include "analysis/dependence.h"
#include "analysis/transfers.h"
#include "ir/context.h"
#include "ir/effects.h"
#include "transforms/loop/expander.h"
#include "transforms/loop/loop_driver.h"
#include "transforms/utils/bytes.h"
#include "transforms/utils/dead_code.h"

#include <algorithm>
#include <climits>

namespace miniopt {
namespace {

// Each store is compared with every access.
constexpr size_t MostAccesses = 64;

/// The byte that the value repeats, or null.
Value* repeatedByteOf(Value* value, const Loop& loop) {
  Type* byte = value->context().intType(CHAR_BIT);
  // An `i1` or `i20` may be loaded only from a store of its type, and a pointer may be more than its bytes.
  if (!isReinterpretable(value->type()->scalar())) return nullptr;
  if (isZero(value)) return makeZero(byte);
  if (value->type() == byte) return loop.isInvariant(value) ? value : nullptr;
  const auto* number = value->as<ConstantNumber>();
  if (!number) return nullptr;
  const Integer& bits = number->bits();
  // Shifting by a byte compares each byte with its neighbour.
  const Integer allButHighestByte = bits & Integer::lowBits(bits.width(), bits.width() - CHAR_BIT);
  if (bits.lshr(CHAR_BIT) != allButHighestByte) return nullptr;
  return makeInt(value->context(), bits.zext(CHAR_BIT));
}

/// Where a fill or a copy of the whole array starts.
struct Start {
  Polynomial address; ///< May be in terms of the last round.
  uint64_t alignment;
};

/// That of the first round, or of the last in a sweep downwards.
Start startOf(const LoopAccess& access) {
  return {access.stride() > 0 ? access.path.value().start : access.address, alignmentOf(access.instruction)};
}

/// Whatever the call may reach through this argument, in any round.
Location everywhereThrough(const Transfer& transfer, unsigned argument) {
  return {Address(transfer.call->argument(argument))};
}

class IdiomFinder {
public:
  IdiomFinder(const Loop& loop, FunctionContext& context)
      : loop_(loop), context_(context), evolution_(loop, context.loops(), context.dominators()),
        aliases_(&loop) {}

  void run() {
    if (!listAccesses()) return;
    std::vector<Instruction*> stores;
    for (Instruction* access : accesses_)
      if (access->is(Opcode::Store) || Transfer::of(access)) stores.push_back(access);
    if (stores.empty()) return;
    trips_ = tripCountOf(loop_, evolution_);
    if (!trips_ || !Expander::canWrite(trips_.value(), context_.vocabulary)) return;
    if (!allCyclesEnd(loop_.blocks(), context_.loops(), context_.dominators())) return;
    for (Instruction* store : stores) {
      if (const std::optional<Transfer> transfer = Transfer::of(store))
        widenIfIdiom(*transfer);
      else
        replaceIfIdiom(store);
    }
  }

private:
  /// Returns false if there are too many, or a round may stop halfway.
  bool listAccesses() {
    for (const Block* block : loop_.blocks()) {
      for (Instruction* instruction : block->instructions()) {
        if (!alwaysContinues(instruction)) return false;
        if (accesses_.size() > MostAccesses) {
          context_.missed(loop_.header(),
                          "no fill or copy is sought in this loop: it has more than {} accesses",
                          MostAccesses);
          return false;
        }
        if (mayTouchMemory(instruction)) accesses_.push_back(instruction);
      }
    }
    return true;
  }

  /// Null unless the instruction, which may be null, accesses the next element of an array in every round.
  std::optional<LoopAccess> sweepOf(Instruction* instruction) {
    if (!instruction || !instruction->isPlainAccess()) return std::nullopt;
    if (!runsOnceEachRound(instruction->block())) return std::nullopt;
    // The C library reaches only the usual address space.
    const Type* pointerType = instruction->address()->type();
    if (pointerType->addressSpace() != 0) return std::nullopt;
    LoopAccess access = LoopAccess::of(instruction, loop_, evolution_);
    if (!access.isConsecutive() || access.size() == 0) return std::nullopt;
    if (!Expander::canWrite(access.address, pointerType, context_.vocabulary)) return std::nullopt;
    return access;
  }

  bool runsOnceEachRound(const Block* block) const {
    return loop_.containsDirectly(block) && context_.dominators().dominates(block, loop_.latch());
  }

  /// Whether the loop, these two apart, does any of `effects` to what an access sweeps over.
  bool isDisturbed(const Location& swept, Effects effects, const Instruction* store,
                   const Instruction* load) {
    return std::ranges::any_of(accesses_, [&](const Instruction* other) {
      if (other->isErased() || other == store || other == load) return false;
      return (aliases_.accessTo(other, swept, AliasAnalysis::Rounds::Any) & effects) != 0;
    });
  }

  bool mayReadWhatItWrote(const LoopAccess& to, const LoopAccess& from) {
    const Dependence dependence(from, to, aliases_);
    if (dependence.kind() != Dependence::Kind::ConstantGap)
      return dependence.kind() != Dependence::Kind::None;
    return dependence.roundsApart(to.stride().value()).least < 0;
  }

  Builtin kindOfCopy(const LoopAccess& to, const LoopAccess& from) {
    if (to.stride() != from.stride() || !from.instruction->hasOneUse()) return Builtin::None;
    if (isDisturbed(from.everywhere(), effect::Writes, to.instruction, from.instruction))
      return Builtin::None;
    if (!aliases_.mayAlias(to.everywhere(), from.everywhere(), AliasAnalysis::Rounds::Any))
      return Builtin::MemCpyIntrinsic;
    if (!mayReadWhatItWrote(to, from)) return Builtin::MemMoveIntrinsic;
    context_.missed(to.instruction, "this copying loop stays, since it may read what it has written");
    return Builtin::None;
  }

  void replaceIfIdiom(Instruction* store) {
    const std::optional<LoopAccess> to = sweepOf(store);
    if (!to) return;
    Value* byte = repeatedByteOf(store->storedValue(), loop_);
    Instruction* load = store->storedValue()->as(Opcode::Load);
    const std::optional<LoopAccess> from = sweepOf(load);
    if (!byte && !from) return;
    if (isDisturbed(to.value().everywhere(), effect::ReadWrite, store, load)) return;
    const Builtin kind = byte ? Builtin::MemSetIntrinsic : kindOfCopy(*to, from.value());
    if (kind == Builtin::None) return;
    replace(store, kind, to->size(), startOf(*to), byte ? std::nullopt : std::optional(startOf(from.value())),
            byte);
  }

  /// Null unless the argument moves by exactly `step` bytes in each round.
  std::optional<Start> startOfArgument(const Transfer& transfer, unsigned argument, int64_t step) {
    Value* pointer = transfer.call->argument(argument);
    if (pointer->type()->addressSpace() != 0 || !isNear(step, pointer)) return std::nullopt;
    const Polynomial address = evolution_.of(pointer);
    const std::optional<Recurrence> path = evolution_.recurrenceOf(address, loop_);
    if (!path || path.value().step.constant() != step) return std::nullopt;
    if (!Expander::canWrite(address, pointer->type(), context_.vocabulary)) return std::nullopt;
    return Start{step > 0 ? path->start : address, transfer.alignment(argument)};
  }

  void widenIfIdiom(const Transfer& transfer) {
    const auto size = static_cast<int64_t>(transfer.size.value_or(0));
    Instruction* call = transfer.call;
    if (size == 0 || !runsOnceEachRound(call->block())) return;
    const int64_t step = startOfArgument(transfer, 0, size) ? size : -size;
    const std::optional<Start> to = startOfArgument(transfer, 0, step);
    const Location written = everywhereThrough(transfer, 0);
    if (!to || isDisturbed(written, effect::ReadWrite, call, nullptr)) return;
    if (transfer.isFill()) {
      if (loop_.isInvariant(transfer.source()))
        replace(call, transfer.kind, size, *to, std::nullopt, transfer.source());
      return;
    }
    const std::optional<Start> from = startOfArgument(transfer, 1, step);
    const Location read = everywhereThrough(transfer, 1);
    if (!from || aliases_.mayAlias(written, read, AliasAnalysis::Rounds::Any)) return;
    if (!isDisturbed(read, effect::Writes, call, nullptr))
      replace(call, transfer.kind, size, *to, from, nullptr);
  }

  /// The store writes `size` bytes in each round. A fill has a `byte`, and a copy has a `from`.
  void replace(Instruction* store, Builtin kind, int64_t size, const Start& to,
               const std::optional<Start>& from, Value* byte) {
    if (!context_.vocabulary.allows(kind)) return;
    IRBuilder builder(loop_.preheader()->terminator());
    builder.setOrigin(store);
    const Value* pointer = store->isCall() ? store->argument(0) : store->address();
    Type* sizeType = indexTypeOf(pointer);
    Value* backEdges = builder.createResize(Expander(builder).writeBackEdges(trips_.value()), sizeType);
    Value* destination = Expander(builder, backEdges).write(to.address, pointer->type());
    Value* source = from ? Expander(builder, backEdges).write(from->address, pointer->type()) : byte;
    Value* rounds = builder.createBinary(Opcode::Add, backEdges, makeInt(sizeType, 1));
    Value* total = builder.createBinary(Opcode::Mul, rounds, makeInt(sizeType, size));
    const uint64_t alignment = std::min(to.alignment, from.value_or(to).alignment);
    context_.vocabulary.createTransfer(builder, kind, destination, source, total, alignment);

    context_.done(store, "this store becomes one {} before the loop", info(kind).name);
    context_.count(byte ? "fills found" : "copies found");
    eraseWithDeadOperands(store);
  }

  const Loop& loop_;
  FunctionContext& context_;
  Evolution evolution_;
  AliasAnalysis aliases_;
  std::vector<Instruction*> accesses_;
  std::optional<TripCount> trips_;
};

} // namespace

void runLoopIdiom(Function& function, FunctionContext& context) {
  // The size's type depends on the target.
  if (!function.context().layout().isKnown() || function.attributes().limitsBuiltins()) return;
  visitLoops(function, context, [&](const Loop& loop) { IdiomFinder(loop, context).run(); });
}

} // namespace miniopt
