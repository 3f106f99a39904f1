#include "report/snapshot.h"

#include "interp/listing.h"
#include "ir/names.h"
#include "printer/printer.h"
#include "printer/writer.h"
#include "support/text.h"

#include <fmt/core.h>

namespace miniopt {
namespace {

// An initializer can be one line of megabytes.
constexpr size_t LongestVariable = 1000;

Snapshot listVariables(const Module& module, HistoryTables& tables) {
  Snapshot snapshot;
  const std::string text = dumpData(module);
  for (const std::string_view line : split(text, '\n')) {
    std::string shown(line.substr(0, LongestVariable));
    if (line.size() > LongestVariable)
      shown += fmt::format(" ... ({} more)", countOf(line.size() - LongestVariable, "character"));
    snapshot.linesOfValues.push_back(static_cast<int>(snapshot.lines.size()));
    snapshot.lines.push_back({tables.indexOf(shown), NoIndex});
  }
  return snapshot;
}

/// A record says which variable it is about only by a number.
Snapshot::Line listRecord(std::string_view line, const DebugRecord& record, HistoryTables& tables) {
  TextBuffer out;
  out << line;
  if (const std::string name = interp::stringField(record.variable, "name"); !name.empty())
    printEscaped(out << " ; ", name);
  return {tables.indexOf(out.view()), tables.placeOf(record.location)};
}

/// The printer moves the comment far to the right, which in a narrow window is the next line.
Snapshot::Line listLabel(std::string_view line, const Block& block, HistoryTables& tables) {
  const size_t comment = block.isUnused() ? line.rfind("; No pred") : line.rfind("; preds = ");
  if (comment == std::string_view::npos) return {tables.indexOf(line), NoIndex};
  return {tables.indexOf(fmt::format("{}  {}", trim(line.substr(0, comment)), line.substr(comment))),
          NoIndex};
}

Snapshot::Line listMarked(std::string_view line, const LineMark& mark, HistoryTables& tables) {
  if (mark.record) return listRecord(line, *mark.record, tables);
  if (const auto* block = mark.value->as<Block>()) return listLabel(line, *block, tables);
  return {tables.indexOf(line), tables.placeOf(mark.value->as<Instruction>()->location())};
}

Snapshot listFunction(const Function& function, HistoryTables& tables) {
  // Old versions of LLVM leave out the numbers of blocks and arguments, by which the page finds them.
  Dialect dialect = function.context().dialect;
  dialect.versionIsStated = false;
  TextBuffer out;
  std::vector<LineMark> marks;
  Writer writer(out, dialect, nullptr);
  writer.markLines(marks);
  writer.writeFunction(function);

  Snapshot snapshot;
  snapshot.linesOfValues.assign(1 + function.arguments().size(), 0);
  auto mark = marks.begin();
  for (const std::string_view line : split(out.view(), '\n')) {
    const auto offset = static_cast<size_t>(line.data() - out.view().data());
    if (mark == marks.end() || mark->offset != offset) {
      snapshot.lines.push_back({tables.indexOf(line), NoIndex});
      continue;
    }
    if (mark->value) snapshot.linesOfValues.push_back(static_cast<int>(snapshot.lines.size()));
    snapshot.lines.push_back(listMarked(line, *mark++, tables));
  }
  snapshot.lines[0].place = tables.placeOf(findAttachment(function.attachments, "dbg"));
  return snapshot;
}

} // namespace

Snapshot makeSnapshot(const Module& module, const Function* function, HistoryTables& tables) {
  return function ? listFunction(*function, tables) : listVariables(module, tables);
}

std::vector<const Value*> listedValues(const Module& module, const Function* function) {
  std::vector<const Value*> values;
  if (!function) {
    values.assign(module.variables().begin(), module.variables().end());
    values.insert(values.end(), module.aliases().begin(), module.aliases().end());
    return values;
  }
  values.push_back(function);
  values.insert(values.end(), function->arguments().begin(), function->arguments().end());
  for (const Block* block : function->blocks()) {
    values.push_back(block);
    for (const Instruction* instruction : block->instructions()) values.push_back(instruction);
  }
  return values;
}

} // namespace miniopt
