// loop-interchange: exchanges two nested loops, so that the inner one walks along memory instead of across
// it.
//
//   for (j ...) {                                  for (j ...) c[j] = 0;
//     s = 0;                                       for (k ...)
//     for (k ...) s += a[k] * b[k][j];       =>      for (j ...) c[j] += a[k] * b[k][j];
//     c[j] = s; }
//
// Both loops must still have their tests at the top, and bounds that the outer one does not change. Between
// them may stand only arithmetic, and the store of a value that the inner loop gathers. That value is
// gathered in memory instead, in the same order, so floats keep their bits. The original stays for when the
// outer loop does not run, or runs so long that rows would overlap. An access that some rounds skip needs
// `inbounds` and `nsw` on its address.
#include "analysis/costs.h"
#include "analysis/dependence.h"
#include "analysis/pragmas.h"
#include "ir/context.h"
#include "ir/edges.h"
#include "ir/effects.h"
#include "transforms/loop/expander.h"
#include "transforms/loop/loop_copies.h"
#include "transforms/loop/loop_driver.h"
#include "transforms/loop/loop_form.h"
#include "transforms/loop/loop_queries.h"
#include "transforms/utils/expressions.h"
#include "transforms/utils/promises.h"
#include "transforms/utils/write_only.h"

namespace miniopt {
namespace {

// Every pair of accesses is compared.
constexpr size_t MostAccesses = 48;
constexpr size_t LargestNest = 300;
// A shorter loop is no good as the inner one.
constexpr uint64_t FewestRounds = 8;
constexpr int64_t CacheLine = 64;

/// `for (phi = start; test; phi = step)`, where nothing but `phi` changes.
struct Counter {
  Instruction* phi;
  Instruction* step;
  Instruction* test;
  Value* start;
  TripCount trips;
};

struct Nest {
  const Loop* outer;
  const Loop* inner;
  Counter outerCounter;
  Counter innerCounter;
  std::vector<Instruction*> arithmetic = {}; ///< Between the loops, in order.
  /// The phi in which the inner loop gathers a value, and the store of it afterwards; or null.
  Instruction* gathered = nullptr;
  Instruction* store = nullptr;
  uint64_t mostOuterRounds = UINT64_MAX;
};

std::optional<Counter> counterOf(const Loop& loop, const Loop& outer, Evolution& evolution) {
  Instruction* branch = loop.header()->terminator();
  if (loop.exitingBlocks() != SmallVector<Block*, 4>{loop.header()}) return std::nullopt;
  const std::optional<TripCount> trips = tripCountAt(loop, loop.header(), evolution);
  if (!trips || !loop.contains(branch->successor(0))) return std::nullopt;
  auto* test = branch->condition()->as<Instruction>();
  Instruction* phi = test->operand(0)->as(Opcode::Phi);
  if (!phi || phi->block() != loop.header() || loop.header()->firstNonPhi() != test ||
      test->next() != branch || !test->hasOneUse())
    return std::nullopt;
  Instruction* step = phi->incomingValue(loop.latch())->as(Opcode::Add);
  Value* start = phi->incomingValue(loop.preheader());
  if (!step || step->operand(0) != phi || !intValue(step->operand(1)) || !outer.isInvariant(start) ||
      !outer.isInvariant(test->operand(1)))
    return std::nullopt;
  return Counter{phi, step, test, start, *trips};
}

class Planner {
public:
  Planner(const Loop& outer, const Loop& inner, FunctionContext& context)
      : outer_(outer), inner_(inner), context_(context),
        evolution_(outer, context.loops(), context.dominators()), aliases_(&outer) {}

