// The intrinsics and C library functions that are run rather than watched.
#include "prove/testing/machine.h"

#include "ir/context.h"
#include "support/text.h"

namespace miniopt::prove::testing {
namespace {

constexpr uint64_t HeapAlignment = 16;
constexpr uint64_t LargestAllocation = uint64_t{1} << 30;

Word findFirstSetBit(const Word& word, const Type* result) {
  if (!word.isExact() || !result->isInteger(32)) unsure();
  const auto number = static_cast<uint64_t>(word.bits);
  return {number == 0 ? 0 : 1 + static_cast<unsigned>(std::countr_zero(number))};
}

} // namespace

Row Machine::computeLanes(const Instruction* call, std::string_view name, const std::vector<Row>& arguments) {
  if (arguments.empty() || arguments.size() > 3) unsupported(fmt::format("this call of '{}'", name));
  Computation computation{.opcode = Opcode::Call,
                          .from = call->argument(0)->type()->scalar(),
                          .to = call->type()->scalar(),
                          .flags = flagsOf(call) & flag::FastMath,
                          .name = name,
                          .mayFlushSubnormals = frames_.back().layout->mayFlushSubnormals};
  const auto computeEach = [&](Row& results) {
    for (size_t lane = 0; lane < arguments[0].size(); ++lane) {
      SmallVector<Word, 3> operands;
      for (const Row& row : arguments) operands.push_back(row[row.size() == 1 ? 0 : lane]);
      results.push_back(noted(compute(computation, operands, side_)));
    }
  };
  Row results;
  if (name.ends_with(".with.overflow")) {
    computation = {checkedOperationOf(intrinsicNamed(name)).opcode, computation.from, computation.from};
    computeEach(results);
    computation = {
        .opcode = Opcode::Call, .from = computation.from, .to = call->context().boolType(), .name = name};
  }
  computeEach(results);
  return results;
}

Row Machine::reduce(const Instruction* call, std::string_view name, const std::vector<Row>& arguments) {
  Computation computation{Opcode::Call, call->type(), call->type(), call->flags() & flag::FastMath};
  if (const OpcodeInfo* arithmetic = findOpcode(name))
    computation.opcode = arithmetic->opcode;
  else if (isIntegerIntrinsic(name) || isFloatFunction(name))
    computation.name = name;
  else
    unsupported(fmt::format("the reduction '{}'", name));
  std::optional<Word> total;
  for (const Row& row : arguments)
    for (const Word& lane : row)
      total = total ? noted(compute(computation, std::array{*total, lane}, side_)) : lane;
  return {total.value_or(Word())};
}

void Machine::assumeAlignment(const Instruction* call, unsigned first, bool hasOffset) {
  const auto operand = [&](unsigned index) {
    return definite(wordOf(call->operand(first + index)), "what is assumed");
  };
  Word pointer = wordOf(call->operand(first));
  pointer.bits = (operand(0) - (hasOffset ? operand(2) : 0)) & maskOf(subject_.pointerBits);
  const auto alignment = static_cast<uint64_t>(operand(1));
  // Only null has an alignment that is no power of two.
  const bool holds = std::has_single_bit(alignment) ? isAligned(pointer, alignment) : pointer.bits == 0;
  if (!holds) undefined("the pointer is not as aligned as is assumed");
}

void Machine::assume(const Instruction* call, const Word& condition) {
  if (definite(condition, "what is assumed") == 0) undefined("what 'llvm.assume' is told is false");
  unsigned next = 1 + call->argumentCount();
  for (const auto& [tag, count] : call->signature().bundles) {
    const unsigned first = std::exchange(next, next + count);
    if (tag == "ignore" || tag == "cold") continue;
    if (tag == "align" && (count == 2 || count == 3)) {
      assumeAlignment(call, first, count == 3);
      continue;
    }
    const bool hasSize = count == 2 && tag == "dereferenceable";
    if (!hasSize && !(count == 1 && isOneOf(tag, "nonnull noundef")))
      unsupported(fmt::format("the assumption '{}'", tag));
    Promises promises;
    promises.isNoUndef = true;
    promises.isNonNull = tag == "nonnull";
    if (hasSize) promises.dereferenceable = definite(wordOf(call->operand(first + 1)), "what is assumed");
    Row row = rowOf(call->operand(first));
    applyPromises(row, call->operand(first)->type(), promises, call);
  }
}

void Machine::markLifetime(const Word& pointer, bool starts) {
  if (pointer.isPoison()) return;
  const bool isWholeSlot = pointer.object != 0 && memory.object(pointer.object).kind == Object::Kind::Local &&
                           memory.offsetOf(pointer) == 0;
  if (!isWholeSlot) unsupported("a lifetime marker on something other than an 'alloca'");
  memory.setAlive(pointer.object, starts);
}

void Machine::runTransfer(const Instruction* call, std::string_view name, const std::vector<Row>& arguments,
                          const TransferForm& form) {
  const uint64_t size = std::min<UInt128>(definite(arguments[2][0], "the size"), UINT64_MAX);
  if (size == 0) return;
  const Word& to = arguments[0][0];
  const Word& from = arguments[1][0];
  transfer(name, to, from, size);
  if (!isAligned(to, form.alignment) || (!name.starts_with("memset") && !isAligned(from, form.alignment)))
    undefined(fmt::format("the address need not be a multiple of {}", form.alignment));
  if (form.isVolatile) pauseAtAccess(call, to, {});
}

Row Machine::runIntrinsic(const Instruction* call, std::string_view name, const std::vector<Row>& arguments) {
  if (name == "lifetime.start" || name == "lifetime.end") {
    markLifetime(arguments.back()[0], name == "lifetime.start");
  } else if (const std::optional<TransferForm> form = transferFormOf(call, name)) {
    runTransfer(call, name, arguments, *form);
  } else if (name == "assume") {
    assume(call, arguments[0][0]);
  } else if (isOneOf(name, "expect expect.with.probability threadlocal.address ssa.copy")) {
    return arguments[0];
  } else if (reportsOverflow(intrinsicNamed(name))) {
    return computeLanes(call, name, arguments);
  } else if (name.starts_with("vector.reduce.")) {
    return reduce(call, name.substr(name.rfind('.') + 1), arguments);
  } else if (name == "ptrmask" && arguments.size() == 2 && call->type()->isPointer()) {
    Word pointer = arguments[0][0];
    // Where a private object lies is the run's own choice.
    if (!pointer.isExact() || !arguments[1][0].isExact() || isPrivate(pointer.object)) unsure();
    pointer.bits &= arguments[1][0].bits;
    return {pointer};
  } else if (name == "stacksave") {
    return {{locals_.size()}};
  } else if (name == "stackrestore") {
    releaseLocals(std::max<size_t>(definite(arguments[0][0], "the saved stack"), frames_.back().firstLocal));
  } else if (!isOneOf(name, "prefetch donothing sideeffect")) {
    unsupported(fmt::format("the intrinsic 'llvm.{}'", name));
  }
  return {};
}

void Machine::transfer(std::string_view name, const Word& to, const Word& from, uint64_t size) {
  if (size == 0) return;
  if (!name.starts_with("memset")) {
    copy(to, from, size);
    const UInt128 distance = std::max(to.bits, from.bits) - std::min(to.bits, from.bits);
    if (name != "memmove" && distance != 0 && distance < size) undefined("what 'memcpy' copies overlaps");
    return;
  }
  checkAccess(to, size, 0, effect::Writes);
  charge(size / 4);
  const Byte byte = inputs_.byteOf(from.object == 0 ? from : asNumber(from, 8), 0, 1);
  const uint64_t start = memory.offsetOf(to);
  for (uint64_t index = 0; index < size; ++index) memory.setByte(to.object, start + index, byte);
}

Word Machine::allocateOnHeap(UInt128 size) {
  // Whether so much can be had is open, but the result is a single value.
  if (size > LargestAllocation && side_ == Side::Original) return {.open = maskOf(subject_.pointerBits)};
  if (size > LargestAllocation || size == 0) unsure();
  return memory.allocate(Object::Kind::Heap, size, HeapAlignment, frames_.back().at);
}

Word Machine::byteAt(Word pointer, uint64_t index) {
  if (++steps_ > mostSteps_) throw Halt{Halt::Kind::Limit};
  pointer.bits += index;
  checkAccess(pointer, 1, 0, effect::Reads);
  return memory.read(pointer.object, memory.offsetOf(pointer), 1, nullptr);
}

uint8_t Machine::characterAt(const Word& pointer, uint64_t index) {
  const Word character = byteAt(pointer, index);
  if (!character.isExact()) unsure();
  return character.bits;
}

uint64_t Machine::lengthOf(const Word& string) {
  uint64_t length = 0;
  while (characterAt(string, length) != 0) ++length;
  return length;
}

/// Only the sign of the result is laid down.
Word Machine::compareBytes(const Word& left, const Word& right, uint64_t limit, bool endsAtZero) {
  for (uint64_t index = 0; index < limit; ++index) {
    const uint8_t first = characterAt(left, index);
    const uint8_t second = characterAt(right, index);
    const bool isLoose = side_ == Side::Original;
    if (first < second) return {maskOf(32), isLoose ? maskOf(31) : 0};
    if (first > second) return {1, isLoose ? maskOf(31) : 0};
    if (endsAtZero && first == 0) break;
  }
  return {};
}

Word Machine::compareMemory(const Word& left, const Word& right, uint64_t size, bool tellsOnlyEquality) {
  bool areExact = true;
  for (uint64_t index = 0; side_ == Side::Original && index < size; ++index)
    for (const Word& pointer : {left, right}) areExact &= byteAt(pointer, index).isExact();
  if (!areExact) return poisonWord(0);
  const Word order = compareBytes(left, right, size, false);
  return tellsOnlyEquality && order.open != 0 ? Word{1, maskOf(32)} : order;
}

Word Machine::runLibrary(const Instruction* call, std::string_view name, const std::vector<Row>& arguments) {
  const auto word = [&](size_t index) -> const Word& {
    if (index >= arguments.size() || arguments[index].size() != 1)
      unsupported(fmt::format("this call of '{}'", name));
    return arguments[index][0];
  };
  const auto size = [&](size_t index) { return static_cast<uint64_t>(definite(word(index), "the size")); };
  if (name == "malloc") return allocateOnHeap(size(0));
  if (name == "strlen") return {lengthOf(word(0))};
  if (name == "strcmp") return compareBytes(word(0), word(1), UINT64_MAX, true);
  if (name.ends_with("abs")) {
    const Computation absolute{
        .opcode = Opcode::Call, .from = call->type(), .to = call->type(), .name = "abs"};
    return noted(compute(absolute, std::array{word(0), Word{1}}, side_));
  }
  if (name.starts_with("ffs")) return findFirstSetBit(word(0), call->type());
  if (name == "calloc") {
    const Word pointer = allocateOnHeap(UInt128{size(0)} * size(1));
    transfer("memset", pointer, {}, size(0) * size(1));
    return pointer;
  }
  if (name == "realloc") {
    const Word pointer = allocateOnHeap(size(1));
    definite(pointer, "the allocation");
    if (word(0).object != 0) copy(pointer, word(0), std::min(size(1), memory.object(word(0).object).size));
    release(word(0));
    return pointer;
  }
  if (name == "free") {
    release(word(0));
    return {};
  }
  if (name == "strcpy") {
    transfer("memcpy", word(0), word(1), lengthOf(word(1)) + 1);
    return word(0);
  }
  // The library may read all of the bytes, and needs pointers that are valid even for none.
  if (side_ == Side::Original && (word(0).object == 0 || (name != "memset" && word(1).object == 0))) unsure();
  if (!name.ends_with("cmp")) {
    transfer(name, word(0), word(1), size(2));
    return word(0);
  }
  return compareMemory(word(0), word(1), size(2), name == "bcmp");
}

} // namespace miniopt::prove::testing
