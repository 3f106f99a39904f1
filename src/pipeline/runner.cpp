#include "pipeline/runner.h"

#include "analysis/call_graph.h"
#include "analysis/verifier/verifier.h"
#include "dialect/expression_expander.h"
#include "dialect/pointees.h"
#include "ir/names.h"
#include "pipeline/schedule.h"
#include "support/check.h"
#include "support/parallel.h"
#include "support/text.h"
#include "transforms/utils/call_locations.h"
#include "transforms/utils/call_operands.h"
#include "transforms/utils/write_only.h"

#include <atomic>

namespace miniopt {
namespace {

// Passes that undo each other's work would otherwise never stop.
constexpr unsigned MostFixpointRounds = 100;

/// Makes a step known to `currentStep` while it runs.
class RunningStep {
public:
  explicit RunningStep(const Step& step) {
    onThisThread = &step;
    if (!step.function) onAllThreads = &step;
  }
  RunningStep(const RunningStep&) = delete;
  RunningStep& operator=(const RunningStep&) = delete;
  ~RunningStep() {
    if (!onThisThread->function) onAllThreads = nullptr;
    onThisThread = nullptr;
  }

  static const Step* current() { return onThisThread ? onThisThread : onAllThreads.load(); }

private:
  static inline thread_local const Step* onThisThread = nullptr;
  /// A module pass runs alone, and may share out its work.
  static inline std::atomic<const Step*> onAllThreads = nullptr;
};

constexpr auto isModulePass = [](const PassInfo& pass) { return pass.runOnModule != nullptr; };

/// clang marks every function `optnone noinline` at -O0. Someone who names a pass wants it to run.
void removeOptNone(Module& module) {
  for (Function* function : module.functions())
    if (function->has(Attr::OptNone))
      function->setAttributes(
          function->attributes().without(module.context(), {Attr::OptNone, Attr::NoInline}));
}

/// No call of these intrinsics is left once a coroutine has been split.
bool isCoroutineExit(const Value* value) {
  const auto* function = value->as<Function>();
  return function &&
         (function->name().starts_with("llvm.coro.suspend") || function->name().starts_with("llvm.coro.end"));
}

/// Passes know a coroutine by its attribute, which a frontend may leave for LLVM's first pass to add.
void markCoroutines(Module& module) {
  if (std::ranges::none_of(module.functions(), isCoroutineExit)) return;
  Context& context = module.context();
  const Attribute mark = context.dialect.version >= info(Attr::PresplitCoroutine).sinceVersion
                             ? Attribute{.kind = Attr::PresplitCoroutine}
                             : Attribute{.kind = Attr::String, .text = "0", .key = "coroutine.presplit"};
  for (Function* function : module.definitions())
    forEachInstruction(*function, [&](const Instruction* call) {
      if (!call->isCall() || !isCoroutineExit(call->callee()) || isUnsplitCoroutine(*function)) return;
      function->setAttributes(function->attributes().with(context, mark));
      module.isChanged = true;
    });
}

/// `run` runs some stages, and says whether they changed anything. So does this.
bool runGroup(const Stage& stage, FunctionRef<bool(std::span<const Stage>)> run) {
  const std::span<const Stage> members = stage.members;
  if (stage.group == Stage::Group::IfChanged) {
    const bool changed = !members.empty() && run(members.first(1));
    if (changed) run(members.subspan(1));
    return changed;
  }
  unsigned rounds = 0;
  while (rounds < MostFixpointRounds && run(members)) ++rounds;
  return rounds != 0;
}

class Runner {
public:
  Runner(Module& module, const RunOptions& options)
      : module_(module), options_(options), vocabulary_(module, options.passes.labSubset),
        threads_(options.observers.empty() ? options.passes.threads : 1),
        totals_(threads_, std::vector<PassTotals>(passTable().size())) {}

  /// Returns whether anything changed.
  bool runOnModule(std::span<const Stage> stages) {
    bool changed = false;
    while (!stages.empty()) {
      const size_t functionStages =
          std::ranges::find_if(stages,
                               [](const Stage& stage) { return anyPass({&stage, 1}, isModulePass); }) -
          stages.begin();
      if (functionStages != 0) {
        changed |= runOnEachFunction(stages.first(functionStages), functionStages != stages.size());
      } else if (const Stage& stage = stages[0]; stage.pass) {
        indexGlobalOperands();
        Task task{.remarks = std::move(remarks_)};
        changed |= runStep(stage, task) != Change::None;
        remarks_ = std::move(task.remarks);
      } else {
        changed |= runGroup(stage, [&](std::span<const Stage> members) { return runOnModule(members); });
      }
      module_.adoptPending();
      stages = stages.subspan(std::max<size_t>(functionStages, 1));
    }
    return changed;
  }

