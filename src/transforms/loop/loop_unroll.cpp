// loop-unroll, loop-unroll-full: write a loop's rounds out one after another.
//
//   for (i = 0; i < 3; i++) f(i);   =>   f(0); f(1); f(2);
//
// Both unroll a short loop fully, and peel off a first round that differs from the rest. loop-unroll also
// makes a small innermost loop do several rounds at a time, and leaves the remainder to the original.
#include "analysis/costs.h"
#include "analysis/pragmas.h"
#include "ir/edges.h"
#include "transforms/loop/expander.h"
#include "transforms/loop/loop_copies.h"
#include "transforms/loop/loop_driver.h"
#include "transforms/loop/loop_queries.h"
#include "transforms/loop/simulation.h"
#include "transforms/utils/control_flow.h"

#include <algorithm>
#include <bit>

namespace miniopt {
namespace {

// Sizes are in instructions.
constexpr unsigned FullSize = 200;
constexpr uint64_t FullRounds = 128;
// Rounds that may still leave early keep their branches, and gain less.
constexpr uint64_t FullRoundsWithExits = 8;
constexpr size_t PeeledSize = 60;
constexpr size_t PartialSize = 40;
constexpr uint64_t LargestFactor = 4;
// What a pragma may ask for.
constexpr size_t ForcedSize = 16384;
// A function stops growing here, since llc takes more than linear time.
constexpr size_t LargestFunction = 30000;
constexpr unsigned MostRounds = 4;

class Unroller {
public:
  Unroller(const Loop& loop, FunctionContext& context)
      : loop_(loop), context_(context), pragmas_(loop),
        evolution_(loop, context.loops(), context.dominators()), size_(std::max<size_t>(sizeOf(loop), 1)),
        isForced_(pragmas_.has("unroll.enable") || pragmas_.has("unroll.full") ||
                  pragmas_.has("unroll.count")) {}

  LoopEdit plan(bool mayBePartial, HashSet<const Block*>& peeled) {
    if (pragmas_.has("unroll.disable") || pragmas_.number("unroll.count") == 1 ||
        (pragmas_.onlyWhatIsAsked() && !isForced_))
      return refuse("a pragma forbids it");
    if (size_ > ForcedSize || !canCopy(loop_)) return refuse("it cannot be copied");
    if (loop_.header()->function()->instructionCount() > LargestFunction)
      return refuse("the function has grown to its limit");
    if (LoopEdit edit = planFull()) return edit;
    if (!isForced_ && !peeled.contains(loop_.header()) && context_.parameter("threshold", FullSize) != 0 &&
        size_ <= PeeledSize && hasOddFirstRound())
      return [&loop = loop_, &context = context_, &peeled] {
        context.done(loop.header(), "this loop's first round is peeled off, since it differs from the rest");
        context.count("loops peeled");
        peeled.insert(loop.header());
        RoundCopier copier(loop);
        copier.copyRound();
        copier.enterOriginal();
      };
    return mayBePartial && !pragmas_.has("unroll.full") ? planPartial() : nullptr;
  }

private:
  LoopEdit refuse(std::string_view reason) const {
    context_.missed(loop_.header(), "this loop is not unrolled: {}", reason);
    return nullptr;
  }

  LoopEdit planFull() {
    std::optional<uint64_t> mostRounds;
    const SmallVector<Block*, 4> exiting = loop_.exitingBlocks();
    for (const Block* block : exiting)
      if (const std::optional<TripCount> trips = tripCountAt(loop_, block, evolution_);
          trips && trips.value().constant)
        mostRounds = std::min(mostRounds.value_or(UINT64_MAX),
                              std::min<uint64_t>(trips->constant.value(), ForcedSize) + 1);
    const uint64_t roundLimit = isForced_ ? pragmas_.number("unroll.count").value_or(ForcedSize / size_)
                                : loop_.height() != 0 ? 1
                                : exiting.size() > 1  ? FullRoundsWithExits
                                                      : FullRounds;
    if (mostRounds > roundLimit && exiting.size() == 1) return nullptr;
    const size_t sizeLimit =
        isForced_ ? ForcedSize : std::max<size_t>(context_.parameter("threshold", FullSize), size_);
    const std::optional<Unrolled> unrolled = simulate(loop_, context_.dominators(), mostRounds,
                                                      std::min(roundLimit, ForcedSize / size_), sizeLimit);
    if (!unrolled) return nullptr;
    return [&loop = loop_, &context = context_, rounds = unrolled->rounds] {
      context.done(loop.header(), "this loop is unrolled fully, into {}", countOf(rounds, "round"));
      context.count("loops unrolled fully");
      RoundCopier copier(loop);
      for (uint64_t round = 0; round < rounds; ++round) copier.copyRound();
      copier.enterOriginal();
      // The last back edge is never taken.
      Instruction* last = copier.lastLatch()->terminator();
      unsigned back = 0;
      while (last->successor(back) != loop.header()) ++back;
      if (last->is(Opcode::CondBr))
        replaceWithBranch(last, last->successor(1 - back), KeepOperands::Yes);
      else if (context.vocabulary.allows(Opcode::Unreachable))
        cutOffAt(splitEdge(last, back)->terminator());
    };
  }

