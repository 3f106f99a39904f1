#include "pipeline/runner.h"

#include "analysis/verifier/verifier.h"
#include "ir/fingerprint.h"
#include "ir/names.h"
#include "pipeline/around_passes.h"
#include "pipeline/parameters.h"
#include "pipeline/schedule.h"
#include "pipeline/spent_bodies.h"
#include "support/check.h"
#include "support/hash_map.h"
#include "support/parallel.h"
#include "support/process.h"
#include "transforms/utils/call_operands.h"

#include <atomic>

namespace miniopt {
namespace {

// Passes that undo each other's work would otherwise never stop.
constexpr unsigned MostFixpointRounds = 100;

/// Makes a step known to `currentStep` while it runs.
class RunningStep {
public:
  explicit RunningStep(const Step& step)
      : outer_(std::exchange(onThisThread, &step)), isShared_(!step.function && ownsProcess()) {
    if (isShared_) onAllThreads = &step;
  }
  RunningStep(const RunningStep&) = delete;
  RunningStep& operator=(const RunningStep&) = delete;
  ~RunningStep() {
    if (isShared_) onAllThreads = nullptr;
    onThisThread = outer_;
  }

  static const Step* current() { return onThisThread ? onThisThread : onAllThreads.load(); }

private:
  static inline thread_local const Step* onThisThread = nullptr;
  /// A module pass runs alone, and may share out its work.
  static inline std::atomic<const Step*> onAllThreads = nullptr;

  const Step* outer_; ///< A plugin may run passes on a module of its own.
  bool isShared_;
};

constexpr auto isModulePass = [](const PassInfo& pass) { return pass.runOnModule != nullptr; };

/// A plugin's pass may come to name any function, or fail and leave the module to its caller.
constexpr auto isAddedPass = [](const PassInfo& pass) { return findPass(pass.name) != &pass; };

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

void addTo(PassTotals& sum, const PassTotals& part) {
  sum.runs += part.runs;
  sum.changes += part.changes;
  sum.time += part.time;
  for (const auto& [what, amount] : part.counters) sum.counters[what] += amount;
}

class Runner {
public:
  Runner(Module& module, const RunOptions& options)
      : module_(module), options_(options), vocabulary_(module, options.passes.subset),
        threads_(options.observers.empty() ? options.passes.threads : 1), totals_(threads_) {
    module.context().lendFacts(&facts_);
  }
  Runner(const Runner&) = delete;
  Runner& operator=(const Runner&) = delete;
  ~Runner() { module_.context().lendFacts(nullptr); }

  /// Stages of one pass with the same parameters get the same number.
  void numberStages(std::span<const Stage> stages) {
    for (const Stage& stage : stages) {
      numberStages(stage.members);
      if (!stage.pass) continue;
      const auto isSame = [&](const Stage* other) {
        return other->pass == stage.pass && other->parameters == stage.parameters;
      };
      const size_t number = std::ranges::find_if(distinctStages_, isSame) - distinctStages_.begin();
      if (number == distinctStages_.size()) distinctStages_.push_back(&stage);
      stageNumbers_[&stage] = number;
    }
    for (std::vector<PassTotals>& ofThread : totals_) ofThread.resize(distinctStages_.size());
  }

  /// Returns whether anything changed.
  bool runOnModule(std::span<const Stage> stages) {
    bool changed = false;
    while (!stages.empty()) {
      const size_t functionStages =
          std::ranges::find_if(stages,
                               [](const Stage& stage) { return anyPass({&stage, 1}, isModulePass); }) -
          stages.begin();
      if (functionStages != 0) {
        changed |= runOnEachFunction(stages.first(functionStages), stages.subspan(functionStages));
      } else if (const Stage& stage = stages[0]; stage.pass) {
        changed |= runModulePass(stage);
      } else {
        changed |= runGroup(stage, [&](std::span<const Stage> members) { return runOnModule(members); });
      }
      module_.adoptPending();
      stages = stages.subspan(std::max<size_t>(functionStages, 1));
    }
    return changed;
  }

  void runFunctionByFunction(std::span<const Stage> stages, std::span<Function* const> functions,
                             FunctionVisitor visit) {
    prepareFacts(stages);
    lastRuns_.resize(module_.globalIdLimit());
    std::vector<std::vector<Remark>> remarks(module_.globalIdLimit());
    parallelFor(functions.size(), threads_, [&](size_t index, unsigned worker) {
      Function& function = *functions[index];
      visit(function, worker, [&] { return runTask(stages, function, worker, remarks[function.id()]); });
    });
    module_.adoptPending();
    addRemarks(remarks);
  }

