// Makes the globals of the result, without their bodies and initializers, which the parser then fills in.
#include "link/steps.h"
#include "support/parallel.h"

namespace miniopt {
namespace {

/// Whether other files know it by its name, which therefore cannot change.
bool ownsItsName(const Global* global) {
  const auto* function = global->as<Function>();
  return !global->isLocal() && !(function && function->isIntrinsic());
}

class GlobalMaker {
public:
  explicit GlobalMaker(Link& link) : link_(link), module_(link.module), context_(module_.context()) {}

  void run() {
    for (const auto& input : link_.inputs)
      for (const Member& member : input->members)
        if (member.isChosen()) names_[member.global->name()].isTaken |= ownsItsName(member.global);
    for (const auto& input : link_.inputs) {
      input->symbols.linked.resize(input->members.size());
      for (Member& member : input->members) make(*input, member);
    }
  }

private:
  struct NameUse {
    bool isTaken = false;
    unsigned lastSuffix = 0;
  };

  /// The name itself for the first that asks, and then one with a suffix that no file has.
  std::string_view freeName(std::string_view name) {
    if (name.empty() || !std::exchange(names_[name].isTaken, true)) return name;
    for (;;) {
      const std::string fresh = fmt::format("{}.{}", name, ++names_[name].lastSuffix);
      if (names_.contains(fresh)) continue;
      const std::string_view saved = context_.saveText(fresh);
      names_[saved].isTaken = true;
      return saved;
    }
  }

  void make(Input& input, Member& member) {
    const Global* model = member.global;
    Global*& definition = input.symbols.linked[model->id()].definition;
    if (member.isChosen()) {
      const std::string_view name = ownsItsName(model) ? model->name() : freeName(model->name());
      if (member.isDefined && !member.offersDefinition()) {
        member.made = declarationOf(input, model, name);
      } else {
        member.made = copyOf(input, model, name);
        if (member.isDefined) definition = member.made;
        member.isSpare = member.lostComdat;
      }
    }
    if (member.needsCopy && !definition) {
      definition = copyOf(input, model, freeName(model->name()));
      makeLocal(definition);
      if (member.isSpare) definition->comdat = nullptr;
    }
  }

  static void makeLocal(Global* global) {
    global->linkage = Linkage::Internal;
    global->visibility = global->dllStorage = {};
  }

  Comdat* comdatNamed(std::string_view name) {
    Comdat*& comdat = comdats_[name];
    if (!comdat) {
      comdat = module_.comdats.emplace_back(module_.addComdat(name));
      comdat->selection = link_.selections.at(name);
    }
    return comdat;
  }

  /// All but the comdat. The outline's own text goes away with it.
  void copyProperties(const Global* model, Global* global) {
    static_cast<GlobalProperties&>(*global) = *model;
    for (std::string_view* text : {&global->threadLocal, &global->section, &global->otherText})
      *text = context_.saveText(*text);
    global->comdat = nullptr;
    global->offset = model->offset;
    if (global->name().empty()) global->number = nextNumber_++;
  }

  Global* addLike(Input& input, const Global* model, std::string_view name) {
    const unsigned addressSpace = model->type()->addressSpace();
    if (const auto* function = model->as<Function>()) {
      Function* made = module_.addFunction(name, input.types.copy(function->signature()), addressSpace);
      made->collector = context_.saveText(function->collector);
      return made;
    }
    Type* valueType = input.types.copy(model->spelledValueType());
    if (const auto* variable = model->as<Variable>()) {
      Variable* made = module_.addVariable(name, valueType, addressSpace);
      made->isConstant = variable->isConstant;
      made->externallyInitialized = variable->externallyInitialized;
      made->attributes = input.types.copy(variable->attributes);
      return made;
    }
    Alias* made = module_.addAlias(name, valueType, addressSpace);
    made->isIFunc = model->as<Alias>()->isIFunc;
    return made;
  }

