// dot-cfg, dot-dom and dot-callgraph: draw the IR as it is at this point of the pipeline, in Graphviz's
// language. They change nothing. Nodes go by number, and names appear only inside quoted labels.
#include "analysis/call_graph.h"
#include "ir/module.h"
#include "ir/names.h"
#include "printer/local_labels.h"
#include "printer/printer.h"
#include "support/hash_map.h"
#include "support/text.h"
#include "support/text_buffer.h"
#include "transforms/pass.h"

namespace miniopt {
namespace {

// dot refuses a longer run of characters in a string, and could not show it well.
constexpr size_t LongestLine = 300;

std::string escaped(char c) {
  switch (c) {
  case '"': return "\\\"";
  case '\\': return "\\\\";
  case '&': return "&amp;";
  default: return {c};
  }
}

/// In quotes. Each line is set flush left.
std::string quoted(std::string_view text) {
  std::string label = "\"";
  for (const std::string_view line : split(text, '\n')) {
    if (line.empty()) continue;
    for (const char c : line.substr(0, LongestLine)) label += escaped(c);
    label += line.size() > LongestLine ? " ...\\l" : "\\l";
  }
  return label + '"';
}

class Drawing {
public:
  explicit Drawing(std::string_view title) {
    out_ << "digraph {\n  label=" << quoted(title)
         << ";\n  labelloc=t;\n  node [shape=box, fontname=monospace];\n";
  }

  void node(uint32_t id, std::string_view text, std::string_view style = "") {
    out_ << "  n" << id << " [label=" << quoted(text) << style << "];\n";
  }
  void edge(uint32_t from, uint32_t to, std::string_view text = "") {
    out_ << "  n" << from << " -> n" << to;
    if (!text.empty()) out_ << " [label=" << quoted(text) << "]";
    out_ << ";\n";
  }
  void show(const Function* function, const PassContext& context) {
    out_ << "}\n";
    context.show(Remark::Kind::Graph, function, out_.view());
  }

private:
  TextBuffer out_;
};

std::string edgeLabel(const Instruction* terminator, unsigned index) {
  if (terminator->is(Opcode::CondBr)) return index == 0 ? "true" : "false";
  if (terminator->is(Opcode::Invoke)) return index == 0 ? "" : "unwind";
  if (terminator->is(Opcode::Switch))
    return index == 0 ? "default" : dumpOperand(terminator->caseValue(index - 1));
  return "";
}

/// The text between the line with the opening brace and the one with the closing brace.
std::string_view bodyOf(std::string_view dump) {
  constexpr std::string_view Opening = "{\n";
  const size_t start = dump.find(Opening) + Opening.size();
  return dump.substr(start, dump.rfind('}') - start);
}

/// Removes the first paragraph from `rest`, and returns it.
std::string_view takeParagraph(std::string_view& rest) {
  constexpr std::string_view Gap = "\n\n";
  const std::string_view paragraph = rest.substr(0, rest.find(Gap));
  rest.remove_prefix(std::min(rest.size(), paragraph.size() + Gap.size()));
  return paragraph;
}

/// Drops the comment after a block's label, since the arrows say the same.
std::string withoutPredecessors(std::string_view block) {
  std::string text(block);
  const size_t lineEnd = text.find('\n');
  const size_t comment = text.rfind(" ; preds = ", lineEnd);
  if (comment == std::string::npos) return text;
  const size_t labelEnd = text.find_last_not_of(' ', comment) + 1;
  text.erase(labelEnd, lineEnd - labelEnd);
  return text;
}

} // namespace

void drawControlFlow(Function& function, FunctionContext& context) {
  Drawing drawing("Control flow of " + nameOf(&function));
  // The printer writes one paragraph for each block.
  const std::string dump = dumpFunction(function);
  std::string_view rest = bodyOf(dump);
  for (const Block* block : function.blocks()) {
    const std::string text = withoutPredecessors(takeParagraph(rest));
    const bool isInLoop = context.loops().loopOf(block) != nullptr;
    drawing.node(block->id(), text, isInLoop ? ", style=filled, fillcolor=aliceblue" : "");
    const Instruction* terminator = block->terminator();
    for (unsigned index = 0; index < terminator->successorCount(); ++index)
      drawing.edge(block->id(), terminator->successor(index)->id(), edgeLabel(terminator, index));
  }
  drawing.show(&function, context);
}

void drawDominators(Function& function, FunctionContext& context) {
  Drawing drawing("Dominator tree of " + nameOf(&function));
  const LocalLabels labels(function, LocalLabels::Numbering::AsInput);
  for (const Block* block : context.dominators().preorder()) {
    drawing.node(block->id(), labels.spell(block));
    if (const Block* parent = context.dominators().parent(block)) drawing.edge(parent->id(), block->id());
  }
  drawing.show(&function, context);
}

void drawCallGraph(Module& module, ModuleContext& context) {
  Drawing drawing("Call graph");
  HashSet<const Function*> drawn;
  // Gives the function a node if it has none yet, and returns its number. Null stands for any indirect
  // callee.
  const auto draw = [&](const Function* function) {
    const uint32_t id = function ? function->id() : module.globalIdLimit();
    const bool isNew = drawn.insert(function).second;
    if (!isNew) return id;
    const bool isDefined = function && function->hasBody();
    drawing.node(id, function ? nameOf(function) : "a pointer", isDefined ? "" : ", style=dashed");
    return id;
  };
  for (const Function* function : module.definitions()) {
    if (!context.options.showsFunction(*function)) continue;
    const uint32_t caller = draw(function);
    for (const Function* callee : allCalleesOf(*function)) drawing.edge(caller, draw(callee));
  }
  drawing.show(nullptr, context);
}

} // namespace miniopt
