// The form in which a function runs: steps on scalars in numbered cells.
#pragma once

#include "interp/operation.h"
#include "interp/world.h"

namespace miniopt::interp {

/// A cell of the frame, or with this bit one of the function's constants.
using Operand = uint32_t;
inline constexpr Operand IsConstant = 1U << 31;

/// `a`, `b` and `c` are operands unless said otherwise.
enum class Action : uint8_t {
  Enter, ///< Starts a block of `a` instructions, and counts in `number` how often. A jump does it in passing.
  Jump,  ///< To step `a`.
  Branch, ///< On `a`, to step `b` or `c`.
  Switch, ///< On `a`, by `switches[number]`.
  Return, ///< `b` cells from `a`.
  Call,   ///< `calls[number]`.
  Fail,   ///< Throws `failures[number]`.
  Move,
  Allocate, ///< `a` times `number` bytes.
  Load8,
  Load16,
  Load32,
  Load64,
  LoadAny, ///< From `a`. The last takes `number` bits.
  Store8,
  Store16,
  Store32,
  Store64,
  StoreAny,      ///< `b` at `a`.
  StoreConstant, ///< What its instruction stores, at `a`.
  Offset,        ///< `a + number`.
  Index,         ///< `a + b * number`.
  Narrow,
  Widen,       ///< Between an address and its flat form.
  Repack,      ///< As its instruction, a bitcast, says.
  ExtractLane, ///< Lane `b` of `a`.
  InsertLane,  ///< `a` into lane `b` of the result.
  Watch,       ///< Tells the watcher of the moment that `detail` names.
  ComputeWide,
  Compute, ///< Both do `operations[number]`.
  // Each of these is a short cut for that, which it takes while all bits are known and nothing overflows.
  Add,
  Sub,
  Mul,
  SDiv,
  SRem,
  And,
  Or,
  Xor,
  Shl,
  LShr,
  AShr,
  Compare,
  Resize,
  SignExtend,
  Select,
  Float,
  Double,
};

enum class WatchedMoment : uint8_t { Entered, Before, After };

/// In a watched run, a frame's cells hold this until they get a value. No value has these bits and no origin.
inline constexpr Cell Unset{UINT64_MAX, UINT64_MAX};
inline bool isUnset(const Cell& cell) {
  return cell.bits == Unset.bits && cell.unknown == Unset.unknown && cell.origin.site() == 0;
}

struct Step {
  Action action;
  uint8_t spare = 0;       ///< 64 less the width of the operands.
  uint8_t resultSpare = 0; ///< The same for the result.
  uint8_t detail = 0;      ///< A predicate, an opcode, or the wrap flags.
  Site site = 0;
  Operand result = 0;
  Operand a = 0;
  Operand b = 0;
  Operand c = 0;
  uint64_t number = 0;
};

struct Code;
class LibraryCall;
class Watcher;
using LibraryFunction = void (*)(LibraryCall&);

struct CallSite {
  struct Argument {
    Operand operand;
    unsigned cells;
    const Type* type;
    const Type* copied; ///< What `byval` copies, or null.
  };

  Operand callee;
  const Type* type; ///< Of the function, as the call sees it.
  const Type* result;
  unsigned resultCells;
  std::vector<Argument> arguments = {};
  const Instruction* instruction = nullptr;
  // What the callee's address was last time, and what that led to.
  uint64_t lastAddress = UINT64_MAX;
  const Function* function = nullptr;
  Code* code = nullptr;
  LibraryFunction library = nullptr;
};

struct SwitchTable {
  std::vector<std::pair<UInt128, uint32_t>> cases; ///< Sorted values, and their steps.
  std::optional<uint32_t> otherwise;               ///< An indirectbr has none.
  unsigned width;
};

struct Code {
  const Function* function = nullptr;
  std::vector<Step> steps;
  std::vector<Cell> constants;
  std::vector<Operation> operations;
  std::vector<CallSite> calls;
  std::vector<SwitchTable> switches;
  std::vector<Stop> failures;
  /// Where each parameter starts, and where the last ends.
  std::vector<Operand> parameters;
  uint32_t frameCells = 0;
  /// Where each value is. Only in a watched run, in which no two share a cell.
  HashMap<const Value*, Operand> operands;
};

/// What cannot be run becomes a step that fails, so it does no harm until it is reached. The watcher may be
/// null.
Code translate(const Function& function, World& world, const Watcher* watcher);

} // namespace miniopt::interp
