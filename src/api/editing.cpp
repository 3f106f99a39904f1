// The calls that move and connect what exists.
#include "api/call.h"
#include "api/placing.h"
#include "api/questions.h"
#include "ir/constant_rewriter.h"
#include "ir/names.h"
#include "ir/type_rules.h"

using namespace miniopt;
using namespace miniopt::api;

namespace {

Place placeInOwnFunction(const View& view, const Instruction* instruction, miniopt_value handle) {
  const Place place(view, handle, instruction->opcode());
  if (&place.function() != instruction->function())
    throw misuse("{} belongs to '{}', and cannot stand in '{}'", describe(instruction),
                 nameOf(instruction->function()), nameOf(&place.function()));
  return place;
}

void moveBlock(View& view, Block* block, miniopt_value place) {
  const bool goesLast = view.value(place) == block->function();
  const Block* before = goesLast ? nullptr : view.blockOf(place, block->function());
  view.willEditBody();
  if (goesLast)
    block->moveToEnd();
  else if (before != block)
    block->moveAfter(before->previous());
}

void addCase(View& view, Instruction* choice, Constant* value, Block* destination) {
  if (!value->is<ConstantInt>()) throw View::wrongKind("an integer constant", value);
  requireType(value, choice->condition()->type(), "a case");
  for (unsigned index = 0; index < choice->caseCount(); ++index)
    if (choice->caseValue(index) == value)
      throw misuse("this switch has a case for {} already", describe(value));
  view.willEditBody();
  choice->addCase(value, destination);
}

/// What may stand in place of `old` within the function.
Value* substituteFor(const View& view, const Value* old, miniopt_value handle, const Function* user) {
  if (old->is<Block>()) return view.blockOf(handle, user);
  Value* value = view.operand(handle, user);
  requireType(value, old->spelledType(), "the new value");
  return value;
}

/// Another index may choose a field of another type.
void respellAddress(Instruction* address) {
  const std::vector<Value*> operands(address->operands().begin(), address->operands().end());
  address->respell(addressType(indexedType(address->spelledSourceType(), operands), operands));
}

void replaceGlobal(View& view, const Global* old, Global* replacement) {
  view.requireWholeModule("replace a global");
  requireType(replacement, old->spelledType(), "the new value");
  if (old->is<Function>() && !old->as<Function>()->addressedBlocks().empty())
    throw misuse("{} cannot be replaced, since a 'blockaddress' names it", describe(old));
  view.willEditBody();
  ConstantRewriter::rewriteModule(view.module, 1, [&](Constant* constant) -> Constant* {
    return constant == old ? replacement : constant;
  });
}

} // namespace

miniopt_value miniopt_clone(miniopt_session* session, miniopt_value instruction, miniopt_value place) {
  return answerWithHandle(session, [&](View& view) {
    const Instruction* original = view.instruction(instruction);
    const Place where = placeInOwnFunction(view, original, place);
    view.willEditBody();
    Instruction* copy = where.function().cloneInstruction(original);
    where.function().deriveName(copy, original, "");
    where.move(copy);
    return copy;
  });
}

bool miniopt_move(miniopt_session* session, miniopt_value value, miniopt_value place) {
  return attempt(session, [&] {
    View& view = session->view();
    if (auto* block = view.value(value)->as<Block>()) return moveBlock(view, block, place);
    Instruction* instruction = view.instruction(value);
    const Place where = placeInOwnFunction(view, instruction, place);
    view.willEditBody();
    where.move(instruction);
  });
}

bool miniopt_add_entry(miniopt_session* session, miniopt_value instruction, miniopt_value value,
                       miniopt_value block) {
  return attempt(session, [&] {
    View& view = session->view();
    Instruction* user = withEntries(view, instruction);
    Block* other = view.blockOf(block, user->function());
    if (!isPhi(user)) return addCase(view, user, view.constant(value), other);
    Value* incoming = view.operand(value, user->function());
    requireType(incoming, user->spelledType(), "an entry of this phi");
    view.willEditBody();
    user->addIncoming(incoming, other);
  });
}

bool miniopt_remove_entry(miniopt_session* session, miniopt_value instruction, uint64_t index) {
  return attempt(session, [&] {
    View& view = session->view();
    Instruction* user = withEntries(view, instruction);
    if (index >= entryCountOf(user)) throw misuse("{} has no entry {}", describe(user), index);
    view.willEditBody();
    if (isPhi(user))
      user->removeIncoming(index);
    else
      user->removeCase(index);
  });
}

bool miniopt_set_operand(miniopt_session* session, miniopt_value instruction, uint64_t index,
                         miniopt_value operand) {
  return attempt(session, [&] {
    View& view = session->view();
    Instruction* user = view.instruction(instruction);
    if (index >= user->operandCount()) throw misuse("{} has no operand {}", describe(user), index);
    Value* old = user->operand(index);
    Value* value = substituteFor(view, old, operand, user->function());
    view.willEditBody();
    user->setOperand(index, value);
    checkOrUndo(user, [&] { user->setOperand(index, old); });
    if (user->opcode() == Opcode::GetElementPtr) respellAddress(user);
  });
}

bool miniopt_replace_uses(miniopt_session* session, miniopt_value old, miniopt_value replacement) {
  return attempt(session, [&] {
    View& view = session->view();
    if (const auto* global = view.value(old)->as<Global>())
      return replaceGlobal(view, global, view.global(replacement));
    auto* local = view.as<LocalValue>(old, "an instruction, argument, block or global");
    Function* function = holderOf(local);
    Value* value = substituteFor(view, local, replacement, function);
    view.willEditBody();
    if (value != local) function->replaceAllUses(local, value);
  });
}