  std::optional<Nest> run() {
    const std::optional<Counter> outerCounter = counterOf(outer_, outer_, evolution_);
    const std::optional<Counter> innerCounter = counterOf(inner_, outer_, evolution_);
    if (!outerCounter || !innerCounter) {
      refuse("they do not both count between fixed bounds, with the test at the top");
      return std::nullopt;
    }
    nest_.emplace(Nest{&outer_, &inner_, *outerCounter, *innerCounter});
    const bool isPlanned =
        sortOutBetween() && collectAccesses() && gains() && checkDependences() && canCount();
    return isPlanned ? nest_ : std::nullopt;
  }

private:
  struct Access : LoopAccess {
    /// In bytes for each round. Nothing unless the address is affine in both rounds, and this is a constant.
    std::optional<int64_t> outerStride = std::nullopt;
    std::optional<int64_t> innerStride = std::nullopt;
  };

  bool refuse(std::string_view reason, const Instruction* culprit = nullptr) const {
    context_.missed(outer_.header(), "this loop and the one inside are not interchanged: {}", reason)
        .because(culprit, "here");
    return false;
  }

  bool noteGathered(Instruction* phi) {
    if (nest_->gathered || !outer_.isInvariant(phi->incomingValue(inner_.preheader()))) return false;
    for (Instruction* user : phi->users()) {
      if (inner_.contains(user->block())) continue;
      const bool storesIt = user->isPlainAccess() && user->address() != phi;
      if (nest_->store || !storesIt) return false;
      nest_->store = user;
    }
    nest_->gathered = phi;
    return nest_->store != nullptr;
  }

  bool sortOutBetween() {
    for (Instruction* phi : inner_.header()->phis())
      if (phi != nest_->innerCounter.phi && !noteGathered(phi))
        return refuse("a value is carried from round to round", phi);
    if (nest_->store && !mayReadBackStores(*outer_.header()->function()))
      return refuse("a value would be gathered in memory that the function may only write", nest_->store);
    for (const Block* block : blocksInOrder(outer_, context_.dominators())) {
      for (Instruction* instruction : block->instructions()) {
        if (isUsedOutside(instruction, outer_)) return refuse("a value is used after them", instruction);
        if (inner_.contains(block) || instruction->is(Opcode::Br) || instruction == nest_->store) continue;
        if (block == outer_.header() && (!isPhi(instruction) || instruction == nest_->outerCounter.phi))
          continue;
        const auto isFromInner = [&](const Value* operand) { return !inner_.isInvariant(operand); };
        // It will be computed anew in every inner round, and must come out the same each time.
        if (effectsOf(instruction) != 0 || choosesItsResult(instruction) ||
            std::ranges::any_of(instruction->operands(), isFromInner))
          return refuse("more than arithmetic stands between them", instruction);
        nest_->arithmetic.push_back(instruction);
      }
    }
    return true;
  }

  void addAccess(Instruction* instruction) {
    // An address that is used in every round stays in its object. In rounds that skip the access it could
    // wrap round the address space and come back, unless its arithmetic promises not to.
    const bool mayBeSkipped =
        instruction != nest_->store && !context_.dominators().dominates(instruction->block(), inner_.latch());
    const Polynomial address = evolution_.of(
        instruction->address(), mayBeSkipped ? Evolution::Reading::Signed : Evolution::Reading::Wrapping);
    const Factor outerRound = Evolution::roundOf(outer_);
    const Factor innerRound = Evolution::roundOf(inner_);
    Access& access = accesses_.emplace_back(Access{{instruction, address}});
    const bool isAffine = evolution_.isInvariant(address.without(outerRound).without(innerRound), outer_);
    if (!isAffine) return;
    access.outerStride = address.coefficientOf(outerRound).constant();
    access.innerStride = address.coefficientOf(innerRound).constant();
  }

  bool collectAccesses() {
    if (!allCyclesEnd(inner_.blocks(), context_.loops(), context_.dominators()))
      return refuse("the inner one may not end");
    for (const Block* block : inner_.blocks()) {
      for (Instruction* instruction : block->instructions()) {
        if (instruction->isPlainAccess())
          addAccess(instruction);
        else if (!isPhi(instruction) && !instruction->is(Opcode::Br) && !instruction->is(Opcode::CondBr) &&
                 (effectsOf(instruction) & ~effect::MayTrap) != 0)
          return refuse("the inner one has a call, or another effect", instruction);
      }
    }
    if (nest_->store) addAccess(nest_->store);
    return accesses_.size() <= MostAccesses || refuse("they have too many accesses");
  }

