#include "transforms/lower/lowering.h"

#include "analysis/definedness.h"
#include "ir/edges.h"

#include <fmt/ranges.h>

namespace miniopt {
namespace {

constexpr std::string_view FreezeWord = "freeze";

/// Nothing on vectors is lowered, so a branch can take its place.
bool isSelect(const Instruction* made) { return made->is(Opcode::Select); }

/// To name an integer type is to name the casts to and from it.
bool castsNamedType(const Instruction* made, const FunctionContext& context) {
  const std::optional<Subset>& subset = context.options.subset;
  if (!subset || !made->isAnyOf(Opcode::SExt, Opcode::ZExt, Opcode::Trunc)) return false;
  return std::ranges::any_of(subset.value().integerWidths, [&](unsigned width) {
    return made->type()->isInteger(width) || made->operand(0)->type()->isInteger(width);
  });
}

/// A back end that has no `freeze` keeps a value in a register, so all its uses agree. But a branch on poison
/// would make a sound program undefined, and that is for the user to allow.
bool dropsFreezes(std::span<Instruction* const> made, const FunctionContext& context) {
  const bool branches = !context.vocabulary.allows(Opcode::Select) && std::ranges::any_of(made, isSelect);
  return mayOmitFreeze(context) || (!context.vocabulary.allows(Opcode::Freeze) && !branches);
}

/// Adds the words of `--subset` that the instruction needs and does not have.
void addLacking(const Instruction* made, const FunctionContext& context, std::vector<std::string>& words) {
  const Vocabulary& vocabulary = context.vocabulary;
  const auto add = [&](std::string_view word) {
    if (std::ranges::count(words, word) == 0) words.emplace_back(word);
  };
  const bool hasWayOut = isSelect(made) || castsNamedType(made, context);
  if (!hasWayOut && !vocabulary.allows(made->opcode())) add(info(made->opcode()).name);
  if (!vocabulary.allows(made->predicate())) add("unsigned");
  if (!vocabulary.allows(made->type())) add(toText(made->type()));
  for (const Value* operand : made->operands())
    if (!vocabulary.allows(operand->type())) add(toText(operand->type()));
}

/// In unreachable code, an instruction may turn out to be its own result.
void replace(Instruction* instruction, Value* result) {
  if (instruction->type()->isVoid()) return instruction->erase();
  instruction->replaceAndErase(result == instruction ? poisonFor(result->type()) : result);
}

} // namespace

Value* definite(IRBuilder& builder, Value* value) {
  // Before LLVM 10 there is no freeze, and LLVM's own lowering went without.
  if (isNeverUndefOrPoison(value) || !builder.context().dialect.has(Feature::Freeze)) return value;
  return builder.create(Opcode::Freeze, value->type(), {value});
}

bool mayOmitFreeze(const FunctionContext& context) { return context.hasParameter("no-freeze"); }

void warnOfLacking(const Instruction* subject, std::span<const std::string> words,
                   const FunctionContext& context) {
  const std::string what = subject->isCall() ? std::string(info(builtinOf(subject)).name)
                                             : std::string(info(subject->opcode()).name);
  std::string text =
      fmt::format("'{}' is not lowered, since --subset lacks +{}", what, fmt::join(words, "+"));
  if (std::ranges::count(words, FreezeWord) != 0)
    text += "; a back end that knows neither undef nor poison can give the pass '<no-freeze>'";
  context.warn(text);
  context.missed(subject, "{} stays, since --subset lacks +{}", subject, fmt::join(words, "+"));
}

bool replaceWithLowered(Instruction* original, FunctionContext& context,
                        FunctionRef<Value*(IRBuilder&)> build) {
  const Instruction* before = original->previous();
  IRBuilder builder(original);
  Value* result = build(builder);
  std::vector<Instruction*> made; // The last comes first.
  for (Instruction* last = original->previous(); last != before; last = last->previous())
    made.push_back(last);

  std::vector<std::string> lacking;
  const bool goesWithoutFreeze = dropsFreezes(made, context);
  const auto isDropped = [&](const Instruction* part) {
    return goesWithoutFreeze && part->is(Opcode::Freeze);
  };
  for (size_t index = made.size(); index-- > 0;)
    if (!isDropped(made[index])) addLacking(made[index], context, lacking);
  if (!result || !lacking.empty()) {
    for (Instruction* instruction : made) instruction->erase();
    if (result) warnOfLacking(original, lacking, context);
    return false;
  }

  if (!made.empty() && result == made[0]) original->function()->deriveName(made[0], original, "");
  context.done(original, "{} is lowered", original->isCall() ? original->callee() : original);
  replace(original, result);
  for (Instruction* instruction : made) {
    if (isDropped(instruction)) {
      replace(instruction, instruction->operand(0));
    } else if (instruction->is(Opcode::Select) && !context.vocabulary.allows(Opcode::Select)) {
      gatherFixedAllocas(*instruction->function());
      replaceSelectsWithBranch({&instruction, 1}, instruction->condition());
    }
  }
  return true;
}

void replaceSelectsWithBranch(std::span<Instruction* const> selects, Value* condition) {
  Instruction* first = selects[0];
  Function& function = *first->function();
  Block* head = first->block();
  Block* join = splitBlockBefore(first, ".join");
  Block* ifTrue = function.createBlock();
  function.deriveName(ifTrue, head, ".true");
  ifTrue->moveAfter(head);
  IRBuilder builder(head);
  builder.setOrigin(first);
  builder.createCondBr(condition, ifTrue, join)->setAttachment("prof", first->attachment("prof"));
  builder.setInsertPoint(ifTrue);
  builder.createBr(join);

  // Phis choose all at once. So if a select uses an earlier one, its phi takes the entry of that one's.
  const auto along = [&](const Block* source, Value* arm) {
    return isComputedIn(arm, join) && arm->is(Opcode::Phi) ? arm->as<Instruction>()->incomingValue(source)
                                                           : arm;
  };
  for (Instruction* select : selects) {
    Instruction* phi = IRBuilder(select).createPhi(select->spelledType());
    phi->addIncoming(along(ifTrue, select->operand(1)), ifTrue);
    phi->addIncoming(along(head, select->operand(2)), head);
    function.deriveName(phi, select, "");
    select->replaceAndErase(phi);
  }
}

void gatherFixedAllocas(Function& function) {
  const auto isFixed = [](const Instruction* slot) {
    return slot->is(Opcode::Alloca) && isStaticAlloca(slot);
  };
  Instruction* firstOther = nullptr;
  for (Instruction* instruction : function.entry()->instructions()) {
    if (firstOther && isFixed(instruction)) instruction->moveBefore(firstOther);
    if (!firstOther && !isFixed(instruction)) firstOther = instruction;
  }
}

} // namespace miniopt
