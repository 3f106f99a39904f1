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

/// In quotes. Each line is set flush left.
std::string quoted(std::string_view text) {
  std::string label = "\"";
  for (const std::string_view line : split(text, '\n')) {
    if (line.empty()) continue;
    for (const char c : line.substr(0, LongestLine))
      label += c == '"' || c == '\\' ? std::string{'\\', c} : c == '&' ? "&amp;" : std::string{c};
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
    out_ << "  n" << from << " -> n" << to << (text.empty() ? "" : " [label=" + quoted(text) + "]") << ";\n";
  }
  void show(const Function* function, const PassContext& context) {
    context.show(Remark::Kind::Graph, function, (out_ << "}\n").view());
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

} // namespace

void drawControlFlow(Function& function, FunctionContext& context) {
  Drawing drawing("Control flow of " + nameOf(&function));
  // The blocks are the paragraphs between the line with the opening brace and the one with the closing brace.
  const std::string dump = dumpFunction(function);
  std::string_view rest = std::string_view(dump).substr(0, dump.rfind('}'));
  rest.remove_prefix(rest.find("{\n") + 2);
  for (const Block* block : function.blocks()) {
    std::string text(rest.substr(0, rest.find("\n\n")));
    rest.remove_prefix(std::min(rest.size(), text.size() + 2));
    if (const size_t comment = text.rfind(" ; preds = ", text.find('\n')); comment != std::string::npos) {
      const size_t end = text.find_last_not_of(' ', comment) + 1;
      text.erase(end, text.find('\n') - end);
    }
    drawing.node(block->id(), text,
                 context.loops().loopOf(block) ? ", style=filled, fillcolor=aliceblue" : "");
    for (unsigned index = 0; const Block* successor : block->successors())
      drawing.edge(block->id(), successor->id(), edgeLabel(block->terminator(), index++));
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
  const auto draw = [&](const Function* function) {
    const uint32_t id = function ? function->id() : module.globalIdLimit();
    if (drawn.insert(function).second)
      drawing.node(id, function ? nameOf(function) : "a pointer",
                   function && function->hasBody() ? "" : ", style=dashed");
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
