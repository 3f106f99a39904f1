// memoize: lets a function that calls itself several times look up the results that it has computed before.
//
//   f(n) = n < 2 ? n : f(n - 1) + f(n - 2)   =>   f.memo(n) = n in table ? table[n] : table[n] = ...
//
// That turns an exponential tree of calls into dynamic programming.
//   1. Find the functions that write nothing, and in which one call of themselves can follow another.
//   2. Make a copy that calls itself and uses a table (memo_table.h). It falls back on the original.
//   3. Let all other functions call the copy. If the result depends on more than the key, as on memory, they
//      first make the entries stale: nothing is written until that call returns.
//   4. The copy writes memory, so take the attributes that deny it from all that lead there.
//
// The table has no lock. So the module must be a whole program in which no function's address is taken, as
// globalopt finds out: then no thread or signal handler runs its code.
#include "analysis/global_uses.h"
#include "ir/effects.h"
#include "transforms/ipo/body_copy.h"
#include "transforms/ipo/memo_table.h"
#include "transforms/ipo/parameters.h"
#include "transforms/pass.h"
#include "transforms/utils/control_flow.h"

namespace miniopt {
namespace {

// Each costs a walk over the module, and its table some megabytes of address space.
constexpr size_t MostFunctions = 8;
// Each is hashed and compared in every call, and so many seldom repeat together.
constexpr size_t MostKeys = 6;
// A smaller address space has no room for a table.
constexpr unsigned NarrowestAddress = 32;

struct Candidate {
  Function* function;
  /// The result may depend on memory, or on a parameter that is not in the key.
  bool goesStale;
};

bool isSelfCall(const Instruction* call) { return call->isCall() && call->callee() == call->function(); }

std::vector<Instruction*> selfCallsOf(const Function& function) {
  std::vector<Instruction*> calls;
  for (const auto& [global, use] : function.globalOperands())
    if (global == &function) calls.push_back(use->user());
  return calls;
}

/// Otherwise the calls form a chain, in which no arguments can repeat.
bool canFollowOneAnother(std::span<Instruction* const> calls) {
  HashSet<const Block*> calling;
  std::vector<const Block*> pending;
  for (const Instruction* call : calls) {
    if (!calling.insert(call->block()).second) return true;
    pending.push_back(call->block());
  }
  HashSet<const Block*> seen;
  while (!pending.empty()) {
    const Block* block = pending.back();
    pending.pop_back();
    for (const Block* next : block->successors()) {
      if (calling.contains(next)) return true;
      if (seen.insert(next).second) pending.push_back(next);
    }
  }
  return false;
}

/// Whether to skip it would be noticed, or no code may be added after it.
bool mustRun(const Instruction* instruction) {
  if (mustPrecedeReturn(instruction) || inspectsFrame(instruction)) return true;
  if (isSelfCall(instruction)) return !instruction->signature().bundles.empty();
  return mayWrite(instruction);
}

bool isKey(const Argument* parameter) { return MemoTable::holds(parameter->type()); }

bool passesUnchanged(const Instruction* call, const Argument* parameter) {
  const unsigned index = parameter->index();
  // Without `noundef`, an attribute such as `nonnull` may turn the argument into poison.
  const bool mayPoison =
      !call->signature().parameters[index].empty() && !call->argumentHas(index, Attr::NoUndef);
  return call->argument(index) == parameter && !mayPoison;
}

/// Empty if there is none.
std::string_view obstacleTo(const Function& function, std::span<Instruction* const> calls) {
  if (!MemoTable::holds(function.resultType())) return "its result is no number of up to 64 bits";
  const auto keyCount = static_cast<size_t>(std::ranges::count_if(function.arguments(), isKey));
  if (keyCount > MostKeys || function.valueType()->isVariadic()) return "it has too many parameters";
  for (const Argument* parameter : function.arguments()) {
    if (isKey(parameter)) continue;
    const auto passesItOn = [&](const Instruction* call) { return passesUnchanged(call, parameter); };
    if (isPassedOnStack(parameter->attributes()) || !std::ranges::all_of(calls, passesItOn))
      return "a parameter that is no number changes from call to call";
  }
  for (const Block* block : function.blocks())
    if (std::ranges::any_of(block->instructions(), mustRun)) return "it does more than give a result";
  return {};
}

bool dependsOnMoreThanKey(const Function& function) {
  bool readsMemory = false;
  forEachInstruction(function, [&](const Instruction* instruction) {
    readsMemory |= !isSelfCall(instruction) && mayRead(instruction);
  });
  return readsMemory || !std::ranges::all_of(function.arguments(), isKey);
}

/// The functions from which a call of `callee` can be reached. Its calls of itself do not count.
std::vector<Function*> findCallers(const Function& callee, const GlobalUses& uses) {
  std::vector<Function*> callers;
  HashSet<const Global*> seen;
  const auto addCallersOf = [&](const Function* function) {
    for (const GlobalUses::Mention& mention : uses.of(function))
      if (mention.holder != function && seen.insert(mention.holder).second)
        callers.push_back(mention.holder->as<Function>());
  };
  addCallersOf(&callee);
  for (size_t next = 0; next < callers.size(); ++next) addCallersOf(callers[next]);
  return callers;
}

const Signature* allowingWrites(Signature signature, Context& context) {
  const AttributeSet attributes = signature.function.without(context, {Attr::Speculatable});
  signature.function = attributes.withMemory(context, MemoryEffects::unknown());
  return signature.intern();
}

/// On the function, and on each call of it.
void allowWrites(Function& function, const GlobalUses& uses) {
  function.setSignature(allowingWrites(function.signature(), function.context()));
  for (const GlobalUses::Mention& mention : uses.of(&function)) {
    Instruction* call = mention.use->user();
    call->setSignature(allowingWrites(call->signature(), function.context()));
  }
}

class Memoizer {
public:
  Memoizer(Module& module, ModuleContext& context) : module_(module), context_(context) {}

