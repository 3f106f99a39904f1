// Constants, and the instructions that only compute.
#include "prove/testing/machine.h"

#include "analysis/pragmas.h"
#include "printer/printer.h"
#include "support/hash.h"

namespace miniopt::prove::testing {
namespace {

bool isScalar(const Type* type) { return !type->isAggregate() && !type->isVector(); }

/// Tells apart the cases in which a comparison or a division is often got wrong.
uint32_t featureOfOperands(const Instruction* instruction, std::span<const Word> operands, unsigned width) {
  const Integer left = asInteger(operands[0].bits, width);
  const Integer right = asInteger(operands[1].bits, width);
  return Hasher(instruction->function()->id(), instruction->id(), left == right, left.slt(right),
                left.isNegative())
      .result();
}

} // namespace

UInt128 Machine::chooseBits(unsigned width) {
  hasMadeChoices_ = true;
  const std::array<UInt128, 5> usual = {0, 1, ~UInt128{0}, UInt128{1} << (width - 1), choices_.wide()};
  return choices_.pick(usual) & maskOf(width);
}

Word Machine::undefWord(unsigned width) {
  return {
      .bits = side_ == Side::Changed ? chooseBits(width) : 0, .open = maskOf(width), .state = State::Undef};
}

Word Machine::wordOfExpression(const Constant* constant) {
  const CompoundKey* key = keyOf(constant, ValueKind::Expression);
  const auto hasScalarType = [](const Constant* part) { return isScalar(part->type()); };
  if (!key || !std::ranges::all_of(key->parts, hasScalarType))
    unsupported(fmt::format("the constant {}", dumpOperand(constant)));
  Row operands;
  for (const Constant* part : key->parts) operands.push_back(wordOfConstant(part));
  switch (key->opcode) {
  case Opcode::GetElementPtr: return offsetPointer(constant, key->flags, operands);
  case Opcode::BitCast: return operands[0];
  case Opcode::PtrToInt: return asNumber(operands[0], widthOf(constant->type()));
  case Opcode::IntToPtr: return asPointer(operands[0]);
  case Opcode::Select: return select(operands[0], operands[1], operands[2], side_);
  default: break;
  }
  const Computation computation{key->opcode, key->parts[0]->type(), constant->type(), key->flags,
                                key->predicate};
  if (!computation.from->isPointer()) return noted(compute(computation, operands, side_));
  if (key->opcode != Opcode::ICmp) unsupported(fmt::format("the constant {}", dumpOperand(constant)));
  return comparePointers(computation, operands[0], operands[1]);
}

Word Machine::wordOfConstant(const Constant* constant) {
  const unsigned width = widthOf(constant->type());
  if (const auto* number = constant->as<ConstantNumber>()) return {number->bits().asUnsigned()};
  if (const auto* alias = constant->as<Alias>(); alias && !alias->isIFunc)
    return wordOfConstant(alias->target);
  if (const auto* global = constant->as<Global>()) return memory.addressOf(global);
  if (constant->kind() == ValueKind::Poison) return makePoison("it uses the constant 'poison'");
  if (constant->kind() == ValueKind::Undef) return undefWord(width);
  return constant->isZero() ? Word() : wordOfExpression(constant);
}

Word Machine::wordOf(const Value* scalar) {
  return scalar->is<LocalValue>() ? *cellsOf(scalar) : wordOfConstant(scalar->as<Constant>());
}

Row Machine::rowOf(const Value* value) {
  const Type* type = value->type();
  if (isScalar(type)) return {wordOf(value)};
  const unsigned count = scalarCount(type);
  charge(count);
  if (value->is<LocalValue>()) return {cellsOf(value), cellsOf(value) + count};
  Row row;
  for (uint64_t index = 0; row.size() < count; ++index) {
    const Constant* member = value->as<Constant>()->member(index);
    if (!member) unsupported(fmt::format("the constant {}", dumpOperand(value)));
    const Row part = rowOf(member);
    row.insert(row.end(), part.begin(), part.end());
  }
  return row;
}

Word Machine::freeze(const Word& word, unsigned width) {
  if (word.state == State::Fixed) return word;
  if (width == 1 && mayFork()) return {fork()};
  if (side_ == Side::Original) return {word.bits, word.isPoison() ? maskOf(width) : word.open};
  if (word.isPoison()) return {chooseBits(width)};
  return {choices_.oneIn(2) ? word.bits : word.bits ^ word.open};
}

Flags Machine::flagsOf(const Instruction* instruction) const {
  const bool isOnFloats = instruction->is(Opcode::FCmp) || instruction->type()->scalar()->isFloat();
  if (side_ != Side::Original || !isOnFloats) return instruction->flags();
  const FrameLayout& layout = *frames_.back().layout;
  const bool isRegrouped = mayGatherFloats(instruction) && layout.regrouped.contains(instruction->block());
  return instruction->flags() | layout.fastMath | (isRegrouped ? Flags{flag::Reassociate} : 0);
}

Word Machine::computeScalar(const Instruction* instruction, std::span<const Word> operands) {
  const Opcode opcode = instruction->opcode();
  const Computation computation{.opcode = opcode,
                                .from = instruction->operand(0)->type()->scalar(),
                                .to = instruction->type()->scalar(),
                                .flags = flagsOf(instruction),
                                .predicate = instruction->predicate(),
                                .mayFlushSubnormals = frames_.back().layout->mayFlushSubnormals};
  switch (opcode) {
  case Opcode::GetElementPtr: return offsetPointer(instruction, instruction->flags(), operands);
  case Opcode::PtrToAddr:
  case Opcode::PtrToInt: return asNumber(operands[0], widthOf(computation.to));
  case Opcode::IntToPtr: return asPointer(operands[0]);
  case Opcode::AddrSpaceCast: unsupported("a second address space");
  case Opcode::Select: {
    const Word chosen = select(operands[0], operands[1], operands[2], side_);
    return noted(applyFastMath(chosen, computation.to, computation.flags, side_));
  }
  default: break;
  }
  if (computation.from->isPointer()) return comparePointers(computation, operands[0], operands[1]);
  if (opcode == Opcode::ICmp || isDivision(opcode))
    features.insert(featureOfOperands(instruction, operands, widthOf(computation.from)));
  // The distance between two places in one object does not depend on where the object is.
  if (opcode == Opcode::Sub && operands[0].object != 0 && operands[0].object == operands[1].object &&
      !instruction->hasFlag(flag::NoWrap))
    return {(operands[0].bits - operands[1].bits) & maskOf(subject_.pointerBits)};
  return noted(compute(computation, operands, side_));
}

Row Machine::reinterpret(Row from, const Type* fromType, const Type* toType) {
  const unsigned fromWidth = widthOf(fromType->scalar());
  const unsigned toWidth = widthOf(toType->scalar());
  if (fromWidth == toWidth) return from;
  if (subject_.isBigEndian) std::ranges::reverse(from);
  Row to(scalarCount(toType));
  for (size_t bit = 0; bit < to.size() * toWidth; ++bit) {
    const Word& source = from[bit / fromWidth];
    Word& target = to[bit / toWidth];
    if (source.isPoison()) target = source;
    if (target.isPoison()) continue;
    const UInt128 isOpen = source.open >> bit % fromWidth & 1;
    target.bits |= (source.bits >> bit % fromWidth & 1) << bit % toWidth;
    target.open |= isOpen << bit % toWidth;
    if (isOpen != 0) target.state = std::max(target.state, source.state);
  }
  if (subject_.isBigEndian) std::ranges::reverse(to);
  return to;
}

Row Machine::accessLane(const Instruction* instruction) {
  const bool extracts = instruction->is(Opcode::ExtractElement);
  Row lanes = rowOf(instruction->operand(0));
  const Word index = wordOf(instruction->operand(extracts ? 1 : 2));
  const size_t resultLanes = extracts ? 1 : lanes.size();
  if (index.isPoison()) return Row(resultLanes, index);
  if ((index.open != 0 && side_ == Side::Original) || index.bits >= lanes.size())
    return Row(resultLanes, makePoison("the vector has no such lane"));
  if (extracts) return {lanes[index.bits]};
  lanes[index.bits] = wordOf(instruction->operand(1));
  return lanes;
}

Row Machine::shuffle(const Instruction* instruction) {
  Row lanes = rowOf(instruction->operand(0));
  const Row second = rowOf(instruction->operand(1));
  lanes.insert(lanes.end(), second.begin(), second.end());
  Row result;
  for (const Word& index : rowOf(instruction->operand(2)))
    result.push_back(index.isExact() ? lanes[index.bits] : makePoison("the mask leaves this lane out"));
  return result;
}

Row Machine::accessMember(const Instruction* instruction) {
  const bool extracts = instruction->is(Opcode::ExtractValue);
  Row whole = rowOf(instruction->operand(0));
  const Type* type = instruction->operand(0)->type();
  Word* start = whole.data();
  for (const Value* operand : instruction->operands(extracts ? 1 : 2)) {
    const uint64_t index = intValue(operand)->low64();
    for (uint64_t earlier = 0; earlier < index; ++earlier) start += scalarCount(type->member(earlier));
    type = type->member(index);
  }
  if (extracts) return {start, start + scalarCount(type)};
  std::ranges::copy(rowOf(instruction->operand(1)), start);
  return whole;
}

Row Machine::evaluate(const Instruction* instruction) {
  const Opcode opcode = instruction->opcode();
  const Type* type = instruction->type();
  switch (opcode) {
  case Opcode::BitCast:
    return reinterpret(rowOf(instruction->operand(0)), instruction->operand(0)->type(), type);
  case Opcode::ExtractElement:
  case Opcode::InsertElement: return accessLane(instruction);
  case Opcode::ShuffleVector: return shuffle(instruction);
  case Opcode::ExtractValue:
  case Opcode::InsertValue: return accessMember(instruction);
  case Opcode::LandingPad: return Row(scalarCount(type), Word{1});
  case Opcode::Freeze: {
    Row row = rowOf(instruction->operand(0));
    const Types scalars = scalarsOf(type);
    for (size_t index = 0; index < row.size(); ++index)
      row[index] = freeze(row[index], widthOf(scalars[index]));
    return row;
  }
  default: break;
  }
  if (opcode == Opcode::VaArg || isIn(opcode, group::Funclet))
    unsupported(fmt::format("the instruction '{}'", info(opcode).name));

  SmallVector<Word, 4> operands;
  if (isScalar(type)) {
    for (const Value* operand : instruction->operands()) operands.push_back(wordOf(operand));
    return {computeScalar(instruction, operands)};
  }
  SmallVector<Row, 3> rows;
  for (const Value* operand : instruction->operands()) rows.push_back(rowOf(operand));
  Row result(scalarCount(type));
  for (size_t lane = 0; lane < result.size(); ++lane) {
    operands.clear();
    for (const Row& row : rows) operands.push_back(row[row.size() == 1 ? 0 : lane]);
    result[lane] = computeScalar(instruction, operands);
  }
  return result;
}

} // namespace miniopt::prove::testing