  /// Some phi is invariant from the second round on.
  bool hasOddFirstRound() {
    if (loop_.height() != 0) return false;
    for (const Instruction* phi : loop_.header()->phis())
      if (loop_.isInvariant(phi->incomingValue(loop_.latch()))) return true;
    return false;
  }

  LoopEdit planPartial() {
    const auto isRealCall = [](const Instruction* call) { return call->isCall() && !call->callsIntrinsic(); };
    uint64_t factor = pragmas_.number("unroll.count")
                          .value_or(std::min(LargestFactor, std::bit_floor(PartialSize / size_)));
    if (isForced_) factor = std::clamp<uint64_t>(factor, 2, std::max<size_t>(ForcedSize / size_, 2));
    if (!isForced_ && (factor < 2 || loop_.blocks().size() != 1 || anyInstruction(loop_, isRealCall)))
      return refuse("its body is too large, or branches or calls");
    if (!isForced_ && pragmas_.has("isvectorized")) return nullptr;
    if (context_.vocabulary.isRestricted())
      return refuse("a remainder needs instructions outside the subset");
    const std::optional<TripCount> trips = tripCountOf(loop_, evolution_);
    if (!trips) return refuse("its number of rounds is not known when it starts");
    if (!Expander::canWrite(*trips, context_.vocabulary))
      return refuse("its number of rounds cannot be computed in advance");
    if (!trips->constant && (pragmas_.has("unroll.runtime.disable") || context_.hasParameter("no-runtime")))
      return refuse("a remainder is not allowed");
    if (trips->constant.value_or(UINT64_MAX) < factor || std::bit_width(factor) >= trips->type->width())
      return nullptr;
    // The count comes from the test, which a loop that ends in a call may never reach, or never satisfy.
    const bool mayEndOtherwise =
        !trips->constant && !FirstRound(loop_, context_).reaches(loop_.latch()->terminator());
    if (mayEndOtherwise && (trips->mayMissBound() || !context_.vocabulary.allows(Opcode::Freeze)))
      return refuse("it may end before its test says so");
    return [&loop = loop_, &context = context_, pragmas = pragmas_, trips = *trips, factor, mayEndOtherwise] {
      context.done(loop.header(), "this loop now does {} rounds at a time", factor);
      context.count("loops unrolled in part");
      IRBuilder builder(loop.preheader()->terminator());
      Value* rounds = Expander(builder).writeRounds(trips, trips.type);
      if (mayEndOtherwise) rounds = builder.create(Opcode::Freeze, trips.type, {rounds});
      unrollInPart(loop, rounds, factor, pragmas.with("llvm.loop.unroll.disable", std::nullopt, "unroll."));
    };
  }

  static void unrollInPart(const Loop& loop, Value* rounds, uint64_t factor, const MetadataNode* pragmas) {
    IRBuilder builder(loop.preheader()->terminator());
    LeadingLoop leading(loop, rounds, factor, nullptr, ".unrolled");
    Block* rest = loop.preheader();
    Block* latch = loop.latch();
    builder.setInsertPoint(leading.body);
    std::vector<Value*> phis;
    for (const Instruction* phi : loop.header()->phis()) {
      Instruction* twin = builder.createPhi(phi->spelledType());
      phi->function()->deriveName(twin, phi, ".unrolled");
      twin->addIncoming(phi->incomingValue(rest), leading.entry);
      phis.push_back(twin);
    }
    builder.createBr(loop.header());

    RoundCopier copier(loop, leading.body, phis);
    for (uint64_t round = 0; round < factor; ++round) {
      copier.copyRound();
      copier.dropExitTest();
    }
    auto twin = phis.begin();
    for (const Instruction* phi : loop.header()->phis())
      (*twin++)->as<Instruction>()->addIncoming(copier.lastValueOf(phi->incomingValue(latch)),
                                                copier.lastLatch());
    copier.lastLatch()->terminator()->erase();
    leading.finish(copier.lastLatch(), [&](Value* value) { return copier.lastValueOf(value); })
        ->setAttachment("llvm.loop", pragmas);
    latch->terminator()->setAttachment("llvm.loop", pragmas);
  }

  const Loop& loop_;
  FunctionContext& context_;
  Pragmas pragmas_;
  Evolution evolution_;
  size_t size_;
  bool isForced_;
};

void unrollLoops(Function& function, FunctionContext& context, bool mayBePartial) {
  HashSet<const Block*> peeled;
  rebuildLoops(function, context, MostRounds,
               [&](const Loop& loop) { return Unroller(loop, context).plan(mayBePartial, peeled); });
}

} // namespace

void runLoopUnroll(Function& function, FunctionContext& context) {
  unrollLoops(function, context, !context.hasParameter("no-partial"));
}
void runLoopUnrollFull(Function& function, FunctionContext& context) {
  unrollLoops(function, context, false);
}

} // namespace miniopt
