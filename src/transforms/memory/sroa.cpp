// sroa: splits structs and small arrays on the stack into their parts, and keeps those in SSA values.
//
//   %p = alloca { i32, i32 }
//   store i64 %packed, ptr %p                     %high = lshr i64 %packed, 32
//   %y = getelementptr i8, ptr %p, i64 4     =>   %v = trunc i64 %high to i32
//   %v = load i32, ptr %y
//
// 1. Order the slots (allocas), so that one that only relays a copy comes after its neighbours.
// 2. For each slot, find the bytes that each access touches: its slices (slices.h).
// 3. Cut the slot where slices begin and end, and choose a type for each piece (pieces.h).
// 4. Give each piece a slot of its own, and make the accesses use those (rewrite_slice.h).
// 5. Promote the slots that are now only used whole, as mem2reg does.
// 6. Where a phi or select chooses among slots only to read one, let it choose among their contents
//    (choices.h). If anything has changed, go back to 2.
//
// Every access must be at a constant offset, and the address must not get away. Reading bytes as another
// type needs the byte order, and so a target. Where moving a float can change its bits, as on x87, bytes that
// may be something else are kept as an integer.
//
// Bytes that are only copied in and out stay in memory: in one integer, poison in some would spoil the rest.
// With `<byte-vectors>`, up to 8 become a vector, if the target has vectors. That is for after inlining,
// since a slot that is accessed as such a vector splits badly. Bytes that are also stored, but never loaded,
// become a vector at once, if a copy can pass through them, unless they are one member of the slot's type.
// Bytes that are copied out but never set need no piece in memory: their copy becomes a fill with undef.
#include "analysis/address.h"
#include "analysis/transfers.h"
#include "ir/debug_info.h"
#include "support/hash_map.h"
#include "transforms/memory/choices.h"
#include "transforms/memory/rewrite_slice.h"
#include "transforms/memory/slot_records.h"
#include "transforms/vector/target.h"

#include <climits>

namespace miniopt {
namespace {

// Splitting one alloca turns its copies into loads and stores, which may let the next be split. Each round
// walks the whole function, so a long chain would take quadratic time.
constexpr unsigned MostRounds = 8;
// One in, and one out.
constexpr size_t CopiesOfARelay = 2;

/// Step 1. A slot that is copied both into and out of may relay bytes whose types only its neighbours know.
/// Once those are split, the copies are loads and stores that tell where to cut. So relays go last, from the
/// ends of a chain inwards.
void putRelaysLast(std::vector<Instruction*>& slots, std::span<const Transfer> copies) {
  struct Links {
    bool isCopiedIn = false;
    bool isCopiedOut = false;
    std::vector<Value*> neighbours;
  };
  HashMap<const Value*, Links> links;
  for (const Transfer& copy : copies) {
    Value* to = Address(copy.destination()).base;
    Value* from = Address(copy.source()).base;
    links[to].isCopiedIn = true;
    links[to].neighbours.push_back(from);
    links[from].isCopiedOut = true;
    links[from].neighbours.push_back(to);
  }
  std::vector<Instruction*> ordered;
  HashSet<const Value*> waiting;
  for (Instruction* slot : slots) {
    const Links& own = links[slot];
    const bool isRelay = own.isCopiedIn && own.isCopiedOut;
    if (isRelay)
      waiting.insert(slot);
    else
      ordered.push_back(slot);
  }
  for (size_t next = 0; next < ordered.size(); ++next) {
    for (Value* neighbour : links[ordered[next]].neighbours) {
      const bool wasWaiting = waiting.erase(neighbour) != 0;
      if (wasWaiting) ordered.push_back(neighbour->as<Instruction>());
    }
  }
  // No end of a chain leads to these.
  for (Instruction* slot : slots)
    if (waiting.contains(slot)) ordered.push_back(slot);
  slots = std::move(ordered);
}

/// Of a known size, in the ordinary stack, that no calling convention needs.
bool hasFixedLayout(const Instruction* slot) {
  if (!allocatedType(slot) || slot->flags() != 0) return false;
  return slot->sourceType()->hasKnownSize() && slot->type()->addressSpace() == 0;
}

void turnSmallArrayIntoVector(Piece& piece) {
  if (piece.type->isArray() && piece.size() <= RegisterBytes && std::has_single_bit(piece.size()))
    piece.type = piece.type->context().vectorType(piece.type->element(), piece.size());
}

/// The only piece would be the same memory again.
bool staysWhole(const Instruction* slot, std::span<const Piece> pieces) {
  if (pieces.size() != 1 || pieces[0].isNeverSet) return false;
  const Type* type = pieces[0].type;
  return type->isArray() && type->allocSize() == allocatedType(slot)->allocSize();
}

class Splitter {
public:
  Splitter(Function& function, FunctionContext& context) : function_(function), context_(context) {}

