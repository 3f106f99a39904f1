#include "prove/symbolic/encoder.h"

namespace miniopt::prove {
namespace {

using Kind = LoopRound::Variable::Kind;

// A round from which there is certainly no way out does not count against the bound, so that a loop with a
// constant count is unrolled to its end. This many are enough for what loop-unroll takes on.
constexpr unsigned MostCertainRounds = 300;

bool saysMustProgress(const Instruction* branch) {
  const MetadataNode* pragmas = branch->attachment("llvm.loop");
  return pragmas && std::ranges::any_of(pragmas->fields, [](const MetadataField& field) {
           return field.node() && field.node()->tag() == "llvm.loop.mustprogress";
         });
}

bool mustProgress(const Loop& loop) {
  if (loop.header()->function()->has(Attr::MustProgress)) return true;
  return std::ranges::any_of(loop.header()->users(), [&](const Instruction* edge) {
    return loop.contains(edge->block()) && saysMustProgress(edge);
  });
}

} // namespace

void Encoder::unroll(const Loop& loop) {
  const std::vector<const Instruction*>& liveOut = active_->frame.infoOf(&loop).liveOut;
  std::vector<Row> lastValues(liveOut.size());
  unsigned countedRounds = 0;
  for (unsigned round = 0; !active_->incoming[loop.header()].empty(); ++round) {
    Edge entry = merge(std::exchange(active_->incoming[loop.header()], {}));
    const Term isEntered = entry.state.reach;
    if (countedRounds > setting_.approach.mostRounds || round > MostCertainRounds) {
      trace_.isCutOff = trace_.isCutOff || isEntered;
      break;
    }
    active_->incoming[loop.header()].push_back(std::move(entry));
    const size_t earlierExits = active_->exitsTaken[&loop];
    runBlocks(&loop);
    if (active_->exitsTaken[&loop] == earlierExits) continue;

    // After the loop, each value is that of the last round that was entered.
    ++countedRounds;
    for (size_t index = 0; index < liveOut.size(); ++index) {
      const Row& value = active_->values[liveOut[index]];
      Row& last = lastValues[index];
      if (!value.empty()) last = last.empty() ? value : choose(isEntered, value, last);
    }
  }
  for (size_t index = 0; index < liveOut.size(); ++index)
    active_->values[liveOut[index]] = std::move(lastValues[index]);
}

Scalar Encoder::loadedFrom(const Regions& regions, size_t region) {
  const Object& object = objects_.all()[region - 1];
  const Type* type = object.scalarType;
  const AccessType access{widthOf(type), type->isPointer(), object.alignment >= type->storeSize()};
  return histories_.read(regions[region], objects_.pointerTo(object).bits, access, values_);
}

Scalar& Encoder::placeOf(const LoopRound::Variable& variable, Edge& edge) const {
  return variable.kind == Kind::Phi ? edge.values[variable.index] : edge.state.cells[variable.index];
}

void Encoder::listVariables(LoopRound& round, const Edge& entry) {
  // gvn and licm keep such values in phis.
  for (size_t region = 1; region < round.regionsOnEntry.size() && side_ == Side::Original; ++region) {
    const Object& object = objects_.all()[region - 1];
    if (!round.regionsOnEntry[region] || !object.scalarType || object.isConstant(side_)) continue;
    round.variables.push_back({Kind::Loaded, region, loadedFrom(round.regionsOnEntry, region),
                               loadedFrom(round.currentRegions, region)});
  }
  for (size_t index = 0; index < entry.values.size(); ++index)
    round.variables.push_back({Kind::Phi, index, entry.values[index]});
  for (size_t index = 0; index < entry.state.cells.size(); ++index)
    if (entry.state.cells[index].exists())
      round.variables.push_back({Kind::Cell, index, entry.state.cells[index]});
}

void Encoder::encodeOneRound(const Loop& loop) {
  Edge entry = merge(std::exchange(active_->incoming[loop.header()], {}));
  if (entry.state.reach->isFalse()) return;
  const unsigned number = active_->frame.infoOf(&loop).number;
  const bool mustEnd = promises_.willReturn || active_->frame.function().has(Attr::WillReturn);
  LoopRound& round = trace_.loops[number];
  round = {.entryReach = entry.state.reach,
           .regionsOnEntry = entry.state.regions,
           .undefinedBefore = trace_.undefined.size(),
           .mustEnd = mustEnd,
           .mustProgress = mustEnd || mustProgress(loop) || promisesProgressAnew_};
  setting_.invariants->guessRegions(side_, number, round);
  listVariables(round, entry);
  setting_.invariants->guessVariables(side_, number, round);

  entry.state.regions = round.currentRegions;
  for (const LoopRound::Variable& variable : round.variables)
    if (variable.kind != Kind::Loaded) placeOf(variable, entry) = variable.current;
  active_->incoming[loop.header()].push_back(std::move(entry));
  const size_t earlierEvents = trace_.events.size();
  const unsigned outerLoop = std::exchange(innermostLoop_, number);
  runBlocks(&loop);
  innermostLoop_ = outerLoop;
  if (round.mustProgress && trace_.events.size() == earlierEvents) round.mustEnd = true;

  Edge back = merge(std::exchange(active_->incoming[loop.header()], {}));
  const bool goesRound = !back.state.reach->isFalse();
  round.backReach = back.state.reach;
  round.undefinedToEnd = trace_.undefined.size();
  round.nextRegions = goesRound ? back.state.regions : round.currentRegions;
  for (LoopRound::Variable& variable : round.variables) {
    if (variable.kind == Kind::Loaded)
      variable.next = loadedFrom(round.nextRegions, variable.index);
    else
      variable.next = goesRound ? placeOf(variable, back) : variable.current;
  }
}

} // namespace miniopt::prove
