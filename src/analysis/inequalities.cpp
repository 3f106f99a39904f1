// Proves inequalities between integers from differences `x + gap <= y`, read as numbers that do not wrap.
//
//   known:  i < n    n = umin(a, len)    j = lshr i, 1        asked:  j < len
//   chain:  j <= i,  i + 1 <= n,  n <= len
//
// 1. Search upwards from the lesser value for its upper bounds, and downwards from the greater for its lower
//    ones. A step follows a known inequality, or goes from an instruction to one of its operands.
// 2. The proof is found if an upper and a lower bound are the same value, or their ranges are far enough
// apart.
// 3. Failing that, a select is less than a value if both its arms are.
//
// No step goes from an operand to its user, so no chain passes through poison unless it starts there. A sum
// of two variables is bounded by one of them only: `i < n - k` does not prove `i + k < n`.
#include "analysis/inequalities.h"

#include "analysis/value_ranges.h"

#include <algorithm>

namespace miniopt {
namespace {

// Each bound of one side is compared with each of the other. The chains of real programs are shorter.
constexpr size_t MostBounds = 12;
// A length may have been compared with thousands of indices. The newest tests are the likeliest to matter.
constexpr unsigned MostLinksOfValue = 8;

Int128 lowOf(const Range& range, bool isSigned) {
  if (isSigned) return range.signedMin;
  return range.unsignedMin;
}

Int128 highOf(const Range& range, bool isSigned) {
  if (isSigned) return range.signedMax;
  return range.unsignedMax;
}

int gapOf(Predicate order) { return holdsFor(order, outcome::Equal) ? 0 : 1; }

} // namespace

/// Finds those operands of an instruction that bound it on one side.
class Inequalities::Operands {
public:
  Operands(const ValueRanges& ranges, Side side, bool isSigned, Bounds& found)
      : ranges_(ranges), isAbove_(side == Side::Above), isSigned_(isSigned), found_(found) {}

  void addBoundsOf(const Value* value) {
    const auto* instruction = value->as<Instruction>();
    if (!instruction) return;
    if (instruction->is(Opcode::Add)) return addForSum(instruction);
    if (instruction->is(Opcode::Sub)) return addForDifference(instruction);
    if (isIntBinary(instruction->opcode())) return addForMagnitudes(instruction);
    if (instruction->is(Opcode::Call)) return addForCall(instruction);
    if (keepsValue(instruction)) add(instruction->operand(0), 0);
  }

private:
  void add(const Value* operand, Int128 gap) {
    if (operand->is<LocalValue>()) found_.push_back({operand, gap, Proof::ByConstruction});
  }
  Int128 low(const Value* value) const { return lowOf(ranges_.of(value), isSigned_); }
  Int128 high(const Value* value) const { return highOf(ranges_.of(value), isSigned_); }
  Flags noWrap() const { return isSigned_ ? flag::NoSignedWrap : flag::NoUnsignedWrap; }

  bool cannotWrap(const Instruction* instruction) const {
    if (instruction->hasFlag(noWrap())) return true;
    const Range left = ranges_.of(instruction->operand(0));
    const Range right = ranges_.of(instruction->operand(1));
    if (left.isEmpty() || right.isEmpty()) return false;
    return (provenFlags(instruction->opcode(), left, right) & noWrap()) != 0;
  }

  /// For a value that is `base` plus something from `least` to `most`.
  void addShifted(const Value* base, Int128 least, Int128 most) {
    const Int128 gap = isAbove_ ? -most : least;
    // A variable that may lead away from the bound is mostly so wide that nothing would come of it.
    if (gap >= 0 || most - least <= 1) add(base, gap);
  }

  void addForSum(const Instruction* sum) {
    const Value* left = sum->operand(0);
    const Value* right = sum->operand(1);
    const Integer* constant = intValue(right);
    // `x + -1` is how `x - 1` is written, and as unsigned it wraps exactly when that does not.
    if (constant && constant->isNegative() && low(left) + constant->asSigned() >= 0)
      return addShifted(left, constant->asSigned(), constant->asSigned());
    // An unsigned sum that wraps only gets smaller.
    const bool wrappingIsHarmless = isAbove_ && !isSigned_;
    if (!wrappingIsHarmless && !cannotWrap(sum)) return;
    addShifted(left, low(right), high(right));
    addShifted(right, low(left), high(left));
  }

  void addForDifference(const Instruction* difference) {
    const Value* taken = difference->operand(1);
    if (cannotWrap(difference)) addShifted(difference->operand(0), -high(taken), -low(taken));
  }

  void addForMagnitudes(const Instruction* instruction) {
    const Value* left = instruction->operand(0);
    const Value* right = instruction->operand(1);
    if (low(left) < 0 || low(right) < 0) return;
    if (isAbove_)
      addForShrinking(instruction->opcode(), left, right);
    else if (instruction->is(Opcode::Or))
      addBoth(left, right);
    else if (instruction->hasFlag(noWrap()) && scalesUp(instruction))
      add(left, 0);
  }

  /// For a `shl` or a `mul`, the only ones left that can promise not to wrap.
  bool scalesUp(const Instruction* instruction) const {
    return instruction->is(Opcode::Shl) || low(instruction->operand(1)) > 0;
  }

  /// Neither operand is negative.
  void addForShrinking(Opcode opcode, const Value* left, const Value* right) {
    if (opcode == Opcode::And) {
      addBoth(left, right);
    } else if (opcode == Opcode::URem) {
      add(left, 0);
      add(right, 1);
    } else if (isAnyOf(opcode, Opcode::LShr, Opcode::UDiv)) {
      const Int128 keepsAll = opcode == Opcode::LShr ? 0 : 1;
      const bool isSmaller = low(left) > 0 && low(right) > keepsAll;
      add(left, isSmaller ? 1 : 0);
    }
  }