  void run() {
    std::vector<Transfer> copies;
    forEachInstruction(function_, [&](Instruction* instruction) {
      if (instruction->is(Opcode::Alloca)) slots_.push_back(instruction);
      const std::optional<Transfer> transfer = Transfer::of(instruction);
      if (transfer && !transfer->isFill()) copies.push_back(*transfer);
    });
    if (slots_.empty()) return;
    if (copies.size() >= CopiesOfARelay) putRelaysLast(slots_, copies);

    bool mayFindMore = true;
    for (unsigned round = 0; round < MostRounds && mayFindMore; ++round) mayFindMore = runRound();
    if (!copies.empty() && context_.hasParameter("byte-vectors")) {
      makesByteVectors_ = VectorTarget(function_, context_).registerBits() != 0;
      if (makesByteVectors_) runRound();
    }

    if (!context_.explains()) return;
    for (Instruction* slot : slots_) explain(slot, mayFindMore);
  }

private:
  /// Steps 2 to 6. Returns whether any slot was split or promoted.
  bool runRound() {
    std::vector<Instruction*> candidates;
    candidates.swap(slots_);
    std::vector<Instruction*> promotable;
    for (Instruction* slot : candidates) splitOrSetAside(slot, promotable);

    const bool hasSplitAny = !piecesOf_.empty();
    if (hasSplitAny && function_.hasDebugRecords()) describePieces();
    piecesOf_.clear();

    for (Instruction* slot : newSlots_) {
      if (slot->sourceType()->isArray())
        slots_.push_back(slot);
      else
        promotable.push_back(slot);
    }
    newSlots_.clear();
    promoteSlots(promotable, Uninitialized::Undef, context_);
    const bool hasResolvedAny = resolveChoices();
    return hasSplitAny || hasResolvedAny || !promotable.empty();
  }

  /// Step 6.
  bool resolveChoices() {
    bool hasResolvedAny = false;
    HashSet<const Instruction*> tried;
    for (Instruction* choice : std::exchange(choices_, {})) {
      if (choice->isErased() || !tried.insert(choice).second || !resolveChoice(choice, slots_, context_))
        continue;
      context_.count("choices of slots resolved");
      hasResolvedAny = true;
    }
    return hasResolvedAny;
  }

  /// A slot that is not split goes to `promotable`, or waits for the next round.
  void splitOrSetAside(Instruction* slot, std::vector<Instruction*>& promotable) {
    // One value for a whole struct would only move the splitting to the back end.
    const bool splitsFirst = slot->sourceType()->isAggregate();
    if (splitsFirst) trySplitting(slot);
    if (slot->isErased()) return;
    // Only now, since even a split that fails may have changed the accesses.
    if (!findPromotionObstacle(slot).exists()) return promotable.push_back(slot);
    if (!splitsFirst) trySplitting(slot);
    if (!slot->isErased()) slots_.push_back(slot);
  }

