// Tries one small change after another, and keeps each after which the two still differ.
#include "prove/testing/counterexample.h"

#include "ir/module.h"

namespace miniopt::prove::testing {
namespace {

constexpr unsigned MostRounds = 3;
constexpr uint64_t MostStepsInAll = 5'000'000;
constexpr uint64_t StepsOfSettingUp = 300;

unsigned widthOr32(const Type* type) { return type ? widthOf(type) : 32; }

/// Simplest first. It ends before the datum itself.
std::vector<Datum> simplerThan(const Datum& datum, const Type* type) {
  if (datum.object)
    return datum.bits == 0 ? std::vector<Datum>() : std::vector<Datum>{{.object = datum.object}};
  const bool isKnown = datum.state == Datum::State::Known;
  const unsigned width = widthOr32(type);
  const Int128 value = asInteger(datum.bits, width).asSigned();
  std::vector<Datum> simpler;
  for (const Int128 small : std::initializer_list<Int128>{0, 1, -1, 2, -2, 3, -3, value / 256, value / 2}) {
    const bool isFloat = type && type->isFloat();
    const bool isLarge = small > 3 || small < -3;
    if ((isFloat && isLarge) || (type && type->isPointer() && small != 0)) continue;
    const UInt128 bits =
        isFloat ? fromReal(static_cast<double>(small), type) : static_cast<UInt128>(small) & maskOf(width);
    if (isKnown && bits == (datum.bits & maskOf(width))) break;
    simpler.push_back({.bits = bits});
  }
  return simpler;
}

class Shrinker {
public:
  Shrinker(Subject& subject, Finding& finding, Deadline deadline)
      : subject_(subject), finding_(finding), deadline_(deadline) {}

  void run() {
    attempt([](Scenario& scenario) { scenario.style = Scenario::Style::Zero; });
    for (unsigned round = 0; round < MostRounds; ++round) {
      hasImproved_ = false;
      dropParts();
      simplifyData();
      if (!hasImproved_) break;
    }
  }

private:
  bool isSpent() const { return steps_ > MostStepsInAll || std::chrono::steady_clock::now() > deadline_; }

  bool attempt(FunctionRef<void(Scenario&)> change) {
    if (isSpent()) return false;
    Scenario scenario = finding_.scenario;
    change(scenario);
    Trial trial(subject_, scenario, finding_.mostSteps);
    const bool differs = trial.run() == Trial::Verdict::Different;
    steps_ += StepsOfSettingUp + trial.original.stepsTaken() + trial.changed.stepsTaken() +
              10 * scenario.memory.size();
    if (!differs || (finding_.difference.isConclusive && !trial.difference.isConclusive)) return false;
    // A wrong number is plainer than any other kind of difference.
    if (finding_.difference.kind == "result" && trial.difference.kind != "result") return false;
    for (auto& [callee, replies] : scenario.replies)
      replies.resize(std::min(replies.size(), trial.repliesUsed[callee]));
    finding_.difference = trial.difference;
    finding_.scenario = std::move(scenario);
    return true;
  }

  /// What is still read comes back as zeros.
  void dropParts() {
    for (size_t count = finding_.scenario.memory.size(); count > 0; count /= 2) {
      for (size_t end = finding_.scenario.memory.size(); end >= count; end -= count) {
        end = std::min(end, finding_.scenario.memory.size());
        if (end < count || isSpent()) break;
        attempt([&](Scenario& scenario) {
          scenario.memory.erase(scenario.memory.begin() + static_cast<ptrdiff_t>(end - count),
                                scenario.memory.begin() + static_cast<ptrdiff_t>(end));
        });
      }
    }
    for (const auto& [name, replies] : Scenario(finding_.scenario).replies) {
      const std::string& callee = name;
      for (size_t index = 0; index < std::min(replies.size(), finding_.scenario.replies[callee].size());
           ++index) {
        const auto replyIn = [&](Scenario& scenario) -> Reply& { return scenario.replies[callee][index]; };
        if (replies[index].writes.empty() && replies[index].ending == Reply::Ending::Returns) continue;
        if (attempt([&](Scenario& scenario) { replyIn(scenario) = {replyIn(scenario).result}; })) continue;
        if (!attempt([&](Scenario& scenario) { replyIn(scenario).writes.clear(); }))
          attempt([&](Scenario& scenario) { replyIn(scenario).ending = Reply::Ending::Returns; });
      }
    }
  }

  void simplifyData() {
    const Function& function = subject_.question.original;
    for (size_t index = 0; !isSpent(); ++index) {
      const auto data = dataOf(finding_.scenario, function);
      if (index >= data.size()) return;
      for (const Datum& simpler : simplerThan(*data[index].first, data[index].second)) {
        if (!attempt([&](Scenario& scenario) { *dataOf(scenario, function)[index].first = simpler; }))
          continue;
        hasImproved_ = true;
        break;
      }
    }
  }

  Subject& subject_;
  Finding& finding_;
  Deadline deadline_;
  uint64_t steps_ = 0;
  bool hasImproved_ = false;
};

} // namespace

std::vector<std::pair<Datum*, const Type*>> dataOf(Scenario& scenario, const Function& function) {
  std::vector<std::pair<Datum*, const Type*>> data;
  const auto addRow = [&](std::vector<Datum>& row, const Type* type) {
    const Types scalars = type ? scalarsOf(type) : Types();
    for (size_t index = 0; index < row.size(); ++index)
      data.emplace_back(&row[index], index < scalars.size() ? scalars[index] : nullptr);
  };
  const auto addPieces = [&](std::vector<Piece>& pieces) {
    for (Piece& piece : pieces) data.emplace_back(&piece.value, typeOf(piece, function));
  };
  for (const Argument* parameter : function.arguments())
    addRow(scenario.arguments[parameter->index()], parameter->type());
  for (auto& [callee, replies] : scenario.replies) {
    for (Reply& reply : replies) {
      addRow(reply.result, resultTypeOf(callee, function));
      addPieces(reply.writes);
    }
  }
  addPieces(scenario.memory);
  return data;
}

const Type* typeOf(const Piece& piece, const Function& function) {
  if (piece.type) return piece.type;
  return piece.value.object ? function.context().pointerType() : function.context().intType(8 * piece.bytes);
}

const Type* resultTypeOf(const std::string& callee, const Function& function) {
  const Global* global = function.module().findGlobal(std::string_view(callee).substr(1));
  return global && global->is<Function>() ? global->as<Function>()->resultType() : nullptr;
}

void shrink(Subject& subject, Finding& finding, Deadline deadline) {
  Shrinker(subject, finding, deadline).run();
}

} // namespace miniopt::prove::testing
