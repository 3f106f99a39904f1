// Speeds up a loop that only looks for something. A vector loop in front skips the rounds that find nothing,
// and the original takes over at the first vector that has a hit.
//
//   for (i = 0; i < 1000; i++)             for (i = 0; i < 996 && none(a[i..i+3] > x); i += 4) {}
//     if (a[i] > x) break;          =>     for (; i < 1000; i++) if (a[i] > x) break;
//
// The vector loop reads beyond the hit. So the number of rounds must be a constant, with which each load
// stays inside a variable. The loop has two blocks, no effect, and no phis but counters.
#include "transforms/vector/search_loop.h"

#include "analysis/pragmas.h"
#include "ir/context.h"
#include "ir/edges.h"
#include "ir/effects.h"
#include "support/check.h"
#include "transforms/loop/expander.h"
#include "transforms/vector/lanes.h"
#include "transforms/vector/vector_plan.h"

#include <algorithm>
#include <bit>

namespace miniopt {
namespace {

// A shorter search ends before vectors pay.
constexpr uint64_t FewestVectors = 8;
// It bounds the recursion over operands.
constexpr size_t LargestSearch = 32;

struct Search {
  const Loop* loop;
  uint64_t backEdges;
  /// The header's phis, each with its value in any round.
  std::vector<std::pair<Instruction*, Polynomial>> counters = {};
  /// What the test is computed from, each after its operands.
  std::vector<Instruction*> computed = {};
  HashMap<const Instruction*, Polynomial> addresses = {};
  unsigned widestLane = NarrowestLane;
};

bool addToTest(Value* value, Search& search, Evolution& evolution, const VectorTarget& target) {
  search.widestLane = std::max<unsigned>(search.widestLane, value->type()->primitiveBits());
  auto* instruction = value->as<Instruction>();
  if (search.loop->isInvariant(value) || std::ranges::count(search.computed, instruction) != 0) return true;
  if (instruction->is(Opcode::Load)) {
    const LoopAccess load = LoopAccess::of(instruction, *search.loop, evolution);
    if (!target.holdsInMemory(value->type()) || load.stride() != load.size()) return false;
    if (!staysInItsObject(load, search.backEdges)) return false;
    search.addresses[instruction] = load.address;
  } else {
    if (!target.isLaneWise(instruction)) return false;
    for (Value* operand : laneOperandsOf(instruction))
      if (!addToTest(operand, search, evolution, target)) return false;
  }
  search.computed.push_back(instruction);
  return true;
}

/// Skipping a round must lose nothing but the steps of the counters.
bool canSkipRounds(Search& search, Evolution& evolution, const Vocabulary& vocabulary) {
  const Loop& loop = *search.loop;
  for (const Block* block : loop.blocks()) {
    for (const Instruction* instruction : block->instructions()) {
      const bool onlyReads = instruction->is(Opcode::Load) && instruction->isPlainAccess();
      if (!onlyReads && !isPure(instruction) && !instruction->isAnyOf(Opcode::Phi, Opcode::CondBr))
        return false;
    }
  }
  for (Instruction* phi : loop.header()->phis()) {
    const std::optional<Recurrence> path = evolution.recurrenceOf(phi, loop);
    if (!path || !path->step.constant()) return false;
    const Polynomial formula = path->at(Polynomial(Evolution::roundOf(loop)));
    MINIOPT_CHECK(Expander::canWrite(formula, phi->type(), vocabulary));
    search.counters.emplace_back(phi, formula);
  }
  return true;
}

/// One bit for each lane whose round leaves the loop.
Value* writeHits(const Search& search, unsigned lanes, Value* index, IRBuilder& builder, IRBuilder& before,
                 const Vocabulary& vocabulary) {
  HashMap<const Value*, Value*> vectors;
  const auto vectorOf = [&](Value* scalar) {
    if (!vectors.contains(scalar)) vectors[scalar] = createSplat(before, scalar, lanes);
    return vectors[scalar];
  };
  for (const Instruction* instruction : search.computed) {
    builder.setOrigin(instruction);
    if (instruction->is(Opcode::Load)) {
      Value* address =
          Expander(builder, index).write(search.addresses.at(instruction), instruction->address()->type());
      vectors[instruction] = builder.createLoad(builder.context().vectorType(instruction->type(), lanes),
                                                address, promisedAlignment(instruction));
      continue;
    }
    SmallVector<Value*> operands;
    for (Value* operand : laneOperandsOf(instruction)) operands.push_back(vectorOf(operand));
    vectors[instruction] = createWide(builder, instruction, operands, vocabulary);
  }
  const Instruction* branch = search.loop->header()->terminator();
  Value* mask = vectorOf(branch->condition());
  // The lanes beyond a hit may be poison.
  mask = builder.create(Opcode::Freeze, mask->type(), {mask});
  Value* bits = builder.createCast(Opcode::BitCast, mask, builder.context().intType(lanes));
  if (!search.loop->contains(branch->successor(0))) return bits;
  return builder.createBinary(Opcode::Xor, bits, makeInt(bits->type(), -1));
}

/// Adding to a phi's first value would not do: where it lags behind a counter, that value alone may be
/// poison.
void resumeAfter(Value* rounds, const Search& search, IRBuilder& builder, const Block* entry) {
  for (const auto& [phi, formula] : search.counters)
    phi->setOperand(phi->incomingIndex(entry), Expander(builder, rounds).write(formula, phi->type()));
}

void writeSearch(const Search& search, unsigned lanes, const Vocabulary& vocabulary) {
  Block* header = search.loop->header();
  Block* preheader = search.loop->preheader();
  Function& function = *header->function();
  const auto addBlockAfter = [&](Block* position, std::string_view suffix) {
    Block* block = function.createBlock();
    function.deriveName(block, header, suffix);
    block->setOffset(header->offset());
    block->moveAfter(position);
    return block;
  };
  Block* test = addBlockAfter(preheader, ".vector");
  Block* next = addBlockAfter(test, ".vector.next");
  Block* rest = addBlockAfter(next, ".rest");
  const MetadataNode* done = Pragmas(*search.loop).with("llvm.loop.isvectorized", 1, "vectorize.");
  search.loop->latch()->terminator()->setAttachment("llvm.loop", done);
  preheader->terminator()->setSuccessor(0, test);
  redirectPhiEntries(header, preheader, rest);

  IRBuilder before(preheader->terminator());
  IRBuilder builder(test);
  Type* type = function.context().intType(Evolution::WidestTracked);
  Instruction* index = builder.createPhi(type);
  Value* hits = writeHits(search, lanes, index, builder, before, vocabulary);
  builder.createCondBr(builder.createCompare(Predicate::Ne, hits, makeZero(hits->type())), rest, next);

  // At least one round is left, since the original tests its counter at the end.
  Value* covered = makeInt(type, search.backEdges / lanes * lanes);
  builder.setInsertPoint(next);
  Value* following = builder.createBinary(Opcode::Add, index, makeInt(type, lanes), flag::NoUnsignedWrap);
  builder.createCondBr(builder.createCompare(Predicate::Eq, following, covered), rest, test)
      ->setAttachment("llvm.loop", done);
  index->addIncoming(makeZero(type), preheader);
  index->addIncoming(following, next);

  builder.setInsertPoint(rest);
  Instruction* skipped = builder.createPhi(type);
  skipped->addIncoming(index, test);
  skipped->addIncoming(covered, next);
  resumeAfter(skipped, search, builder, rest);
  builder.createBr(header);
}

} // namespace

LoopEdit planSearch(const Loop& loop, const VectorTarget& target, FunctionContext& context) {
  if (loop.blocks().size() != 2 || loop.exitingBlocks().size() != 2) return nullptr;
  if (loop.instructionCount() > LargestSearch || Pragmas(loop).hasWishes()) return nullptr;
  if (target.registerBits() == 0 || !context.vocabulary.allows(Opcode::Freeze)) return nullptr;
  Evolution evolution(loop, context.loops(), context.dominators());
  const std::optional<TripCount> trips = tripCountAt(loop, loop.latch(), evolution);
  if (!trips || !trips.value().constant) return nullptr;

  Search search{&loop, trips->constant.value()};
  if (!canSkipRounds(search, evolution, context.vocabulary)) return nullptr;
  if (!addToTest(loop.header()->terminator()->condition(), search, evolution, target)) return nullptr;
  const unsigned lanes = target.registerBits() / std::bit_ceil(search.widestLane);
  if (search.addresses.empty() || lanes < 2 || search.backEdges < FewestVectors * lanes) return nullptr;
  return [search = std::move(search), lanes, &context] {
    context.done(search.loop->header(), "this search skips {} rounds at a time", lanes);
    context.count("loops vectorized");
    writeSearch(search, lanes, context.vocabulary);
  };
}

} // namespace miniopt