  /// Steps 2 to 4. Erases the slot if it succeeds.
  void trySplitting(Instruction* slot) {
    if (!hasFixedLayout(slot)) return;
    Partition parts = cutIntoPieces(slot, findSlices(slot, context_.vocabulary), context_.vocabulary);
    if (parts.obstacle.exists()) {
      if (parts.obstacle.user->isAnyOf(Opcode::Phi, Opcode::Select)) listChoices(slot, choices_);
      return;
    }
    if (makesByteVectors_) std::ranges::for_each(parts.pieces, turnSmallArrayIntoVector);
    if (!staysWhole(slot, parts.pieces)) replaceWithPieces(slot, parts);
  }

  /// Step 4.
  void replaceWithPieces(Instruction* slot, Partition& parts) {
    context_.done(slot, "{} is split into {}", slot, countOf(parts.pieces.size(), "piece"));
    context_.count("allocas split");
    const uint64_t wholeAlignment = std::max(slot->alignment(), slot->sourceType()->alignment());
    for (Piece& piece : parts.pieces) {
      // Only an array stays in memory, so no other piece needs an alignment.
      const uint64_t alignment = piece.type->isArray() ? alignmentAt(wholeAlignment, piece.begin) : 0;
      piece.slot = IRBuilder(slot).createAlloca(piece.type, alignment);
      function_.deriveName(piece.slot, slot, parts.pieces.size() == 1 ? "" : fmt::format(".{}", piece.begin));
      newSlots_.push_back(piece.slot);
    }
    for (const Slice& slice : parts.slices) rewriteSlice(slice, parts.piecesOf(slice), context_.vocabulary);
    for (size_t index = parts.leftovers.size(); index-- > 0;) parts.leftovers[index]->erase();
    piecesOf_[slot] = std::move(parts.pieces);
    slot->erase();
  }

  /// Tells the debugger which part of its variable each piece is.
  void describePieces() {
    forEachInstruction(function_, [&](Instruction* instruction) {
      DebugRecordList records;
      instruction->takeRecords().forEach([&](DebugRecord& record) {
        const auto found = piecesOf_.find(declaredAddress(record));
        if (found == piecesOf_.end())
          records.append(DebugRecordList(&record));
        else
          records.append(declarePieces(record, found->second));
      });
      instruction->prependRecords(records);
    });
  }

  DebugRecordList declarePieces(const DebugRecord& whole, std::span<const Piece> pieces) {
    DebugRecordList records;
    for (const Piece& piece : pieces) {
      DebugRecord part = whole;
      part.expression =
          expressionForPart(function_.module(), whole, CHAR_BIT * piece.begin, CHAR_BIT * piece.size());
      if (!part.expression) continue;
      Value* slot = piece.slot;
      records.append(DebugRecordList(function_.createRecord(part, {&slot, 1})));
    }
    return records;
  }

  /// Changes nothing, since the output must not depend on whether it is explained.
  Obstacle findObstacle(Instruction* slot) const {
    if (!hasFixedLayout(slot)) return findPromotionObstacle(slot);
    return cutIntoPieces(slot, lookAtSlices(slot, context_.vocabulary), context_.vocabulary).obstacle;
  }

  void explain(Instruction* slot, bool isOutOfRounds) const {
    if (isOutOfRounds) {
      context_.missed(slot, "{} stays in memory: it is still there after the last of {} rounds", slot,
                      MostRounds);
      return;
    }
    const Obstacle obstacle = findObstacle(slot);
    if (obstacle.exists()) explainObstacle(slot, obstacle, context_);
  }

  Function& function_;
  FunctionContext& context_;
  std::vector<Instruction*> slots_;    ///< Those that are still in memory.
  std::vector<Instruction*> newSlots_; ///< Of the pieces that this round has made.
  std::vector<Instruction*> choices_;  ///< The phis and selects that have kept a slot whole in this round.
  HashMap<const Value*, std::vector<Piece>> piecesOf_; ///< For each slot that this round has split.
  bool makesByteVectors_ = false;
};

} // namespace

void runSroa(Function& function, FunctionContext& context) { Splitter(function, context).run(); }

} // namespace miniopt
