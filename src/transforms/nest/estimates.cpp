#include "transforms/nest/estimates.h"

#include "analysis/costs.h"
#include "transforms/nest/attempt.h"

namespace miniopt::nest {
namespace {

constexpr int64_t UsualRounds = 1024;
// A processor starts about this many simple instructions until the result of one of these is there.
constexpr unsigned IntegerWait = 4;
constexpr unsigned FloatWait = 12;
constexpr unsigned DivisionWait = 56;

unsigned waitFor(const Instruction* instruction) {
  if (instruction->is(Opcode::FDiv) || isDivision(instruction->opcode())) return DivisionWait;
  return instruction->type()->isFloat() ? FloatWait : IntegerWait;
}

/// Along the slowest chain of statements from one value to the other. It is never 0.
unsigned waitBetween(const Value* first, const Value* last, const Node& loop) {
  HashMap<const Value*, unsigned> waits{{first, 0}};
  for (const Node& node : loop.body) {
    const Statement& statement = *node.statement;
    for (const Value* used : statement.uses) {
      if (!waits.contains(used)) continue;
      const unsigned wait = waits[used] + waitFor(statement.instruction);
      for (const Value* defined : statement.defines) waits[defined] = std::max(waits[defined], wait);
    }
  }
  return std::max(lookup(waits, last), IntegerWait);
}

/// A sum or the like, whose parts may be gathered in any order. reduction.h knows only rotated loops.
bool isReduction(const Carried& value, const Loop& loop) {
  using enum Opcode;
  const auto* next = value.next->as<Instruction>();
  if (!next || !next->hasOneUse()) return false;
  const bool isFreeOfOrder = next->isAnyOf(Add, Mul, And, Or, Xor) || isMinOrMax(builtinOf(next)) ||
                             (next->isAnyOf(FAdd, FMul) && next->hasFlag(flag::Reassociate));
  const auto isInside = [&](const Instruction* user) { return loop.contains(user->block()); };
  return isFreeOfOrder && std::ranges::count(next->operands(), value.phi) == 1 &&
         std::ranges::count_if(value.phi->users(), isInside) == 1;
}

bool isSequential(const Carried& value, Nest& nest) {
  const Loop& loop = *nest.context.loops().loopOf(value.phi->block());
  if (isReduction(value, loop)) return false;
  Evolution evolution(loop, nest.context.loops(), nest.context.dominators());
  return !evolution.recurrenceOf(value.phi, loop);
}

/// licm will keep it in a register, where it is a reduction.
bool isIntegerSum(const NestAccess& store, const Node& loop) {
  return trafficOf(store, loop) == 0 && store.instruction->storedValue()->is(Opcode::Add);
}

} // namespace

int64_t trafficOf(const NestAccess& access, const Node& loop) {
  const Counter& counter = loop.counterFor(access);
  const std::optional<int64_t> stride =
      (access.offset.coefficientOf(counter.factor()) * counter.step).constant();
  if (!access.array || !stride) return CacheLine;
  return std::abs(std::clamp(*stride, -CacheLine, CacheLine));
}

std::optional<int64_t> roundsOf(const Node& loop) {
  const std::optional<int64_t> distance = loop.counter().distance().constant();
  if (!distance) return std::nullopt;
  return *distance <= 0 ? 0 : (*distance - 1) / std::abs(loop.counter().step) + 1;
}

double expectedRounds(const Node& loop) { return static_cast<double>(roundsOf(loop).value_or(UsualRounds)); }

unsigned workOf(const Node& loop) {
  unsigned work = 0;
  for (const Node& node : loop.body) {
    work += timeOf(node.statement->instruction);
    for (const Block* block : node.statement->blocks) work += sizeOf(block);
  }
  return work;
}

unsigned waitOf(Nest& nest, const Node& loop, const Path& around) {
  unsigned wait = 0;
  for (const Carried& value : loop.carried)
    if (isSequential(value, nest)) wait = std::max(wait, waitBetween(value.phi, value.next, loop));
  const std::vector<const NestAccess*> accesses = accessesOf(loop);
  for (const NestAccess* store : accesses) {
    if (!store->writes || isIntegerSum(*store, loop)) continue;
    for (const NestAccess* load : accesses)
      if (!load->writes && feedsLaterRound(nest, *store, *load, loop, around))
        wait = std::max(wait, waitBetween(load->instruction, store->instruction->storedValue(), loop));
  }
  return wait;
}

bool suitsVectors(Nest& nest, const Node& loop, const Path& around) {
  const auto isLaneWise = [](const Node& node) {
    return node.statement->kind != Statement::Kind::Choice &&
           !isDivision(node.statement->instruction->opcode());
  };
  const auto staysClose = [&](const NestAccess* access) {
    return access->array && trafficOf(*access, loop) <= access->size();
  };
  return std::ranges::all_of(loop.body, isLaneWise) && std::ranges::all_of(accessesOf(loop), staysClose) &&
         waitOf(nest, loop, around) == 0;
}

} // namespace miniopt::nest