  /// Counts the bytes of new cache lines that one round of the inner loop touches.
  bool gains() const {
    const auto bytes = [](std::optional<int64_t> stride) {
      return stride ? std::abs(std::clamp(*stride, -CacheLine, CacheLine)) : CacheLine;
    };
    int64_t before = 0;
    int64_t after = 0;
    for (const Access& access : accesses_) {
      before += bytes(access.innerStride);
      after += bytes(access.outerStride);
    }
    return (2 * after < before && nest_->outerCounter.trips.constant.value_or(UINT64_MAX) >= FewestRounds) ||
           refuse("that would be no faster");
  }

  /// How many outer rounds may run without the interchange reversing the two; nothing if that is not known.
  std::optional<uint64_t> safeOuterRounds(const Access& writer, const Access& other) {
    const Dependence dependence(writer, other, aliases_);
    if (dependence.kind() == Dependence::Kind::None) return Dependence::Never;
    if (dependence.kind() == Dependence::Kind::Unknown) return std::nullopt;
    // The gathered value will be stored in every round, where nothing else may see it.
    const bool seesPartialResult =
        (writer.instruction == nest_->store) != (other.instruction == nest_->store);
    if (seesPartialResult || !writer.outerStride || !writer.innerStride) return std::nullopt;
    return dependence.nearestReversal(writer.outerStride.value(), writer.innerStride.value());
  }

  bool checkDependences() {
    const uint64_t neededRounds = nest_->outerCounter.trips.constant.value_or(FewestRounds);
    for (const Access& writer : accesses_) {
      if (!writer.writes()) continue;
      for (const Access& other : accesses_) {
        const std::optional<uint64_t> safeRounds = safeOuterRounds(writer, other);
        if (!safeRounds || *safeRounds < neededRounds)
          return refuse("that may change the order of two accesses to one place", other.instruction);
        nest_->mostOuterRounds = std::min(nest_->mostOuterRounds, safeRounds.value());
      }
    }
    return true;
  }

  /// The test in front of the nest may need the outer loop's number of rounds.
  bool canCount() const {
    return Expander::canWrite(nest_->outerCounter.trips, context_.vocabulary) ||
           refuse("the outer one's number of rounds cannot be computed in advance");
  }

