// function-specialization: copies a function for the constants that some of its calls pass.
//
//   call void @sort(ptr %a, ptr @less)   =>   call void @sort.specialized(ptr %a, ptr @less)
//                                             ; in the copy, each call of the second parameter is one of
//                                             @less
//
//   1. Callees first, find the parameters for which a constant pays (specialization_gains.cpp).
//   2. At each call that passes such constants, find or make the copy for them, and run sccp on a new one.
//   3. Do the same with the calls in each copy, so that a constant is followed down a chain of calls. A
//      recursive call with the same constants finds the copy that it stands in.
//
// The copy keeps the type; deadargelim removes what it no longer needs. Only integers and functions count as
// constants.
#include "analysis/call_graph.h"
#include "analysis/global_uses.h"
#include "transforms/ipo/body_copy.h"
#include "transforms/ipo/specialization_gains.h"
#include "transforms/scalar/sccp.h"

namespace miniopt {
namespace {

// In instructions. In a larger function, what one parameter decides is a small part.
constexpr size_t LargestFunction = 800;
// Also ends a recursion that passes a new constant at each level.
constexpr size_t MostCopies = 4;
// In instructions: all copies together may have so many, and half as many as the module.
constexpr size_t SmallestBudget = 2000;

/// One for each parameter; null where the copy takes any value.
using Constants = std::vector<Constant*>;

struct Copy {
  Constants constants;
  Function* function;
};

class Specializer {
public:
  Specializer(Module& module, ModuleContext& context) : module_(module), context_(context) {}

  void run() {
    std::vector<Function*> callers = CallGraph(module_).calleeFirst();
    const UsesByName byName(module_);
    for (Function* function : callers) {
      budget_ += function->instructionCount() / 2;
      const bool isWorthCopying = function->instructionCount() <= LargestFunction && wantsFastCode(*function);
      if (isWorthCopying && mayBeCopied(*function, byName)) gains_.learn(*function);
    }
    for (size_t next = 0; next < callers.size(); ++next) {
      if (!wantsFastCode(*callers[next])) continue;

      for (Instruction* call : callsIn(*callers[next]))
        if (Function* created = specialize(call)) callers.push_back(created);
    }
  }

private:
  static std::vector<Instruction*> callsIn(const Function& function) {
    std::vector<Instruction*> calls;
    for (const auto& [global, use] : function.globalOperands())
      if (use->user()->isCall() && use->operandIndex() == 0 && use->user()->directCallee())
        calls.push_back(use->user());
    return calls;
  }

  /// Empty if none pays.
  Constants payingConstantsOf(const Instruction* call) const {
    const Function& callee = *call->directCallee();
    Constants constants;
    for (const Argument* parameter : callee.arguments()) {
      Value* argument = call->argument(parameter->index());
      if (!gains_.pays(parameter, argument)) continue;
      constants.resize(callee.arguments().size());
      constants[parameter->index()] = argument->as<Constant>();
    }
    return constants;
  }

  /// Returns the copy, if it is new.
  Function* specialize(Instruction* call) {
    Function& callee = *call->directCallee();
    const Constants constants = payingConstantsOf(call);
    if (constants.empty() || call->callHas(Attr::Cold)) return nullptr;
    std::vector<Copy>& copies = copies_[&callee];
    const auto known = std::ranges::find(copies, constants, &Copy::constants);
    if (known != copies.end()) {
      redirect(call, *known);
      return nullptr;
    }
    if (copies.size() == MostCopies || callee.instructionCount() > budget_) {
      context_.missed(call, "{} is not copied for these constants: there are enough copies", &callee);
      return nullptr;
    }
    budget_ -= callee.instructionCount();
    Function* copy = createCopy(callee, constants);
    copies.push_back({constants, copy});
    redirect(call, copies.back());
    return copy;
  }

  void redirect(Instruction* call, const Copy& copy) const {
    const auto first =
        std::ranges::find_if(copy.constants, [](const Constant* one) { return one != nullptr; });
    const Argument* parameter = call->directCallee()->arguments()[first - copy.constants.begin()];
    context_.done(call, "{} is replaced by {}, a copy for this call's constants: argument {} {}",
                  call->callee(), copy.function, parameter->index() + 1, gains_.reasonFor(parameter));
    context_.count("calls specialized");
    call->setOperand(0, copy.function);
  }

  std::string_view nameForCopyOf(const Function& original) const {
    std::string name = fmt::format("{}.specialized", original.name());
    for (unsigned number = 2; module_.findGlobal(name); ++number)
      name = fmt::format("{}.specialized.{}", original.name(), number);
    return module_.context().saveText(name);
  }

  Function* createCopy(Function& original, const Constants& constants) const {
    Function* copy = addInternalCopy(original, nameForCopyOf(original));
    for (Argument* parameter : copy->arguments())
      if (Constant* constant = constants[parameter->index()]) copy->replaceAllUses(parameter, constant);
    copy->finishPass();
    propagateConstants(*copy, context_);
    context_.count("copies made");
    return copy;
  }

  Module& module_;
  ModuleContext& context_;
  SpecializationGains gains_;
  HashMap<const Function*, std::vector<Copy>> copies_;
  size_t budget_ = SmallestBudget;
};

} // namespace

void runFunctionSpecialization(Module& module, ModuleContext& context) {
  // A lab's back end need not know `internal`.
  if (context.vocabulary.isRestricted()) return;
  Specializer(module, context).run();
}

} // namespace miniopt