  RunRecord finish() {
    RunRecord record{std::move(totals_[0]), std::move(remarks_)};
    for (const std::vector<PassTotals>& others : std::span(totals_).subspan(1)) {
      for (size_t row = 0; row < others.size(); ++row) {
        PassTotals& sum = record.totals[row];
        sum.runs += others[row].runs;
        sum.changes += others[row].changes;
        sum.time += others[row].time;
        for (const auto& [what, amount] : others[row].counters) sum.counters[what] += amount;
      }
    }
    return record;
  }

private:
  /// What the steps on one function share.
  struct Task {
    Function* function = nullptr;
    FunctionAnalyses* analyses = nullptr;
    unsigned worker = 0;
    std::vector<Remark> remarks = {};
    /// The stages that found nothing to do in the function as it now is.
    std::vector<const Stage*> idle = {};
  };

  /// For the bodies that the last module pass changed. The next would do it by itself, but on one thread.
  void indexGlobalOperands() const {
    const std::vector<Function*> functions = module_.definitions();
    parallelFor(functions.size(), threads_,
                [&](size_t index, unsigned) { functions[index]->globalOperands(); });
  }

  bool runOnEachFunction(std::span<const Stage> stages, bool precedesModulePass) {
    const bool calleeFirst = anyPass(stages, [](const PassInfo& pass) { return pass.looksAtCallees(); });
    const Schedule schedule(module_, calleeFirst);
    const std::vector<Function*>& functions = schedule.functions();
    std::vector<std::vector<Remark>> remarks(functions.size());
    std::vector<uint8_t> changed(functions.size());
    schedule.run(threads_, [&](size_t index, unsigned worker) {
      Function& function = *functions[index];
      FunctionAnalyses analyses(function);
      Task task{&function, &analyses, worker};
      changed[index] = runOnFunction(stages, task);
      // Both are cheap while the body is in the cache.
      if (precedesModulePass) {
        function.compact();
        function.globalOperands();
      }
      remarks[index] = std::move(task.remarks);
    });
    // A lab's back end need not know attributes, so there they stay miniopt's own knowledge.
    for (Function* function : functions)
      if (function->inferred.signature && !vocabulary_.isRestricted())
        function->setSignature(std::exchange(function->inferred.signature, nullptr));
    for (std::vector<Remark>& ofFunction : remarks)
      std::ranges::move(ofFunction, std::back_inserter(remarks_));
    return std::ranges::count(changed, true) != 0;
  }

  bool runOnFunction(std::span<const Stage> stages, Task& task) {
    bool changed = false;
    for (const Stage& stage : stages) {
      if (!stage.pass) {
        changed |=
            runGroup(stage, [&](std::span<const Stage> members) { return runOnFunction(members, task); });
      } else if (stage.pass->runsOnOptNone() || !task.function->has(Attr::OptNone)) {
        changed |= runStep(stage, task) != Change::None;
      }
    }
    return changed;
  }

  Change runStep(const Stage& stage, Task& task) {
    Step step{*stage.pass, module_, task.function};
    for (Observer* observer : options_.observers)
      if (!observer->allows(step)) return Change::None;
    for (Observer* observer : options_.observers) observer->before(step);

    const size_t earlierRemarks = task.remarks.size();
    const auto isSame = [&](const Stage* other) {
      return other->pass == stage.pass && other->parameters == stage.parameters;
    };
    const bool isIdle = !stage.pass->onlyLooks() && std::ranges::any_of(task.idle, isSame);
    const auto start = options_.observers.empty() ? std::chrono::steady_clock::time_point()
                                                  : std::chrono::steady_clock::now();
    const Change change = isIdle ? Change::None : runGuarded(stage, step, task);
    if (!options_.observers.empty()) step.time = std::chrono::steady_clock::now() - start;
    if (change != Change::None)
      task.idle.clear();
    else if (!isIdle)
      task.idle.push_back(&stage);

    for (Observer* observer : options_.observers)
      observer->after(step, change, std::span(task.remarks).subspan(earlierRemarks));
    return change;
  }

