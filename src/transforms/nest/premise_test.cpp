#include "transforms/nest/premise_test.h"

#include "analysis/definedness.h"
#include "ir/context.h"
#include "transforms/loop/expander.h"

#include <climits>

namespace miniopt::nest {
namespace {

/// Adds the number, unless it is within a constant of another. Then the one farther in the direction stays.
void addExtreme(std::vector<Polynomial>& numbers, const Polynomial& number, int64_t direction) {
  for (Polynomial& known : numbers) {
    const std::optional<int64_t> lead = ((number - known) * direction).constant();
    if (!lead) continue;
    if (lead.value() > 0) known = number;
    return;
  }
  numbers.push_back(number);
}

} // namespace

Value* PremiseTest::frozen(Value* parameter) {
  if (isNeverUndefOrPoison(parameter)) return parameter;
  Value*& known = frozen_[parameter];
  if (!known) known = builder_.create(Opcode::Freeze, parameter->spelledType(), {parameter});
  return known;
}

void PremiseTest::require(Value* condition) {
  allHold_ = allHold_ ? builder_.createBinary(Opcode::And, allHold_, condition) : condition;
}

void PremiseTest::require(Predicate predicate, Value* left, Value* right) {
  require(builder_.createCompare(predicate, left, right));
}

Value* PremiseTest::writeNumber(const Polynomial& number) {
  const Polynomial safe = number.substitute([&](Factor factor) { return Factor{frozen(factor.value)}; });
  return Expander(builder_).write(safe, builder_.context().intType(Premises::TestedBits));
}

Value* PremiseTest::writeExtreme(const std::vector<Polynomial>& numbers, Predicate beats) {
  Value* extreme = nullptr;
  for (const Polynomial& number : numbers) {
    Value* next = writeNumber(number);
    extreme =
        extreme ? builder_.createSelect(builder_.createCompare(beats, next, extreme), next, extreme) : next;
  }
  return extreme;
}

/// All that the nest may touch through this pointer.
PremiseTest::Bytes PremiseTest::bytesOf(Value* array) {
  if (bytes_.contains(array)) return bytes_.at(array);
  std::vector<Polynomial> starts;
  std::vector<Polynomial> ends;
  for (const NestAccess& access : nest_.accesses) {
    if (access.array != array) continue;
    addExtreme(starts, access.extent.lowest, -1);
    addExtreme(ends, access.extent.highest + access.size(), 1);
  }
  Type* byte = builder_.context().intType(CHAR_BIT);
  Value* start = builder_.createGep(byte, {frozen(array), writeExtreme(starts, Predicate::Slt)});
  Value* end = builder_.createGep(byte, {frozen(array), writeExtreme(ends, Predicate::Sgt)});
  // The extents may reach beyond the array, and so round the end of the address space.
  require(Predicate::Ule, start, end);
  return bytes_[array] = {start, end};
}

Value* PremiseTest::write() {
  const Premises& premises = nest_.premises;
  const unsigned bits = premises.parameterBits();
  for (Value* parameter : premises.parameters()) {
    Type* type = parameter->type();
    if (type->width() <= bits) continue;
    // This moves the numbers that fit to the bottom of the unsigned ones.
    Value* shifted =
        builder_.createBinary(Opcode::Add, frozen(parameter), makeInt(type, Int128{1} << (bits - 1)));
    require(Predicate::Ult, shifted, makeInt(type, Int128{1} << bits));
  }
  for (const Polynomial& number : premises.nonNegative()) {
    Value* written = writeNumber(number);
    require(Predicate::Sge, written, makeZero(written->type()));
  }
  for (const auto& [firstArray, secondArray] : premises.apart()) {
    const Bytes first = bytesOf(firstArray);
    const Bytes second = bytesOf(secondArray);
    Value* isBelow = builder_.createCompare(Predicate::Ule, first.end, second.start);
    Value* isAbove = builder_.createCompare(Predicate::Ule, second.end, first.start);
    require(builder_.createBinary(Opcode::Or, isBelow, isAbove));
  }
  return allHold_ ? allHold_ : makeBool(builder_.context(), true);
}

} // namespace miniopt::nest
