#include "parser/parser.h"

#include "ir/names.h"
#include "parser/body_reader.h"
#include "parser/debug_repair.h"
#include "parser/foreign_text.h"
#include "parser/outline_reader.h"
#include "parser/stages.h"
#include "support/error_limit.h"
#include "support/pages.h"
#include "support/parallel.h"
#include "support/text.h"

#include <algorithm>
#include <deque>
#include <mutex>

namespace miniopt {
namespace {

// Enough text for a task to outweigh the cost of handing it out.
constexpr size_t BytesPerTask = size_t{16} * 1024;

// Clearing more would outlast the outline of most files.
constexpr size_t MostPrepared = size_t{24} << 20;

/// One thread reads the outline. Meanwhile another gets memory ready for the bodies.
void readOutlineAndPrepare(Symbols& symbols, Findings& findings) {
  const size_t expectedBytes = 3 * symbols.module.source().text().size();
  const unsigned threads = std::min(symbols.options.threads, 2U);
  parallelFor(threads, threads, [&](size_t task, unsigned) {
    if (task == 0)
      readOutline(symbols, findings);
    else
      prepareChunks(std::min(expectedBytes, MostPrepared));
  });
}

/// Some consecutive pieces of one file.
struct Task {
  Symbols* file;
  size_t first;
  size_t end;
};

std::vector<Task> divideIntoTasks(std::span<Symbols* const> files) {
  std::vector<Task> tasks;
  for (Symbols* file : files) {
    const std::deque<Deferred>& pieces = file->deferred;
    for (size_t index = 0; index < pieces.size(); ++index) {
      const Deferred& piece = pieces[index];
      // Checking a body needs the function's personality, so one task reads both.
      const bool joinsPrevious =
          index != 0 && ((piece.owner && piece.owner == pieces[index - 1].owner) ||
                         piece.start - pieces[tasks.back().first].start <= BytesPerTask);
      if (!joinsPrevious) tasks.push_back({file, index, index});
      ++tasks.back().end;
    }
  }
  return tasks;
}

/// A thread's reader for the file that it is at.
struct Worker {
  const Symbols* file = nullptr;
  Findings* findings = nullptr;
  std::unique_ptr<BodyReader> reader;

