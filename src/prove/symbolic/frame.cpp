#include "prove/symbolic/frame.h"

#include "analysis/address.h"
#include "analysis/pointer_uses.h"
#include "ir/names.h"
#include "prove/symbolic/promises.h"

#include <fmt/format.h>

namespace miniopt::prove {
namespace {

// Beyond this the formula would not be finished in time anyway.
constexpr size_t MostExpandedInstructions = 20'000;
// The encoder recurses once for each level of calls and of loops.
constexpr unsigned DeepestNesting = 64;

/// False if there are too many.
bool addScalars(const Type* type, uint64_t offset, SmallVector<Member, 1>& members) {
  if (type->isScalable()) throw Unsupported{"a scalable vector"};
  if (type->isInteger() || type->isFloat() || type->isPointer()) {
    members.push_back({type, offset});
    return members.size() <= MostScalars;
  }
  if (!type->isAggregate() && !type->isVector())
    throw Unsupported{fmt::format("the type '{}'", toText(type))};
  for (uint64_t index = 0; index < type->memberCount() && type->storeSize() != 0; ++index) {
    const uint64_t start =
        type->isVector() ? index * type->element()->storeSize() : type->memberOffset(index);
    if (!addScalars(type->member(index), offset + start, members)) return false;
  }
  return true;
}

bool needsNoAddress(const Instruction* slot) {
  const Type* type = slot->sourceType();
  if (slot->operandCount() != 0 || type->isAggregate() || slot->hasFlag(flag::InAlloca)) return false;
  const uint64_t alignment = slot->alignment() != 0 ? slot->alignment() : type->alignment();
  const MetadataNode* firstTag = nullptr;
  return acceptsEveryUse(slot, [&](PointerUse use) {
    if (use.marksLifetime()) return use.use().get() == slot;
    // Two type tags may say that a load does not read a store.
    const MetadataNode* tag = use.user()->attachment("tbaa");
    if (!firstTag) firstTag = tag;
    if (tag && tag != firstTag) return false;
    const bool isPlain = use.isPlainLoad() || use.isPlainStore();
    return isPlain && use.user()->accessType() == type && alignmentOf(use.user()) <= alignment;
  });
}

std::vector<const Instruction*> valuesUsedAfter(const Loop& loop) {
  std::vector<const Instruction*> values;
  const auto isOutside = [&](const Use& use) { return !loop.contains(blockOfUse(use)); };
  for (const Block* block : loop.blocks())
    for (const Instruction* instruction : block->instructions())
      if (std::ranges::any_of(instruction->uses(), isOutside)) values.push_back(instruction);
  return values;
}

} // namespace

SmallVector<Member, 1> scalarsOf(const Type* type) {
  SmallVector<Member, 1> members;
  if (!type->isVoid() && !addScalars(type, 0, members))
    throw Unsupported{fmt::format("a value of more than {} parts", MostScalars)};
  return members;
}

bool startsDead(const Instruction* slot) {
  return !acceptsEveryUse(slot,
                          [](PointerUse use) { return builtinOf(use.user()) != Builtin::LifetimeStart; });
}

Frame::Frame(const Function& root, const Expansions& expansions)
    : Frame(root, nullptr, nullptr, std::make_shared<Totals>()) {
  survey(nullptr, NoLoop, expansions);
}

Frame::Frame(const Function& function, const Frame* caller, const Instruction* call,
             std::shared_ptr<Totals> totals)
    : function_(function), caller_(caller), call_(call), totals_(std::move(totals)), tree_(function),
      forest_(function, tree_) {
  totals_->instructions += function.instructionCount();
  orderBlocks();
}

void Frame::orderBlocks() {
  HashSet<const Block*> earlier;
  for (const Block* block : tree_.reversePostorder()) {
    earlier.insert(block);
    for (const Block* next : block->successors())
      if (earlier.contains(next) && !tree_.dominates(next, block))
        throw Unsupported{"a cycle with two ways in"};
    const Loop* loop = forest_.loopOf(block);
    blocks_[loop].push_back(block);
    if (forest_.isHeader(block)) blocks_[loop->parent()].push_back(block);
    if (forest_.depthOf(block) > DeepestNesting) throw Unsupported{"loops that are nested so deeply"};
  }
}

bool Frame::canExpand(const Function& callee) const {
  if (!callee.hasBody() || callee.isReplaceable() || callee.valueType()->isVariadic()) return false;
  unsigned depth = 0;
  for (const Frame* frame = this; frame; frame = frame->caller_) {
    if (&frame->function_ == &callee) return false;
    ++depth;
  }
  return depth < DeepestNesting &&
         totals_->instructions + callee.instructionCount() <= MostExpandedInstructions;
}

void Frame::surveyInstruction(const Instruction* instruction, unsigned loopNumber,
                              const Expansions& expansions) {
  if (instruction->is(Opcode::Alloca) && needsNoAddress(instruction)) registers_.insert(instruction);
  const Function* callee = instruction->isCall() ? instruction->directCallee() : nullptr;
  if (!callee || !expansions.contains(nameOf(callee)) || !canExpand(*callee)) return;
  if (describeConvention(instruction->signature(), callee) !=
      describeConvention(callee->signature(), nullptr))
    return;
  std::unique_ptr<Frame> frame(new Frame(*callee, this, instruction, totals_));
  frame->survey(nullptr, loopNumber, expansions);
  callees_[instruction] = std::move(frame);
}

void Frame::survey(const Loop* loop, unsigned loopNumber, const Expansions& expansions) {
  for (const Block* block : blocksOf(loop)) {
    const Loop* inner = forest_.loopOf(block);
    if (inner == loop) {
      for (const Instruction* instruction : block->instructions())
        surveyInstruction(instruction, loopNumber, expansions);
      continue;
    }
    const auto number = static_cast<unsigned>(totals_->nesting.size());
    totals_->nesting.push_back(loopNumber);
    loops_[inner] = {number, valuesUsedAfter(*inner)};
    survey(inner, number, expansions);
  }
}

const Frame* Frame::calleeAt(const Instruction* call) const {
  const auto found = callees_.find(call);
  return found == callees_.end() ? nullptr : found->second.get();
}

void Frame::forEachInstruction(FunctionRef<void(const Frame&, const Instruction*)> visit) const {
  for (const Block* block : tree_.reversePostorder()) {
    for (const Instruction* instruction : block->instructions()) {
      visit(*this, instruction);
      if (const Frame* callee = calleeAt(instruction)) callee->forEachInstruction(visit);
    }
  }
}

} // namespace miniopt::prove