  const Loop& outer_;
  const Loop& inner_;
  FunctionContext& context_;
  Evolution evolution_;
  AliasAnalysis aliases_;
  std::optional<Nest> nest_;
  std::vector<Access> accesses_;
};

/// A copy of the counter's test or step, on another value.
Instruction* applyTo(Value* counter, const Instruction* model, IRBuilder& builder) {
  Instruction* copy = builder.insert(builder.function()->cloneInstruction(model));
  copy->setOperand(0, counter);
  return copy;
}

/// Gives the header a new counter like this one, and makes that decide when the loop ends.
Instruction* addCounter(const Counter& counter, Block* preheader, Block* header, Block* latch) {
  IRBuilder builder(header->terminator());
  Instruction* phi = builder.createPhi(counter.phi->type());
  header->function()->deriveName(phi, counter.phi, "");
  header->terminator()->setOperand(0, applyTo(phi, counter.test, builder));
  builder.setInsertPoint(latch->terminator());
  phi->addIncoming(counter.start, preheader);
  phi->addIncoming(applyTo(phi, counter.step, builder), latch);
  return phi;
}

/// Puts a loop before `header` that stores the gathered value's start. Returns the new preheader.
Block* addStartingLoop(const Nest& nest, Block* preheader, Block* header) {
  Function& function = *header->function();
  std::array<Block*, 3> blocks{};
  for (Block* position = preheader; Block*& block : blocks) {
    block = function.createBlock();
    function.deriveName(block, header, ".start");
    block->moveAfter(std::exchange(position, block));
  }
  const auto [test, body, done] = blocks;
  preheader->terminator()->setSuccessor(0, test);
  redirectPhiEntries(header, preheader, done);
  IRBuilder(test).createCondBr(makeBool(function.context(), true), body, done);
  IRBuilder(done).createBr(header);
  IRBuilder builder(IRBuilder(body).createBr(test));
  Cloner cloner(function, ".start");
  cloner.map(nest.outerCounter.phi, addCounter(nest.outerCounter, preheader, test, body));
  cloner.map(nest.gathered, nest.gathered->incomingValue(nest.inner->preheader()));
  for (Instruction* instruction : nest.arithmetic) builder.insert(cloner.clone(instruction));
  builder.insert(cloner.clone(nest.store));
  return done;
}

void interchange(const Nest& nest) {
  // That the rounds of a loop are independent was promised for the counter that it had.
  std::ranges::for_each(nest.outer->blocks(), forgetParallelAccesses);
  const Counter& outer = nest.outerCounter;
  Block* guard = nest.outer->preheader();
  IRBuilder builder(guard->terminator());
  Value* applies = applyTo(outer.start, outer.test, builder);
  if (nest.mostOuterRounds < Integer::allOnes(outer.trips.type->width()).low64())
    applies = builder.createBinary(Opcode::And, applies,
                                   builder.createCompare(Predicate::Ule,
                                                         Expander(builder).writeBackEdges(outer.trips),
                                                         makeInt(outer.trips.type, nest.mostOuterRounds)));
  versionLoop(*nest.outer, builder.createBinary(Opcode::Xor, applies, makeBool(builder.context(), true)),
              ".original");
  Block* preheader = splitEdge(guard->terminator(), 1);
  if (nest.store) {
    // What it promised of the final value does not hold for the partial ones.
    prepareForSpeculation(nest.store);
    preheader = addStartingLoop(nest, preheader, nest.outer->header());
  }

  Block* innerHeader = nest.inner->header();
  Block* innerLatch = nest.inner->latch();
  Instruction* nowOuter = addCounter(nest.innerCounter, preheader, nest.outer->header(), nest.outer->latch());
  Instruction* nowInner = addCounter(outer, nest.inner->preheader(), innerHeader, innerLatch);
  Instruction* body = splitEdge(innerHeader->terminator(), 0)->terminator();

  for (Instruction* instruction : nest.arithmetic) instruction->moveBefore(body);
  if (nest.store) {
    nest.store->moveBefore(innerLatch->terminator());
    nest.store->setOperand(0, nest.gathered->incomingValue(innerLatch));
    nest.gathered->replaceAndErase(IRBuilder(body).createLoad(
        nest.gathered->spelledType(), nest.store->address(), nest.store->alignment()));
  }
  outer.phi->replaceAndErase(nowInner);
  nest.innerCounter.phi->replaceAndErase(nowOuter);
  for (Instruction* old : {outer.test, nest.innerCounter.test}) old->erase();
}

} // namespace

void runLoopInterchange(Function& function, FunctionContext& context) {
  if (context.vocabulary.isRestricted()) return;
  rebuildLoops(function, context, 1, [&](const Loop& outer) -> LoopEdit {
    if (outer.height() != 1 || sizeOf(outer) > LargestNest || Pragmas(outer).onlyWhatIsAsked() ||
        !canCopy(outer))
      return nullptr;
    const Loop& inner = *context.loops().loopOf(outer.blocks().back());
    std::optional<Nest> nest = isSimple(inner) ? Planner(outer, inner, context).run() : std::nullopt;
    if (!nest) return nullptr;
    return [nest = std::move(*nest), &context] {
      context.done(nest.outer->header(), "this loop and the one inside are interchanged");
      context.count("loops interchanged");
      interchange(nest);
    };
  });
}

} // namespace miniopt