  /// Returns the number of errors.
  size_t read(const Task& task, BodyCheck checkBody) {
    Diagnostics& diagnostics = findings->diagnostics;
    const size_t before = diagnostics.errorCount();
    const auto pieces = task.file->deferred.begin();
    for (const Deferred& piece : std::ranges::subrange(pieces + task.first, pieces + task.end)) {
      if (piece.kind != Deferred::Kind::Body)
        reader->readDeferred(piece);
      else if (reader->readBody(piece))
        checkBody(*piece.owner->as<Function>(), diagnostics);
    }
    return diagnostics.errorCount() - before;
  }
};

/// The version of the upstream clang that wrote the module, or 0. Apple's numbers are its own.
unsigned statedVersion(const Module& module) {
  constexpr std::string_view Marker = "clang version ";
  const NamedMetadata* idents = module.findNamedMetadata("llvm.ident");
  if (!idents) return 0;
  unsigned newest = 0;
  for (const MetadataNode* node : idents->nodes) {
    const std::string_view ident = node->tag();
    const size_t at = ident.find(Marker);
    unsigned version = 0;
    if (at != std::string_view::npos && !contains(ident, "Apple"))
      readDigits(ident.substr(at + Marker.size()), version);
    newest = std::max(newest, version);
  }
  return newest;
}

void bindBlockAddresses(const std::deque<Findings>& findings, Diagnostics& diagnostics) {
  HashMap<const Function*, HashMap<std::string, Block*>> labels;
  for (const Findings& found : findings) {
    for (const auto& [function, label] : found.blockAddresses) {
      auto& blocks = labels[function];
      if (blocks.empty())
        for (Block* block : function->blocks()) blocks[nameOf(block)] = block;
      const std::string spelled = label.spell('%');
      Block* block = lookup(blocks, spelled);
      if (!block)
        diagnostics.add(errorAt(label.offset, "'{}' has no block '{}'", nameOf(function), spelled));
      else if (block->isEntry())
        diagnostics.add(errorAt(label.offset, "the entry block has no address"));
      else
        function->bindBlockAddress(function->context().saveText(spelled), block);
    }
  }
}

/// The first definition, in any function, of each name that some function uses and lacks.
HashMap<SourceOffset, std::pair<const Function*, const LocalValue*>>
findOtherDefinitions(const Module& module, const std::deque<Findings>& findings) {
  HashMap<std::string_view, std::vector<Findings::UndefinedLocal>> wanted;
  for (const Findings& found : findings)
    for (const Findings::UndefinedLocal& local : found.undefinedLocals)
      wanted[local.name.text].push_back(local);
  HashMap<SourceOffset, std::pair<const Function*, const LocalValue*>> definitions;
  if (wanted.empty()) return definitions;
  for (const Function* function : module.definitions()) {
    const auto consider = [&](const LocalValue* value) {
      for (const auto& [name, isLabel] : lookup(wanted, value->name()))
        if (isLabel == value->is<Block>()) definitions.try_emplace(name.offset, function, value);
    };
    std::ranges::for_each(function->arguments(), consider);
    for (const Block* block : function->blocks()) consider(block);
    forEachInstruction(*function, consider);
  }
  return definitions;
}

/// With more errors than are shown, it is up to the threads which of the later bodies have been read.
SourceOffset endOfSurelyRead(const std::deque<Findings>& findings) {
  std::vector<SourceOffset> errors;
  for (const Findings& found : findings)
    for (const Diagnostic& diagnostic : found.diagnostics.all())
      if (diagnostic.severity == Severity::Error) errors.push_back(diagnostic.offset);
  if (errors.size() <= Diagnostics::MaxShown) return std::numeric_limits<SourceOffset>::max();
  std::ranges::sort(errors);
  return errors[Diagnostics::MaxShown];
}

/// Only now, with every body read, can an error say that a name belongs to another function.
void gatherDiagnostics(const Module& module, const std::deque<Findings>& findings, Diagnostics& diagnostics) {
  const auto definitions = findOtherDefinitions(module, findings);
  const SourceOffset surelyRead = endOfSurelyRead(findings);
  for (const Findings& found : findings) {
    for (Diagnostic diagnostic : found.diagnostics.all()) {
      const auto [function, value] = lookup(definitions, diagnostic.offset);
      if (function && value->offset() <= surelyRead)
        diagnostic.note(value->offset(), "this '{}' belongs to '{}'", nameOf(value), nameOf(function))
            .hint("a name with '%' is known only in its own function; pass it as an argument, or use a "
                  "global variable");
      diagnostics.add(diagnostic);
    }
  }
}

/// Forms that miniopt reads, and some versions of LLVM do not.
void judgeForgiven(const Module& module, const ParseOptions& options, const std::deque<Findings>& findings,
                   Diagnostics& diagnostics) {
  const unsigned version = options.strictVersion != 0 ? options.strictVersion : module.dialect().version;
  const auto refuse = [&](Diagnostic complaint) {
    complaint.message += fmt::format(" (--strict, LLVM {})", version);
    diagnostics.add(complaint);
  };
  // After an error, a mistake may only follow from it.
  const bool showsMistakes = !diagnostics.hasErrors();
  for (const Findings& found : findings) {
    for (const auto& [complaint, acceptedSince] : found.forgiven)
      if (version < acceptedSince) refuse(complaint);
    if (!module.dialect().typedPointers) continue;
    for (const Diagnostic& mistake : found.typedMistakes) {
      if (options.strict && version <= Dialect::LastTypedVersion)
        refuse(mistake);
      else if (showsMistakes)
        diagnostics.warn(mistake);
    }
  }
}

} // namespace

void readOutline(Symbols& symbols, Findings& findings) {
  if (const std::optional<Diagnostic> error = explainForeignFile(symbols.module.source(), symbols.file))
    return findings.diagnostics.add(*error);
  OutlineReader(symbols, findings).read();
}

void readDeferredPieces(std::span<Symbols* const> files, std::deque<Findings>& findings,
                        BodyCheck checkBody) {
  const unsigned threads = files[0]->options.threads;
  const std::vector<Task> tasks = divideIntoTasks(files);
  std::vector<Worker> workers(threads);
  std::mutex findingsMutex;
  ErrorLimit limit;
  parallelFor(tasks.size(), threads, [&](size_t index, unsigned thread) {
    if (limit.isReachedBefore(index)) return;
    const Task& task = tasks[index];
    Worker& worker = workers[thread];
    if (worker.file != task.file) {
      const std::scoped_lock lock(findingsMutex);
      Findings& found = findings.emplace_back();
      worker = {task.file, &found, std::make_unique<BodyReader>(*task.file, found)};
    }
    limit.count(index, worker.read(task, checkBody));
  });
}

Dialect inferDialect(const Module& outline, std::span<const Findings* const> findings) {
  Dialect dialect;
  const bool sawTyped = std::ranges::any_of(findings, &Findings::sawTypedPointer);
  const bool sawOpaque = std::ranges::any_of(findings, &Findings::sawOpaquePointer);
  const unsigned stated = statedVersion(outline);
  dialect.versionIsStated = stated != 0;
  dialect.version = stated != 0 ? stated : Dialect::DefaultVersion;
  // Typed pointers under a newer clang's name have been converted for an older LLVM.
  if (sawTyped && !sawOpaque) dialect.version = std::min(dialect.version, Dialect::LastTypedVersion);
  for (const Findings* found : findings) dialect.version = std::max(dialect.version, found->neededVersion);
  dialect.debugRecords = std::ranges::any_of(findings, &Findings::sawDebugRecord);
  if (sawOpaque) dialect.raiseTo(Feature::OpaquePointers);
  if (dialect.debugRecords) dialect.raiseTo(Feature::DebugRecords);
  for (const Function* function : outline.functions())
    if (function->isIntrinsic()) dialect.version = std::max(dialect.version, versionNeededFor(function));
  dialect.typedPointers = !sawOpaque && (sawTyped || !dialect.has(Feature::OpaquePointers));
  return dialect;
}

void finishReading(Module& module, const ParseOptions& options, const std::deque<Findings>& findings,
                   Diagnostics& diagnostics) {
  gatherDiagnostics(module, findings, diagnostics);
  repairDebugInfo(module, options.strict, findings, diagnostics);
  if (!diagnostics.hasErrors()) bindBlockAddresses(findings, diagnostics);
  module.context().allowsInterposition = module.hasFlag("SemanticInterposition");
  judgeForgiven(module, options, findings, diagnostics);
}

void parseModule(Module& module, const ParseOptions& options, Diagnostics& diagnostics, BodyCheck checkBody) {
  Symbols symbols(module, module.source().files()[0], options);
  std::deque<Findings> findings(1);
  readOutlineAndPrepare(symbols, findings[0]);
  Dialect& dialect = module.context().dialect;
  // A first guess, which saves working out pointees that will not be printed.
  dialect.typedPointers = !findings[0].sawOpaquePointer;
  readDeferredPieces(std::array{&symbols}, findings, checkBody);
  module.adoptPending();

  std::vector<const Findings*> all;
  for (const Findings& found : findings) all.push_back(&found);
  dialect = inferDialect(module, all);
  module.spellsPointees = dialect.typedPointers || std::ranges::any_of(findings, &Findings::sawTypedPointer);
  finishReading(module, options, findings, diagnostics);
}

} // namespace miniopt
