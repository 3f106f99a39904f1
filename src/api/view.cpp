#include "api/view.h"

#include "ir/names.h"
#include "printer/printer.h"

namespace miniopt::api {
namespace {

void requireHeldBy(const Value* value, const Function* user) {
  const Function* holder = holderOf(value);
  if (holder && holder != user)
    throw misuse("{} belongs to '{}', and cannot be used in '{}'", describe(value), nameOf(holder),
                 nameOf(user));
}

/// What the analyses take for granted. They do not mind a phi that is unfinished.
void requireSoundEdges(const Function& function) {
  const auto refuse = [&](const Block* block, std::string_view fault) {
    throw misuse("'{}' cannot be analysed yet: its block '{}' {}", nameOf(&function), nameOf(block), fault);
  };
  for (const Block* block : function.blocks()) {
    if (block->empty() || !block->terminator()->isTerminator()) refuse(block, "has no terminator");
    for (const Instruction* branch : block->users())
      if (branch->next()) refuse(branch->block(), "has a terminator in the middle");
  }
  if (!function.entry()->isUnused()) refuse(function.entry(), "is the entry, and is branched to");
}

} // namespace

std::string describe(const Value* value) {
  if (value->is<Instruction>() && value->type()->isVoid())
    return fmt::format("this '{}'", info(value->opcode()).name);
  return fmt::format("'{}'", dumpOperand(value));
}

void requireType(const Value* value, const Type* type, std::string_view role) {
  if (value->type() != type->bare())
    throw misuse("{} must be '{}', and {} is '{}'", role, spell(type), describe(value),
                 spell(value->spelledType()));
}

void requireVersion(const Context& context, unsigned version, std::string_view construct) {
  if (context.dialect.version < version)
    throw misuse("'{}' needs LLVM {}, and the module is for LLVM {}; set the option 'llvm-version'",
                 construct, version, context.dialect.version);
}

Misuse View::wrongKind(std::string_view wanted, const Value* found) {
  return misuse("{} is needed, and {} is not one", wanted, describe(found));
}

miniopt_handle View::handle(const Type* type) {
  return handles.of(type && !context.dialect.typedPointers ? type->bare() : type);
}

Function* View::body(miniopt_handle handle) const {
  Function* found = function(handle);
  if (rights_.onlyFunction && found != rights_.onlyFunction)
    throw misuse("a pass on '{}' cannot reach into '{}'; make it a pass on the module",
                 nameOf(rights_.onlyFunction), nameOf(found));
  return found;
}

Constant* View::constant(miniopt_handle handle) const {
  auto* found = as<Constant>(handle, "a constant");
  operand(handle, nullptr);
  return found;
}

Value* View::operand(miniopt_handle handle, const Function* user) const {
  Value* found = value(handle);
  if (!found->type()->isData() || found->kind() == ValueKind::InlineAsm)
    throw wrongKind("a value to compute with", found);
  requireHeldBy(found, user);
  return found;
}

Block* View::blockOf(miniopt_handle handle, const Function* user) const {
  Block* found = block(handle);
  requireHeldBy(found, user);
  return found;
}

Type* View::type(miniopt_handle handle) const {
  Type* found = handles.type(handle);
  if (found->nesting() >= Type::MaxNesting)
    throw misuse("this type nests as deep as the limit of {} levels", Type::MaxNesting);
  return found;
}

Type* View::dataType(miniopt_handle handle) const {
  Type* found = type(handle);
  if (!found->isData() || found->isFunction()) throw misuse("no value has the type '{}'", spell(found));
  return found;
}

void View::requireWholeModule(std::string_view action) const {
  if (rights_.onlyFunction)
    throw misuse("a pass on a function cannot {}; make it a pass on the module", action);
}

void View::willEditBody() {
  if (rights_.onlyLooks)
    throw misuse("this pass was added as one that only looks, so it cannot change the IR");
  ++edits_;
}

void View::willEditModule(std::string_view action) {
  requireWholeModule(action);
  willEditBody();
}

void View::retireErasedGlobals() {
  handles.review([](Value* value, const Function* holder) {
    bool isGone = holder && holder->isErased();
    if (!holder)
      forEachGlobalIn(value->as<Constant>(), [&](const Global* named) { isGone |= named->isErased(); });
    return isGone ? Handles::Fate::Erased : Handles::Fate::Alive;
  });
  std::erase_if(knowledge_, [](const auto& entry) { return entry.first->isErased(); });
}

View::Knowledge& View::knowledgeOf(const Function& function) {
  if (!function.hasBody()) throw misuse("'{}' is only declared, so it cannot be analysed", nameOf(&function));
  Knowledge& known = knowledge_.try_emplace(&function, function).first->second;
  const ChangeRecord& changes = function.changes();
  if (known.edgeEdits != changes.edgeEdits()) {
    requireSoundEdges(function);
    known.edgeEdits = changes.edgeEdits();
    known.analyses.dropOutdated();
    known.frontiers.reset();
  }
  if (known.edits != changes.edits() || known.editsOfView != edits_) {
    known.edits = changes.edits();
    known.editsOfView = edits_;
    known.liveness.reset();
    known.aliases.reset();
  }
  return known;
}

std::span<Block* const> View::frontier(const Block* block) {
  Knowledge& known = knowledgeOf(*block->function());
  if (!known.frontiers) known.frontiers = dominanceFrontiers(*block->function(), known.analyses.dominators());
  return (*known.frontiers)[block->id()];
}

const Liveness& View::liveness(const Function& function) {
  Knowledge& known = knowledgeOf(function);
  if (!known.liveness) known.liveness.emplace(function);
  return *known.liveness;
}

AliasAnalysis& View::aliases(const Function& function) {
  Knowledge& known = knowledgeOf(function);
  if (!known.aliases) known.aliases.emplace();
  return *known.aliases;
}

} // namespace miniopt::api
