// argpromotion: passes an internal function the values that it reads through a pointer, instead of the
// pointer.
//
//   define internal i32 @f(ptr %p) {         define internal i32 @f(i32 %p.0) {
//     %x = load i32, ptr %p             =>     ret i32 %p.0
//     ret i32 %x
//
//   1. Plan each pointer parameter: it must only be loaded from, at a few constant offsets.
//   2. Check that the new parameters fit the calling convention, and that all callers are compiled alike.
//   3. Change the function's type, load the values at each call, and replace the loads in the body.
//
// The caller then does the loads. So the function must be sure to do them, unless the parameter is
// `dereferenceable`, and before it writes anything, unless the parameter is `noalias`.
#include "analysis/address.h"
#include "analysis/pointer_uses.h"
#include "ir/effects.h"
#include "ir/module.h"
#include "transforms/ipo/parameters.h"
#include "transforms/pass.h"

#include <algorithm>
#include <bitset>
#include <fmt/core.h>

namespace miniopt {
namespace {

// More would be passed on the stack.
constexpr size_t MostValues = 3;
// BPF cannot pass arguments on the stack.
constexpr size_t MostParametersOnBpf = 5;

/// What becomes of one pointer parameter.
struct Promotion {
  struct Load {
    Instruction* instruction;
    size_t value; ///< An index into `values`.
  };

