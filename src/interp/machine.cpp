// The loop that runs the steps.
#include "interp/machine.h"

#include "interp/inspector.h"
#include "interp/watcher.h"
#include "interp/wide_operation.h"
#include "ir/arithmetic.h"

#include <cmath>

namespace miniopt::interp {
namespace {

int64_t asSigned(uint64_t bits, unsigned spare) { return static_cast<int64_t>(bits << spare) >> spare; }

/// Works at the top of 64 bits, where the host's overflow is that of the narrow type. False if a flag is
/// broken.
template <Action Which>
bool computeWrapping(const Step& step, uint64_t left, uint64_t right, uint64_t& result) {
  const auto overflows = [](auto a, auto b, auto* c) {
    if (Which == Action::Add) return __builtin_add_overflow(a, b, c);
    if (Which == Action::Sub) return __builtin_sub_overflow(a, b, c);
    return __builtin_mul_overflow(a, b, c);
  };
  const uint64_t high = left << step.spare;
  int64_t unused = 0;
  const bool asUnsigned = overflows(high, Which == Action::Mul ? right : right << step.spare, &result);
  const bool withSign = overflows(static_cast<int64_t>(high),
                                  Which == Action::Mul ? asSigned(right, step.spare)
                                                       : static_cast<int64_t>(right << step.spare),
                                  &unused);
  result >>= step.spare;
  return (step.detail &
          ((asUnsigned ? Flags{flag::NoUnsignedWrap} : 0) | (withSign ? Flags{flag::NoSignedWrap} : 0))) == 0;
}

template <class Real, class Bits>
bool computeReal(const Step& step, uint64_t left, uint64_t right, uint64_t& result) {
  const Real real =
      evaluateBinary(static_cast<Opcode>(step.detail), std::bit_cast<Real>(static_cast<Bits>(left)),
                     std::bit_cast<Real>(static_cast<Bits>(right)));
  result = std::bit_cast<Bits>(real);
  return !std::isnan(real);
}

[[gnu::always_inline]] inline bool shiftBreaksFlag(const Step& step, uint64_t left, uint64_t right) {
  const unsigned spare = step.spare;
  const uint64_t shifted = left << right;
  if ((step.detail & flag::NoUnsignedWrap) != 0 && (shifted << spare >> spare >> right) != left) return true;
  return (step.detail & flag::NoSignedWrap) != 0 &&
         asSigned(shifted, spare) >> right != asSigned(left, spare);
}

[[gnu::always_inline]] inline unsigned outcomeOf(const Step& step, uint64_t left, uint64_t right) {
  const bool isLess = (step.detail & outcome::Signed) != 0
                          ? asSigned(left, step.spare) < asSigned(right, step.spare)
                          : left < right;
  if (isLess) return outcome::Less;
  return left == right ? outcome::Equal : outcome::Greater;
}

/// False if the general way must be taken.
template <Action Which>
bool takeShortCut(const Step& step, uint64_t left, uint64_t right, uint64_t& result) {
  using enum Action;
  constexpr bool Divides = isAnyOf(Which, SDiv, SRem);
  constexpr bool Shifts = isAnyOf(Which, Shl, LShr, AShr);
  const unsigned spare = step.spare;
  if constexpr (isAnyOf(Which, Add, Sub, Mul)) return computeWrapping<Which>(step, left, right, result);
  if (Which == Float) return computeReal<float, uint32_t>(step, left, right, result);
  if (Which == Double) return computeReal<double, uint64_t>(step, left, right, result);
  if (Divides && asSigned(right, spare) <= 0) return false;
  if (Shifts && right >= 64 - spare) return false;
  switch (Which) {
  case SDiv: result = asSigned(left, spare) / asSigned(right, spare); break;
  case SRem: result = asSigned(left, spare) % asSigned(right, spare); break;
  case And: result = left & right; return true;
  case Or: result = left | right; return true;
  case Xor: result = left ^ right; return true;
  case Shl:
    result = left << right;
    if (shiftBreaksFlag(step, left, right)) return false;
    break;
  case LShr: result = left >> right; return true;
  case AShr: result = asSigned(left, spare) >> right; break;
  case SignExtend: result = asSigned(left, spare); break;
  case Compare: result = (step.detail & outcomeOf(step, left, right)) != 0; return true;
  default: result = left;
  }
  result = result << step.resultSpare >> step.resultSpare;
  return true;
}

uint32_t choose(const SwitchTable& table, const Scalar& value) {
  if (value.unknown != 0) dependsOnUnknown("this branch", value.origin);
  const auto found = std::ranges::lower_bound(table.cases, std::pair(value.bits, 0U));
  if (found != table.cases.end() && found->first == value.bits) return found->second;
  if (!table.otherwise) undefined("wild-pointer", "the address is not that of any label in the list");
  return *table.otherwise;
}

/// An address that is computed from unknown bits is unknown throughout.
void setAddress(Cell& result, uint64_t bits, const Cell& base, const Cell& index) {
  if ((base.unknown | index.unknown) != 0) [[unlikely]] {
    result = {bits, UINT64_MAX, base.unknown != 0 ? base.origin : index.origin};
    return;
  }
  result.bits = bits;
  result.unknown = 0;
}

/// The cells that the running function's operands name. Every member is part of the main loop.
struct Banks {
  std::array<Cell*, 2> starts{}; ///< The frame, and the constants. An operand's top bit chooses.

