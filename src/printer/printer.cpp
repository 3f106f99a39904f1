#include "printer/printer.h"

#include "ir/names.h"
#include "printer/writer.h"
#include "support/parallel.h"

#include <functional>
#include <mutex>

namespace miniopt {
namespace {

// About this many lines make one task: enough to outweigh handing it out, and little to hold in memory.
constexpr size_t LinesPerTask = 1500;
constexpr size_t BytesPerLine = 40;

/// The parts of the text, to be written by several threads and passed on in order.
class Parts {
public:
  using Print = std::function<void(Writer&, TextBuffer&)>;

  void add(Print print) { parts_.push_back(std::move(print)); }

  /// Prints `items` after a blank line, split into tasks by their weight in lines.
  template <class Item, class PrintItem, class Weigh>
  void addSection(const std::vector<Item>& items, const PrintItem& printItem, const Weigh& weigh) {
    for (size_t first = 0, end = 0; first < items.size(); first = end) {
      for (size_t lines = 0; end < items.size() && lines < LinesPerTask; ++end) lines += weigh(items[end]);
      add([&items, printItem, first, end](Writer& writer, TextBuffer& out) {
        if (first == 0) out << '\n';
        for (size_t index = first; index < end; ++index) printItem(writer, out, items[index]);
      });
    }
  }

  template <class Item, class Argument>
  void addSection(const std::vector<Item>& items, void (Writer::*write)(Argument)) {
    addSection(
        items, [write](Writer& writer, TextBuffer&, const Item& item) { (writer.*write)(item); },
        [](const Item&) { return 1; });
  }

  void print(const Dialect& dialect, const ModuleNumbers* numbers, unsigned threads,
             FunctionRef<void(std::string_view)> write) {
    std::vector<std::optional<TextBuffer>> finished(parts_.size());
    std::mutex mutex;
    size_t next = 0;
    bool isFirst = true;
    bool isPassingOn = false;
    parallelFor(parts_.size(), threads, [&](size_t index, unsigned) {
      TextBuffer out;
      Writer writer(out, dialect, numbers);
      parts_[index](writer, out);
      std::unique_lock lock(mutex);
      finished[index] = std::move(out);
      // One thread at a time passes parts on, and the others do not wait for it.
      if (std::exchange(isPassingOn, true)) return;
      for (; next < finished.size() && finished[next]; finished[next++].reset()) {
        const std::string_view text = finished[next]->view();
        lock.unlock();
        write(isFirst && text.starts_with('\n') ? text.substr(1) : text);
        isFirst &= text.empty();
        lock.lock();
      }
      isPassingOn = false;
    });
  }

private:
  std::vector<Print> parts_;
};

void printPreamble(const Module& module, TextBuffer& out) {
  const auto printLine = [&](std::string_view start, std::string_view text) {
    printQuoted(out << start, text);
    out << '\n';
  };
  if (!module.idComment.empty()) out << module.idComment << '\n';
  if (module.sourceFileName) printLine("source_filename = ", *module.sourceFileName);
  if (!module.dataLayoutText.empty()) printLine("target datalayout = ", module.dataLayoutText);
  if (!module.triple.empty()) printLine("target triple = ", module.triple);
  if (!module.assemblyLines.empty()) out << '\n';
  for (const std::string_view line : module.assemblyLines) printLine("module asm ", line);
}

void addDefinitions(Parts& parts, const Module& module, PrintedFunctions printed = {}) {
  parts.addSection(module.namedStructs, &Writer::writeStructDefinition);
  parts.add([&](Writer&, TextBuffer& out) {
    for (const Comdat* comdat : module.comdats)
      out << '\n' << spellName('$', comdat->name) << " = comdat " << comdat->selection << '\n';
  });
  parts.addSection(module.variables(), &Writer::writeVariable);
  parts.addSection(module.aliases(), &Writer::writeAlias);
  parts.addSection(
      module.functions(),
      [&module, printed](Writer& writer, TextBuffer& out, const Function* function) {
        if (function != module.functions().front()) out << '\n';
        if (const PrintedFunction* ahead = findPrinted(printed, *function))
          writer.writePrinted(*ahead);
        else
          writer.writeFunction(*function);
      },
      [&](const Function* function) {
        const PrintedFunction* ahead = findPrinted(printed, *function);
        return ahead ? ahead->text.size() / BytesPerLine : function->instructionCount() + 2;
      });
}

} // namespace

void printModule(const Module& module, unsigned threads, FunctionRef<void(std::string_view)> write,
                 PrintedFunctions printed) {
  const ModuleNumbers numbers(module, threads, printed);
  Parts parts;
  parts.add([&](Writer&, TextBuffer& out) { printPreamble(module, out); });
  addDefinitions(parts, module, printed);
  parts.addSection(numbers.attributeGroups(), &Writer::writeAttributeGroup);
  parts.addSection(module.namedMetadata, &Writer::writeNamedMetadata);
  parts.addSection(numbers.metadata(), &Writer::writeNodeDefinition);
  parts.print(module.dialect(), &numbers, threads, write);
}

PrintedFunction EarlyPrinter::print(const Function& function) {
  out_.clear();
  gaps_.clear();
  Writer writer(out_, function.context().dialect, nullptr);
  writer.leaveGaps(gaps_);
  writer.writeFunction(function);
  return {arena_.copyText(out_.view()), arena_.copyArray(gaps_),
          findMentions(function, /*withMetadata=*/true)};
}

std::string toText(const Module& module) {
  std::string text;
  printModule(module, 1, [&](std::string_view part) { text += part; });
  return text;
}

std::string dumpModule(const Module& module) {
  Parts parts;
  addDefinitions(parts, module);
  std::string text;
  parts.print(module.dialect(), nullptr, 1, [&](std::string_view part) { text += part; });
  return text;
}

std::string dumpData(const Module& module) {
  TextBuffer out;
  Writer writer(out, module.dialect(), nullptr);
  for (const Variable* variable : module.variables()) writer.writeVariable(variable);
  for (const Alias* alias : module.aliases()) writer.writeAlias(alias);
  return out.str();
}

std::string dumpFunction(const Function& function) {
  TextBuffer out;
  Writer(out, function.context().dialect, nullptr).writeFunction(function);
  return out.str();
}

std::string dumpOperand(const Value* value) {
  TextBuffer out;
  Writer(out, value->context().dialect, nullptr).writeValue(value);
  return out.str();
}

} // namespace miniopt