  void addBoth(const Value* left, const Value* right) {
    add(left, 0);
    add(right, 0);
  }

  void addForCall(const Instruction* call) {
    const Builtin builtin = builtinOf(call);
    if (builtin == Builtin::USubSat && isAbove_ && !isSigned_) {
      // All was taken away unless the result is 0.
      add(call->argument(0), low(call) > 0 ? low(call->argument(1)) : 0);
    } else if (isMinOrMax(builtin)) {
      const Predicate order = predicateOf(builtin);
      const bool isMinimum = holdsFor(order, outcome::Less);
      if (isMinimum == isAbove_ && miniopt::isSigned(order) == isSigned_)
        addBoth(call->argument(0), call->argument(1));
    }
  }

  bool keepsValue(const Instruction* cast) const {
    if (!cast->isAnyOf(Opcode::ZExt, Opcode::SExt, Opcode::Trunc)) return false;
    const Value* operand = cast->operand(0);
    if (!ValueRanges::tracks(operand->type())) return false;
    if (cast->is(Opcode::Trunc)) {
      const Range all = Range::full(cast->type()->width());
      return low(operand) >= lowOf(all, isSigned_) && high(operand) <= highOf(all, isSigned_);
    }
    return cast->is(Opcode::SExt) == isSigned_ || ranges_.of(operand).isNonNegative();
  }

  const ValueRanges& ranges_;
  bool isAbove_;
  bool isSigned_;
  Bounds& found_;
};

void Inequalities::add(const Value* value, Predicate order, const Value* other, Proof proof) {
  // What a constant says is in the ranges.
  if (!other->is<LocalValue>()) return;
  const Side side = holdsFor(order, outcome::Less) ? Side::Above : Side::Below;
  links_.push_back({value, {other, gapOf(order), proof}, side, isSigned(order), newest_[value]});
  newest_[value] = links_.size();
}

void Inequalities::shrinkTo(size_t size) {
  while (links_.size() > size) {
    newest_[links_.back().owner] = links_.back().older;
    links_.pop_back();
  }
}

void Inequalities::addLinked(const Value* value, Side side, bool isSigned, Bounds& found) const {
  uint32_t number = newest_[value];
  for (unsigned seen = 0; number != 0 && seen < MostLinksOfValue; ++seen) {
    const Link& link = links_[number - 1];
    number = link.older;
    if (link.side != side) continue;
    // Where neither is negative, the signed and the unsigned order agree.
    const bool applies = link.isSigned == isSigned ||
                         (ranges_.of(value).isNonNegative() && ranges_.of(link.bound.value).isNonNegative());
    if (applies) found.push_back(link.bound);
  }
}

/// Step 1. The origin is its own first bound.
Inequalities::Bounds Inequalities::search(const Value* origin, Side side, bool isSigned) const {
  Bounds bounds = {{origin, 0, Proof::ByConstruction}};
  if (!origin->is<LocalValue>()) return bounds;
  Bounds steps;
  for (size_t next = 0; next < bounds.size() && bounds.size() < MostBounds; ++next) {
    const Bound from = bounds[next];
    steps.clear();
    Operands(ranges_, side, isSigned, steps).addBoundsOf(from.value);
    addLinked(from.value, side, isSigned, steps);
    for (const Bound& step : steps) {
      const Bound reached{step.value, from.gap + step.gap, std::max(from.proof, step.proof)};
      const auto isAsGood = [&](const Bound& known) {
        return known.value == reached.value && known.gap >= reached.gap;
      };
      if (std::ranges::none_of(bounds, isAsGood)) bounds.push_back(reached);
    }
  }
  return bounds;
}

Inequalities::Proof Inequalities::prove(const Value* left, Predicate order, const Value* right) const {
  if (holdsFor(order, outcome::Greater)) return prove(right, swapped(order), left);
  const Proof direct = findChain(left, order, right);
  const Instruction* select = left->as(Opcode::Select);
  if (direct != Proof::None || !select) return direct;
  return std::min(findChain(select->operand(1), order, right), findChain(select->operand(2), order, right));
}

Inequalities::Proof Inequalities::findChain(const Value* left, Predicate order, const Value* right) const {
  const bool asSigned = isSigned(order);
  const Bounds uppers = search(left, Side::Above, asSigned);
  const Bounds lowers = search(right, Side::Below, asSigned);

  // Step 2.
  Int128 greatestLeft = highOf(ranges_.of(left), asSigned);
  for (const Bound& upper : uppers)
    greatestLeft = std::min(greatestLeft, highOf(ranges_.of(upper.value), asSigned) - upper.gap);
  Proof best = Proof::None;
  for (const Bound& lower : lowers) {
    const Int128 leastRight = lowOf(ranges_.of(lower.value), asSigned) + lower.gap;
    if (greatestLeft + gapOf(order) <= leastRight) return Proof::ByTest;
    for (const Bound& upper : uppers) {
      const bool meet = upper.value == lower.value && upper.gap + lower.gap >= gapOf(order);
      if (meet) best = std::max({best, upper.proof, lower.proof});
    }
  }
  return best;
}

bool Inequalities::movesOnlyTo(Side side, const Value* value, const Value* operand, bool isSigned) const {
  Bounds steps;
  // A value that has moved up has its operand below it.
  Operands(ranges_, side == Side::Above ? Side::Below : Side::Above, isSigned, steps).addBoundsOf(value);
  return std::ranges::any_of(steps,
                             [&](const Bound& step) { return step.value == operand && step.gap >= 0; });
}

} // namespace miniopt