  void run() {
    // All are judged before any is changed, since a caller of a copy writes memory.
    std::vector<Candidate> candidates;
    for (Function* function : module_.definitions()) {
      if (!isCandidate(*function)) continue;
      if (candidates.size() == MostFunctions) {
        refuse(*function, "there are enough tables");
        break;
      }
      candidates.push_back({function, dependsOnMoreThanKey(*function)});
    }
    for (const Candidate& candidate : candidates) memoize(candidate);
  }

private:
  void refuse(const Function& function, std::string_view reason) const {
    context_.missed(&function, "the results of {} are not kept in a table: {}", &function, reason);
  }

  bool isCandidate(const Function& function) const {
    const std::vector<Instruction*> calls = selfCallsOf(function);
    if (!wantsFastCode(function) || !canFollowOneAnother(calls)) return false;
    const std::string_view obstacle = obstacleTo(function, calls);
    if (!obstacle.empty()) refuse(function, obstacle);
    return obstacle.empty();
  }

  void memoize(const Candidate& candidate) {
    Function& original = *candidate.function;
    const std::string copyName = fmt::format("{}.memo", original.name());
    const std::string tableName = copyName + ".table";
    if (module_.findGlobal(copyName) || module_.findGlobal(tableName))
      return refuse(original, "it seems to have one");
    if (!mayBeCopied(original, UsesByName(module_))) return refuse(original, "it cannot be copied");
    const GlobalUses uses(module_);
    const std::vector<Function*> callers = findCallers(original, uses);
    // The inner call could leave entries for other pointers, or for other contents of a caller's locals.
    if (std::ranges::count(callers, &original) != 0)
      return refuse(original, "it also calls itself through another function");

    Function& copy = *addInternalCopy(original, module_.context().saveText(copyName));
    const MemoTable table(original, module_.context().saveText(tableName));
    forEachInstruction(copy, [&](Instruction* call) {
      if (call->isCall() && call->callee() == &original) call->setOperand(0, &copy);
    });
    table.serve(copy);
    copy.finishPass();
    for (const auto& [holder, use] : uses.of(&original)) {
      if (holder == &original) continue;
      use->set(&copy);
      if (candidate.goesStale) table.forgetBefore(use->user());
    }

    const GlobalUses usesAfterwards(module_);
    allowWrites(copy, usesAfterwards);
    for (Function* caller : callers) allowWrites(*caller, usesAfterwards);
    context_.done(&original, "the results of {} are kept in a table, for as long as that pays", &original);
    context_.count("functions memoized");
  }

  Module& module_;
  ModuleContext& context_;
};

} // namespace

void runMemoize(Module& module, ModuleContext& context) {
  if (!context.facts.isClosed || module.context().indexType()->width() < NarrowestAddress) return;
  if (context.vocabulary.isRestricted() || !context.vocabulary.allows(Opcode::Freeze)) return;
  Memoizer(module, context).run();
}

} // namespace miniopt
