#include "ir/type_layout.h"

#include <algorithm>

namespace miniopt {
namespace {

// Larger sizes count as unknown, so that sums of sizes and offsets cannot overflow.
constexpr uint64_t LargestSize = uint64_t{1} << 48;

uint64_t alignUp(uint64_t size, uint64_t alignment) { return (size + alignment - 1) & ~(alignment - 1); }

} // namespace

bool TypeLayouter::layOut(Type& type, unsigned depth) {
  if (type.layout_.depth != 0) return true;
  if (depth > Type::MaxNesting) return false;
  uint16_t deepestMember = 0;
  if (type.isAggregate()) {
    for (Type* member : type.parts_) {
      if (!layOut(*member, depth + 1)) return false;
      deepestMember = std::max(deepestMember, member->layout_.depth);
    }
  }
  if (type.isArray())
    layOutArray(type);
  else if (type.isStruct())
    layOutStruct(type);
  else
    layOutScalar(type);
  type.layout_.depth = deepestMember + 1;
  return deepestMember <= Type::MaxNesting;
}

void TypeLayouter::layOutScalar(Type& type) const {
  const Type* scalar = type.scalar();
  uint64_t bits = type.primitiveBits();
  if (scalar->isPointer())
    bits = target_.pointerBits(scalar->addressSpace()) * (type.isVector() ? type.memberCount() : 1);
  if (bits == 0) return;

  Type::Layout& layout = type.layout_;
  layout.sized = true;
  if (type.isInteger())
    layout.alignment = target_.integerAlignment(bits);
  else if (type.isPointer())
    layout.alignment = target_.pointerAlignment(type.addressSpace());
  else if (type.isFloat())
    layout.alignment = target_.floatAlignment(bits);
  else
    layout.alignment = target_.vectorAlignment(bits);
  layout.storeSize = (bits + 7) / 8;
  layout.allocSize = alignUp(layout.storeSize, layout.alignment);

  const bool isWide = !type.isVector() && bits > 64;
  const bool knownTarget = isWide ? target_.knowsWideAlignment() : target_.isKnown();
  // Without a target, a size is certain only if no alignment could round it up.
  const bool sameEverywhere = !scalar->isPointer() && (layout.storeSize & (layout.storeSize - 1)) == 0;
  layout.known = !type.isScalable() && (knownTarget || sameEverywhere);
  layout.knownAlignment = layout.known && (knownTarget || bits <= 32);
}

void TypeLayouter::layOutArray(Type& type) {
  const Type::Layout& element = type.parts_[0]->layout_;
  const bool fits = element.allocSize == 0 || type.count_ <= LargestSize / element.allocSize;
  type.layout_ = element;
  type.layout_.known = element.known && fits;
  type.layout_.storeSize = type.layout_.allocSize = fits ? element.allocSize * type.count_ : LargestSize;
}

void TypeLayouter::layOutStruct(Type& type) {
  Type::Layout& layout = type.layout_;
  layout.sized = layout.known = layout.knownAlignment = !type.isOpaque();
  const std::span<uint64_t> offsets = arena_.makeArray<uint64_t>(type.parts_.size());
  uint64_t size = 0;
  bool hasPadding = false;
  for (size_t index = 0; index < offsets.size(); ++index) {
    const Type::Layout& field = type.parts_[index]->layout_;
    const uint64_t alignment = type.isPacked() ? 1 : field.alignment;
    offsets[index] = alignUp(size, alignment);
    hasPadding |= offsets[index] != size;
    size = std::min(offsets[index] + field.allocSize, LargestSize);
    layout.alignment = std::max(layout.alignment, alignment);
    layout.sized &= field.sized;
    layout.known &= field.known && size < LargestSize;
    layout.knownAlignment &= field.knownAlignment || type.isPacked();
  }
  layout.storeSize = alignUp(size, layout.alignment);
  hasPadding |= layout.storeSize != size;
  if (!type.isPacked()) layout.alignment = std::max(layout.alignment, target_.aggregateAlignment());
  layout.allocSize = alignUp(layout.storeSize, layout.alignment);
  layout.fieldOffsets = offsets.data();
  // An uncertain alignment is assumed at its largest, so where it adds no padding no smaller one would.
  layout.known &= layout.knownAlignment || !hasPadding;
}

} // namespace miniopt
