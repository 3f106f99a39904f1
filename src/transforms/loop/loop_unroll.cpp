// loop-unroll, loop-unroll-full: write a loop's rounds out one after another.
//
//   for (i = 0; i < 3; i++) f(i);   =>   f(0); f(1); f(2);
//
// Each loop that may be copied gets the first of these that applies:
//   1. Unroll fully, if running it on its constants (simulation.h) shows that it ends soon and stays small.
//   2. Peel off the first round, if a phi or a load is invariant from the second on (peeling.h).
//   3. Unroll in part (loop-unroll only): a new loop does several rounds at a time, and leaves the remainder
//      to the original. If a count is asked for and the remainder cannot be computed, each copy keeps its
//      tests.
//
// Without a pragma, step 3 takes only a small loop of one block and no calls. `<count=N>` acts as that pragma
// on each innermost loop, and on an outer one whose copies stay within the threshold.
#include "analysis/address.h"
#include "analysis/costs.h"
#include "analysis/pragmas.h"
#include "ir/edges.h"
#include "transforms/loop/expander.h"
#include "transforms/loop/loop_copies.h"
#include "transforms/loop/loop_driver.h"
#include "transforms/loop/loop_queries.h"
#include "transforms/loop/peeling.h"
#include "transforms/loop/simulation.h"
#include "transforms/utils/control_flow.h"

#include <algorithm>
#include <bit>

