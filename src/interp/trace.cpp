#include "interp/trace.h"

#include "interp/inspector.h"
#include "interp/listing.h"
#include "interp/watcher.h"
#include "ir/names.h"
#include "support/small_vector.h"

namespace miniopt {
namespace interp {
namespace {

// Deeper calls are indented no further, which would leave no room for the text.
constexpr size_t DeepestIndent = 16;
// Most instructions are shorter, so that their values stand in one column.
constexpr size_t InstructionColumns = 44;

/// As in `%a = 1, %b = 2`. Constants and slots speak for themselves.
std::string spellOperands(const Inspector& run, const Instruction* instruction) {
  SmallVector<const Value*> shown;
  std::string text;
  for (const Value* operand : instruction->operands()) {
    const bool varies =
        operand->is<Argument>() || (operand->is<Instruction>() && !operand->is(Opcode::Alloca));
    if (!varies || std::ranges::count(shown, operand) != 0) continue;
    shown.push_back(operand);
    text += fmt::format("{}{} = {}", text.empty() ? "" : ", ", nameOf(operand), run.spell(operand));
  }
  return text;
}

class Tracer : public Watcher {
public:
  explicit Tracer(FunctionRef<bool(const Function*)> isShown) : isShown_(isShown) {}

  bool follows(const Instruction* instruction) const override { return isShown_(instruction->function()); }

  void entered(const Inspector& run) override {
    const Function& function = run.functionAt(run.depth() - 1);
    if (!isShown_(&function)) return;
    flush();
    print(fmt::format("{:5}  {}{}", "", indent(run.depth() - 1), run.spellFrame(run.depth() - 1)));
  }

  void before(const Inspector& run, const Instruction* instruction) override {
    start(run, instruction, spellOperands(run, instruction));
    // What it prints should come after its line.
    if (instruction->type()->isVoid()) flush();
  }

  void after(const Inspector& run, const Instruction* instruction) override {
    if (instruction->type()->isVoid()) return;
    if (waiting_ != instruction) start(run, instruction, isPhi(instruction) ? "" : "returns");
    if (!instruction->is(Opcode::Alloca))
      values_ += fmt::format("{}-> {}", values_.empty() ? "" : " ", run.spell(instruction));
    flush();
  }

  bool takesOutput(unsigned, std::string_view) override {
    flush();
    return false;
  }

  void ended(const Inspector&, const Outcome&) override { flush(); }

private:
  static std::string indent(size_t depth) { return std::string(2 * std::min(depth, DeepestIndent), ' '); }

  static void print(std::string_view line) {
    std::fflush(stdout);
    fmt::print(stderr, "{}\n", line);
  }

  /// The line waits for the result, unless something else happens first.
  void start(const Inspector& run, const Instruction* instruction, std::string values) {
    flush();
    const Line line = lineInSource(instruction);
    if (line.number != 0 && line != std::exchange(sourceLine_, line))
      print(fmt::format("{:5}  {}; {}", "", indent(run.depth()), sources_.quote(instruction)));
    waiting_ = instruction;
    text_ = fmt::format("{:5}  {}{}", lineInIr(instruction).number, indent(run.depth()),
                        spellInstruction(instruction));
    values_ = std::move(values);
  }

  void flush() {
    if (!std::exchange(waiting_, nullptr)) return;
    print(values_.empty() ? text_ : fmt::format("{:{}}  ; {}", text_, InstructionColumns, values_));
  }

  FunctionRef<bool(const Function*)> isShown_;
  SourceFiles sources_;
  Line sourceLine_;
  const Instruction* waiting_ = nullptr;
  std::string text_;
  std::string values_;
};

} // namespace
} // namespace interp

Outcome traceProgram(const Module& module, const RunSettings& settings, ProgramInput& input,
                     FunctionRef<bool(const Function*)> isShown) {
  interp::Tracer tracer(isShown);
  return interpret(module, settings, input, tracer);
}

} // namespace miniopt
