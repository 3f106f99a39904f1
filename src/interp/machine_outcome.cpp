// Says how a run ended.
#include "interp/machine.h"

#include "interp/inspector.h"
#include "interp/watcher.h"
#include "ir/module.h"
#include "ir/names.h"
#include "support/text.h"

namespace miniopt {
namespace interp {
namespace {

constexpr size_t ShownFrames = 12;

SourceOffset offsetOfSite(const Value* site) { return site ? offsetOf(site) : NoOffset; }

int statusFor(Ending ending) {
  switch (ending) {
  case Ending::UndefinedBehaviour: return 70;
  case Ending::Unsupported: return 71;
  case Ending::Limit: return 72;
  default: return 134; // What a shell shows for SIGABRT.
  }
}

std::string whyPoison(const Operation& operation, std::span<const Scalar> operands) {
  const auto number = [&](size_t index) {
    return Integer(operation.widths[index], static_cast<Int128>(operands[index].bits));
  };
  const std::string_view name = info(operation.opcode).name;
  if (operation.opcode == Opcode::FPToSI || operation.opcode == Opcode::FPToUI)
    return fmt::format("{} does not fit i{}", toReal(operands[0].bits, operation.widths[0]),
                       operation.resultWidth);
  if (isShift(operation.opcode) && operands[1].bits >= operation.resultWidth)
    return fmt::format("an i{} is shifted by {}", operation.resultWidth, number(1).asSigned());
  if (isIntBinary(operation.opcode))
    return fmt::format("'{}' of {} and {} {}", name, number(0).asSigned(), number(1).asSigned(),
                       (operation.flags & flag::NoWrap) != 0 ? "overflows"
                                                             : "breaks the promise of its flag");
  return fmt::format("this '{}' breaks the promise of a flag", name);
}

} // namespace

void Machine::explainOrigin(Origin origin, Diagnostic& report) const {
  const Value* site = world.sites[origin.site()];
  if (origin.isPoison()) {
    const auto made = poisonings_.find(origin.site());
    report.note(offsetOfSite(site), "the poison comes from here{}",
                made == poisonings_.end() ? ""
                                          : ", where " + whyPoison(*made->second.first, made->second.second));
    report.hint("--no-poison lets arithmetic wrap, as the processor would");
  } else if (site && site->is(Opcode::Alloca)) {
    report.note(offsetOfSite(site), "it was read from {} before anything was stored there", nameOf(site));
  } else if (site) {
    const auto* instruction = site->as<Instruction>();
    const bool hasUndef =
        instruction && std::ranges::any_of(instruction->operands(), &Value::isUndefOrPoison);
    if (hasUndef)
      report.note(offsetOfSite(site), "it comes from an 'undef' here");
    else if (site->is(Opcode::Call))
      report.note(offsetOfSite(site), "it comes from this call, or memory that it gave");
    else
      report.note(offsetOfSite(site), "it comes from here");
  }
}

void Machine::describe(const Stop& stop, Outcome& outcome) const {
  outcome.ending = stop.ending;
  outcome.status = stop.ending == Ending::Exit ? stop.status & 0xFF : statusFor(stop.ending);
  outcome.kind = stop.kind;
  const auto placeOf = [&](const Frame& frame) {
    const SourceOffset offset = offsetOfSite(world.sites[frame.step->site]);
    return offset != NoOffset ? offset : frame.code->function->offset;
  };
  if (!frames_.empty()) outcome.function = nameOf(frames_.back().code->function);
  Diagnostic& report = outcome.report;
  report = errorAt(frames_.empty() ? NoOffset : placeOf(frames_.back()), "{}{}{}",
                   frames_.empty() ? "" : fmt::format("in {}: ", outcome.function),
                   stop.ending == Ending::UndefinedBehaviour ? "undefined behaviour: " : "", stop.message);
  for (const auto& [site, text] : stop.notes) report.note(offsetOfSite(world.sites[site]), "{}", text);
  if (stop.origin) explainOrigin(*stop.origin, report);
  size_t depth = std::max<size_t>(frames_.size(), 1) - 1;
  for (size_t shown = 0; depth > 0 && shown < ShownFrames; ++shown) {
    const Frame& caller = frames_[--depth];
    size_t repeats = 1;
    for (; depth > 0 && frames_[depth - 1].step == caller.step; --depth) ++repeats;
    report.note(placeOf(caller), "called from {}{}{}", nameOf(caller.code->function),
                repeats > 1 ? fmt::format(", {} times over", repeats) : "",
                depth > 0 && shown + 1 == ShownFrames
                    ? fmt::format(", which is {} deep", countOf(depth, "more call"))
                    : "");
  }
}

Profile Machine::profile() const {
  // A block is counted whole when it is entered, so what a frame never got to is taken off again.
  HashMap<const Instruction*, uint64_t> stoppedAt;
  for (const Frame& frame : frames_)
    if (frame.step->action != Action::Enter) ++stoppedAt[world.sites[frame.step->site]->as<Instruction>()];
  Profile result;
  for (const Code& code : codes_) {
    Profile::Row row{nameOf(code.function), code.steps[0].number};
    for (const Step& step : code.steps) {
      if (step.action != Action::Enter || step.number == 0) continue;
      uint64_t times = step.number;
      for (const Instruction* instruction = world.sites[step.site]->as<Instruction>();
           instruction && times != 0; instruction = instruction->next()) {
        row.opcodes[info(instruction->opcode()).name] += times;
        row.instructions += times;
        times -= lookup(stoppedAt, instruction);
      }
    }
    for (const auto& [opcode, count] : row.opcodes) result.opcodes[opcode] += count;
    result.total += row.instructions;
    result.functions.push_back(std::move(row));
  }
  return result;
}

Outcome Machine::run() {
  Outcome outcome;
  try {
    outcome.status = runMain() & 0xFF;
  } catch (const Stop& stop) {
    describe(stop, outcome);
  } catch (const std::bad_alloc&) {
    describe({Ending::Limit, "memory", "the program needs more memory than the machine gives"}, outcome);
  }
  outcome.output = std::move(captured_);
  outcome.profile = profile();
  if (watcher_) watcher_->ended(Inspector(*this), outcome);
  return outcome;
}

Outcome interpret(const Module& module, const RunSettings& settings, ProgramInput& input, Watcher& watcher) {
  return Machine(module, settings, input, &watcher).run();
}

} // namespace interp

void Profile::add(const Profile& other) {
  for (const Row& added : other.functions) {
    auto row = std::ranges::find(functions, added.function, &Row::function);
    if (row == functions.end()) row = functions.insert(row, {added.function, 0});
    row->calls += added.calls;
    row->instructions += added.instructions;
    for (const auto& [opcode, count] : added.opcodes) row->opcodes[opcode] += count;
  }
  for (const auto& [opcode, count] : other.opcodes) opcodes[opcode] += count;
  total += other.total;
}

bool definesMain(const Module& module) {
  const Global* main = module.findGlobal("main");
  return main && main->is<Function>() && !main->isDeclaration();
}

Outcome interpret(const Module& module, const RunSettings& settings, ProgramInput& input) {
  return interp::Machine(module, settings, input, nullptr).run();
}

} // namespace miniopt