namespace miniopt {
namespace {

// Sizes are in instructions. This much straight code is cheap beside the branches that it saves.
constexpr unsigned FullSize = 200;
// Bounds the simulation of a loop whose rounds fold to nothing.
constexpr uint64_t FullRounds = 128;
// Beyond this many rounds, a vectorized loop is as quick as straight code, unless that folds to less than
// one instruction for each, or lets a local array be split.
constexpr uint64_t ManyRounds = 64;
// Rounds that may still leave early keep their branches, and gain less. So do those of a vectorized loop.
constexpr uint64_t FewRounds = 8;
// Peeling doubles the loop's code to save one phi.
constexpr size_t PeeledSize = 60;
// In a body of this size, or after this many rounds, the test and the branch hardly count any more.
constexpr size_t PartialSize = 32;
constexpr uint64_t LargestFactor = 4;
// One round at a time is what the loop does already.
constexpr uint64_t SmallestFactor = 2;
// What a pragma may ask for, so that a huge count cannot exhaust the memory.
constexpr size_t ForcedSize = 16384;
// A function stops growing here, since llc takes more than linear time.
constexpr size_t LargestFunction = 30000;
// Each sweep unrolls one level of a nest, and multiplies its size.
constexpr unsigned MostSweeps = 4;

void unrollFully(const Loop& loop, uint64_t rounds, const Vocabulary& vocabulary) {
  RoundCopier copier(loop);
  for (uint64_t round = 0; round < rounds; ++round) copier.copyRound();
  copier.enterOriginal();
  // The last back edge is never taken. Without it, the original loop is unreachable.
  Instruction* last = copier.lastLatch()->terminator();
  unsigned back = 0;
  while (last->successor(back) != loop.header()) ++back;
  if (last->is(Opcode::CondBr))
    replaceWithBranch(last, last->successor(1 - back), KeepOperands::Yes);
  else if (vocabulary.allows(Opcode::Unreachable))
    cutOffAt(splitEdge(last, back)->terminator());
}

void peelFirstRound(const Loop& loop) {
  RoundCopier copier(loop);
  copier.copyRound();
  copier.enterOriginal();
}

/// Phis for the header of a new loop, one for each of the original's. They start with the values from
/// `source`.
std::vector<Value*> openTwins(const Loop& loop, IRBuilder& builder, const Block* source, Block* entry) {
  std::vector<Value*> twins;
  for (const Instruction* phi : loop.header()->phis()) {
    Instruction* twin = builder.createPhi(phi->spelledType());
    phi->function()->deriveName(twin, phi, ".unrolled");
    twin->addIncoming(phi->incomingValue(source), entry);
    twins.push_back(twin);
  }
  return twins;
}

/// They go on with what the last copy leaves.
void closeTwins(const Loop& loop, const Block* latch, std::span<Value* const> twins,
                const RoundCopier& copier) {
  size_t index = 0;
  for (const Instruction* phi : loop.header()->phis()) {
    auto* twin = twins[index++]->as<Instruction>();
    twin->addIncoming(copier.lastValueOf(phi->incomingValue(latch)), copier.lastLatch());
  }
}

/// Makes a new loop of `factor` whole copies. The original becomes unreachable.
void unrollWithTests(const Loop& loop, uint64_t factor, const MetadataNode* pragmas) {
  Block* preheader = loop.preheader();
  Block* latch = loop.latch();
  Block* top = splitEdge(preheader->terminator(), 0);
  top->function()->deriveName(top, loop.header(), ".unrolled");
  IRBuilder builder(top->terminator());
  const std::vector<Value*> twins = openTwins(loop, builder, top, preheader);

  RoundCopier copier(loop, top, twins);
  for (uint64_t round = 0; round < factor; ++round) copier.copyRound();
  closeTwins(loop, latch, twins, copier);
  removePhiEntries(loop.header(), top);
  Instruction* backEdge = copier.lastLatch()->terminator();
  for (Use& use : backEdge->operandUses())
    if (use.get() == loop.header()) use.set(top);
  backEdge->setAttachment("llvm.loop", pragmas);
}

/// Both the new loop and the original get these pragmas.
void unrollInPart(const Loop& loop, Value* rounds, uint64_t factor, const MetadataNode* pragmas) {
  IRBuilder builder(loop.preheader()->terminator());
  LeadingLoop leading(loop, rounds, factor, nullptr, ".unrolled");
  Block* rest = loop.preheader();
  Block* latch = loop.latch();
  builder.setInsertPoint(leading.body);
  const std::vector<Value*> twins = openTwins(loop, builder, rest, leading.entry);
  builder.createBr(loop.header());

  RoundCopier copier(loop, leading.body, twins);
  for (uint64_t round = 0; round < factor; ++round) {
    copier.copyRound();
    copier.dropExitTest();
  }
  closeTwins(loop, latch, twins, copier);
  copier.lastLatch()->terminator()->erase();
  Instruction* backEdge =
      leading.finish(copier.lastLatch(), [&](Value* value) { return copier.lastValueOf(value); });
  backEdge->setAttachment("llvm.loop", pragmas);
  latch->terminator()->setAttachment("llvm.loop", pragmas);
}

/// The access is to a local that other code names element by element, in about as many places as the loop has
/// rounds. Once the loop does so too, sroa and gvn can follow each element.
bool walksSpelledOutLocal(const Instruction* access, uint64_t rounds) {
  if (!access->isPlainAccess()) return false;
  const std::optional<Value*> object = underlyingObject(access->address());
  if (!object || !isAlloca(object.value())) return false;
  const auto isConstant = [](const Value* index) { return index->is<Constant>(); };
  uint64_t seen = 0;
  uint64_t fixed = 0;
  for (const Instruction* user : (*object)->as<Instruction>()->users()) {
    if (isFixedOffset(user, isConstant)) ++fixed;
    if (++seen == FullRounds) break;
  }
  return fixed >= rounds / 2;
}

class Unroller {
public:
  /// `peeled` holds the headers of the loops that have lost their first round already.
  Unroller(const Loop& loop, FunctionContext& context, HashSet<const Block*>& peeled)
      : loop_(loop), context_(context), peeled_(peeled), pragmas_(loop),
        evolution_(loop, context.loops(), context.dominators()), size_(std::max<size_t>(sizeOf(loop), 1)),
        threshold_(context.parameter("threshold", FullSize)), count_(findCount()),
        isForced_(pragmas_.has("unroll.enable") || pragmas_.has("unroll.full") || count_) {}

  /// The edit outlives this object, so it captures none of it.
  LoopEdit plan(bool mayBePartial) {
    if (isForbidden()) return refuse("a pragma, or the mark of an earlier unrolling, forbids it");
    if (count_ == 1) return refuse("a count of 1 is asked for");
    if (!isForced_ && context_.hasParameter("only-pragmas")) return refuse("no pragma asks for it");
    if (size_ > ForcedSize || !canCopy(loop_)) return refuse("it cannot be copied");
    if (loop_.header()->function()->instructionCount() > LargestFunction)
      return refuse("the function has grown to its limit");
    if (LoopEdit edit = planFull()) return edit;
    if (LoopEdit edit = planPeeling()) return edit;
    if (!mayBePartial || pragmas_.has("unroll.full")) return nullptr;
    return planPartial();
  }

private:
  LoopEdit refuse(std::string_view reason) const {
    context_.missed(loop_.header(), "this loop is not unrolled: {}", reason);
    return nullptr;
  }