  [[gnu::always_inline]] Cell* frame() const { return starts[0]; }
  [[gnu::always_inline]] const Cell& operator[](Operand operand) const {
    return starts[operand >> 31][operand & ~IsConstant];
  }
  [[gnu::always_inline]] Cell& resultOf(const Step& step) const { return frame()[step.result]; }
  [[gnu::always_inline]] const Cell* returnedBy(const Step& step) const {
    return step.b != 0 ? &(*this)[step.a] : nullptr;
  }
  [[gnu::always_inline]] uint32_t targetOf(const Step& branch) const {
    return (*this)[branch.a].known("this branch") != 0 ? branch.b : branch.c;
  }

  /// False if the general way must be taken.
  [[gnu::always_inline]] bool trySelect(const Step& step) const {
    const Cell& condition = (*this)[step.a];
    if (condition.unknown != 0) return false;
    resultOf(step) = (*this)[condition.bits != 0 ? step.b : step.c];
    return true;
  }

  /// False if the general way must be taken.
  template <Action Which>
  [[gnu::always_inline]] bool tryShortCut(const Step& step) const {
    const Cell& left = (*this)[step.a];
    const Cell& right = (*this)[step.b];
    uint64_t bits = 0;
    if ((left.unknown | right.unknown) != 0 || !takeShortCut<Which>(step, left.bits, right.bits, bits))
        [[unlikely]]
      return false;
    resultOf(step).bits = bits;
    resultOf(step).unknown = 0;
    return true;
  }
};

[[noreturn]] void stopAtStepLimit(const RunSettings& settings) {
  throw Stop{Ending::Limit, "steps",
             fmt::format("the program has not ended after {} instructions; --max-steps sets the limit",
                         settings.maxSteps)};
}

/// Pays for all the instructions of the block that `entry` starts, and counts the visit.
[[gnu::always_inline]] inline void enterBlock(Step& entry, uint64_t& stepsLeft, const RunSettings& settings) {
  if (stepsLeft < entry.a) [[unlikely]]
    stopAtStepLimit(settings);
  stepsLeft -= entry.a;
  ++entry.number;
}

} // namespace

void Machine::compute(const Step& step, const Code& code, Cell* frame) {
  const Operation& operation = code.operations[step.number];
  const std::array places{step.a, step.b, step.c};
  std::array<Scalar, 3> operands;
  for (unsigned index = 0; index < operation.operandCount; ++index)
    operands[index] = Scalar::in(cellsAt(frames_.back(), places[index]), operation.widths[index]);
  const Scalar result =
      operation.apply(std::span(operands).first(operation.operandCount), step.site, world.settings);
  if (result.isPoison() && std::ranges::none_of(operands, &Scalar::isPoison))
    poisonings_[step.site] = {&operation, operands};
  result.put(frame + step.result, operation.resultWidth);
}

// Neither of these two is inlined, since they are rare and the main loop should stay small.
[[gnu::noinline]] void Machine::computeWide(const Step& step, const Code& code, Cell* frame) {
  const Operation& operation = code.operations[step.number];
  const std::array places{step.a, step.b, step.c};
  std::vector<WideScalar> operands;
  for (unsigned index = 0; index < operation.operandCount; ++index)
    operands.push_back(WideScalar::in(cellsAt(frames_.back(), places[index]), operation.widths[index]));
  applyWide(operation, operands, step.site, world.settings).put(frame + step.result);
}

[[gnu::noinline]] void Machine::tellWatcher(Step& step, const Code& code, Cell* frame) {
  frames_.back().step = &step;
  const auto* instruction = world.sites[step.site]->as<Instruction>();
  switch (static_cast<WatchedMoment>(step.detail)) {
  case WatchedMoment::Entered:
    std::fill(frame + code.parameters.back(), frame + code.frameCells, Unset);
    return watcher_->entered(Inspector(*this));
  case WatchedMoment::Before: return watcher_->before(Inspector(*this), instruction);
  case WatchedMoment::After: return watcher_->after(Inspector(*this), instruction);
  }
}

void Machine::accessLane(const Step& step, const Cell* source, const Cell& index, Cell* result) const {
  const Type* vector = world.sites[step.site]->as<Instruction>()->operand(0)->type();
  const unsigned width = widthOf(vector->element());
  const bool extracts = step.action == Action::ExtractLane;
  if (index.unknown == 0 && index.bits < vector->memberCount()) {
    const uint64_t start = index.bits * cellsFor(width);
    std::copy_n(source + (extracts ? start : 0), cellsFor(width), result + (extracts ? 0 : start));
    return;
  }
  const Origin origin = index.unknown != 0 ? index.origin : Origin::poison(step.site);
  std::fill_n(result, (extracts ? 1 : vector->memberCount()) * cellsFor(width), Cell());
  for (uint64_t lane = 0; lane < (extracts ? 1 : vector->memberCount()); ++lane)
    spoil(result + lane * cellsFor(width), width, origin);
}

void Machine::executeSlowly(Step& step, Code& code, Cell* frame) {
  const Cell* a = cellsAt(frames_.back(), step.a);
  const Cell* b = cellsAt(frames_.back(), step.b);
  Cell* result = frame + step.result;
  const auto* instruction = world.sites[step.site]->as<Instruction>();
  Memory& memory = world.memory;
  switch (step.action) {
  case Action::Fail: throw Stop(code.failures[step.number]);
  case Action::LoadAny: return memory.load(a->known("the address"), step.number).put(result, step.number);
  case Action::StoreAny:
    return memory.store(a->known("the address"), Scalar::in(b, step.number), step.number);
  case Action::StoreConstant:
    world.store(a->known("the address"), instruction->storedValue()->as<Constant>(), step.site);
    return world.initializeVariables();
  case Action::Narrow:
    return Scalar{memory.narrowed(a->bits), a->unknown, a->origin}.put(result, memory.pointerBits());
  case Action::Widen: return Scalar{memory.widened(a->bits), a->unknown, a->origin}.put(result, 64);
  case Action::Repack: return repack(a, instruction->operand(0)->type(), result, instruction->type());
  case Action::ExtractLane:
  case Action::InsertLane: return accessLane(step, a, *b, result);
  case Action::Watch: return tellWatcher(step, code, frame);
  case Action::ComputeWide: return computeWide(step, code, frame);
  default: return compute(step, code, frame);
  }
}

void Machine::execute(size_t depth) {
  Memory& memory = world.memory;
  Code* code = nullptr;
  Step* step = nullptr;
  Banks banks;
  const auto resume = [&] {
    code = frames_.back().code;
    step = frames_.back().step;
    banks.starts = {cells_.data() + frames_.back().base, code->constants.data()};
  };
  const auto enter = [&] { enterBlock(*step, stepsLeft_, world.settings); };
#define MINIOPT_SHORT_CUT(which)                                                                             \
  case Action::which:                                                                                        \
    if (!banks.tryShortCut<Action::which>(*step)) compute(*step, *code, banks.frame());                      \
    break
#define MINIOPT_ACCESS(bits)                                                                                 \
  case Action::Load##bits:                                                                                   \
    memory.load<uint##bits##_t>(banks[step->a].known("the address"), banks.resultOf(*step));                 \
    break;                                                                                                   \
  case Action::Store##bits:                                                                                  \
    memory.store<uint##bits##_t>(banks[step->a].known("the address"), banks[step->b]);                       \
    break

  resume();
  try {
    for (;; ++step) {
      switch (step->action) {
      case Action::Enter: enter(); break;
      case Action::Jump:
        step = &code->steps[step->a];
        enter();
        break;
      case Action::Branch:
        step = &code->steps[banks.targetOf(*step)];
        if (step->action == Action::Enter)
          enter();
        else
          --step;
        break;
      case Action::Switch: {
        const SwitchTable& table = code->switches[step->number];
        step = &code->steps[choose(table, Scalar::in(&banks[step->a], table.width)) - 1];
        break;
      }
      case Action::Call: {
        const size_t before = frames_.size();
        frames_.back().step = step;
        call(*std::exchange(step, nullptr));
        resume();
        if (frames_.size() != before) enter();
        break;
      }
      case Action::Return:
        leave(*step, banks.returnedBy(*step));
        if (frames_.size() == depth) return;
        resume();
        break;
      case Action::Move: banks.resultOf(*step) = banks[step->a]; break;
      case Action::Allocate:
        locals_.push_back(memory.allocate(Object::Kind::Local,
                                          UInt128{banks[step->a].known("the size")} * step->number,
                                          step->site, Memory::Contents::Uninitialized));
        banks.resultOf(*step) = {locals_.back()};
        break;
      case Action::Offset:
        setAddress(banks.resultOf(*step), banks[step->a].bits + step->number, banks[step->a], {});
        break;
      case Action::Index:
        setAddress(banks.resultOf(*step),
                   banks[step->a].bits + asSigned(banks[step->b].bits, step->spare) * step->number,
                   banks[step->a], banks[step->b]);
        break;
      case Action::Select:
        if (!banks.trySelect(*step)) compute(*step, *code, banks.frame());
        break;
        MINIOPT_ACCESS(8);
        MINIOPT_ACCESS(16);
        MINIOPT_ACCESS(32);
        MINIOPT_ACCESS(64);
        MINIOPT_SHORT_CUT(Add);
        MINIOPT_SHORT_CUT(Sub);
        MINIOPT_SHORT_CUT(Mul);
        MINIOPT_SHORT_CUT(SDiv);
        MINIOPT_SHORT_CUT(SRem);
        MINIOPT_SHORT_CUT(And);
        MINIOPT_SHORT_CUT(Or);
        MINIOPT_SHORT_CUT(Xor);
        MINIOPT_SHORT_CUT(Shl);
        MINIOPT_SHORT_CUT(LShr);
        MINIOPT_SHORT_CUT(AShr);
        MINIOPT_SHORT_CUT(Compare);
        MINIOPT_SHORT_CUT(Resize);
        MINIOPT_SHORT_CUT(SignExtend);
        MINIOPT_SHORT_CUT(Float);
        MINIOPT_SHORT_CUT(Double);
      default: executeSlowly(*step, *code, banks.frame());
      }
    }
  } catch (...) {
    // A call has noted its place itself, and may have left frames above it.
    if (step) frames_.back().step = step;
    throw;
  }
#undef MINIOPT_SHORT_CUT
#undef MINIOPT_ACCESS
}

} // namespace miniopt::interp
