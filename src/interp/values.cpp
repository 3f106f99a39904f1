#include "interp/values.h"

#include "ir/context.h"

namespace miniopt::interp {
namespace {

// Each cell of a value is moved by an operation of its own.
constexpr uint64_t MostCells = 1 << 16;

} // namespace

Scalar Scalar::in(const Cell* cells, unsigned width) {
  if (width <= 64) return {cells->bits, cells->unknown, cells->origin};
  const Cell& low = cells[0];
  const Cell& high = cells[1];
  const bool lowIsToBlame = high.unknown == 0 || (low.unknown != 0 && low.origin.isPoison());
  return {UInt128{high.bits} << 64 | low.bits, UInt128{high.unknown} << 64 | low.unknown,
          lowIsToBlame ? low.origin : high.origin};
}

void Scalar::put(Cell* cells, unsigned width) const {
  const UInt128 mask = maskOf(width);
  for (unsigned half = 0; half < cellsFor(width); ++half)
    cells[half] = {static_cast<uint64_t>((bits & mask) >> (64 * half)),
                   static_cast<uint64_t>((isPoison() ? mask : unknown & mask) >> (64 * half)), origin};
}

unsigned widthOf(const Type* scalar) {
  if (scalar->isPointer() || scalar->is(TypeKind::Double)) return 64;
  if (scalar->is(TypeKind::Float)) return 32;
  if (!scalar->isInteger()) unsupported(fmt::format("the type '{}'", toText(scalar)));
  return scalar->width();
}

void spoil(Cell* cells, unsigned width, Origin origin) {
  for (unsigned done = 0; done < width; done += 64, ++cells)
    *cells = {cells->bits, static_cast<uint64_t>(maskOf(std::min(width - done, 64U))), origin};
}

unsigned cellCount(const Type* type) {
  if (type->isVoid()) return 0;
  if (type->isScalable() || (!type->isAggregate() && !type->isVector())) return cellsFor(widthOf(type));
  uint64_t count =
      type->isStruct() ? 0 : std::min(type->memberCount(), MostCells + 1) * cellCount(type->element());
  for (uint64_t field = 0; type->isStruct() && field < type->memberCount() && count <= MostCells; ++field)
    count += cellCount(type->member(field));
  if (count > MostCells) unsupported(fmt::format("a value of more than {} parts", MostCells));
  return count;
}

void forEachScalar(const Type* type, uint64_t offset, FunctionRef<void(const Type*, uint64_t)> visit) {
  if (!type->isAggregate() && !type->isVector()) return visit(type, offset);
  for (uint64_t index = 0; index < type->memberCount() && type->storeSize() != 0; ++index)
    forEachScalar(type->member(index), offset + type->memberOffset(index), visit);
}

void forEachPiece(const Type* type, uint64_t offset, FunctionRef<void(const Type*, uint64_t)> visit) {
  forEachScalar(type, offset, [&](const Type* scalar, uint64_t start) {
    if (!scalar->isInteger() || !isWide(scalar->width())) return visit(scalar, start);
    for (unsigned done = 0; done < scalar->width(); done += 64)
      visit(scalar->context().intType(std::min(scalar->width() - done, 64U)), start + done / 8);
  });
}

double toReal(UInt128 bits, unsigned width) {
  return width == 32 ? std::bit_cast<float>(static_cast<uint32_t>(bits))
                     : std::bit_cast<double>(static_cast<uint64_t>(bits));
}

uint64_t fromReal(double value, unsigned width) {
  return width == 32 ? std::bit_cast<uint32_t>(static_cast<float>(value)) : std::bit_cast<uint64_t>(value);
}

void repack(const Cell* from, const Type* fromType, Cell* to, const Type* toType) {
  const unsigned fromWidth = widthOf(fromType->scalar());
  const unsigned toWidth = widthOf(toType->scalar());
  for (uint64_t lane = 0; lane < laneCount(toType); ++lane) {
    Cell* result = to + lane * cellsFor(toWidth);
    std::fill_n(result, cellsFor(toWidth), Cell());
    std::optional<Origin> poison;
    // Each round copies as many bits as lie together in one cell on both sides.
    for (unsigned done = 0, count = 0; done < toWidth; done += count) {
      const uint64_t position = lane * toWidth + done;
      const unsigned skipped = position % fromWidth;
      const Cell& source = from[position / fromWidth * cellsFor(fromWidth) + skipped / 64];
      Cell& target = result[done / 64];
      count = std::min({64 - skipped % 64, fromWidth - skipped, 64 - done % 64, toWidth - done});
      const auto mask = static_cast<uint64_t>(maskOf(count));
      const uint64_t unknown = source.unknown >> skipped % 64 & mask;
      target.bits |= (source.bits >> skipped % 64 & mask) << done % 64;
      target.unknown |= unknown << done % 64;
      if (unknown != 0) target.origin = source.origin;
      if (unknown != 0 && source.origin.isPoison() && !poison) poison = source.origin;
    }
    if (poison) spoil(result, toWidth, *poison);
  }
}

} // namespace miniopt::interp
