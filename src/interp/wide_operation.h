// Operations on integers of more than 128 bits, which clang makes for bit-fields and `_BitInt`.
#pragma once

#include "interp/operation.h"
#include "interp/wide_integer.h"

namespace miniopt::interp {

/// Like Scalar, for any width.
struct WideScalar {
  WideInteger bits;
  WideInteger unknown;
  Origin origin = {};

  static WideScalar known(const WideInteger& bits) { return {bits, WideInteger(bits.width(), 0)}; }
  static WideScalar in(const Cell* cells, unsigned width);
  void put(Cell* cells) const;
  bool isKnown() const { return unknown.isZero(); }
  bool isPoison() const { return !isKnown() && origin.isPoison(); }
};

/// Like Operation::apply.
WideScalar applyWide(const Operation& operation, std::span<const WideScalar> operands, Site site,
                     const RunSettings& settings);

} // namespace miniopt::interp
