// The loop that runs the steps.
#include "interp/machine.h"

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
    return Which == Action::Add   ? __builtin_add_overflow(a, b, c)
           : Which == Action::Sub ? __builtin_sub_overflow(a, b, c)
                                  : __builtin_mul_overflow(a, b, c);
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

/// False if the general way must be taken.
template <Action Which>
bool takeShortCut(const Step& step, uint64_t left, uint64_t right, uint64_t& result) {
  using enum Action;
  const unsigned spare = step.spare;
  if (Which <= Mul) return computeWrapping<Which>(step, left, right, result);
  if (Which == Float) return computeReal<float, uint32_t>(step, left, right, result);
  if (Which == Double) return computeReal<double, uint64_t>(step, left, right, result);
  if ((Which == SDiv || Which == SRem) && asSigned(right, spare) <= 0) return false;
  if (Which >= Shl && Which <= AShr && right >= 64 - spare) return false;
  switch (Which) {
  case SDiv: result = asSigned(left, spare) / asSigned(right, spare); break;
  case SRem: result = asSigned(left, spare) % asSigned(right, spare); break;
  case And: result = left & right; return true;
  case Or: result = left | right; return true;
  case Xor: result = left ^ right; return true;
  case Shl:
    result = left << right;
    if ((step.detail & flag::NoUnsignedWrap) != 0 && (result << spare >> spare >> right) != left)
      return false;
    if ((step.detail & flag::NoSignedWrap) != 0 && asSigned(result, spare) >> right != asSigned(left, spare))
      return false;
    break;
  case LShr: result = left >> right; return true;
  case AShr: result = asSigned(left, spare) >> right; break;
  case SignExtend: result = asSigned(left, spare); break;
  case Compare: {
    const bool less =
        (step.detail & outcome::Signed) != 0 ? asSigned(left, spare) < asSigned(right, spare) : left < right;
    result = (step.detail & (less ? outcome::Less : left == right ? outcome::Equal : outcome::Greater)) != 0;
    return true;
  }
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

void Machine::accessLane(const Step& step, const Cell* source, const Cell& index, Cell* result) const {
  const Type* vector = world.sites[step.site]->as<Instruction>()->operand(0)->type();
  const unsigned width = widthOf(vector->element());
  const bool extracts = step.action == Action::ExtractLane;
  if (index.unknown == 0 && index.bits < vector->memberCount()) {
    const uint64_t start = index.bits * cellsFor(width);
    std::copy_n(source + (extracts ? start : 0), cellsFor(width), result + (extracts ? 0 : start));
    return;
  }
  const Scalar spoilt{0, maskOf(width), index.unknown != 0 ? index.origin : Origin::poison(step.site)};
  for (uint64_t lane = 0; lane < (extracts ? 1 : vector->memberCount()); ++lane)
    spoilt.put(result + lane * cellsFor(width), width);
}

void Machine::executeSlowly(const Step& step, Code& code, Cell* frame) {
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
  default: return compute(step, code, frame);
  }
}

void Machine::execute(size_t depth) {
  Memory& memory = world.memory;
  Code* code = nullptr;
  Step* step = nullptr;
  std::array<Cell*, 2> banks{}; // The frame, and the constants.
  const auto resume = [&] {
    code = frames_.back().code;
    step = frames_.back().step;
    banks = {cells_.data() + frames_.back().base, code->constants.data()};
  };
  const auto cell = [&](Operand operand) -> const Cell& {
    return banks[operand >> 31][operand & ~IsConstant];
  };
  const auto enter = [&] {
    if (stepsLeft_ < step->a) [[unlikely]]
      throw Stop{Ending::Limit, "steps",
                 fmt::format("the program has not ended after {} instructions; --max-steps sets the limit",
                             world.settings.maxSteps)};
    stepsLeft_ -= step->a;
    ++step->number;
  };
  const auto tryShortCut = [&]<Action Which>() {
    const Cell& left = cell(step->a);
    const Cell& right = cell(step->b);
    uint64_t bits = 0;
    if ((left.unknown | right.unknown) != 0 || !takeShortCut<Which>(*step, left.bits, right.bits, bits))
        [[unlikely]]
      return compute(*step, *code, banks[0]);
    banks[0][step->result].bits = bits;
    banks[0][step->result].unknown = 0;
  };
#define MINIOPT_SHORT_CUT(which)                                                                             \
  case Action::which: tryShortCut.operator()<Action::which>(); break
#define MINIOPT_ACCESS(bits)                                                                                 \
  case Action::Load##bits:                                                                                   \
    memory.load<uint##bits##_t>(cell(step->a).known("the address"), banks[0][step->result]);                 \
    break;                                                                                                   \
  case Action::Store##bits:                                                                                  \
    memory.store<uint##bits##_t>(cell(step->a).known("the address"), cell(step->b));                         \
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
        step = &code->steps[cell(step->a).known("this branch") != 0 ? step->b : step->c];
        if (step->action == Action::Enter)
          enter();
        else
          --step;
        break;
      case Action::Switch: {
        const SwitchTable& table = code->switches[step->number];
        step = &code->steps[choose(table, Scalar::in(&cell(step->a), table.width)) - 1];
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
        leave(*step, step->b != 0 ? &cell(step->a) : nullptr);
        if (frames_.size() == depth) return;
        resume();
        break;
      case Action::Move: banks[0][step->result] = cell(step->a); break;
      case Action::Allocate:
        locals_.push_back(memory.allocate(Object::Kind::Local,
                                          UInt128{cell(step->a).known("the size")} * step->number, step->site,
                                          Memory::Contents::Uninitialized));
        banks[0][step->result] = {locals_.back()};
        break;
      case Action::Offset:
        setAddress(banks[0][step->result], cell(step->a).bits + step->number, cell(step->a), {});
        break;
      case Action::Index:
        setAddress(banks[0][step->result],
                   cell(step->a).bits + asSigned(cell(step->b).bits, step->spare) * step->number,
                   cell(step->a), cell(step->b));
        break;
      case Action::Select:
        if (cell(step->a).unknown != 0)
          compute(*step, *code, banks[0]);
        else
          banks[0][step->result] = cell(cell(step->a).bits != 0 ? step->b : step->c);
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
      default: executeSlowly(*step, *code, banks[0]);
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
