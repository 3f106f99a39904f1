// sroa: splits structs and small arrays on the stack into their parts, and keeps those in SSA values.
//
//   %p = alloca { i32, i32 }
//   store i64 %packed, ptr %p                     %high = lshr i64 %packed, 32
//   %y = getelementptr i8, ptr %p, i64 4     =>   %v = trunc i64 %high to i32
//   %v = load i32, ptr %y
//
// Every access must be at a constant offset, and the address must not get away. Reading bytes as another
// type needs the byte order, and so a target. Where moving a float can change its bits, as on x87, bytes that
// may be something else are kept as an integer.
//
// Bytes that are only copied in and out stay in memory: in one integer, poison in some would spoil the rest.
// With `<byte-vectors>`, up to 8 become a vector, if the target has vectors. That is for after inlining,
// since a slot that is accessed as such a vector splits badly.
#include "analysis/address.h"
#include "analysis/transfers.h"
#include "ir/debug_info.h"
#include "support/hash_map.h"
#include "transforms/memory/slices.h"
#include "transforms/utils/bytes.h"
#include "transforms/vector/target.h"

#include <numeric>

namespace miniopt {
namespace {

// Splitting one alloca turns its copies into loads and stores, which may let the next be split.
constexpr unsigned MostRounds = 8;

/// Lane by lane, so that poison in one piece stays in its own lanes.
Value* gatherLanes(const Slice& slice, std::span<const Piece> pieces, IRBuilder& builder) {
  Context& context = builder.context();
  const uint64_t size = slice.end - slice.begin;
  uint64_t step = size;
  for (const Piece& piece : pieces.subspan(1)) step = std::gcd(step, piece.begin - slice.begin);
  Type* lane = laneDividing(slice.instruction->type(), step);
  if (mayChangeWhenMoved(lane, builder.function()->module())) lane = withIntegerLanes(lane);
  step = lane->storeSize();

  Value* result = poisonFor(context.vectorType(lane, size / step));
  for (const Piece& piece : pieces) {
    Value* held = builder.createLoad(piece.type, piece.slot);
    for (uint64_t at = std::max(piece.begin, slice.begin); at < std::min(piece.end, slice.end); at += step) {
      Value* part = extractBytes(builder, held, at - piece.begin, lane);
      Value* index = makeInt(context.intType(64), (at - slice.begin) / step);
      result = builder.create(Opcode::InsertElement, result->type(), {result, part, index});
    }
  }
  return result;
}

Value* gatherBits(const Slice& slice, std::span<const Piece> pieces, IRBuilder& builder) {
  Type* type = slice.instruction->type();
  Value* result = nullptr;
  for (const Piece& piece : pieces) {
    const uint64_t begin = std::max(piece.begin, slice.begin);
    const uint64_t size = std::min(piece.end, slice.end) - begin;
    Value* part = extractBytes(builder, builder.createLoad(piece.type, piece.slot), begin - piece.begin,
                               pieces.size() == 1 ? type : builder.context().intType(8 * size));
    if (pieces.size() > 1) part = positionBytes(builder, part, begin - slice.begin, slice.end - slice.begin);
    result = result ? builder.createBinary(Opcode::Or, part, result) : part;
  }
  return result;
}

void rewriteLoad(const Slice& slice, std::span<const Piece> pieces, IRBuilder& builder) {
  Type* type = slice.instruction->type();
  const bool joinsLanes = type->isVector() && pieces.size() > 1;
  Value* bytes = joinsLanes ? gatherLanes(slice, pieces, builder) : gatherBits(slice, pieces, builder);
  builder.function()->replaceAllUses(slice.instruction, extractBytes(builder, bytes, 0, type));
}

void rewriteFill(const Slice& slice, const Piece& piece, IRBuilder& builder, const Vocabulary& vocabulary) {
  const Instruction* fill = slice.instruction;
  if (piece.type->isArray())
    vocabulary.createTransfer(builder, Builtin::MemSetIntrinsic, piece.slot, fill->argument(1),
                              makeInt(fill->argument(2)->type(), piece.end - piece.begin),
                              piece.slot->alignment());
  else
    builder.createStore(fillingOf(slice, piece).value(), piece.slot);
}

void rewriteCopy(const Slice& slice, const Piece& piece, IRBuilder& builder, const Vocabulary& vocabulary) {
  const Transfer transfer = *Transfer::of(slice.instruction);
  const bool isInward = slice.kind == Slice::Kind::CopyIn;
  Value* other = builder.createOffset(slice.instruction->argument(isInward ? 1 : 0),
                                      piece.begin - slice.begin, flag::InBounds);
  const uint64_t alignment = alignmentAt(transfer.alignment(isInward ? 1 : 0), piece.begin - slice.begin);
  if (piece.type->isArray())
    vocabulary.createTransfer(builder, transfer.kind, isInward ? piece.slot : other,
                              isInward ? other : piece.slot,
                              makeInt(slice.instruction->argument(2)->type(), piece.end - piece.begin),
                              std::min(alignment, piece.slot->alignment()));
  else if (isInward)
    builder.createStore(builder.createLoad(piece.type, other, alignment), piece.slot);
  else
    builder.createStore(builder.createLoad(piece.type, piece.slot), other, alignment);
}

/// A slot that is copied both into and out of may relay bytes whose types only its neighbours know. Once
/// those are split, the copies are loads and stores that tell where to cut. So relays go last, from the ends
/// of a chain inwards.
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
  for (size_t next = 0; next < ordered.size(); ++next)
    for (Value* neighbour : links[ordered[next]].neighbours)
      if (waiting.erase(neighbour) != 0) ordered.push_back(neighbour->as<Instruction>());
  for (Instruction* slot : slots)
    if (waiting.contains(slot)) ordered.push_back(slot);
  slots = std::move(ordered);
}

void turnSmallArrayIntoVector(Piece& piece) {
  const uint64_t size = piece.end - piece.begin;
  if (piece.type->isArray() && size <= RegisterBytes && std::has_single_bit(size))
    piece.type = piece.type->context().vectorType(piece.type->element(), size);
}

class Splitter {
public:
  Splitter(Function& function, FunctionContext& context) : function_(function), context_(context) {}

