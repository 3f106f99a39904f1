#include "interp/values.h"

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
  if (!scalar->isInteger() || scalar->width() > Integer::MaxWidth)
    unsupported(fmt::format("the type '{}'", toText(scalar)));
  return scalar->width();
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
    Scalar result;
    for (unsigned done = 0; done < toWidth;) {
      const uint64_t position = lane * toWidth + done;
      const Scalar part = Scalar::in(from + position / fromWidth * cellsFor(fromWidth), fromWidth);
      const unsigned skipped = position % fromWidth;
      if ((part.unknown >> skipped & maskOf(toWidth - done)) != 0 && !result.isPoison())
        result.origin = part.origin;
      result.bits |= part.bits >> skipped << done;
      result.unknown |= (part.unknown >> skipped << done) & maskOf(toWidth);
      done += fromWidth - skipped;
    }
    result.put(to + lane * cellsFor(toWidth), toWidth);
  }
}

} // namespace miniopt::interp
