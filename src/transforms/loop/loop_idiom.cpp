// loop-idiom: replaces a loop's filling or copying of an array by one call before the loop.
//
//   for (i = 0; i < n; i++) a[i] = 0;      =>   memset(a, 0, 4 * n)
//   for (i = 0; i < n; i++) a[i] = b[i];   =>   memcpy(a, b, 4 * n)
//
// Nothing else in the loop may touch that memory. A copy within one array becomes a `memmove` only if it
// runs the way that reads each element before overwriting it. loop-deletion removes what is left.
#include "analysis/dependence.h"
#include "ir/context.h"
#include "ir/effects.h"
#include "transforms/loop/expander.h"
#include "transforms/loop/loop_driver.h"
#include "transforms/utils/dead_code.h"

#include <algorithm>

namespace miniopt {
namespace {

// Each store is compared with every access.
constexpr size_t MostAccesses = 64;

/// The byte that the value repeats, or null.
Value* repeatedByteOf(Value* value, const Loop& loop) {
  Type* byte = value->context().intType(8);
  if (isZero(value)) return makeZero(byte);
  if (value->type() == byte) return loop.isInvariant(value) ? value : nullptr;
  const auto* number = value->as<ConstantNumber>();
  if (!number || number->bits().width() != 8 * value->type()->storeSize()) return nullptr;
  const Integer& bits = number->bits();
  return bits.lshr(8) == (bits & Integer::lowBits(bits.width(), bits.width() - 8))
             ? makeInt(value->context(), bits.zext(8))
             : nullptr;
}

class IdiomFinder {
public:
  IdiomFinder(const Loop& loop, FunctionContext& context)
      : loop_(loop), context_(context), evolution_(loop, context.loops(), context.dominators()),
        aliases_(&loop) {}

  bool run() {
    for (const Block* block : loop_.blocks()) {
      for (Instruction* instruction : block->instructions()) {
        if (!alwaysContinues(instruction) || accesses_.size() > MostAccesses) return false;
        if ((effectsOf(instruction) & effect::ReadWrite) != 0) accesses_.push_back(instruction);
      }
    }
    std::vector<Instruction*> stores;
    std::ranges::copy_if(accesses_, std::back_inserter(stores),
                         [](const Instruction* access) { return access->is(Opcode::Store); });
    if (stores.empty()) return false;
    trips_ = tripCountOf(loop_, evolution_);
    if (!trips_ || !Expander::canWrite(*trips_, context_.vocabulary)) return false;
    if (!allCyclesEnd(loop_.blocks(), context_.loops(), context_.dominators())) return false;
    return std::ranges::count_if(stores, [&](Instruction* store) { return replace(store); }) != 0;
  }

private:
  std::optional<LoopAccess> sweepOf(Instruction* instruction) {
    if (!instruction || !instruction->isPlainAccess() ||
        context_.loops().loopOf(instruction->block()) != &loop_)
      return std::nullopt;
    if (instruction->address()->type()->addressSpace() != 0 ||
        !context_.dominators().dominates(instruction->block(), loop_.latch()))
      return std::nullopt;
    LoopAccess access = LoopAccess::of(instruction, loop_, evolution_);
    if (!access.isConsecutive() || access.size() == 0) return std::nullopt;
    return Expander::canWrite(access.address, instruction->address()->type(), context_.vocabulary)
               ? std::optional(access)
               : std::nullopt;
  }

  /// Whether the loop, these two apart, does any of `effects` to what the access sweeps over.
  bool isDisturbed(const LoopAccess& access, Effects effects, const Instruction* store,
                   const Instruction* load) {
    return std::ranges::any_of(accesses_, [&](const Instruction* other) {
      return !other->isErased() && other != store && other != load &&
             (aliases_.accessTo(other, access.everywhere(), AliasAnalysis::Rounds::Any) & effects) != 0;
    });
  }

  bool mayReadWhatItWrote(const LoopAccess& to, const LoopAccess& from) {
    const Dependence dependence(from, to, aliases_);
    if (dependence.kind() != Dependence::Kind::ConstantGap)
      return dependence.kind() != Dependence::Kind::None;
    return dependence.roundsApart(to.stride().value()).least < 0;
  }

  Builtin kindOfCopy(const LoopAccess& to, const LoopAccess& from) {
    if (to.stride() != from.stride() || !from.instruction->hasOneUse() ||
        isDisturbed(from, effect::Writes, to.instruction, from.instruction))
      return Builtin::None;
    if (!aliases_.mayAlias(to.everywhere(), from.everywhere(), AliasAnalysis::Rounds::Any))
      return Builtin::MemCpyIntrinsic;
    if (!mayReadWhatItWrote(to, from)) return Builtin::MemMoveIntrinsic;
    context_.missed(to.instruction, "this copying loop stays, since it may read what it has written");
    return Builtin::None;
  }

  bool replace(Instruction* store) {
    const std::optional<LoopAccess> to = sweepOf(store);
    if (!to) return false;
    Value* byte = repeatedByteOf(store->storedValue(), loop_);
    Instruction* load = store->storedValue()->as(Opcode::Load);
    const std::optional<LoopAccess> from = sweepOf(load);
    if ((!byte && !from) || isDisturbed(to.value(), effect::ReadWrite, store, load)) return false;
    const Builtin kind = byte ? Builtin::MemSetIntrinsic : kindOfCopy(*to, from.value());
    if (kind == Builtin::None || !context_.vocabulary.allows(kind)) return false;

    IRBuilder builder(loop_.preheader()->terminator());
    builder.setOrigin(store);
    Type* sizeType = indexTypeOf(store->address());
    Value* backEdges = builder.createResize(Expander(builder).writeBackEdges(*trips_), sizeType);
    const auto lowestAddress = [&](const LoopAccess& access) {
      return Expander(builder, backEdges)
          .write(access.stride() > 0 ? access.path->start : access.address, store->address()->type());
    };
    Value* destination = lowestAddress(*to);
    Value* source = byte ? byte : lowestAddress(*from);
    Value* size =
        builder.createBinary(Opcode::Mul, builder.createBinary(Opcode::Add, backEdges, makeInt(sizeType, 1)),
                             makeInt(sizeType, to->size()));
    context_.vocabulary.createTransfer(
        builder, kind, destination, source, size,
        std::min(alignmentOf(store), alignmentOf(from ? from->instruction : store)));
    context_.done(store, "this store becomes one {} before the loop", info(kind).name);
    context_.count(byte ? "fills found" : "copies found");
    eraseWithDeadOperands(store);
    return true;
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
