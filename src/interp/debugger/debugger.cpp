#include "interp/debugger/debugger.h"

#include "interp/debugger/command_error.h"
#include "interp/debugger/expressions.h"
#include "interp/debugger/navigator.h"
#include "interp/debugger/variables.h"
#include "interp/listing.h"
#include "ir/module.h"
#include "ir/names.h"
#include "support/output_file.h"
#include "support/text.h"

#include <csignal>
#include <unistd.h>

namespace miniopt {
namespace interp {
namespace {

// Of a backtrace, unless another number is asked for: a recursion may be millions deep.
constexpr uint64_t UsualFrames = 20;
// `list` shows this many on each side.
constexpr unsigned NearbyLines = 4;

using Unit = Motion::Unit;
using Direction = Motion::Direction;

template <class... Arguments>
void say(fmt::format_string<Arguments...> text, Arguments&&... arguments) {
  writeFile("-", fmt::format(text, std::forward<Arguments>(arguments)...));
}

/// Null at the end of the input.
std::optional<std::string> readCommand() {
  say("(miniopt) ");
  std::string line;
  int character = 0;
  while ((character = std::getchar()) != EOF && character != '\n') line += static_cast<char>(character);
  if (line.starts_with("\xEF\xBB\xBF")) line.erase(0, 3);
  const bool isOver = character == EOF && line.empty();
  // A terminal has shown what was typed. A script's commands are shown too, so that the answers can be
  // followed.
  if (isOver || isatty(STDIN_FILENO) == 0) say("{}\n", withoutControls(trim(line)));
  return isOver ? std::nullopt : std::optional(withoutControls(trim(line)));
}

uint64_t countIn(std::string_view argument, uint64_t otherwise) {
  const std::optional<uint64_t> count = argument.empty() ? otherwise : readCount(argument);
  if (!count || *count == 0) refuseCommand("'{}' is no number above 0", argument);
  return *count;
}

class Debugger {
public:
  struct Quit {};

  Debugger(const Module& module, bool colour) : module_(module), colour_(colour) {}

  Navigator navigator{[this](const Inspector& run, const Halt& halt) { return converse(run, halt); }};

private:
  struct Command {
    std::string_view names; ///< With spaces between.
    std::string_view argument;
    std::string_view help;
    void (Debugger::*action)(std::string_view argument);

    std::string_view name() const { return names.substr(0, names.find(' ')); }
  };
  static const std::vector<Command>& commands();

  Motion converse(const Inspector& run, const Halt& halt) {
    run_ = &run;
    outcome_ = halt.outcome;
    steps_ = halt.steps;
    const bool hasExited = outcome_ && outcome_->ending == Ending::Exit;
    frame_ = hasExited || run.depth() == 0 ? std::nullopt : std::optional(run.depth() - 1);
    showHalt(halt);
    for (motion_.reset(); !motion_;) {
      const std::optional<std::string> line = readCommand();
      if (!line) throw Quit();
      if (line->starts_with('#')) continue;
      try {
        const std::string repeated = std::exchange(lastCommand_, "");
        obey(line->empty() ? repeated : *line);
      } catch (const CommandError& error) {
        say("error: {}\n", error.what());
      } catch (const Stop& stop) {
        say("error: {}\n", stop.message);
      }
    }
    return *motion_;
  }

  /// By one of its names, or by a beginning that only it has.
  static const Command& findCommand(std::string_view name) {
    NearestName nearest(name);
    std::vector<const Command*> begun;
    for (const Command& command : commands()) {
      if (isOneOf(name, command.names)) return command;
      nearest.consider(command.name());
      if (command.name().starts_with(name)) begun.push_back(&command);
    }
    if (begun.size() == 1) return *begun[0];
    if (!begun.empty()) refuseCommand("'{}' may be '{}' or '{}'", name, begun[0]->name(), begun[1]->name());
    refuseCommand("unknown command '{}'; {}", name,
                  nearest.best().empty() ? "'help' lists them"
                                         : fmt::format("did you mean '{}'?", nearest.best()));
  }

  void obey(const std::string& line) {
    if (line.empty()) return;
    // A format may follow without a space, as in `p/x`.
    const size_t end = std::min(line.find_first_of(" \t/", 1), line.size());
    const std::string_view name = std::string_view(line).substr(0, end);
    const Command& command = findCommand(name);
    const std::string_view argument = trim(std::string_view(line).substr(end));
    if (command.argument.empty() && !argument.empty()) refuseCommand("'{}' takes no argument", name);
    (this->*command.action)(argument);
    // An empty line repeats a command that goes on from here.
    if (motion_ && motion_->direction != Direction::FromStart) lastCommand_ = line;
  }

