#include "api/added_pass.h"

#include "analysis/verifier/verifier.h"
#include "api/call.h"
#include "ir/names.h"
#include "support/parallel.h"
#include "transforms/utils/call_operands.h"

namespace miniopt::api {
namespace {

constexpr unsigned KnownTraits = MINIOPT_ON_MODULE | MINIOPT_PARALLEL | MINIOPT_ONLY_LOOKS;

/// It must do as a flag, and within a pipeline.
bool isFitName(std::string_view name) {
  const auto isFit = [](char c) { return isLetter(c) || isDigit(c) || c == '-' || c == '_' || c == '.'; };
  return !name.empty() && isLetter(name[0]) && std::ranges::all_of(name, isFit);
}

Traits traitsFor(unsigned asked) {
  const Traits threading = (asked & MINIOPT_PARALLEL) != 0 ? trait::Plain : trait::OneThread;
  return threading | ((asked & MINIOPT_ONLY_LOOKS) != 0 ? trait::Inspects : trait::Plain);
}

/// What was built has no line, so its function is all that can place the fault.
Diagnostics verifyBody(Function& function) {
  Diagnostics found;
  hideRefusedOperands(function);
  verifyFunction(function, Scrutiny::Changed, found);
  Diagnostics placed;
  for (Diagnostic fault : found.all()) {
    if (fault.offset == NoOffset) fault.message = fmt::format("in {}: {}", nameOf(&function), fault.message);
    placed.add(fault);
  }
  return placed;
}

} // namespace

Diagnostics verifyEdits(Module& module, Function* function, unsigned threads) {
  if (function) return verifyBody(*function);
  Diagnostics faults;
  verifyGlobals(module, faults);
  const std::vector<Function*> functions = module.definitions();
  std::vector<Diagnostics> found(functions.size());
  parallelFor(functions.size(), threads,
              [&](size_t index, unsigned) { found[index] = verifyBody(*functions[index]); });
  for (const Diagnostics& ofFunction : found) faults.append(ofFunction);
  return faults;
}

AddedPass::AddedPass(std::string_view name, std::string_view summary, std::string_view parameters,
                     unsigned traits, miniopt_pass callback, Data data)
    : name_(name), summary_(summary), parameters_(parameters), callback_(callback), data_(std::move(data)),
      row_{name_, "", traitsFor(traits), parameters_, summary_} {
  if (!isFitName(name))
    throw misuse("a pass cannot be named '{}'; use letters, digits and '-', starting with a letter", name);
  if (!callback) throw misuse("the pass '{}' has no function to run", name);
  if ((traits & ~KnownTraits) != 0) throw misuse("the pass '{}' has traits that this miniopt lacks", name);
  if ((traits & MINIOPT_ON_MODULE) != 0)
    row_.runOnModule = [this](Module& module, ModuleContext& context) { run(module, nullptr, context); };
  else
    row_.runOnFunction = [this](Function& function, FunctionContext& context) {
      run(function.module(), &function, context);
    };
}

void AddedPass::run(Module& module, Function* function, const PassContext& context) const {
  PassRun passRun{View(module, {function, row_.onlyLooks()}), context};
  miniopt_session session{.passRun = &passRun};
  callback_(&session, passRun.view.handle(function), data_.get());
  if (const char* error = miniopt_take_error(&session)) throw PluginFailure(error);
  if (passRun.view.edits() == 0) return;

  // The next pass may take valid IR for granted.
  const Diagnostics faults = verifyEdits(module, function, context.options.threads);
  if (!faults.hasErrors()) return;
  const Diagnostic& fault = faults.all()[0];
  const std::string body = function ? '\n' + dump(function) : "";
  throw PluginFailure(fmt::format("its result is not valid IR: {}{}{}{}", fault.message,
                                  fault.hintText.empty() ? "" : "\nhint: ", fault.hintText, body));
}

} // namespace miniopt::api
