// The intrinsics whose meaning is known.
#include "prove/symbolic/encoder.h"

#include "prove/intrinsic_operands.h"
#include "prove/symbolic/floats.h"
#include "prove/transfer_form.h"
#include "support/text.h"

#include <fmt/format.h>

namespace miniopt::prove {
namespace {

/// What it does depends on more than its operands, or on how far the optimizer has got.
bool isBeyondCalls(const Instruction* call, std::string_view stem) {
  if (isMemoryTransfer(builtinOf(call))) return false;
  const auto isPointer = [](const Value* value) { return value->type()->scalar()->isPointer(); };
  return isPointer(call) || std::ranges::any_of(call->arguments(), isPointer) || stem == "is.constant";
}

} // namespace

std::optional<Scalar> Encoder::encodeIntrinsicLane(std::string_view stem, const Call& call,
                                                   std::span<const Scalar> operands) {
  const Instruction* instruction = call.instruction;
  const Type* result = instruction->type()->scalar();
  if (isIntegerIntrinsic(stem))
    return compute(operands, [&](std::span<const Term> bits) {
      return encodeIntegerIntrinsic(stem, bits, result->width());
    });
  if (isFloatIntrinsic(stem))
    return computeFloat(stem,
                        {Opcode::Call, instruction->type(), {instruction->argument(0)}, instruction->flags()},
                        operands);
  if (stem != "is.fpclass") return std::nullopt;
  const FloatFormat format(instruction->argument(0)->type()->scalar());
  return compute(operands, [&](std::span<const Term> bits) {
    return Computed(asBit(format.isIn(bits[1]->value.low64(), bits[0])));
  });
}

Row Encoder::encodeWithOverflow(std::string_view stem, const Call& call) {
  const Opcode opcode = findOpcode(stem.substr(1, 3))->opcode;
  Row numbers;
  Row overflows;
  for (size_t lane = 0; lane < call.arguments[0].size(); ++lane) {
    const std::array operands{call.arguments[0][lane], call.arguments[1][lane]};
    numbers.push_back(compute(operands, [&](std::span<const Term> bits) {
      return encodeIntegerBinary(opcode, 0, bits[0], bits[1]);
    }));
    overflows.push_back(compute(operands, [&](std::span<const Term> bits) {
      return Computed(asBit(wraps(opcode, bits[0], bits[1], stem[0] == 's')));
    }));
  }
  numbers.insert(numbers.end(), overflows.begin(), overflows.end());
  return numbers;
}

std::optional<Row> Encoder::encodeReduction(std::string_view operation, const Call& call) {
  const OpcodeInfo* arithmetic = findOpcode(operation);
  if (!arithmetic && !isIntegerIntrinsic(operation)) return std::nullopt;
  // In another order the result would be another.
  if (call.instruction->hasFlag(flag::Reassociate)) return std::nullopt;
  Row lanes = call.arguments[0];
  if (call.arguments.size() == 2)
    lanes.insert(lanes.end(), call.arguments[1].begin(), call.arguments[1].end());
  Scalar total = lanes[0];
  for (const Scalar& lane : std::span(lanes).subspan(1)) {
    const std::array operands{total, lane};
    if (arithmetic)
      total = encodeLane(
          {arithmetic->opcode, call.instruction->type(), {call.instruction}, call.instruction->flags()},
          operands);
    else
      total = *encodeIntrinsicLane(operation, call, operands);
  }
  return Row{total};
}

std::optional<Row> Encoder::encodeIntrinsicOnPointers(std::string_view stem, const Call& call) {
  const Instruction* instruction = call.instruction;
  if (const std::optional<TransferForm> form = transferFormOf(instruction, stem); form && !form->isVolatile) {
    encodeTransfer(call, stem, form->alignment);
    return Row();
  }
  const bool masksPointer = stem == "ptrmask" && instruction->type()->isPointer() &&
                            call.arguments.size() == 2 &&
                            instruction->argument(1)->type()->isInteger(objects_.pointerBits());
  if (!masksPointer) return std::nullopt;
  const Scalar& pointer = call.arguments[0][0];
  Scalar masked = compute(std::array{pointer, call.arguments[1][0]},
                          [](std::span<const Term> bits) { return Computed(bits[0] & bits[1]); });
  doubtIf(terms_.truth((pointer.object->marks & mark::AnyPick) != 0));
  masked.object = pointer.object;
  masked.via = pointer.via;
  return Row{masked};
}

/// Nothing if it is to be treated as a call of an unknown function.
std::optional<Row> Encoder::encodeIntrinsic(const Call& call) {
  const Instruction* instruction = call.instruction;
  const std::string_view stem = stemOf(*call.callee);
  if (hasUnusualOperands(*call.callee, stem)) throw Unsupported{fmt::format("this form of 'llvm.{}'", stem)};
  if (stem == "assume") {
    encodeAssumption(call);
    return Row();
  }
  if (std::optional<Row> result = encodeIntrinsicOnPointers(stem, call)) return result;
  if (isOneOf(stem, "donothing prefetch")) return Row();
  if (isOneOf(stem, "expect expect.with.probability threadlocal.address")) return call.arguments[0];
  if (stem.ends_with(".with.overflow")) return encodeWithOverflow(stem, call);
  if (constexpr std::string_view Reduce = "vector.reduce."; stem.starts_with(Reduce))
    return encodeReduction(stem.substr(Reduce.size()), call);

  if (isBeyondCalls(instruction, stem)) throw Unsupported{fmt::format("the intrinsic 'llvm.{}'", stem)};
  if (!isIntegerIntrinsic(stem) && !isFloatIntrinsic(stem) && stem != "is.fpclass") return std::nullopt;
  Row result;
  for (size_t lane = 0; lane < scalarsOf(instruction->type()).size(); ++lane) {
    SmallVector<Scalar, 3> operands;
    for (const Row& argument : call.arguments) operands.push_back(argument[argument.size() == 1 ? 0 : lane]);
    result.push_back(*encodeIntrinsicLane(stem, call, operands));
  }
  return result;
}

} // namespace miniopt::prove