  size_t frame() const {
    if (!frame_) refuseCommand("the program has ended; 'run' starts it again, and 'reverse-step' goes back");
    return *frame_;
  }
  const Instruction* instruction() const { return run_->instructionAt(frame()); }
  Evaluator evaluator() const { return {module_, *run_, frame_}; }

  // --- Where the run is

  std::string spellFrame(size_t shown) const {
    return run_->spellFrame(
        shown, [&](const Argument* argument) { return bestNameOf(argument, run_->instructionAt(shown)); });
  }

  void showInstruction() {
    if (const std::string quoted = sources_.quote(instruction()); !quoted.empty()) say("{}\n", quoted);
    const Line line = lineInIr(instruction());
    say("{}:{}: {}\n", line.file, line.number, spellInstruction(instruction()));
  }

  void showHalt(const Halt& halt) {
    say("{}{}", halt.isOutputMidLine ? "\n" : "", halt.notice);
    const std::pair activation(frame_ ? &run_->functionAt(*frame_) : nullptr, run_->depth());
    const bool isElsewhere = std::exchange(lastActivation_, activation) != activation;
    if (outcome_ && outcome_->ending == Ending::Exit)
      return say("The program exits with {}\n", outcome_->status);
    if (outcome_) say("{}", outcome_->report.render(module_.source(), colour_));
    if (!frame_) return;
    if (isElsewhere || !halt.notice.empty()) say("In {}\n", spellFrame(*frame_));
    showInstruction();
    for (const std::string& text : displays_) showOrExcuse(text, [&] { print(text); });
  }

  /// gdb numbers frames from the innermost.
  void showFrame(size_t shown) const {
    say("#{}  {} at {}\n", run_->depth() - 1 - shown, spellFrame(shown),
        describePlace(run_->instructionAt(shown)));
  }

  void backtrace(std::string_view argument) {
    frame();
    const size_t hidden = run_->depth() - std::min<uint64_t>(countIn(argument, UsualFrames), run_->depth());
    for (size_t shown = run_->depth(); shown-- > hidden;) showFrame(shown);
    if (hidden != 0) say("and {}\n", countOf(hidden, "more frame"));
  }

  void selectFrame(uint64_t chosen) {
    if (chosen >= run_->depth()) refuseCommand("there is no such frame; 'backtrace' lists them");
    frame_ = chosen;
    showFrame(chosen);
    showInstruction();
  }
  void up(std::string_view argument) { selectFrame(frame() - countIn(argument, 1)); }
  void down(std::string_view argument) { selectFrame(frame() + countIn(argument, 1)); }
  void frameNumbered(std::string_view argument) {
    const size_t current = frame();
    selectFrame(argument.empty() ? current : run_->depth() - 1 - readCount(argument).value_or(run_->depth()));
  }

  void listBlock(std::string_view) {
    say("{}:\n", nameOf(instruction()->block()).substr(1));
    for (const Instruction* listed : instruction()->block()->instructions())
      say("{:2} {:4}  {}\n", listed == instruction() ? "=>" : "", lineInIr(listed).number,
          spellInstruction(listed));
  }

  void list(std::string_view) {
    const std::vector<std::string>& lines = sources_.linesOf(instruction());
    const size_t current = lineInSource(instruction()).number;
    if (current == 0 || current > lines.size()) return listBlock("");
    const size_t first = current - std::min<size_t>(current - 1, NearbyLines);
    for (size_t number = first; number <= std::min(current + NearbyLines, lines.size()); ++number)
      say("{:2} {:4}  {}\n", number == current ? "=>" : "", number, lines[number - 1]);
  }

  // --- Moving

  void go(Motion motion) {
    if (outcome_ && motion.direction == Direction::Forwards)
      refuseCommand("the program has ended; 'run' starts it again, and 'reverse-step' goes back");
    motion_ = motion;
  }

  template <Unit By, Direction Towards>
  void step(std::string_view argument) {
    go({By, Towards, countIn(argument, 1)});
  }

  template <Unit By, Direction Towards>
  void next(std::string_view argument) {
    go({By, Towards, countIn(argument, 1), frame_.value_or(0) + 1});
  }

  template <Direction Towards>
  void finish(std::string_view) {
    if (frame() == 0) refuseCommand("the outermost frame has no caller");
    go({.unit = Unit::Instruction, .direction = Towards, .frames = frame(), .showsResult = true});
  }

  void start(std::string_view) { go({Unit::Line, Direction::FromStart}); }
  [[noreturn]] void quit(std::string_view) { throw Quit(); }

