// The calls that add and name what a module and its functions hold.
#include "api/call.h"
#include "ir/names.h"

using namespace miniopt;
using namespace miniopt::api;

namespace {

std::string_view globalName(const char* name) {
  const std::string_view text = textArgument(name, "the name");
  if (text.empty()) throw misuse("the name of a global cannot be empty");
  return text;
}

void requireFree(const Module& module, std::string_view name) {
  if (module.findGlobal(name)) throw misuse("there is a global named '{}' already", spellName('@', name));
}

Constant* initializerFor(const View& view, miniopt_value handle, const Type* type) {
  Constant* initializer = view.constant(handle);
  requireType(initializer, type, "the initializer");
  return initializer;
}

/// A function knows from its birth whether it is an intrinsic, or one of the C library's.
bool nameHasMeaning(const Function& function, std::string_view name) {
  const bool isOfLibrary =
      !function.hasBody() && identifyBuiltin(name, function.valueType()) != Builtin::None;
  return name.starts_with("llvm.") || isOfLibrary;
}

void renameGlobal(View& view, Global* global, std::string_view name) {
  if (name == global->name()) return;
  requireFree(view.module, name);
  const auto* function = global->as<Function>();
  if (function && (nameHasMeaning(*function, name) || nameHasMeaning(*function, function->name())))
    throw misuse("another name would make '{}' another function; declare that one, and replace the uses",
                 nameOf(function));
  view.willEditModule("rename a global");
  view.module.rename(global, name);
}

} // namespace

miniopt_value miniopt_add_function(miniopt_session* session, const char* name, miniopt_type type) {
  return answerWithHandle(session, [&](View& view) {
    const std::string_view wanted = globalName(name);
    Type* signature = view.type(type);
    if (!signature->isFunction())
      throw misuse("a function type is needed, and '{}' is not one", spell(signature));
    view.willEditBody();
    Function* function = view.module.declareFunction(wanted, signature);
    if (!function) throw misuse("'{}' exists already, with another type", spellName('@', wanted));
    // Otherwise the runner does this, once no other thread is reading the module.
    if (!view.onlyFunction()) view.module.adoptPending();
    return function;
  });
}

miniopt_value miniopt_add_variable(miniopt_session* session, const char* name, miniopt_type type,
                                   miniopt_value initializer) {
  return answerWithHandle(session, [&](View& view) {
    const std::string_view wanted = globalName(name);
    requireFree(view.module, wanted);
    Type* held = view.dataType(type);
    Constant* contents = initializer != 0 ? initializerFor(view, initializer, held) : nullptr;
    view.willEditModule("add a variable");
    Variable* variable = view.module.addVariable(wanted, held);
    variable->initializer = contents;
    return variable;
  });
}

bool miniopt_set_initializer(miniopt_session* session, miniopt_value variable, miniopt_value constant) {
  return attempt(session, [&] {
    View& view = session->view();
    auto* holder = view.as<Variable>(variable, "a variable");
    Constant* contents = initializerFor(view, constant, holder->spelledValueType());
    view.willEditModule("change a variable");
    holder->initializer = contents;
  });
}

miniopt_value miniopt_add_block(miniopt_session* session, miniopt_value function, const char* name) {
  return answerWithHandle(session, [&](View& view) {
    Function* holder = view.body(function);
    if (holder->isIntrinsic()) throw misuse("the intrinsic '{}' cannot be defined", nameOf(holder));
    view.willEditBody();
    if (!holder->hasBody()) holder->startBody();
    Block* block = holder->createBlock(name ? name : "");
    block->moveToEnd();
    return block;
  });
}

bool miniopt_set_name(miniopt_session* session, miniopt_value value, const char* name) {
  return attempt(session, [&] {
    View& view = session->view();
    if (auto* global = view.value(value)->as<Global>()) return renameGlobal(view, global, globalName(name));
    auto* local = view.as<LocalValue>(value, "an instruction, block, argument or global");
    const std::string_view wanted = textArgument(name, "the name");
    if (local->type()->isVoid() && !wanted.empty()) throw misuse("{} has no result to name", describe(local));
    view.willEditBody();
    holderOf(local)->setName(local, wanted);
  });
}