  std::vector<NewParameter> values;
  std::vector<Load> loads;
  std::vector<Instruction*> addresses;
  bool addsLoads = false;    ///< The function may not have loaded all the values.
  size_t firstParameter = 0; ///< Where the values stand among the new parameters.
};

/// Some back ends can load the other floats, but not pass them.
bool isScalar(const Type* type) {
  return type->isInteger() || type->isPointer() || isAnyOf(type->kind(), TypeKind::Float, TypeKind::Double);
}

constexpr Attr Sanitizers[] = {Attr::SanitizeAddress, Attr::SanitizeHwAddress, Attr::SanitizeMemory,
                               Attr::SanitizeThread};

/// A sanitizer would report a load that the program did not have, and `writeonly` forbids one.
bool mayGetNewLoads(const Function& function) {
  const MemoryEffects memory = function.attributes().memory();
  const auto isWriteOnly = [](AttributeSet parameter) { return parameter.has(Attr::WriteOnly); };
  return memory.arguments != effect::Writes && memory.other != effect::Writes &&
         std::ranges::none_of(function.signature().parameters, isWriteOnly) &&
         std::ranges::none_of(Sanitizers, [&](Attr mode) { return function.has(mode); });
}

/// A load means the same in both, and both pass its value in the same register.
bool areCompiledAlike(const Function& caller, const Function& callee) {
  const auto differs = [&](Attr mode) { return caller.has(mode) != callee.has(mode); };
  if (differs(Attr::NullPointerIsValid) || std::ranges::any_of(Sanitizers, differs)) return false;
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

/// Whatever comes before it is sure to run, and sees memory as the caller left it.
const Instruction* findFirstEffect(const Function& function) {
  const Instruction* instruction = function.entry()->first();
  while (!instruction->isTerminator() && alwaysContinues(instruction) && !mayWrite(instruction))
    instruction = instruction->next();
  return instruction;
}

class Planner {
public:
  Planner(Argument* parameter, const Instruction* firstEffect, const Vocabulary& vocabulary)
      : parameter_(parameter), firstEffect_(firstEffect), vocabulary_(vocabulary),
        staysUnchanged_(parameter->attributes().has(Attr::NoAlias) ||
                        !mayWrite(firstEffect->function()->attributes().memory().any())) {}

  std::optional<Promotion> run() {
    if (!parameter_->type()->isPointer() || parameter_->attributes().has(Attr::ByVal)) return std::nullopt;
    if (!acceptsEveryUse(parameter_, [&](PointerUse use) { return addUse(use); })) return std::nullopt;
    if (plan_.values.empty()) return std::nullopt;
    for (size_t index = 0; index < plan_.values.size(); ++index)
      if (!isAlwaysLoaded_[index] && !planNewLoad(plan_.values[index])) return std::nullopt;
    return std::move(plan_);
  }

private:
  /// False if it might fault.
  bool planNewLoad(NewParameter& value) {
    const Attribute* readable = parameter_->attributes().find(Attr::Dereferenceable);
    if (!readable || value.offset < 0 || !value.loaded->hasKnownSize()) return false;
    if (static_cast<uint64_t>(value.offset) + value.loaded->allocSize() > readable->number) return false;
    const Attribute* aligned = parameter_->attributes().find(Attr::Align);
    value.alignment = alignmentAt(aligned ? aligned->number : 1, value.offset);
    plan_.addsLoads = true;
    return true;
  }

  bool addUse(PointerUse use) {
    if (use.isPlainLoad()) return addLoad(use.user());
    if (!use.isStep()) return false;
    plan_.addresses.push_back(use.user());
    return true;
  }

  bool addLoad(Instruction* load) {
    const Address place(load->address());
    if (!isScalar(load->type()) || place.base != parameter_ || place.termCount != 0) return false;
    // The caller would add the offset in bytes, which a lab's back end may not know.
    if (place.offset != 0 && vocabulary_.isRestricted()) return false;
    const bool comesFirst = load->block()->isEntry() && load->comesBefore(firstEffect_);
    if (!comesFirst && !staysUnchanged_) return false;

    std::vector<NewParameter>& values = plan_.values;
    const size_t index = std::ranges::find(values, place.offset, &NewParameter::offset) - values.begin();
    if (index == MostValues) return false;
    if (index == values.size())
      values.push_back({parameter_, load->spelledType(), place.offset, load->alignment()});
    if (values[index].loaded->bare() != load->type()) return false;
    if (comesFirst) {
      // Only a load that is sure to run proves its alignment.
      values[index].alignment = load->alignment();
      isAlwaysLoaded_.set(index);
    }
    plan_.loads.push_back({load, index});
    return true;
  }

  Argument* parameter_;
  const Instruction* firstEffect_;
  const Vocabulary& vocabulary_;
  bool staysUnchanged_; ///< Nothing writes what the function reads through the parameter.
  Promotion plan_;
  std::bitset<MostValues> isAlwaysLoaded_;
};

/// The function has its new parameters by now.
void replaceLoads(Function& function, const Promotion& plan) {
  const std::span<Argument* const> parameters = function.arguments().subspan(plan.firstParameter);
  for (size_t index = 0; index < plan.values.size(); ++index) {
    const NewParameter& value = plan.values[index];
    function.deriveName(parameters[index], value.old, fmt::format(".{}", value.offset));
  }
  for (const Promotion::Load& load : plan.loads) load.instruction->replaceAndErase(parameters[load.value]);
  // Backwards, since an address may be computed from an earlier one.
  for (size_t index = plan.addresses.size(); index-- > 0;) plan.addresses[index]->erase();
}

void promoteIn(Function& function, const GlobalUses& uses, ModuleContext& context) {
  const Instruction* firstEffect = findFirstEffect(function);
  std::vector<NewParameter> parameters;
  std::vector<Promotion> promotions;
  for (Argument* parameter : function.arguments()) {
    // LLVM allows `sret` only on the first or second parameter, so it must not move back.
    if (parameter->attributes().has(Attr::StructRet) && parameters.size() > parameter->index()) return;
    std::optional<Promotion> plan = Planner(parameter, firstEffect, context.vocabulary).run();
    if (!plan) {
      parameters.push_back({parameter});
      continue;
    }
    plan->firstParameter = parameters.size();
    parameters.insert(parameters.end(), plan->values.begin(), plan->values.end());
    promotions.push_back(std::move(*plan));
  }
  if (promotions.empty() || !hasRoomFor(function, parameters)) return;
  const bool addsLoads = std::ranges::any_of(promotions, &Promotion::addsLoads);
  for (const GlobalUses::Mention& call : uses.of(&function)) {
    const Function& caller = *call.holder->as<Function>();
    if (!areCompiledAlike(caller, function) || (addsLoads && !mayGetNewLoads(caller))) return;
  }

  changeParameters(function, uses, context.facts, parameters, /*keepsResult=*/true, [&] {
    for (const Promotion& plan : promotions) {
      const Argument* pointer = plan.values[0].old;
      context.done(pointer, "the values behind {} are passed instead of it", pointer);
      replaceLoads(function, plan);
    }
  });
  context.count("pointers promoted", promotions.size());
}

} // namespace

void runArgPromotion(Module& module, ModuleContext& context) {
  const GlobalUses uses(module);
  for (Function* function : functionsWithFreeType(module, uses)) promoteIn(*function, uses, context);
}

} // namespace miniopt
