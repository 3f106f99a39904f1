// Finds the rotations and byte swaps that C has to spell with shifts, masks and `or`.
//
//   (x << 5) | (x >> 27)   =>   llvm.fshl(x, x, 5)
//
// Only widths of 16, 32 and 64 bits are looked at, and 8 for a rotation.
#include "transforms/peephole/combiners.h"

#include <array>
#include <climits>

namespace miniopt {
namespace {

constexpr unsigned MostBytes = 8;
// The search for a byte swap visits no more instructions than the longest usual spelling of one has.
constexpr unsigned MostVisited = 32;
constexpr uint64_t WholeByte = 0xFF;

bool isRegisterWidth(unsigned width) {
  return width >= CHAR_BIT && width <= MostBytes * CHAR_BIT && std::has_single_bit(width);
}

/// The `n` of `n & (width - 1)`, or null.
Value* beforeMask(const Value* amount) {
  const Instruction* masked = amount->as(Opcode::And);
  const Integer* mask = masked ? intValue(masked->operand(1)) : nullptr;
  return mask && mask->low64() == mask->width() - 1 ? masked->operand(0) : nullptr;
}

/// The `n` of `from - n`, or null.
Value* subtractedFrom(uint64_t from, const Value* value) {
  const Instruction* difference = value ? value->as(Opcode::Sub) : nullptr;
  const Integer* start = difference ? intValue(difference->operand(0)) : nullptr;
  return start && start->low64() == from ? difference->operand(1) : nullptr;
}

/// The amount of the rotation, if the second shift takes just the bits that the first loses.
Value* rotationAmount(Value* first, const Value* second) {
  const unsigned width = first->type()->width();
  if (intValue(first) && intValue(second)) {
    const bool addUp =
        intValue(first)->low64() < width && intValue(second)->low64() == width - intValue(first)->low64();
    return addUp ? first : nullptr;
  }
  if (subtractedFrom(width, second) == first) return first;
  Value* amount = beforeMask(first) ? beforeMask(first) : first;
  return subtractedFrom(0, beforeMask(second)) == amount ? amount : nullptr;
}

/// Follows each byte of a value back to a byte of one source.
class ByteTracer {
public:
  static constexpr int Zero = -1;
  /// For each byte, from the lowest: which byte of the source it is, or `Zero`.
  using Bytes = std::array<int, MostBytes>;

  explicit ByteTracer(int count) : count_(count) {}

  Value* source() const { return source_; }

  std::optional<Bytes> trace(Value* value, bool isRoot = false) {
    if (++visited_ > MostVisited) return std::nullopt;
    const auto* instruction = value->as<Instruction>();
    if (instruction && (isRoot || instruction->hasOneUse())) {
      if (instruction->is(Opcode::Or)) return traceJoin(instruction);
      const bool movesBytes = instruction->isAnyOf(Opcode::Shl, Opcode::LShr, Opcode::And);
      if (movesBytes && intValue(instruction->operand(1))) return traceWithConstant(instruction);
    }
    if (source_ && source_ != value) return std::nullopt;
    source_ = value;
    return Bytes{0, 1, 2, 3, 4, 5, 6, 7};
  }

private:
  std::optional<Bytes> traceJoin(const Instruction* join) {
    std::optional<Bytes> left = trace(join->operand(0));
    const std::optional<Bytes> right = left ? trace(join->operand(1)) : std::nullopt;
    if (!left || !right) return std::nullopt;
    for (int byte = 0; byte < count_; ++byte) {
      if ((*left)[byte] != Zero && (*right)[byte] != Zero) return std::nullopt;
      (*left)[byte] = std::max((*left)[byte], (*right)[byte]);
    }
    return left;
  }

  std::optional<Bytes> traceWithConstant(const Instruction* instruction) {
    const uint64_t constant = intValue(instruction->operand(1))->low64();
    const bool isMask = instruction->is(Opcode::And);
    if (!isMask && (constant % CHAR_BIT != 0 || constant >= instruction->type()->width()))
      return std::nullopt;
    const std::optional<Bytes> before = trace(instruction->operand(0));
    if (!before) return std::nullopt;
    const int distance = isMask ? 0 : static_cast<int>(constant / CHAR_BIT);
    Bytes after{};
    for (int byte = 0; byte < count_; ++byte) {
      const uint64_t kept = isMask ? constant >> (byte * CHAR_BIT) & WholeByte : WholeByte;
      if (kept != 0 && kept != WholeByte) return std::nullopt;
      const int from = instruction->is(Opcode::Shl) ? byte - distance : byte + distance;
      after[byte] = kept != 0 && from >= 0 && from < count_ ? (*before)[from] : Zero;
    }
    return after;
  }

  int count_;
  Value* source_ = nullptr;
  unsigned visited_ = 0;
};

} // namespace

Value* findRotation(Instruction* join, FunctionContext& context) {
  const unsigned up = join->operand(0)->is(Opcode::Shl) ? 0 : 1;
  const Instruction* left = join->operand(up)->as(Opcode::Shl);
  const Instruction* right = join->operand(1 - up)->as(Opcode::LShr);
  if (!left || !right || left->operand(0) != right->operand(0)) return nullptr;
  if (!isRegisterWidth(join->type()->width()) || !left->hasOneUse() || !right->hasOneUse()) return nullptr;
  Value* leftAmount = rotationAmount(left->operand(1), right->operand(1));
  Value* amount = leftAmount ? leftAmount : rotationAmount(right->operand(1), left->operand(1));
  if (!amount) return nullptr;
  context.done(join, "{} is a rotation", join);
  IRBuilder builder(join);
  Value* value = left->operand(0);
  const Builtin rotation = leftAmount ? Builtin::FShl : Builtin::FShr;
  return context.vocabulary.createIntrinsic(builder, rotation, join->type(), {value, value, amount});
}

Value* findByteSwap(Instruction* join, FunctionContext& context) {
  const unsigned width = join->type()->width();
  if (!isRegisterWidth(width) || width == CHAR_BIT) return nullptr;
  const auto count = static_cast<int>(width / CHAR_BIT);
  ByteTracer tracer(count);
  const std::optional<ByteTracer::Bytes> bytes = tracer.trace(join, /*isRoot=*/true);
  if (!bytes) return nullptr;
  for (int byte = 0; byte < count; ++byte)
    if ((*bytes)[byte] != count - 1 - byte) return nullptr;
  context.done(join, "{} swaps the bytes of {}", join, tracer.source());
  IRBuilder builder(join);
  return context.vocabulary.createIntrinsic(builder, Builtin::BSwap, join->type(), {tracer.source()});
}

} // namespace miniopt
