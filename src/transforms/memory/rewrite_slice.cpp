#include "transforms/memory/rewrite_slice.h"

#include "analysis/address.h"
#include "analysis/transfers.h"
#include "transforms/utils/bytes.h"

#include <numeric>

namespace miniopt {
namespace {

// The arguments of a copy or fill.
constexpr unsigned Destination = 0;
constexpr unsigned Source = 1;
constexpr unsigned Length = 2;

/// The widest lane for a loaded vector such that none lies across a cut.
Type* laneBetweenCuts(const Slice& slice, std::span<const Piece> pieces, const Module& module) {
  uint64_t size = slice.size();
  for (const Piece& piece : pieces.subspan(1)) size = std::gcd(size, piece.begin - slice.begin);
  Type* lane = laneDividing(slice.instruction->type(), size);
  return mayChangeWhenMoved(lane, module) ? withIntegerLanes(lane) : lane;
}

/// Lane by lane, so that poison in one piece stays in its own lanes.
Value* gatherLanes(const Slice& slice, std::span<const Piece> pieces, IRBuilder& builder) {
  Context& context = builder.context();
  Type* lane = laneBetweenCuts(slice, pieces, builder.function()->module());
  const uint64_t laneSize = lane->storeSize();
  Value* result = poisonFor(context.vectorType(lane, slice.size() / laneSize));
  for (const Piece& piece : pieces) {
    Value* held = builder.createLoad(piece.type, piece.slot);
    const ByteRange shared = piece.sharedWith(slice);
    for (uint64_t offset = shared.begin; offset < shared.end; offset += laneSize) {
      Value* part = extractBytes(builder, held, offset - piece.begin, lane);
      Value* index = laneIndex(context, (offset - slice.begin) / laneSize);
      result = builder.create(Opcode::InsertElement, result->type(), {result, part, index});
    }
  }
  return result;
}

/// Shifts each piece's share to its place in one integer.
Value* gatherBits(const Slice& slice, std::span<const Piece> pieces, IRBuilder& builder) {
  Value* result = nullptr;
  for (const Piece& piece : pieces) {
    Value* held = builder.createLoad(piece.type, piece.slot);
    const ByteRange shared = piece.sharedWith(slice);
    Type* integer = integerOfSize(builder.context(), shared.size());
    Value* part = extractBytes(builder, held, shared.begin - piece.begin, integer);
    Value* placed = positionBytes(builder, part, shared.begin - slice.begin, slice.size());
    result = result ? builder.createBinary(Opcode::Or, placed, result) : placed;
  }
  return result;
}

Value* readBytes(const Slice& slice, std::span<const Piece> pieces, Type* type, IRBuilder& builder) {
  if (pieces.size() == 1) {
    const Piece& piece = pieces[0];
    Value* held = builder.createLoad(piece.type, piece.slot);
    return extractBytes(builder, held, slice.begin - piece.begin, type);
  }
  Value* bytes = type->isVector() ? gatherLanes(slice, pieces, builder) : gatherBits(slice, pieces, builder);
  return extractBytes(builder, bytes, 0, type);
}

Value* valueOfLoad(const Slice& slice, std::span<const Piece> pieces, IRBuilder& builder) {
  Type* type = slice.instruction->type();
  Type* wide = withWholeBytes(type);
  if (wide == type || pieces[0].type == type) return readBytes(slice, pieces, type, builder);
  return builder.createResize(readBytes(slice, pieces, wide, builder), type);
}

void storeInPiece(const Slice& slice, const Piece& piece, IRBuilder& builder) {
  Value* value = slice.instruction->storedValue();
  // The bits that fill up an integer's last byte may be any.
  Type* wide = withWholeBytes(value->type());
  if (wide != value->type() && piece.type != value->type()) value = builder.createResize(value, wide);
  builder.createStore(extractBytes(builder, value, piece.begin - slice.begin, piece.type), piece.slot);
}

/// The type tag that a copy has for these of its bytes, or null. `!tbaa.struct` lists offset, size and tag.
const MetadataNode* typeTagOfPart(const Instruction* copy, uint64_t offset, uint64_t size) {
  const MetadataNode* members = copy->attachment("tbaa.struct");
  if (!members) return copy->attachment("tbaa");
  const auto holds = [](const MetadataField& field, uint64_t number) {
    const Integer* value = field.constant() ? intValue(field.constant()) : nullptr;
    return value && value->asUnsigned() == number;
  };
  constexpr size_t FieldsPerMember = 3;
  for (auto rest = members->fields; rest.size() >= FieldsPerMember; rest = rest.subspan(FieldsPerMember))
    if (holds(rest[0], offset) && holds(rest[1], size)) return rest[2].node();
  return nullptr;
}

/// The piece's size, as a length for the slice's copy or fill.
Value* lengthOf(const Piece& piece, const Slice& slice) {
  return makeInt(slice.instruction->argument(Length)->type(), piece.size());
}

void fillPiece(const Slice& slice, const Piece& piece, IRBuilder& builder, const Vocabulary& vocabulary) {
  if (piece.type->isArray()) {
    Value* byte = slice.instruction->argument(Source);
    vocabulary.createTransfer(builder, Builtin::MemSetIntrinsic, piece.slot, byte, lengthOf(piece, slice),
                              piece.slot->alignment());
  } else {
    builder.createStore(fillingOf(slice, piece).value(), piece.slot);
  }
}

void copyPiece(const Slice& slice, const Piece& piece, IRBuilder& builder, const Vocabulary& vocabulary) {
  const Transfer copy = *Transfer::of(slice.instruction);
  const bool isInward = slice.kind == Slice::Kind::CopyIn;
  const unsigned otherSide = isInward ? Source : Destination;
  const uint64_t offset = piece.begin - slice.begin;
  Value* other = builder.createOffset(copy.call->argument(otherSide), offset, flag::InBounds);
  const uint64_t alignment = alignmentAt(copy.alignment(otherSide), offset);

  if (piece.isNeverSet) {
    // llc emits nothing for this, which still replaces any poison as the copy did.
    Value* byte = makeUndef(integerOfSize(builder.context(), 1));
    vocabulary.createTransfer(builder, Builtin::MemSetIntrinsic, other, byte, lengthOf(piece, slice),
                              alignment);
    return;
  }
  if (piece.type->isArray()) {
    Value* destination = isInward ? piece.slot : other;
    Value* source = isInward ? other : piece.slot;
    vocabulary.createTransfer(builder, copy.kind, destination, source, lengthOf(piece, slice),
                              std::min(alignment, piece.slot->alignment()));
    return;
  }
  Instruction* access = nullptr;
  if (isInward) {
    access = builder.createLoad(piece.type, other, alignment);
    builder.createStore(access, piece.slot);
  } else {
    access = builder.createStore(builder.createLoad(piece.type, piece.slot), other, alignment);
  }
  if (const MetadataNode* tag = typeTagOfPart(copy.call, offset, piece.size()))
    access->setAttachment("tbaa", tag);
}

} // namespace

void rewriteSlice(const Slice& slice, std::span<const Piece> pieces, const Vocabulary& vocabulary) {
  IRBuilder builder(slice.instruction);
  switch (slice.kind) {
  case Slice::Kind::Load:
    builder.function()->replaceAllUses(slice.instruction, valueOfLoad(slice, pieces, builder));
    break;
  case Slice::Kind::Store:
    for (const Piece& piece : pieces) storeInPiece(slice, piece, builder);
    break;
  case Slice::Kind::Fill:
    for (const Piece& piece : pieces) fillPiece(slice, piece, builder, vocabulary);
    break;
  case Slice::Kind::CopyIn:
  case Slice::Kind::CopyOut:
    for (const Piece& piece : pieces) copyPiece(slice, piece, builder, vocabulary);
    break;
  }
  slice.instruction->erase();
}

} // namespace miniopt
