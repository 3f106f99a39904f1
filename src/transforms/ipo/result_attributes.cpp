// Both questions follow the returned pointers back through phis, selects and offsets, and judge the sources.
#include "transforms/ipo/result_attributes.h"

#include "analysis/aligned_allocation.h"
#include "analysis/pointer_uses.h"
#include "ir/fold.h"

namespace miniopt {
namespace {

// A result that is merged from more values is hardly ever of one kind.
constexpr size_t MostValues = 32;

/// Empty if there are too many. An offset that is not `inbounds` counts as a source.
SmallVector<Value*> sourcesOfResult(const Function& function) {
  SmallVector<Value*> seen;
  const auto add = [&](Value* value) {
    if (seen.size() <= MostValues && std::ranges::count(seen, value) == 0) seen.push_back(value);
  };
  for (const Block* block : function.blocks())
    if (block->terminator()->is(Opcode::Ret)) add(block->terminator()->operand(0));

  SmallVector<Value*> sources;
  for (size_t next = 0; next < seen.size(); ++next) {
    Value* value = seen[next];
    if (const Instruction* phi = value->as(Opcode::Phi)) {
      for (Value* entry : phi->operands()) add(entry);
    } else if (const Instruction* select = value->as(Opcode::Select)) {
      for (Value* arm : select->operands(1)) add(arm);
    } else if (const Instruction* step = value->as(Opcode::GetElementPtr);
               step && step->hasFlag(flag::InBounds)) {
      add(step->operand(0));
    } else {
      sources.push_back(value);
    }
  }
  if (seen.size() > MostValues) sources.clear();
  return sources;
}

bool isCallWithResult(const Value* value, Attr attribute) {
  const auto* call = value->as<Instruction>();
  if (!call || !call->isCall()) return false;
  const Signature* callee = call->calleeSignature();
  return call->signature().result.has(attribute) || (callee && callee->result.has(attribute));
}

bool isNonNullSource(const Value* value) {
  if (const auto* constant = value->as<Constant>()) return isNeverNull(constant);
  if (const auto* parameter = value->as<Argument>()) return parameter->attributes().has(Attr::NonNull);
  if (const Instruction* load = value->as(Opcode::Load)) return load->attachment("nonnull") != nullptr;
  return isCallWithResult(value, Attr::NonNull);
}

bool keepsPointerInside(PointerUse use) {
  if (use.isStep() || use.isMerge() || use.isPlainLoad() || use.isPlainStore()) return true;
  if (use.user()->isAnyOf(Opcode::Ret, Opcode::ICmp)) return true;
  const std::optional<unsigned> argument = use.argumentIndex();
  return argument && keepsNoCopy(use.user(), *argument);
}

bool isNewMemory(const Value* value) {
  if (const auto* constant = value->as<Constant>()) return constant->isZero();
  const Instruction* load = value->as(Opcode::Load);
  const bool isNew = load ? fetchesAlignedAllocation(load) : isCallWithResult(value, Attr::NoAlias);
  return isNew && acceptsEveryUse(value->as<Instruction>(), keepsPointerInside);
}

/// Elsewhere an object may lie at address 0, and so an `inbounds` offset may lead there.
bool hasNothingAtNull(const Function& function) {
  return function.resultType()->addressSpace() == 0 && !function.has(Attr::NullPointerIsValid) &&
         !function.attributes().find("null-pointer-is-valid");
}

bool allSourcesAre(const Function& function, bool (*isOfKind)(const Value*)) {
  if (!function.resultType()->isPointer() || !hasNothingAtNull(function)) return false;
  const SmallVector<Value*> sources = sourcesOfResult(function);
  return !sources.empty() && std::ranges::all_of(sources, isOfKind);
}

} // namespace

bool neverReturnsNull(const Function& function) { return allSourcesAre(function, isNonNullSource); }
bool returnsNewMemory(const Function& function) { return allSourcesAre(function, isNewMemory); }

} // namespace miniopt