  // --- Breakpoints and watchpoints

  void showBreakpoint(const Breakpoint& breakpoint) const {
    const Instruction* first = breakpoint.instructions[0];
    const size_t others = breakpoint.isOnSourceLine ? 0 : breakpoint.instructions.size() - 1;
    say("Breakpoint {} in {} at {}{}{}\n", breakpoint.number, nameOf(first->function()), describePlace(first),
        others == 0 ? "" : ", and at " + countOf(others, "more place"),
        breakpoint.condition.empty() ? "" : " if " + breakpoint.condition);
  }

  void addBreakpoint(std::string_view argument) {
    constexpr std::string_view If = " if ";
    const std::string text = fmt::format(" {}", argument);
    const size_t end = text.find(If);
    const std::string_view place = trim(std::string_view(text).substr(0, end));
    const Function& current =
        frame_ ? run_->functionAt(*frame_) : *module_.findGlobal("main")->as<Function>();
    Breakpoint breakpoint =
        place.empty() ? Breakpoint{.instructions = {instruction()}} : findBreakpoint(place, current);
    if (end != std::string::npos) breakpoint.condition = trim(text.substr(end + If.size()));
    breakpoint.number = ++lastNumber_;
    showBreakpoint(navigator.breakpoints.emplace_back(std::move(breakpoint)));
  }

  void addWatchpoint(std::string_view text) {
    Term term = evaluator().evaluate(text);
    const bool pointsThere = !term.address;
    if (pointsThere && !term.type->isPointer())
      refuseCommand("only memory can be watched, and '{}' is no pointer", text);
    if (pointsThere) term = evaluator().dereference(term);
    navigator.addWatchpoint(*run_,
                            {lastNumber_ + 1, fmt::format("{}{}", pointsThere ? "*" : "", text), term});
    const Watchpoint& added = navigator.watchpoints.back();
    say("Watchpoint {}: {} = {}\n", ++lastNumber_, added.expression, added.spelled);
  }

  void remove(std::string_view argument) {
    const uint64_t number = argument.empty() ? 0 : countIn(argument, 1);
    const auto isMeant = [&](const auto& point) { return number == 0 || point.number == number; };
    const size_t removed =
        std::erase_if(navigator.breakpoints, isMeant) + std::erase_if(navigator.watchpoints, isMeant);
    if (removed == 0 && number != 0) refuseCommand("there is no breakpoint or watchpoint {}", number);
  }

  // --- Values

  void showTerm(std::string_view name, const Term& term, bool inHex = false) const {
    say("{}{} = {}\n", term.namesObject ? "*" : "", name,
        spellTerm(*run_, term.namesObject ? evaluator().dereference(term) : term, inHex));
  }

  void print(std::string_view text) {
    const bool inHex = text.starts_with("/x");
    if (text.starts_with('/') && !inHex) refuseCommand("the only format is /x");
    const std::string_view expression = inHex ? trim(text.substr(2)) : text;
    showTerm(expression, evaluator().evaluate(expression), inHex);
  }

  void display(std::string_view text) {
    print(text);
    displays_.emplace_back(text);
  }
  void undisplay(std::string_view) { displays_.clear(); }

  /// One that cannot be read does not hide the others.
  static void showOrExcuse(std::string_view name, FunctionRef<void()> show) {
    try {
      show();
    } catch (const Stop& stop) {
      say("{}: {}\n", name, stop.message);
    } catch (const CommandError& error) {
      say("{}: {}\n", name, error.what());
    }
  }

  void showLocals() const {
    const std::vector<SourceVariable> variables = variablesAt(instruction());
    for (const SourceVariable& variable : variables)
      if (run_->cellsOf(variable.address, frame()))
        showOrExcuse(variable.name, [&] {
          showTerm(variable.name, evaluator().variableAt(variable.address, variable.type));
        });
    if (!variables.empty()) return;
    forEachInstruction(run_->functionAt(frame()), [&](const Instruction* value) {
      if (value->type()->isVoid() || !run_->cellsOf(value, frame())) return;
      showOrExcuse(nameOf(value), [&] { showTerm(nameOf(value), evaluator().valueOf(value)); });
    });
  }

  void inform(std::string_view topic) {
    const auto asksFor = [&](std::string_view whole) { return !topic.empty() && whole.starts_with(topic); };
    if (asksFor("locals")) return showLocals();
    if (asksFor("args")) return say("{}\n", spellFrame(frame()));
    if (asksFor("program"))
      return say("The program {} after {}\n", outcome_ ? "has ended" : "stands", countOf(steps_, "step"));
    if (!asksFor("breakpoints") && !asksFor("watchpoints"))
      refuseCommand("'info' knows locals, args, breakpoints and program");
    for (const Breakpoint& breakpoint : navigator.breakpoints) showBreakpoint(breakpoint);
    for (const Watchpoint& watchpoint : navigator.watchpoints)
      say("Watchpoint {}: {}\n", watchpoint.number, watchpoint.expression);
  }

