// Tidies the code that runs only when something has gone wrong: exception handlers, and blocks that end the
// program. Inlining leaves many of them, and most are alike or do nothing.
//
//   invoke void @f() to label %next unwind label %pad
//   pad: %e = landingpad { ptr, i32 } cleanup           =>   call void @f()
//        resume { ptr, i32 } %e
#include "ir/effects.h"
#include "support/hash_map.h"
#include "support/small_vector.h"
#include "transforms/cfg/simplifycfg_steps.h"
#include "transforms/utils/control_flow.h"
#include "transforms/utils/expressions.h"
#include "transforms/utils/promises.h"

namespace miniopt {
namespace {

// A handler is searched again for each of its invokes, and on each visit.
constexpr unsigned LongestIdleHandler = 24;
// Longer blocks are seldom equal, and comparing two takes the square of their length.
constexpr unsigned LongestMerged = 16;

// --- Handlers that do nothing

/// The blocks that an exception passes, from its landing pad on.
using Path = SmallVector<const Block*>;

/// Empty unless the handler leads straight to the end of the function, with no effect on the way.
Path idlePathFrom(const Block* handler) {
  Path path = {handler};
  const Instruction* instruction = handler->firstNonPhi()->next();
  for (unsigned length = 0; length < LongestIdleHandler; ++length) {
    if (instruction->isAnyOf(Opcode::Resume, Opcode::Unreachable)) return path;
    if (instruction->is(Opcode::Br)) {
      path.push_back(instruction->successor(0));
      instruction = path.back()->first();
    } else if (isRemovable(instruction) || isLifetimeMarker(builtinOf(instruction))) {
      instruction = instruction->next();
    } else {
      break;
    }
  }
  return {};
}

/// Looks through the phis on the path.
const Value* valueOn(const Path& path, const Value* value) {
  for (size_t index = path.size() - 1; index > 0; --index) {
    const Instruction* phi = value->as(Opcode::Phi);
    if (phi && phi->block() == path[index]) value = phi->incomingValue(path[index - 1]);
  }
  return value;
}

/// The instruction, if it inserts or extracts just that member.
const Instruction* accessOfMember(const Value* value, Opcode opcode, unsigned member) {
  const Instruction* access = value->as(opcode);
  const unsigned indexAt = opcode == Opcode::InsertValue ? 2 : 1;
  if (!access || access->operandCount() != indexAt + 1) return nullptr;
  return intValue(access->operand(indexAt))->low64() == member ? access : nullptr;
}

/// Frontends take the exception apart at the pad, and put it together again to resume.
bool isException(const Path& path, const Value* resumed) {
  const Instruction* pad = path[0]->firstNonPhi();
  const Value* value = valueOn(path, resumed);
  if (value == pad) return true;
  if (value->type() != pad->type() || !pad->type()->isStruct()) return false;
  for (unsigned member = pad->type()->memberCount(); member-- > 0;) {
    const Instruction* insertion = accessOfMember(value, Opcode::InsertValue, member);
    if (!insertion) return false;
    const Value* inserted = valueOn(path, insertion->operand(1));
    const Instruction* extraction = accessOfMember(inserted, Opcode::ExtractValue, member);
    if (!extraction || valueOn(path, extraction->operand(0)) != pad) return false;
    value = insertion->operand(0);
  }
  return true;
}

/// It catches nothing and passes the exception on without cleaning up, or it is never entered.
bool isNeedless(const Block* handler) {
  const Path path = idlePathFrom(handler);
  if (path.empty()) return false;
  const Instruction* end = path.back()->terminator();
  if (end->is(Opcode::Unreachable)) return true;
  const bool hasClauses = handler->firstNonPhi()->operandCount() != 0;
  return !hasClauses && isException(path, end->operand(0));
}

// --- Equal blocks

bool isMergeCandidate(const Block* block) {
  const Instruction* end = block->terminator();
  const bool isPad = block->first()->is(Opcode::LandingPad);
  const bool isCold = end->isAnyOf(Opcode::Unreachable, Opcode::Resume) || (isPad && end->is(Opcode::Br));
  if (!isCold || block->hasPhis() || block->isAddressTaken()) return false;
  if (end->attachment("llvm.loop")) return false;
  return std::ranges::none_of(block->users(),
                              [](const Instruction* edge) { return edge->is(Opcode::CallBr); });
}

/// A handler may lead to code that uses its exception, and that unwinds to a second handler with another.
bool isUsedLater(const Instruction* instruction) {
  return std::ranges::any_of(instruction->uses(),
                             [&](const Use& use) { return blockOfUse(use) != instruction->block(); });
}

/// Equal blocks have equal outlines: their opcodes, and those operands that come from outside.
using Outline = std::pair<std::vector<Opcode>, std::vector<const Value*>>;

std::optional<Outline> outlineOf(const Block* block) {
  Outline outline;
  for (const Instruction* instruction : block->instructions()) {
    if (outline.first.size() == LongestMerged || isUsedLater(instruction)) return std::nullopt;
    outline.first.push_back(instruction->opcode());
    for (const Value* operand : instruction->operands())
      outline.second.push_back(isComputedIn(operand, block) ? nullptr : operand);
  }
  return outline;
}

/// What stands in `other` where the value stands in `block`; a value from elsewhere is itself.
const Value* counterpartOf(const Value* value, const Block* block, const Block* other) {
  if (!isComputedIn(value, block)) return value;
  const Instruction* twin = other->first();
  for (const Instruction* own = block->first(); own != value; own = own->next()) twin = twin->next();
  return twin;
}

/// For two blocks of one outline.
bool areEqual(const Block* block, const Block* other) {
  const Instruction* twin = other->first();
  for (const Instruction* own : block->instructions()) {
    const bool isFrame = own->isTerminator() || own->is(Opcode::LandingPad);
    if (isFrame ? !isSameOperation(own, twin) : !canMerge(own, twin)) return false;
    for (unsigned index = 0; index < own->operandCount(); ++index)
      if (counterpartOf(own->operand(index), block, other) != twin->operand(index)) return false;
    twin = twin->next();
  }
  for (const Block* successor : block->successors()) {
    for (const Instruction* phi : successor->phis())
      if (counterpartOf(phi->incomingValue(block), block, other) != phi->incomingValue(other)) return false;
  }
  return true;
}

void mergeInto(Block* kept, Block* block) {
  const Instruction* twin = block->first();
  for (Instruction* own : kept->instructions()) {
    keepCommonPromises(own, twin);
    own->takeRecords(); // They held for one of the two only.
    twin = twin->next();
  }
  block->function()->replaceAllUses(block, kept);
  eraseDeadBlocks({&block, 1});
}

} // namespace

bool removeNeedlessInvoke(Block* block) {
  Instruction* invoke = block->terminator();
  if (!invoke->is(Opcode::Invoke)) return false;
  if (!isNeedless(invoke->successor(1)) && mayUnwind(invoke)) return false;
  replaceInvokeWithCall(invoke);
  return true;
}

size_t mergeEqualColdBlocks(Function& function) {
  HashMap<Outline, Block*> firstWith;
  size_t merged = 0;
  for (Block* block : function.blocks()) {
    std::optional<Outline> outline = isMergeCandidate(block) ? outlineOf(block) : std::nullopt;
    if (!outline) continue;
    const auto [entry, isFirst] = firstWith.try_emplace(std::move(*outline), block);
    if (isFirst || !areEqual(entry->second, block)) continue;
    mergeInto(entry->second, block);
    ++merged;
  }
  return merged;
}

} // namespace miniopt