  bool run() {
    std::vector<Instruction*> slots;
    std::vector<Transfer> copies;
    forEachInstruction(function_, [&](Instruction* instruction) {
      if (instruction->is(Opcode::Alloca)) slots.push_back(instruction);
      const std::optional<Transfer> transfer = Transfer::of(instruction);
      if (transfer && !transfer->isFill()) copies.push_back(*transfer);
    });
    // A relay takes two copies.
    if (copies.size() >= 2) putRelaysLast(slots, copies);
    for (unsigned round = 0; round < MostRounds && runRound(slots); ++round) changed_ = true;
    if (!copies.empty() && context_.hasParameter("byte-vectors")) {
      makesByteVectors_ = VectorTarget(function_, context_).registerBits() != 0;
      if (makesByteVectors_ && runRound(slots)) changed_ = true;
    }
    if (context_.explains())
      for (Instruction* slot : slots) explain(slot);
    return changed_;
  }

private:
  static bool hasFixedLayout(const Instruction* slot) {
    return slot->operandCount() == 0 && slot->flags() == 0 && slot->sourceType()->hasKnownSize() &&
           slot->type()->addressSpace() == 0;
  }

  void explain(Instruction* slot) {
    const auto [user, reason] = hasFixedLayout(slot) ? partition(slot, context_.vocabulary, changed_).obstacle
                                                     : findPromotionObstacle(slot);
    if (user)
      context_.missed(slot, "{} stays in memory: {}", slot, reason)
          .because(user == slot ? nullptr : user, "here");
  }