  void help(std::string_view topic) {
    for (const Command& command : commands()) {
      if (!topic.empty() && &command != &findCommand(topic)) continue;
      const std::vector<std::string_view> names = split(command.names, ' ');
      say("  {:<30}{:<6}{}\n", fmt::format("{} {}", names[0], command.argument),
          names.size() > 1 ? names[1] : "", command.help);
    }
  }

  const Module& module_;
  bool colour_;
  SourceFiles sources_;
  std::string lastCommand_;
  std::vector<std::string> displays_;
  unsigned lastNumber_ = 0;
  /// The function and the depth of the last halt.
  std::pair<const Function*, size_t> lastActivation_;

  // Of the present halt.
  const Inspector* run_ = nullptr;
  const Outcome* outcome_ = nullptr;
  uint64_t steps_ = 0;
  std::optional<size_t> frame_;
  std::optional<Motion> motion_;
};

const std::vector<Debugger::Command>& Debugger::commands() {
  using enum Motion::Direction;
  using D = Debugger;
  static const std::vector<Command> Table = {
      {"break b", "[PLACE] [if CONDITION]", "Stop at a function, %block, function:block, line or file:line",
       &D::addBreakpoint},
      {"watch", "EXPRESSION", "Stop when that memory changes", &D::addWatchpoint},
      {"delete d", "[N]", "Remove a breakpoint or watchpoint, or all", &D::remove},
      {"continue c", "", "Run on", &D::step<Unit::WholeRun, Forwards>},
      {"step s", "[N]", "Run to the next line, into calls", &D::step<Unit::Line, Forwards>},
      {"next n", "[N]", "The same, over calls", &D::next<Unit::Line, Forwards>},
      {"stepi si", "[N]", "Run one instruction, into calls", &D::step<Unit::Instruction, Forwards>},
      {"nexti ni", "[N]", "The same, over calls", &D::next<Unit::Instruction, Forwards>},
      {"finish fin", "", "Run until the function has returned", &D::finish<Forwards>},
      {"reverse-continue rc", "", "Run backwards", &D::step<Unit::WholeRun, Backwards>},
      {"reverse-step rs", "[N]", "Go back a line, into calls", &D::step<Unit::Line, Backwards>},
      {"reverse-next rn", "[N]", "The same, over calls", &D::next<Unit::Line, Backwards>},
      {"reverse-stepi rsi", "[N]", "Go back an instruction, into calls",
       &D::step<Unit::Instruction, Backwards>},
      {"reverse-nexti rni", "[N]", "The same, over calls", &D::next<Unit::Instruction, Backwards>},
      {"reverse-finish", "", "Go back to the call of the function", &D::finish<Backwards>},
      {"run r", "", "Run from the start", &D::step<Unit::WholeRun, FromStart>},
      {"start", "", "Go to the start", &D::start},
      {"print p", "[/x] EXPRESSION", "Show %value, @global, variable, a[i - 1], p->x, *p@4 or {i32} p",
       &D::print},
      {"display disp", "EXPRESSION", "Print it at every stop", &D::display},
      {"undisplay", "", "No longer print any", &D::undisplay},
      {"info i", "TOPIC", "List the locals, args or breakpoints; 'program' counts the steps", &D::inform},
      {"backtrace bt where", "[N]", "List the calls that lead here", &D::backtrace},
      {"up", "[N]", "Look at the caller", &D::up},
      {"down", "[N]", "Look at the callee", &D::down},
      {"frame f", "[N]", "Look at that frame of the backtrace", &D::frameNumbered},
      {"list l", "", "Show the source around here, or else the block", &D::list},
      {"disassemble disas", "", "Show the block", &D::listBlock},
      {"help h", "[COMMAND]", "Show this list", &D::help},
      {"quit q exit", "", "Leave", &D::quit}};
  return Table;
}

} // namespace
} // namespace interp

void debugProgram(const Module& module, const RunSettings& settings, ProgramInput& input, bool colour) {
  std::signal(SIGINT, [](int) { interp::Navigator::interrupt(); });
  try {
    interp::Debugger(module, colour).navigator.run(module, settings, input);
  } catch (const interp::Debugger::Quit&) {
    return;
  }
}

} // namespace miniopt
