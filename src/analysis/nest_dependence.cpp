// Two accesses meet only if some inequalities have a solution: the bounds of their loops, the conditions of
// the question, and that their bytes overlap.
//
// The overlap of `a[n * i + j]` and `a[n * k + l]` is not linear. But if `j` and `l` stay within a row of
// `n`, it means `i == k` and `j == l`. So the offsets are divided into rows and columns, on the premise that
// the columns fit. Accesses through different pointers are told apart by a premise too.
#include "analysis/nest_dependence.h"

#include "analysis/linear_system.h"
#include "ir/context.h"

#include <algorithm>

namespace miniopt {
namespace {

// A smaller stride is more likely a step, as in `a[2 * i + j]`, whose premise would fail.
constexpr int64_t FewestInRow = 8;

using Term = Polynomial::Term;

/// Turns conditions into inequalities, with one unknown for each product of parameters, and two for a
/// counter.
class Linearizer {
public:
  Linearizer(const Counter* first, const Counter* second) : first_(first), second_(second) {}

  /// A condition that is not linear is left out.
  void add(const RoundCondition& condition) {
    Inequality sum;
    if (addTo(sum, condition.inFirst, Owner::First) && addTo(sum, condition.inSecond, Owner::Second))
      inequalities.push_back(sum);
  }

  std::vector<Inequality> inequalities;

private:
  enum class Owner : uint8_t { First, Second, Both };
  struct Unknown {
    Term product;
    Owner owner;
  };

  std::optional<size_t> unknownFor(const Term& term, Owner side) {
    const Counter* innermost = side == Owner::First ? first_ : second_;
    const bool counts = std::ranges::any_of(
        term.factors(), [&](const Factor& factor) { return isCounter(factor.value, innermost); });
    if (counts && term.degree != 1) return std::nullopt;
    const Owner owner = counts ? side : Owner::Both;
    const auto* found = std::ranges::find_if(unknowns_, [&](const Unknown& unknown) {
      return unknown.owner == owner && std::ranges::is_permutation(unknown.product.factors(), term.factors());
    });
    const size_t index = found - unknowns_.begin();
    if (index == Inequality::MostUnknowns) return std::nullopt;
    if (index == unknowns_.size()) unknowns_.push_back({term, owner});
    return index;
  }

  bool addTo(Inequality& sum, const Polynomial& polynomial, Owner side) {
    const auto increase = [](int64_t& total, int64_t more) {
      return !__builtin_add_overflow(total, more, &total);
    };
    for (const Term& term : polynomial.terms()) {
      const std::optional<size_t> unknown = unknownFor(term, side);
      if (!unknown || !increase(sum.coefficients[*unknown], term.coefficient)) return false;
    }
    return polynomial.isValid() && increase(sum.constant, polynomial.constantPart());
  }

