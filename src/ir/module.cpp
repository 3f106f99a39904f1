#include "ir/module.h"

#include "support/check.h"
#include "support/hash_map.h"

#include <algorithm>
#include <deque>
#include <map>
#include <mutex>

namespace miniopt {

// Erased globals stay here, since interned constants and metadata may still point to them.
struct Module::Storage {
  std::deque<Variable> variables;
  std::deque<Alias> aliases;
  std::deque<Function> functions;
  std::deque<Comdat> comdats;
  std::deque<Arena> arenas;
  HashMap<std::string_view, Global*> symbols;

  std::mutex mutex; ///< Guards what tasks add.
  std::map<std::string_view, Function*> pendingFunctions;
  std::map<std::string, Variable*> pendingTables;
  std::map<std::pair<uint32_t, uint32_t>, const MetadataNode*> branchWeights;
  Arena createdMetadata;
};

Module::Module(Source source)
    : source_(std::move(source)), context_(std::make_unique<Context>()),
      storage_(std::make_unique<Storage>()) {}

Module::~Module() = default;

std::vector<Function*> Module::definitions() const {
  std::vector<Function*> defined;
  for (Function* function : functions_)
    if (function->hasBody()) defined.push_back(function);
  return defined;
}

void Module::forEachGlobal(FunctionRef<void(Global*)> visit) const {
  for (Variable* variable : variables_) visit(variable);
  for (Alias* alias : aliases_) visit(alias);
  for (Function* function : functions_) visit(function);
}

Global* Module::findGlobal(std::string_view name) const { return lookup(storage_->symbols, name); }

void Module::addToSymbols(Global* global) {
  global->id_ = globalIdLimit_++;
  MINIOPT_CHECK(global->name().empty() || storage_->symbols.emplace(global->name(), global).second);
}

Variable* Module::addVariable(std::string_view name, Type* valueType, unsigned addressSpace) {
  addToSymbols(variables_.emplace_back(&storage_->variables.emplace_back(name, valueType, addressSpace)));
  return variables_.back();
}

Alias* Module::addAlias(std::string_view name, Type* valueType, unsigned addressSpace) {
  addToSymbols(aliases_.emplace_back(&storage_->aliases.emplace_back(name, valueType, addressSpace)));
  return aliases_.back();
}

Function* Module::addFunction(std::string_view name, const Signature* signature, unsigned addressSpace) {
  addToSymbols(
      functions_.emplace_back(&storage_->functions.emplace_back(*this, name, signature, addressSpace)));
  return functions_.back();
}

void Module::rename(Global* global, std::string_view name) {
  storage_->symbols.erase(global->name());
  global->name_ = context_->saveText(name);
  MINIOPT_CHECK(name.empty() || storage_->symbols.emplace(global->name(), global).second);
}

void Module::eraseGlobalsIf(FunctionRef<bool(Global*)> shouldErase) {
  const auto erase = [&](Global* global) {
    if (!shouldErase(global)) return false;
    storage_->symbols.erase(global->name());
    global->erased_ = true;
    if (auto* function = global->as<Function>()) function->deleteBody();
    return true;
  };
  std::erase_if(variables_, erase);
  std::erase_if(aliases_, erase);
  std::erase_if(functions_, erase);
}

Function* Module::declareFunction(std::string_view name, Type* functionType) {
  Global* global = findGlobal(name);
  if (!global) {
    const std::scoped_lock lock(storage_->mutex);
    Function*& pending = storage_->pendingFunctions[context_->saveText(name)];
    if (!pending)
      pending = &storage_->functions.emplace_back(
          *this, name, Signature::plain(functionType, functionType->parameterCount()),
          context_->layout().programAddressSpace());
    global = pending;
  }
  return global->valueType() == functionType->bare() ? global->as<Function>() : nullptr;
}

Variable* Module::addTable(const Function& user, Constant* contents) {
  const std::scoped_lock lock(storage_->mutex);
  // No other function can want this name, so it does not matter which thread comes first.
  const std::string stem =
      "switch.table." + (user.name().empty() ? std::to_string(user.id()) : std::string(user.name()));
  std::string name;
  for (unsigned number = 0; name.empty() || findGlobal(name) || storage_->pendingTables.contains(name);
       ++number)
    name = stem + '.' + std::to_string(number);
  Variable* table = storage_->pendingTables[name] = &storage_->variables.emplace_back(name, contents->type());
  table->initializer = contents;
  table->isConstant = true;
  table->linkage = Linkage::Private;
  table->unnamedAddress = UnnamedAddress::Yes;
  return table;
}

void Module::adoptPending() {
  for (const auto& [name, table] : storage_->pendingTables) addToSymbols(variables_.emplace_back(table));
  storage_->pendingTables.clear();
  for (const auto& [name, function] : storage_->pendingFunctions)
    addToSymbols(functions_.emplace_back(function));
  storage_->pendingFunctions.clear();
}

Comdat* Module::addComdat(std::string_view name) {
  Comdat* comdat = &storage_->comdats.emplace_back();
  comdat->name = context_->saveText(name);
  return comdat;
}

MetadataNode* Module::createMetadata(std::string_view kind, std::span<const MetadataField> fields,
                                     uint32_t number) {
  const std::scoped_lock lock(storage_->mutex);
  Arena& arena = storage_->createdMetadata;
  return arena.make<MetadataNode>(
      MetadataNode{.kind = kind, .fields = arena.copyArray(fields), .number = number});
}

const MetadataNode* Module::branchWeights(uint32_t ifTrue, uint32_t ifFalse) {
  Type* weight = context_->intType(32);
  const std::array fields{MetadataField(MetadataField::Kind::String, "branch_weights"),
                          MetadataField(makeInt(weight, ifTrue)), MetadataField(makeInt(weight, ifFalse))};
  const std::scoped_lock lock(storage_->mutex);
  const MetadataNode*& node = storage_->branchWeights[{ifTrue, ifFalse}];
  Arena& arena = storage_->createdMetadata;
  if (!node)
    node = arena.make<MetadataNode>(
        MetadataNode{.kind = {}, .fields = arena.copyArray(fields), .number = MetadataNode::Created});
  return node;
}

const NamedMetadata* Module::findNamedMetadata(std::string_view name) const {
  for (const NamedMetadata& named : namedMetadata)
    if (named.name == name) return &named;
  return nullptr;
}

bool Module::hasFlag(std::string_view name) const {
  const NamedMetadata* flags = findNamedMetadata("llvm.module.flags");
  return flags && std::ranges::any_of(flags->nodes, [&](const MetadataNode* flag) {
           // Each is `!{how to merge, name, value}`.
           if (flag->fields.size() != 3 || flag->fields[1].text() != name) return false;
           const Constant* value = flag->fields[2].constant();
           return value && !value->isZero();
         });
}

Arena& Module::addArena() {
  const std::scoped_lock lock(storage_->mutex);
  return storage_->arenas.emplace_back();
}

} // namespace miniopt
