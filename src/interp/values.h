// How the interpreter holds values: an aggregate or vector is a row of scalars, and a scalar a cell for
// each 64 bits.
#pragma once

#include "interp/stop.h"
#include "support/function_ref.h"

namespace miniopt::interp {

/// Up to 64 bits, zero-extended. Poison has every bit unknown, and an origin that says so.
struct Cell {
  uint64_t bits = 0;
  uint64_t unknown = 0;
  Origin origin = {}; ///< Means something only if a bit is unknown.

  uint64_t known(std::string_view use) const {
    if (unknown != 0) dependsOnUnknown(use, origin);
    return bits;
  }
};

inline UInt128 maskOf(unsigned width) { return Integer::allOnes(width).asUnsigned(); }

/// The same for up to 128 bits.
struct Scalar {
  UInt128 bits = 0;
  UInt128 unknown = 0;
  Origin origin = {};

  static Scalar in(const Cell* cells, unsigned width);
  void put(Cell* cells, unsigned width) const;
  bool isPoison() const { return unknown != 0 && origin.isPoison(); }
};

/// The bits of a scalar type. Inside the interpreter a pointer has 64 on every target.
unsigned widthOf(const Type* scalar);
inline unsigned cellsFor(unsigned width) { return (width + 63) / 64; }
/// Too wide for a Scalar.
inline bool isWide(unsigned width) { return width > Integer::MaxWidth; }
/// Makes every bit of a scalar unknown.
void spoil(Cell* cells, unsigned width, Origin origin);
unsigned cellCount(const Type* type);
inline uint64_t laneCount(const Type* type) { return type->isVector() ? type->memberCount() : 1; }
/// Calls `visit` with the type and the offset in memory of each scalar.
void forEachScalar(const Type* type, uint64_t offset, FunctionRef<void(const Type*, uint64_t)> visit);
/// The same, but a wide integer comes as a narrow one for each of its cells.
void forEachPiece(const Type* type, uint64_t offset, FunctionRef<void(const Type*, uint64_t)> visit);

double toReal(UInt128 bits, unsigned width);
uint64_t fromReal(double value, unsigned width);

/// Reads the cells of one number or vector as those of another of the same size, as `bitcast` does.
void repack(const Cell* from, const Type* fromType, Cell* to, const Type* toType);

} // namespace miniopt::interp
