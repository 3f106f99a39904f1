//   define void @f(ptr noalias %to, ptr %from) {       call void @llvm.experimental.noalias.scope.decl(...)
//   loop: %x = load i32, ptr %from                =>   loop: %x = load i32, ptr %b, !noalias !1
//         store i32 %x, ptr %to                              store i32 %x, ptr %a, !alias.scope !1
//
// 1. List the loads and stores in the callee's loops. The vectorizer runs after all inlining, and needs to
//    know of these. The rest of the callee has been optimized with its attributes already.
// 2. For each `noalias` parameter, sort them: based on it, certainly not, or unknown. If that tells two apart
//    which the caller could not, the parameter gets a scope.
// 3. Give each scope that the callee has from earlier inlining a twin, since this is another run of it.
// 4. Attach the lists to the copies.
#include "transforms/ipo/inline_scopes.h"

#include "analysis/alias.h"
#include "analysis/alias_scopes.h"
#include "analysis/function_analyses.h"
#include "ir/debug_info.h"

#include <algorithm>

namespace miniopt {
namespace {

// The first version of LLVM that has the declaration.
constexpr unsigned ScopeVersion = 12;
// For each of steps 2 and 3. Each scope costs a walk over the accesses, and a place in all their lists.
constexpr size_t MostScopes = 24;

bool promisesNoAlias(const Argument* parameter) {
  return parameter->attributes().has(Attr::NoAlias) && !parameter->attributes().has(Attr::ByVal);
}

/// A quick test: in any numbering of the blocks, a cycle has an edge that does not lead up.
bool mayCloseLoop(const Block* block) {
  return std::ranges::any_of(block->successors(),
                             [&](const Block* next) { return next->id() <= block->id(); });
}

enum class Origin : uint8_t { Parameter, Elsewhere, Unknown };

/// Says whether addresses in the callee are based on one parameter.
class OriginFinder {
public:
  explicit OriginFinder(const Argument* parameter)
      : parameter_(parameter), isGivenAway_(Exposures().of(parameter, nullptr) != 0) {}

