// The instructions that move lanes and members about.
#include "prove/symbolic/encoder.h"

namespace miniopt::prove {

/// A `bitcast`. A lane is poison if any of its bits come from one that is.
Row Encoder::regroup(const Row& lanes, const Type* type) {
  const size_t count = scalarsOf(type).size();
  if (count == lanes.size()) return lanes;
  const bool isBigEndian = function_.context().layout().isBigEndian();
  Row lowFirst = lanes;
  if (isBigEndian) std::ranges::reverse(lowFirst);
  const unsigned from = lanes[0].bits->width;
  const unsigned to = widthOf(type->scalar());
  // Lanes count as independent, which the pieces of a partly undef one are not.
  if (side_ == Side::Original && to % from != 0)
    for (const Scalar& lane : lanes) doubtIf(values_.isPartlyUndef(lane));

  Row result;
  for (unsigned low = 0; result.size() < count; low += to) {
    const size_t first = low / from;
    const size_t last = (low + to - 1) / from;
    result.push_back(
        compute(std::span(lowFirst).subspan(first, last - first + 1), [&](std::span<const Term> parts) {
          Term bits = parts[0];
          for (const Term part : parts.subspan(1)) bits = concat(part, bits);
          return Computed(extract(bits, low % from, to));
        }));
  }
  if (isBigEndian) std::ranges::reverse(result);
  return result;
}

Row Encoder::accessLane(const Expression& expression) {
  const bool inserts = expression.opcode == Opcode::InsertElement;
  Row lanes = valueOf(expression.operands[0]);
  const Scalar given = scalarOf(expression.operands.back());
  doubtIf(values_.varies(given));
  const Scalar index = values_.settle(given);
  const Term position = zeroExtend(index.bits, std::max(index.bits->width, 32U));
  const Term isBad = index.isPoison || !unsignedLess(position, like(position, lanes.size()));

  Row result = inserts ? lanes : Row{lanes[0]};
  const Scalar inserted = inserts ? scalarOf(expression.operands[1]) : Scalar();
  for (size_t lane = 0; lane < lanes.size(); ++lane) {
    const Term isChosen = equal(position, lane);
    if (inserts)
      result[lane] = choose(isChosen, inserted, lanes[lane]);
    else
      result[0] = choose(isChosen, lanes[lane], result[0]);
  }
  for (Scalar& scalar : result) scalar.isPoison = scalar.isPoison || isBad;
  return result;
}

Row Encoder::shuffle(const Expression& expression) {
  Row lanes = valueOf(expression.operands[0]);
  const Row second = valueOf(expression.operands[1]);
  lanes.insert(lanes.end(), second.begin(), second.end());
  const Constant* mask = expression.operands[2]->as<Constant>();
  // Up to LLVM 16, a lane that the mask leaves open is undef.
  constexpr unsigned PoisonMaskVersion = 17;
  const bool isOpenLanePoison = function_.context().dialect.version >= PoisonMaskVersion;
  const unsigned width = lanes[0].bits->width;

  Row result;
  for (size_t lane = 0; lane < scalarsOf(expression.type).size(); ++lane) {
    const Constant* index = mask->member(lane);
    if (const Integer* number = intValue(index))
      result.push_back(lanes[number->low64()]);
    else if (isOpenLanePoison || index->kind() == ValueKind::Poison)
      result.push_back(poison(terms_, width));
    else
      result.push_back(values_.undef(width));
  }
  return result;
}

Row Encoder::accessMember(const Expression& expression) {
  const bool inserts = expression.opcode == Opcode::InsertValue;
  Row whole = valueOf(expression.operands[0]);
  const Type* type = expression.operands[0]->type();
  size_t first = 0;
  for (const Value* index : std::span(expression.operands).subspan(inserts ? 2 : 1)) {
    const uint64_t chosen = intValue(index)->low64();
    if (type->isArray()) first += chosen * scalarsOf(type->element()).size();
    for (uint64_t member = 0; member < chosen && type->isStruct(); ++member)
      first += scalarsOf(type->member(member)).size();
    type = type->member(chosen);
  }
  if (!inserts) return {whole.begin() + first, whole.begin() + first + scalarsOf(type).size()};
  std::ranges::copy(valueOf(expression.operands[1]), whole.begin() + first);
  return whole;
}

} // namespace miniopt::prove