  Global* copyOf(Input& input, const Global* model, std::string_view name) {
    Global* global = addLike(input, model, name);
    copyProperties(model, global);
    if (model->comdat) global->comdat = comdatNamed(model->comdat->name);
    global->attachments = model->attachments;
    if (model->is<Function>() && !model->isDeclaration()) global->as<Function>()->startBody();
    return global;
  }

  /// For a definition that went with its comdat, and that no other file has.
  Global* declarationOf(Input& input, const Global* model, std::string_view name) {
    Type* type = input.types.copy(model->spelledValueType());
    const unsigned addressSpace = model->type()->addressSpace();
    Global* global = nullptr;
    if (!model->is<Alias>())
      global = addLike(input, model, name);
    else if (type->isFunction())
      global = module_.addFunction(name, Signature::plain(type, type->parameterCount()), addressSpace);
    else
      global = module_.addVariable(name, type, addressSpace);
    copyProperties(model, global);
    global->linkage = Linkage::External;
    return global;
  }

  Link& link_;
  Module& module_;
  Context& context_;
  HashMap<std::string_view, NameUse> names_;
  HashMap<std::string_view, Comdat*> comdats_;
  uint32_t nextNumber_ = 0;
};

/// The global's address, with the type that this file takes it to have.
Constant* addressAsSeen(Input& input, const Member& member) {
  Constant* address = member.chosen->made;
  if (member.isChosen()) return address;
  const bool changesSpace = address->type()->addressSpace() != member.global->type()->addressSpace();
  if (!changesSpace && !address->context().dialect.typedPointers) return address;
  Type* seen = input.types.copy(member.global->spelledType());
  if (seen == address->spelledType()) return address;
  return makeCompound({.kind = ValueKind::Expression,
                       .type = seen,
                       .parts = {&address, 1},
                       .opcode = changesSpace ? Opcode::AddrSpaceCast : Opcode::BitCast});
}

/// The place in `global` that corresponds to the piece's destination in the outline.
Constant** destinationIn(Global* global, const Deferred& piece) {
  if (auto* variable = global->as<Variable>()) return &variable->initializer;
  if (auto* alias = global->as<Alias>()) return &alias->target;
  auto* function = global->as<Function>();
  const auto* model = piece.owner->as<Function>();
  if (piece.destination == &model->prefixData) return &function->prefixData;
  return piece.destination == &model->prologueData ? &function->prologueData : &function->personality;
}

/// Leaves out the pieces of the definitions that go, which are never read.
void redirectPieces(Input& input) {
  for (Deferred piece : std::exchange(input.otherPieces, {})) {
    Member& member = input.memberFor(piece.owner);
    Global* definition = input.definitionOf(member);
    piece.type = input.types.copy(piece.type);
    if (member.needsContents || member.isAppending()) {
      Deferred& contents = input.otherPieces.emplace_back(piece);
      contents.destination = &member.contents;
      contents.owner = nullptr;
    }
    // A function that is only declared may still have a personality, for the verifier to refuse.
    Global* owner = member.isDefined ? definition : member.made;
    if (!owner || (member.isAppending() && member.isChosen())) continue;
    if (piece.kind == Deferred::Kind::Constant) piece.destination = destinationIn(owner, piece);
    piece.owner = owner;
    input.otherPieces.push_back(piece);
  }
}

void redirectNames(Input& input) {
  Symbols& symbols = input.symbols;
  for (const Member& member : input.members)
    symbols.linked[member.global->id()].address = addressAsSeen(input, member);
  symbols.types.forEach([&](Symbols::NamedType& named) { named.type = input.types.copy(named.type); });
  for (auto& [number, group] : symbols.attributeGroups) group = input.types.copy(group);
}

} // namespace

void createGlobals(Link& link) {
  GlobalMaker(link).run();
  parallelFor(link.inputs.size(), link.options.threads, [&](size_t index, unsigned) {
    redirectNames(*link.inputs[index]);
    redirectPieces(*link.inputs[index]);
  });
}

} // namespace miniopt