  Origin of(Value* address) {
    const Objects objects = aliases_.objectsOf(address);
    if (objects.certainlyAll([&](const Value* object) { return object == parameter_; }))
      return Origin::Parameter;
    const auto isUnrelated = [&](const Value* object) {
      if (object->isAnyOf(Opcode::Load, Opcode::Call, Opcode::Invoke)) return !isGivenAway_;
      return object != parameter_ && (object->is<Argument>() || object->is<Constant>() || isAlloca(object));
    };
    return objects.certainlyAll(isUnrelated) ? Origin::Elsewhere : Origin::Unknown;
  }

private:
  const Argument* parameter_;
  bool isGivenAway_;
  AliasAnalysis aliases_;
};

/// Whether, without a scope, the caller could take an address of the callee for one into `argument`.
bool mayBeMistakenFor(Value* argument, Value* address, const Instruction* call, AliasAnalysis& inCaller) {
  Value* object = underlyingObject(address).value_or(address);
  if (isAlloca(object)) return false;
  if (object->is<Instruction>()) return true;
  if (const auto* parameter = object->as<Argument>()) object = call->argument(parameter->index());
  return inCaller.mayAlias({Address(argument)}, {Address(object)}, AliasAnalysis::Rounds::Any);
}

std::span<const MetadataField> listed(const Instruction* access, std::string_view name) {
  const MetadataNode* list = access->attachment(name);
  return list ? list->fields : std::span<const MetadataField>();
}

/// The cloner leaves declarations out. This is the instruction before which the copy of one belongs.
Instruction* placeOfCopy(Instruction* declaration, const Cloner& cloner) {
  const Block* block = cloner[declaration->block()];
  for (Instruction* next = declaration->next(); next; next = next->next()) {
    auto* copy = cloner[next]->as<Instruction>();
    if (copy && copy->block() == block) return copy;
  }
  return block->terminator();
}

Type* typeOfDeclaration(Context& context) {
  Type* const parameters[] = {context.keywordType(TypeKind::Metadata)};
  return context.functionType(context.voidType(), parameters);
}

bool canDeclareScopes(const Module& module) {
  if (module.dialect().version < ScopeVersion) return false;
  const Global* named = module.findGlobal(ScopeDeclaration);
  return !named || (named->is<Function>() && named->valueType() == typeOfDeclaration(module.context()));
}

/// A new declaration of the intrinsic has no attributes, so the call says how little it does.
void markAsHarmless(Instruction* call) {
  Context& context = call->context();
  Signature signature = call->signature();
  signature.function = signature.function.withMemory(context, info(Builtin::Assume).memory);
  for (const Attr kind : {Attr::NoCallback, Attr::NoFree, Attr::NoSync, Attr::NoUnwind, Attr::WillReturn})
    if (info(kind).sinceVersion <= context.dialect.version)
      signature.function = signature.function.with(context, {.kind = kind});
  call->setSignature(signature.intern());
}

} // namespace

InlinedScopes::InlinedScopes(Instruction* call, const InlinePlan& plan, const Vocabulary& vocabulary)
    : call_(call), plan_(plan), module_(call->function()->module()) {
  if (std::ranges::none_of(plan.liveBlocks, mayCloseLoop)) return;
  if (vocabulary.isRestricted() || !canDeclareScopes(module_)) return;
  findAccessesInLoops();
  if (accesses_.empty()) return;
  size_t tried = 0;
  for (const Argument* parameter : call->directCallee()->arguments())
    if (promisesNoAlias(parameter) && tried++ < MostScopes) addScopeFor(parameter);
}

/// Step 1.
void InlinedScopes::findAccessesInLoops() {
  const Function& callee = *call_->directCallee();
  const auto hasScope = [](const Block* block) {
    return std::ranges::any_of(block->instructions(), declaresScope);
  };
  if (std::ranges::none_of(callee.arguments(), promisesNoAlias) &&
      std::ranges::none_of(plan_.liveBlocks, hasScope))
    return;
  FunctionAnalyses analyses(callee);
  for (const Block* block : plan_.liveBlocks) {
    if (!analyses.loops().loopOf(block)) continue;
    for (Instruction* instruction : block->instructions())
      if (instruction->isPlainAccess()) accesses_.push_back({instruction});
  }
}

/// Step 2.
void InlinedScopes::addScopeFor(const Argument* parameter) {
  OriginFinder origins(parameter);
  SmallVector<Access*> inside;
  SmallVector<Access*> apart;
  for (Access& access : accesses_) {
    const Origin origin = origins.of(access.instruction->address());
    if (origin != Origin::Unknown) (origin == Origin::Parameter ? inside : apart).push_back(&access);
  }
  const auto writes = [](const Access* access) { return access->instruction->is(Opcode::Store); };
  const bool isWritten = std::ranges::any_of(inside, writes);
  Value* argument = call_->argument(parameter->index());
  AliasAnalysis inCaller;
  const auto needsScope = [&](const Access* other) {
    return (isWritten || writes(other)) &&
           mayBeMistakenFor(argument, other->instruction->address(), call_, inCaller);
  };
  if (inside.empty() || std::ranges::none_of(apart, needsScope)) return;

  const MetadataNode* scope = createScope(domain_);
  declare(scope, call_);
  for (Access* access : inside) access->inside.push_back(scope);
  for (Access* access : apart) access->apartFrom.push_back(scope);
}

/// Step 3.
InlinedScopes::Twins InlinedScopes::declareTwins(const Cloner& cloner) {
  HashSet<const MetadataNode*> needed;
  for (const Access& access : accesses_)
    for (const MetadataField& scope : listed(access.instruction, "alias.scope"))
      if (needed.size() < MostScopes && domainOf(scope.node())) needed.insert(scope.node());
  if (needed.empty()) return {};

  Twins twins;
  Twins twinDomains;
  for (const Block* block : plan_.liveBlocks) {
    for (Instruction* declaration : block->instructions()) {
      const MetadataNode* scope = scopeDeclaredBy(declaration);
      if (!needed.contains(scope)) continue;
      if (!twins.contains(scope)) twins[scope] = createScope(twinDomains[domainOf(scope)]);
      declare(twins[scope], placeOfCopy(declaration, cloner));
    }
  }
  return twins;
}

void InlinedScopes::renewCalleeScopes(const Cloner& cloner) {
  Twins twins = declareTwins(cloner);
  const auto hasTwin = [&](const MetadataField& scope) { return twins.contains(scope.node()); };
  for (Access& access : accesses_) {
    // To be in fewer scopes would be a stronger promise.
    if (const auto scopes = listed(access.instruction, "alias.scope"); std::ranges::all_of(scopes, hasTwin))
      for (const MetadataField& scope : scopes) access.inside.push_back(twins[scope.node()]);
    for (const MetadataField& scope : listed(access.instruction, "noalias"))
      if (hasTwin(scope)) access.apartFrom.push_back(twins[scope.node()]);
  }
}

/// Steps 3 and 4.
void InlinedScopes::markCopies(const Cloner& cloner) {
  renewCalleeScopes(cloner);
  for (const Access& access : accesses_) {
    // A load may have been folded to a constant.
    auto* copy = cloner[access.instruction]->as<Instruction>();
    if (!copy) continue;
    if (!access.inside.empty()) copy->setAttachment("alias.scope", listOf(access.inside));
    if (!access.apartFrom.empty()) copy->setAttachment("noalias", listOf(access.apartFrom));
  }
}

/// Makes the domain too, if that is null. Like a loop's node, each is unique by starting with itself.
const MetadataNode* InlinedScopes::createScope(const MetadataNode*& domain) const {
  if (!domain) domain = createLoopNode(module_, {});
  const MetadataField field(domain);
  return createLoopNode(module_, {&field, 1});
}

const MetadataNode* InlinedScopes::listOf(const Scopes& scopes) {
  const MetadataNode*& list = lists_[scopes];
  if (!list) list = module_.createMetadata("", std::vector<MetadataField>(scopes.begin(), scopes.end()));
  return list;
}

void InlinedScopes::declare(const MetadataNode* scope, Instruction* position) {
  Context& context = module_.context();
  Function* intrinsic = module_.declareFunction(ScopeDeclaration, typeOfDeclaration(context));
  Constant* argument = makeCompound({.kind = ValueKind::Metadata,
                                     .type = context.keywordType(TypeKind::Metadata),
                                     .node = listOf({scope})});
  markAsHarmless(IRBuilder(position).createCall(intrinsic, {argument}));
}

} // namespace miniopt
