// The questions about two values: dominance and aliasing.
#include "api/call.h"
#include "api/questions.h"

using namespace miniopt;
using namespace miniopt::api;

namespace {

Location locationAt(const View& view, miniopt_value address, miniopt_type type, const Function* function) {
  Value* pointer = view.operand(address, function);
  if (!pointer->type()->isPointer()) throw View::wrongKind("an address", pointer);
  const Type* accessed = type != 0 ? view.dataType(type) : nullptr;
  const bool isKnown = accessed && accessed->isSized() && accessed->hasKnownSize();
  return {.address = Address(pointer), .size = isKnown ? accessed->storeSize() : Location::AnySize};
}

} // namespace

bool miniopt_dominates(miniopt_session* session, miniopt_value above, miniopt_value below) {
  return answer(session, [&] {
    View& view = session->view();
    if (const auto* block = view.value(below)->as<Block>()) {
      const Function& function = *block->function();
      return view.analyses(function).dominators().dominates(view.blockOf(above, &function), block);
    }
    const Instruction* point = view.instruction(below);
    const Function& function = *point->function();
    const DominatorTree& tree = view.analyses(function).dominators();
    const auto* definition = view.value(above)->as<Instruction>();
    // An instruction without a result is no operand, but it still runs before others.
    const bool isOwn = definition && definition->function() == &function;
    return tree.isAvailable(isOwn ? definition : view.operand(above, &function), point);
  });
}

bool miniopt_may_alias(miniopt_session* session, miniopt_value address, miniopt_type type,
                       miniopt_value otherAddress, miniopt_type otherType) {
  return answer(session, [&] {
    View& view = session->view();
    const Function* function = holderOf(view.value(address));
    if (!function) function = holderOf(view.value(otherAddress));
    AliasAnalysis ofConstants;
    AliasAnalysis& aliases = function ? view.aliases(*function) : ofConstants;
    return aliases.mayAlias(locationAt(view, address, type, function),
                            locationAt(view, otherAddress, otherType, function), AliasAnalysis::Rounds::Any);
  });
}

bool miniopt_may_access(miniopt_session* session, miniopt_value instruction, int effect,
                        miniopt_value address, miniopt_type type) {
  return answer(session, [&] {
    if (effect != MINIOPT_MAY_READ && effect != MINIOPT_MAY_WRITE)
      throw unknownQuestion(effect, "miniopt_may_access");
    View& view = session->view();
    const Instruction* access = view.instruction(instruction);
    AliasAnalysis& aliases = view.aliases(*access->function());
    const Location location = locationAt(view, address, type, access->function());
    const Effects effects = aliases.accessTo(access, location, AliasAnalysis::Rounds::Any);
    return effect == MINIOPT_MAY_READ ? mayRead(effects) : mayWrite(effects);
  });
}