  /// How many rounds at a time the parameter, or else a pragma, asks for.
  std::optional<uint64_t> findCount() const {
    const uint64_t count = context_.parameter("count", 0);
    const bool fits = loop_.height() == 0 || count * size_ <= threshold_;
    if (count != 0 && fits && !pragmas_.onlyWhatIsAsked()) return count;
    return pragmas_.number("unroll.count");
  }

  bool isForbidden() const {
    if (pragmas_.has("unroll.disable") || pragmas_.number("unroll.count") == 1) return true;
    return pragmas_.onlyWhatIsAsked() && !isForced_;
  }

  LoopEdit planFull() {
    const SmallVector<Block*, 4> exiting = loop_.exitingBlocks();
    const std::optional<uint64_t> mostRounds = boundOnRounds(exiting);
    const uint64_t roundLimit = fullRoundLimit(exiting.size());
    // With one exit the bound is exact, so the simulation could not end sooner.
    if (mostRounds > roundLimit && exiting.size() == 1) return nullptr;
    const size_t sizeLimit = isForced_ ? ForcedSize : std::max(threshold_, size_);
    const std::optional<Unrolled> unrolled =
        simulate(loop_, context_.dominators(), mostRounds, std::min<uint64_t>(roundLimit, ForcedSize / size_),
                 sizeLimit);
    if (!unrolled) return nullptr;
    const bool isAskedFor = isForced_ || threshold_ > FullSize;
    if (!isAskedFor && isBetterVectorized(unrolled.value())) return nullptr;
    return [&loop = loop_, &context = context_, rounds = unrolled->rounds] {
      context.done(loop.header(), "this loop is unrolled fully, into {}", countOf(rounds, "round"));
      context.count("loops unrolled fully");
      unrollFully(loop, rounds, context.vocabulary);
    };
  }

  bool isBetterVectorized(const Unrolled& unrolled) const {
    if (unrolled.rounds <= ManyRounds || unrolled.size < unrolled.rounds) return false;
    return !anyInstruction(
        loop_, [&](const Instruction* access) { return walksSpelledOutLocal(access, unrolled.rounds); });
  }

  /// The least number of rounds after which some exit is known to be taken.
  std::optional<uint64_t> boundOnRounds(std::span<Block* const> exiting) {
    std::optional<uint64_t> bound;
    for (const Block* block : exiting) {
      const std::optional<TripCount> trips = tripCountAt(loop_, block, evolution_);
      if (!trips || !trips.value().constant) continue;
      // Capped, so that adding the last round cannot wrap.
      const uint64_t rounds = std::min<uint64_t>(trips->constant.value(), ForcedSize) + 1;
      bound = std::min(bound.value_or(rounds), rounds);
    }
    return bound;
  }

  uint64_t fullRoundLimit(size_t exitCount) const {
    if (isForced_) return count_.value_or(ForcedSize / size_);
    // Copies of an inner loop gain nothing, so an outer loop goes only if it never goes round.
    if (loop_.height() != 0) return 1;
    if (exitCount > 1 || pragmas_.has("isvectorized")) return FewRounds;
    // Whoever raises the threshold wants longer loops unrolled too.
    return threshold_ > FullSize ? threshold_ : FullRounds;
  }

  LoopEdit planPeeling() const {
    if (isForced_ || peeled_.contains(loop_.header()) || pragmas_.has("isvectorized")) return nullptr;
    const bool mayGrow = threshold_ != 0;
    if (!mayGrow || size_ > PeeledSize || loop_.height() != 0) return nullptr;
    if (!gainsFromPeeling(loop_, context_)) return nullptr;
    return [&loop = loop_, &context = context_, &peeled = peeled_] {
      context.done(loop.header(), "this loop's first round is peeled off, since it differs from the rest");
      context.count("loops peeled");
      peeled.insert(loop.header());
      peelFirstRound(loop);
    };
  }

  LoopEdit planPartial() {
    const uint64_t factor = partialFactor();
    if (!isForced_) {
      if (factor < SmallestFactor || branchesOrCalls())
        return refuse("its body is too large, or branches or calls");
      // The vectorizer has chosen how many rounds it does at a time.
      if (pragmas_.has("isvectorized")) return nullptr;
    }
    const std::optional<TripCount> trips = tripCountOf(loop_, evolution_);
    const bool isRestricted = context_.vocabulary.isRestricted();
    if (count_ && (isRestricted || !trips)) return planWithTests(factor);
    if (isRestricted) return refuse("a remainder needs instructions outside the subset");
    if (!trips) return refuse("its number of rounds is not known when it starts");
    return planPartialWith(trips.value(), factor);
  }