  const Counter* first_;
  const Counter* second_;
  SmallVector<Unknown, Inequality::MostUnknowns> unknowns_;
};

/// Zero unless it comes out even.
Polynomial quotientOf(const Term& dividend, const Term& divisor) {
  if (dividend.coefficient % divisor.coefficient != 0) return 0;
  Polynomial quotient = dividend.coefficient / divisor.coefficient;
  for (const Factor& factor : dividend.factors()) quotient = quotient * Polynomial(factor);
  for (const Factor& factor : divisor.factors()) quotient = quotient.coefficientOf(factor);
  return quotient;
}

/// A guess at the number of whole rows in so many bytes. Any guess is safe, as the rest will be checked.
Polynomial rowsIn(const Polynomial& bytes, const Polynomial& rowSize) {
  const Term divisor = rowSize.leadingTerm();
  Polynomial rows = 0;
  for (const Term& term : bytes.terms()) rows = rows + quotientOf(term, divisor);
  const Polynomial rest = bytes - rows * rowSize;
  if (!rowSize.constant()) return rest.constant().value_or(0) < 0 ? rows - 1 : rows;
  const int64_t size = divisor.coefficient;
  const int64_t left = rest.constantPart() % size;
  rows = rows + rest.constantPart() / size;
  // In `a[i + 1][j - 1]` the constant is just short of a row.
  if (!rest.constant()) return rows + left / (size / 2 + 1);
  return left < 0 ? rows - 1 : rows;
}

/// An offset is `row * rowSize + column`.
struct Position {
  Polynomial row;
  Polynomial column;
};

std::optional<Position> divideIntoRows(const Polynomial& offset, const NestAccess& access,
                                       const Polynomial& rowSize, Premises& premises) {
  const Polynomial guess = rowsIn(offset, rowSize);
  const std::optional<Extent> rest = premises.extentOf(offset - guess * rowSize, access.counter);
  if (!rest) return std::nullopt;
  const Polynomial more = rowsIn(rest->lowest, rowSize);
  const Polynomial rowStart = more * rowSize;
  if (!premises.assumeNonNegative(rest->lowest - rowStart)) return std::nullopt;
  if (!premises.assumeNonNegative(rowStart + rowSize - rest->highest - access.size())) return std::nullopt;
  return Position{guess + more, offset - guess * rowSize - rowStart};
}

/// The strides that may be the sizes of rows, the largest first.
SmallVector<Polynomial, 4> rowSizesOf(const NestAccess& first, const NestAccess& second) {
  SmallVector<Polynomial, 4> sizes;
  for (const NestAccess* access : {&first, &second}) {
    for (const Counter* counter = access->counter; counter; counter = counter->outer) {
      Polynomial size = access->offset.coefficientOf(counter->factor());
      if (size.leadingTerm().coefficient < 0) size = size * -1;
      const bool isRow =
          size.isValid() && size.constant().value_or(INT64_MAX) >= FewestInRow * access->size();
      const bool isNew =
          std::ranges::none_of(sizes, [&](const Polynomial& known) { return known.equals(size); });
      if (isRow && isNew) sizes.push_back(size);
    }
  }
  std::ranges::stable_sort(sizes, std::greater(), [](const Polynomial& size) {
    const Term leading = size.leadingTerm();
    return std::pair(leading.degree, leading.coefficient);
  });
  return sizes;
}

/// Each starts before the other ends.
void requireOverlap(RoundConditions& conditions, const Polynomial& first, int64_t firstSize,
                    const Polynomial& second, int64_t secondSize) {
  conditions.push_back({first + (firstSize - 1), 0 - second});
  conditions.push_back({0 - first, second + (secondSize - 1)});
}

bool canCompareAtRunTime(const Value* first, const Value* second) {
  return first->type() == second->type() && Evolution::isPlainAddress(first->type());
}

} // namespace

NestDependence::NestDependence(const NestAccess& first, const NestAccess& second, AliasAnalysis& aliases)
    : first_(first), second_(second) {
  const bool onlyRead = !first.writes && !second.writes;
  areIndependent_ = onlyRead || !mayConflict(second.instruction, first.instruction, aliases);
  if (areIndependent_ || !first.array || !second.array) return;
  if (first.array == second.array) {
    compareOffsets();
  } else if (canCompareAtRunTime(first.array, second.array)) {
    needed_.assumeApart(first.array, second.array);
    const RoundCondition never{-1, 0};
    assumed_ = {never};
  }
}

void NestDependence::compareOffsets() {
  Polynomial firstRest = first_.offset;
  Polynomial secondRest = second_.offset;
  requireOverlap(overlap_, firstRest, first_.size(), secondRest, second_.size());
  for (const Polynomial& rowSize : rowSizesOf(first_, second_)) {
    Premises premises = needed_;
    const std::optional<Position> first = divideIntoRows(firstRest, first_, rowSize, premises);
    const std::optional<Position> second = divideIntoRows(secondRest, second_, rowSize, premises);
    if (!first || !second) continue;
    needed_ = std::move(premises);
    if (!needed_.isEmpty() && !assumed_) assumed_.emplace();
    RoundConditions& conditions = assumed_ ? *assumed_ : overlap_;
    requireOverlap(conditions, first->row, 1, second->row, 1);
    requireOverlap(conditions, first->column, first_.size(), second->column, second_.size());
    firstRest = first->column;
    secondRest = second->column;
  }
}

bool NestDependence::isPossible(std::initializer_list<const RoundConditions*> all) const {
  Linearizer system(first_.counter, second_.counter);
  for (const RoundConditions* conditions : all)
    for (const RoundCondition& condition : *conditions) system.add(condition);
  for (const Counter* counter = first_.counter; counter; counter = counter->outer) {
    system.add({Polynomial(counter->factor()) - counter->lowest(), 0});
    system.add({counter->highest() - Polynomial(counter->factor()), 0});
  }
  for (const Counter* counter = second_.counter; counter; counter = counter->outer) {
    system.add({0, Polynomial(counter->factor()) - counter->lowest()});
    system.add({0, counter->highest() - Polynomial(counter->factor())});
  }
  return !areContradictory(system.inequalities);
}

bool NestDependence::mayMeet(const RoundConditions& conditions) const {
  return !areIndependent_ && isPossible({&conditions, &overlap_});
}

bool NestDependence::mayMeet(const RoundConditions& conditions, Premises& premises) const {
  if (!mayMeet(conditions)) return false;
  if (!assumed_ || isPossible({&conditions, &overlap_, &*assumed_})) return true;
  Premises all = premises;
  if (!all.assumeAll(needed_)) return true;
  premises = std::move(all);
  return false;
}

} // namespace miniopt