  bool runRound(std::vector<Instruction*>& slots) {
    std::vector<Instruction*> ready;
    std::vector<Instruction*> remaining;
    for (Instruction* slot : std::exchange(slots, {})) {
      // One value for a whole struct would only move the splitting to the back end.
      const bool splitsFirst = slot->sourceType()->isAggregate();
      if (splitsFirst && split(slot, remaining)) continue;
      // Only now, since even a split that fails may have changed the accesses.
      if (!findPromotionObstacle(slot).user)
        ready.push_back(slot);
      else if (splitsFirst || !split(slot, remaining))
        slots.push_back(slot);
    }
    const bool splitAny = !pieces_.empty();
    describePieces();
    for (Instruction* slot : remaining) (slot->sourceType()->isArray() ? slots : ready).push_back(slot);
    promoteSlots(ready, Uninitialized::Undef, context_);
    return splitAny || !ready.empty();
  }

  bool split(Instruction* slot, std::vector<Instruction*>& newSlots) {
    if (!hasFixedLayout(slot)) return false;
    Partition parts = partition(slot, context_.vocabulary, changed_);
    if (makesByteVectors_) std::ranges::for_each(parts.pieces, turnSmallArrayIntoVector);
    const bool staysWhole = parts.pieces.size() == 1 && parts.pieces[0].type->isArray() &&
                            parts.pieces[0].type->allocSize() == slot->sourceType()->allocSize();
    if (parts.obstacle.user || staysWhole) return false;
    context_.done(slot, "{} is split into {} pieces", slot, parts.pieces.size());
    context_.count("allocas split");
    for (Piece& piece : parts.pieces) {
      const uint64_t alignment =
          alignmentAt(std::max(slot->alignment(), slot->sourceType()->alignment()), piece.begin);
      piece.slot = newSlots.emplace_back(
          IRBuilder(slot).createAlloca(piece.type, piece.type->isArray() ? alignment : 0));
      function_.deriveName(piece.slot, slot, parts.pieces.size() == 1 ? "" : fmt::format(".{}", piece.begin));
    }
    for (const Slice& slice : parts.slices) rewrite(slice, parts.piecesOf(slice));
    for (size_t index = parts.leftovers.size(); index-- > 0;) parts.leftovers[index]->erase();
    pieces_[slot] = std::move(parts.pieces);
    slot->erase();
    return true;
  }

  void rewrite(const Slice& slice, std::span<const Piece> pieces) {
    Instruction* access = slice.instruction;
    IRBuilder builder(access);
    if (slice.kind == Slice::Kind::Load) {
      rewriteLoad(slice, pieces, builder);
    } else {
      for (const Piece& piece : pieces) {
        if (slice.kind == Slice::Kind::Store)
          builder.createStore(
              extractBytes(builder, access->storedValue(), piece.begin - slice.begin, piece.type),
              piece.slot);
        else if (slice.kind == Slice::Kind::Fill)
          rewriteFill(slice, piece, builder, context_.vocabulary);
        else
          rewriteCopy(slice, piece, builder, context_.vocabulary);
      }
    }
    access->erase();
  }

  /// Tells the debugger which part of its variable each piece is.
  void describePieces() {
    if (function_.hasDebugRecords() && !pieces_.empty()) {
      forEachInstruction(function_, [&](Instruction* instruction) {
        DebugRecordList records;
        instruction->takeRecords().forEach([&](DebugRecord& record) {
          const auto found = pieces_.find(declaredAddress(record));
          if (found == pieces_.end()) return records.append(DebugRecordList(&record));
          for (const Piece& piece : found->second) {
            DebugRecord part = record;
            Value* slot = piece.slot;
            part.expression =
                expressionForPart(function_.module(), record, 8 * piece.begin, 8 * (piece.end - piece.begin));
            if (part.expression) records.append(DebugRecordList(function_.createRecord(part, {&slot, 1})));
          }
        });
        instruction->prependRecords(records);
      });
    }
    pieces_.clear();
  }

  Function& function_;
  FunctionContext& context_;
  HashMap<const Value*, std::vector<Piece>> pieces_;
  bool makesByteVectors_ = false;
  bool changed_ = false;
};

} // namespace

void runSroa(Function& function, FunctionContext& context) { Splitter(function, context).run(); }

} // namespace miniopt