  LoopEdit planWithTests(uint64_t factor) const {
    return [&loop = loop_, &context = context_, pragmas = pragmas_, factor] {
      context.done(loop.header(), "this loop now does {} rounds at a time, each with its tests", factor);
      context.count("loops unrolled in part");
      unrollWithTests(loop, factor, pragmas.with("llvm.loop.unroll.disable", std::nullopt, "unroll."));
    };
  }

  /// How many rounds to do at a time. A power of two makes the remainder cheap to compute.
  uint64_t partialFactor() const {
    const uint64_t usual = std::min<uint64_t>(LargestFactor, std::bit_floor(PartialSize / weight()));
    if (!isForced_) return usual;
    const uint64_t largest = std::max<uint64_t>(ForcedSize / size_, SmallestFactor);
    return std::clamp<uint64_t>(count_.value_or(usual), SmallestFactor, largest);
  }

  /// The size, in which a division counts for its time: beside that, a branch costs nothing.
  size_t weight() const {
    size_t weight = size_;
    for (const Instruction* instruction : loop_.header()->instructions()) {
      if (instruction->isAnyOf(Opcode::UDiv, Opcode::SDiv, Opcode::URem, Opcode::SRem, Opcode::FDiv))
        weight += timeOf(instruction);
    }
    return weight;
  }

  bool branchesOrCalls() const {
    const auto callsFunction = [](const Instruction* call) {
      return call->isCall() && !call->callsIntrinsic();
    };
    return loop_.blocks().size() != 1 || anyInstruction(loop_, callsFunction);
  }

  LoopEdit planPartialWith(const TripCount& trips, uint64_t factor) {
    if (!Expander::canWrite(trips, context_.vocabulary))
      return refuse("its number of rounds cannot be computed in advance");
    if (!trips.constant && (pragmas_.has("unroll.runtime.disable") || context_.hasParameter("no-runtime")))
      return refuse("a remainder is not allowed");
    if (trips.constant.value_or(UINT64_MAX) < factor) return nullptr;
    const bool factorFitsCounter = std::cmp_less(std::bit_width(factor), trips.type->width());
    if (!factorFitsCounter) return nullptr;
    // The count comes from the test, which a loop that ends in a call may never reach, or never satisfy.
    const bool mayEndOtherwise =
        !trips.constant && !FirstRound(loop_, context_).reaches(loop_.latch()->terminator());
    if (mayEndOtherwise && (trips.mayMissBound() || !context_.vocabulary.allows(Opcode::Freeze)))
      return refuse("it may end before its test says so");
    return [&loop = loop_, &context = context_, pragmas = pragmas_, trips, factor, mayEndOtherwise] {
      context.done(loop.header(), "this loop now does {} rounds at a time", factor);
      context.count("loops unrolled in part");
      IRBuilder builder(loop.preheader()->terminator());
      Value* rounds = Expander(builder).writeRounds(trips, trips.type);
      if (mayEndOtherwise) rounds = builder.create(Opcode::Freeze, trips.type, {rounds});
      unrollInPart(loop, rounds, factor, pragmas.with("llvm.loop.unroll.disable", std::nullopt, "unroll."));
    };
  }

  const Loop& loop_;
  FunctionContext& context_;
  HashSet<const Block*>& peeled_;
  Pragmas pragmas_;
  Evolution evolution_;
  size_t size_;
  size_t threshold_;
  std::optional<uint64_t> count_;
  bool isForced_;
};

void unrollLoops(Function& function, FunctionContext& context, bool mayBePartial) {
  HashSet<const Block*> peeled;
  rebuildLoops(function, context, MostSweeps,
               [&](const Loop& loop) { return Unroller(loop, context, peeled).plan(mayBePartial); });
}

} // namespace

void runLoopUnroll(Function& function, FunctionContext& context) {
  unrollLoops(function, context, !context.hasParameter("no-partial"));
}
void runLoopUnrollFull(Function& function, FunctionContext& context) {
  unrollLoops(function, context, /*mayBePartial=*/false);
}

} // namespace miniopt
