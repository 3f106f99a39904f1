// argpromotion: passes an internal function the values that it reads through a pointer, instead of the
// pointer.
//
//   define internal i32 @f(ptr %p) {         define internal i32 @f(i32 %p.0) {
//     %x = load i32, ptr %p             =>     ret i32 %p.0
//     ret i32 %x
//
// The caller then does the loads, so the function must be sure to do them, and before it writes anything.
#include "analysis/address.h"
#include "analysis/pointer_uses.h"
#include "ir/effects.h"
#include "ir/module.h"
#include "transforms/ipo/parameters.h"
#include "transforms/pass.h"

#include <algorithm>
#include <fmt/core.h>

namespace miniopt {
namespace {

// More would be passed on the stack.
constexpr size_t MostValues = 3;
// BPF cannot pass arguments on the stack.
constexpr size_t MostParametersOnBpf = 5;

struct Promotion {
  std::vector<NewParameter> values;
  std::vector<std::pair<Instruction*, size_t>> loads; ///< With the index of each one's value.
  std::vector<Instruction*> addresses;
};

bool isScalar(const Type* type) { return type->isInteger() || type->isFloat() || type->isPointer(); }

/// A load means the same in both, and both pass its value in the same register.
bool areCompiledAlike(const Function& caller, const Function& callee) {
  for (const Attr mode : {Attr::NullPointerIsValid, Attr::SanitizeAddress, Attr::SanitizeHwAddress,
                          Attr::SanitizeMemory, Attr::SanitizeThread})
    if (caller.has(mode) != callee.has(mode)) return false;
  for (const std::string_view key :
       {"target-cpu", "target-features", "use-soft-float", "null-pointer-is-valid"}) {
    const auto valueIn = [&](const Function& function) {
      const Attribute* attribute = function.attributes().find(key);
      return attribute ? attribute->text : "";
    };
    if (valueIn(caller) != valueIn(callee)) return false;
  }
  return true;
}

bool takesOnePointerRegister(const NewParameter& parameter) {
  const Type* type = parameter.loaded ? parameter.loaded : parameter.old->type();
  return type->isPointer() || (type->isInteger() && type->width() <= type->context().layout().pointerBits());
}

/// Some conventions have only so many registers of each kind, and nothing beyond them.
bool hasRoomFor(const Function& function, std::span<const NewParameter> parameters) {
  const bool isBpf = function.module().triple.starts_with("bpf");
  const std::string_view convention = function.signature().callingConvention;
  if (!isBpf && (convention.empty() || convention == "fastcc")) return true;
  const size_t registers = isBpf ? MostParametersOnBpf : function.arguments().size();
  return parameters.size() <= registers && std::ranges::all_of(parameters, takesOnePointerRegister);
}

std::optional<Promotion> planPromotion(Argument* parameter, const Instruction* firstEffect,
                                       bool writesNothing, const Vocabulary& vocabulary) {
  Promotion plan;
  std::vector<bool> isCertain;
  const auto addLoad = [&](Instruction* load) {
    const Address place(load->address());
    if (!isScalar(load->type()) || place.base != parameter || place.termCount != 0) return false;
    if (place.offset != 0 && vocabulary.isRestricted()) return false;
    const bool comesFirst = load->block()->isEntry() && load->comesBefore(firstEffect);
    if (!comesFirst && !writesNothing) return false;

    const size_t index =
        std::ranges::find(plan.values, place.offset, &NewParameter::offset) - plan.values.begin();
    if (index == plan.values.size())
      plan.values.push_back({parameter, load->spelledType(), place.offset, load->alignment()});
    if (index == MostValues || plan.values[index].loaded->bare() != load->type()) return false;
    isCertain.resize(plan.values.size());
    if (comesFirst) {
      plan.values[index].alignment = load->alignment();
      isCertain[index] = true;
    }
    plan.loads.emplace_back(load, index);
    return true;
  };
  const auto addUse = [&](PointerUse use) {
    if (!use.isStep()) return use.isPlainLoad() && addLoad(use.user());
    plan.addresses.push_back(use.user());
    return true;
  };
  if (!acceptsEveryUse(parameter, addUse)) return std::nullopt;
  if (plan.values.empty() || std::ranges::count(isCertain, false) != 0) return std::nullopt;
  return plan;
}

bool promoteIn(Function& function, const GlobalUses& uses, ModuleContext& context) {
  const Instruction* firstEffect = function.entry()->first();
  while (!firstEffect->isTerminator() && alwaysContinues(firstEffect) && !mayWrite(firstEffect))
    firstEffect = firstEffect->next();
  const bool writesNothing = (function.attributes().memory().any() & effect::Writes) == 0;

  std::vector<NewParameter> parameters;
  std::vector<std::pair<size_t, Promotion>> promotions;
  for (Argument* parameter : function.arguments()) {
    const AttributeSet attributes = parameter->attributes();
    if (attributes.has(Attr::StructRet) && parameters.size() > parameter->index()) return false;
    const std::optional<Promotion> plan =
        parameter->type()->isPointer() && !attributes.has(Attr::ByVal)
            ? planPromotion(parameter, firstEffect, writesNothing, context.vocabulary)
            : std::nullopt;
    if (!plan) {
      parameters.push_back({parameter});
      continue;
    }
    promotions.emplace_back(parameters.size(), *plan);
    parameters.insert(parameters.end(), plan->values.begin(), plan->values.end());
  }
  if (promotions.empty() || !hasRoomFor(function, parameters)) return false;
  for (const GlobalUses::Mention& call : uses.of(&function))
    if (!areCompiledAlike(*call.holder->as<Function>(), function)) return false;

  changeParameters(function, uses, context.facts, parameters, true, [&] {
    for (const auto& [first, plan] : promotions) {
      context.done(plan.values[0].old, "the values behind {} are passed instead of it", plan.values[0].old);
      for (size_t index = 0; index < plan.values.size(); ++index)
        function.deriveName(function.arguments()[first + index], plan.values[index].old,
                            fmt::format(".{}", plan.values[index].offset));
      for (const auto& [load, index] : plan.loads) load->replaceAndErase(function.arguments()[first + index]);
      for (size_t index = plan.addresses.size(); index-- > 0;) plan.addresses[index]->erase();
    }
  });
  context.count("pointers promoted", promotions.size());
  return true;
}

} // namespace

void runArgPromotion(Module& module, ModuleContext& context) {
  const GlobalUses uses(module);
  for (Function* function : functionsWithFreeType(module, uses)) promoteIn(*function, uses, context);
}

} // namespace miniopt