  Change runGuarded(const Stage& stage, const Step& step, Task& task) {
    const RunningStep running(step);
    try {
      const Change change = runPass(stage, task);
      if (options_.verifyEach && change != Change::None)
        task.function ? hideRefusedOperands(*task.function) : hideRefusedOperands(module_, threads_);
      if (options_.verifyEach) verify(step);
      return change;
    } catch (const std::bad_alloc&) {
      throw;
    } catch (const std::exception& error) {
      throw PassFailure(fmt::format("{} failed: {}", step.describe(), error.what()));
    } catch (const Diagnostic& error) {
      throw PassFailure(fmt::format("{} failed: {}", step.describe(), error.message));
    }
  }

  Change runPass(const Stage& stage, Task& task) {
    const PassInfo& pass = *stage.pass;
    const bool isMeasured =
        options_.measures && (!task.function || options_.passes.showsFunction(*task.function));
    PassTotals* totals = isMeasured ? &totals_[task.worker][&pass - passTable().data()] : nullptr;
    const auto start = totals ? std::chrono::steady_clock::now() : std::chrono::steady_clock::time_point();
    PassContext context(
        options_.passes, vocabulary_, stage.parameters, task.analyses,
        Journal(pass.name, totals ? &totals->counters : nullptr, &task.remarks, options_.explains));
    const Change change =
        task.function ? pass.runOnFunction(*task.function, context) : pass.runOnModule(module_, context);

    if (change != Change::None && task.function) task.function->finishPass(change == Change::ControlFlow);
    if (change == Change::ControlFlow && task.function) task.analyses->invalidate();
    if (change != Change::None && !task.function)
      for (Function* function : module_.definitions()) function->finishPass(change == Change::ControlFlow);
    if (totals) {
      ++totals->runs;
      totals->changes += change == Change::None ? 0 : 1;
      totals->time += std::chrono::steady_clock::now() - start;
    }
    return change;
  }

  void verify(const Step& step) const {
    Diagnostics faults;
    if (step.function) {
      verifyFunction(*step.function, Scrutiny::Changed, faults);
    } else {
      verifyGlobals(module_, faults);
      verifyFunctions(module_.functions(), Scrutiny::Changed, threads_, faults);
    }
    if (faults.hasErrors()) throw InvalidResult(faults.all()[0].message);
  }

  Module& module_;
  const RunOptions& options_;
  Vocabulary vocabulary_;
  unsigned threads_;
  std::vector<std::vector<PassTotals>> totals_; ///< One list for each thread.
  std::vector<Remark> remarks_;
};

} // namespace

std::string Step::describe() const {
  return fmt::format("{} on {}", pass.name, function ? nameOf(function) : "the module");
}

const Step* currentStep() { return RunningStep::current(); }

RunRecord runPipeline(Module& module, const Pipeline& pipeline, const RunOptions& options) {
  const auto optimizes = [](const PassInfo& pass) {
    return !pass.onlyLooks() && !isOneOf(pass.name, "strip-debug always-inline");
  };
  if (anyPass(pipeline, [](const PassInfo& pass) { return !pass.onlyLooks(); })) markCoroutines(module);
  if (anyPass(pipeline, optimizes)) {
    if (!options.passes.respectOptNone) removeOptNone(module);
    forgetPointees(module, options.passes.threads);
    exposeDivisions(module);
  }
  const auto readsBackStores = [](const PassInfo& pass) {
    return isOneOf(pass.name, "loop-interchange loop-vectorize");
  };
  if (anyPass(pipeline, readsBackStores)) forgetWriteOnlyCallers(module, options.passes.threads);
  const std::vector<Function*> definitions = module.definitions();
  const bool onlyHasNoInline =
      definitions.size() > 1 && std::ranges::all_of(definitions, [](const Function* function) {
        return function->has(Attr::NoInline) && !function->has(Attr::OptNone);
      });
  RunOptions chosen = options;
  chosen.passes.spillsAddresses =
      anyPass(pipeline, [](const PassInfo& pass) { return pass.name == "reg2mem"; });
  Runner runner(module, chosen);
  module.isChanged |= runner.runOnModule(pipeline);
  if (module.isChanged) addMissingCallLocations(module);
  if (module.isChanged) hideRefusedOperands(module, options.passes.threads);
  RunRecord record = runner.finish();
  if (!options.passes.ignoreNoInline &&
      anyPass(pipeline, [](const PassInfo& pass) { return pass.name == "inline"; }) && onlyHasNoInline)
    record.remarks.push_back(
        {Remark::Kind::Warning, "inline", "", nullptr,
         errorAt(NoOffset, "nothing is inlined, since every function is marked 'noinline'")
             .hint(
                 "clang's -disable-O0-optnone leaves that mark; pass --ignore-noinline, or drop the flag")});
  return record;
}

} // namespace miniopt