  RunRecord finish(const Pipeline& pipeline) {
    std::ranges::move(warnOfIgnoredWords(pipeline), std::back_inserter(remarks_));
    RunRecord record{{}, std::move(remarks_)};
    for (const PassInfo& pass : passTable()) record.totals.push_back({&pass});
    for (size_t number = 0; number < distinctStages_.size(); ++number) {
      const PassInfo* pass = distinctStages_[number]->pass;
      const auto row = std::ranges::find(record.totals, pass, &PassTotals::pass);
      PassTotals& sum = row != record.totals.end() ? *row : record.totals.emplace_back(PassTotals{pass});
      for (const std::vector<PassTotals>& ofThread : totals_) addTo(sum, ofThread[number]);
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
    /// By stage number: it found nothing to do in the function as it now is.
    std::vector<bool> isIdle = {};
  };

  /// Before stages run, so that none of them counts on what one of them makes untrue.
  void prepareFacts(std::span<const Stage> stages) {
    facts_.cover(module_);
    if (anyPassLacks(stages, trait::KeepsSummaries)) facts_.forgetSummaries();
    if (anyPassLacks(stages, trait::KeepsAddresses)) facts_.forgetAddresses();
  }

  bool runModulePass(const Stage& stage) {
    indexGlobalOperands();
    prepareFacts({&stage, 1});
    Task task{.remarks = std::move(remarks_)};
    const bool changed = runStep(stage, task);
    remarks_ = std::move(task.remarks);
    if (stage.pass->has(trait::DropsUnused))
      MINIOPT_CHECK(std::ranges::all_of(module_.definitions(), &Function::entry));
    return changed;
  }

  /// For the bodies that the last module pass changed. The next would do it by itself, but on one thread.
  void indexGlobalOperands() const {
    const std::vector<Function*> functions = module_.definitions();
    parallelFor(functions.size(), threads_,
                [&](size_t index, unsigned) { functions[index]->globalOperands(); });
  }

  bool runOnEachFunction(std::span<const Stage> stages, std::span<const Stage> later) {
    prepareFacts(stages);
    lastRuns_.resize(module_.globalIdLimit());
    const bool calleesFirst = anyPassHas(stages, trait::CalleesFirst);
    facts_.areSignaturesPending |= calleesFirst;
    const Schedule schedule(module_, facts_, calleesFirst);
    const std::vector<Function*>& functions = schedule.functions();
    std::vector<std::vector<Remark>> remarks(functions.size());
    std::vector<uint8_t> changed(functions.size());
    const unsigned threads = anyPassHas(stages, trait::OneThread) ? 1 : threads_;
    std::optional<SpentBodies> spent;
    if (calleesFirst && !anyPass(stages, isAddedPass) && mayFreeUnusedBefore(later)) spent.emplace(module_);
    schedule.run(threads, [&](size_t index, unsigned worker) {
      Function& function = *functions[index];
      changed[index] = runTask(stages, function, worker, remarks[index]);
      if (later.empty()) return;
      // For the module pass that follows. Both are cheap while the body is in the cache.
      function.compact();
      function.globalOperands();
      if (spent) spent->noteFinished(function);
    });
    // A lab's back end need not know attributes, so there they stay miniopt's own knowledge.
    if (!vocabulary_.isRestricted()) publishSignatures(functions);
    addRemarks(remarks);
    return std::ranges::count(changed, true) != 0;
  }

  void addRemarks(std::span<std::vector<Remark>> byFunction) {
    for (std::vector<Remark>& ofFunction : byFunction)
      std::ranges::move(ofFunction, std::back_inserter(remarks_));
  }

  /// An observer may look at the whole module after any step.
  bool mayFreeUnusedBefore(std::span<const Stage> later) const {
    const PassInfo* next = later.empty() ? nullptr : later[0].pass;
    return next && next->has(trait::DropsUnused) && options_.observers.empty();
  }

  bool runTask(std::span<const Stage> stages, Function& function, unsigned worker,
               std::vector<Remark>& remarks) {
    FunctionAnalyses analyses(function);
    Task task{.function = &function, .analyses = &analyses, .worker = worker};
    task.isIdle.resize(distinctStages_.size());
    lastRuns_[function.id()].resize(distinctStages_.size());
    const bool changed = runOnFunction(stages, task);
    remarks = std::move(task.remarks);
    return changed;
  }

  void publishSignatures(std::span<Function* const> functions) {
    facts_.areSignaturesPending = false;
    for (Function* function : functions) {
      const Signature* inferred = std::exchange(facts_.toEdit(*function).summary.signature, nullptr);
      if (!inferred) continue;
      function->setSignature(inferred);
      function->finishPass();
    }
  }

  bool runOnFunction(std::span<const Stage> stages, Task& task) {
    bool changed = false;
    for (const Stage& stage : stages) {
      if (!stage.pass) {
        changed |=
            runGroup(stage, [&](std::span<const Stage> members) { return runOnFunction(members, task); });
      } else if (stage.pass->has(trait::RunsOnOptNone) || !task.function->has(Attr::OptNone)) {
        changed |= runStep(stage, task);
      }
    }
    return changed;
  }

  /// Returns whether the IR changed.
  bool runStep(const Stage& stage, Task& task) {
    Step step{*stage.pass, module_, task.function};
    if (options_.observers.empty()) {
      runGuarded(stage, step, task);
      return step.changedIr;
    }
    for (Observer* observer : options_.observers)
      if (!observer->allows(step)) return false;
    for (Observer* observer : options_.observers) observer->before(step);

    const size_t earlierRemarks = task.remarks.size();
    const auto start = std::chrono::steady_clock::now();
    runGuarded(stage, step, task);
    step.time = std::chrono::steady_clock::now() - start;
    for (Observer* observer : options_.observers)
      observer->after(step, std::span(task.remarks).subspan(earlierRemarks));
    return step.changedIr;
  }

  void runGuarded(const Stage& stage, Step& step, Task& task) {
    const unsigned number = stageNumbers_.at(&stage);
    if (task.function && task.isIdle[number]) return;
    const RunningStep running(step);
    try {
      step.changedIr = runMeasured(stage, number, task);
      if (options_.verifyEach && step.changedIr && task.function) hideRefusedOperands(*task.function);
      if (options_.verifyEach && step.changedIr && !task.function) hideRefusedOperands(module_, threads_);
      if (options_.verifyEach) verify(step, task);
    } catch (const std::bad_alloc&) {
      throw;
    } catch (const PluginFailure& error) {
      throw PluginFailure(fmt::format("{} failed: {}", step.describe(), error.what()));
    } catch (const std::exception& error) {
      throw PassFailure(fmt::format("{} failed: {}", step.describe(), error.what()));
    } catch (const Diagnostic& error) {
      throw PassFailure(fmt::format("{} failed: {}", step.describe(), error.message));
    }
  }

  bool runMeasured(const Stage& stage, unsigned number, Task& task) {
    const PassInfo& pass = *stage.pass;
    const bool isMeasured =
        options_.measures && (!task.function || options_.passes.showsFunction(*task.function));
    PassTotals* totals = isMeasured ? &totals_[task.worker][number] : nullptr;
    const auto start = totals ? std::chrono::steady_clock::now() : std::chrono::steady_clock::time_point();
    const Journal journal(pass.name, totals ? &totals->counters : nullptr, &task.remarks, options_.explains);
    const PassContext common(options_.passes, vocabulary_, stage.parameters, journal);
    const bool changed =
        task.function ? callOnFunction(pass, number, common, task) : callOnModule(pass, common);
    if (totals) {
      ++totals->runs;
      totals->changes += changed ? 1 : 0;
      totals->time += std::chrono::steady_clock::now() - start;
    }
    return changed;
  }

  bool callOnModule(const PassInfo& pass, const PassContext& common) {
    ModuleContext context(common, facts_);
    const uint64_t before = fingerprintOf(module_);
    pass.runOnModule(module_, context);
    for (Function* function : module_.functions()) function->finishPass();
    return fingerprintOf(module_) != before;
  }

  /// The fingerprint also covers the linkage and the like. It costs more than most passes that find nothing,
  /// so unless someone watches, those are left to the fingerprint of the whole run.
  uint64_t stateOf(const Function& function) const {
    const bool isWatched = options_.verifyEach || !options_.observers.empty();
    return isWatched ? fingerprintOf(function) : function.changes().edits();
  }

  bool callOnFunction(const PassInfo& pass, unsigned number, const PassContext& common, Task& task) {
    Function& function = *task.function;
    FunctionFacts& facts = facts_.toEdit(function);
    Moment& lastRun = lastRuns_[function.id()][number];
    const auto inferredSignature = [&] {
      return facts.summary.signature ? facts.summary.signature : &function.signature();
    };
    const Signature* signatureBefore = inferredSignature();
    const uint64_t stateBefore = stateOf(function);

    FunctionContext context(common, *task.analyses, facts, lastRun);
    pass.runOnFunction(function, context);

    const bool changed = stateOf(function) != stateBefore || inferredSignature() != signatureBefore;
    if (changed) {
      function.finishPass();
      task.analyses->dropOutdated();
      task.isIdle.assign(task.isIdle.size(), false);
      if (!pass.has(trait::KeepsSummaries)) facts.summary = {};
    }
    task.isIdle[number] = !changed && !pass.onlyLooks();
    lastRun = function.changes().now();
    return changed;
  }

  void verify(const Step& step, const Task& task) const {
    Diagnostics faults;
    if (step.function) {
      verifyFunction(*step.function, Scrutiny::Changed, faults);
    } else {
      verifyGlobals(module_, faults);
      verifyFunctions(module_.functions(), Scrutiny::Changed, threads_, faults);
    }
    if (faults.hasErrors()) throw InvalidResult(faults.all()[0].message);
    if (!step.function) return;
    if (const std::string_view analysis = task.analyses->findMismatch(); !analysis.empty())
      throw InternalError(fmt::format("the {} that is kept differs from a fresh one", analysis));
  }

  Module& module_;
  const RunOptions& options_;
  Vocabulary vocabulary_;
  unsigned threads_;
  std::vector<std::vector<PassTotals>> totals_; ///< By thread, then by stage number.
  std::vector<Remark> remarks_;
  Facts facts_;
  std::vector<const Stage*> distinctStages_;
  HashMap<const Stage*, unsigned> stageNumbers_;
  std::vector<std::vector<Moment>> lastRuns_; ///< By the function's id, then by stage number.
};

} // namespace

std::string Step::describe() const {
  return fmt::format("{} on {}", pass.name, function ? nameOf(function) : "the module");
}

const Step* currentStep() { return RunningStep::current(); }

RunRecord runPipeline(Module& module, const Pipeline& pipeline, const RunOptions& options) {
  prepareModule(module, pipeline, options.passes);
  const std::vector<Function*> definitions = module.definitions();
  const bool onlyHasNoInline =
      definitions.size() > 1 && std::ranges::all_of(definitions, [](const Function* function) {
        return function->has(Attr::NoInline) && !function->has(Attr::OptNone);
      });
  Runner runner(module, options);
  runner.numberStages(pipeline);
  const uint64_t before = fingerprintOf(module);
  runner.runOnModule(pipeline);
  module.isChanged |= fingerprintOf(module) != before;
  repairModule(module, options.passes);
  RunRecord record = runner.finish(pipeline);
  if (!options.passes.ignoreNoInline && anyPassHas(pipeline, trait::ObeysNoInline) && onlyHasNoInline)
    record.remarks.push_back(
        {Remark::Kind::Warning, "inline", "", nullptr,
         errorAt(NoOffset, "nothing is inlined, since every function is marked 'noinline'")
             .hint(
                 "clang's -disable-O0-optnone leaves that mark; pass --ignore-noinline, or drop the flag")});
  return record;
}

bool allowsOneFunctionAtATime(const Pipeline& pipeline) {
  return !anyPass(pipeline, [](const PassInfo& pass) {
    const bool looksFurther =
        isModulePass(pass) || pass.has(trait::CalleesFirst) || pass.has(trait::WaitsForAllBodies);
    return isAddedPass(pass) || looksFurther || pass.onlyLooks();
  });
}

RunRecord runFunctionByFunction(Module& module, const Pipeline& pipeline, const RunOptions& options,
                                std::span<Function* const> functions, FunctionVisitor visit) {
  Runner runner(module, options);
  runner.numberStages(pipeline);
  runner.runFunctionByFunction(pipeline, functions, visit);
  return runner.finish(pipeline);
}

} // namespace miniopt
