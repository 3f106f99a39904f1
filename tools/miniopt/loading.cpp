#include "loading.h"

#include "result_file.h"
#include "support/output_file.h"
#include "support/parallel.h"
#include "support/platform.h"

#include <unistd.h>

namespace miniopt {
namespace {

// Below this, starting threads takes longer than they save.
constexpr size_t SmallInputBytes = size_t{48} * 1024;

void warn(const Options& options, std::string_view message) {
  if (!options.hidesWarnings) fmt::print(stderr, "miniopt: warning: {}\n", message);
}

void writeBitcode(const Session& session, const Options& options) {
  if (options.output == "-" && isatty(STDOUT_FILENO) != 0)
    return warn(options, "bitcode is not written to a terminal; name a file with -o, or write text with -S");
  std::string text;
  session.print([&](std::string_view part) { text += part; });
  const Bitcode bitcode = assemble(text, session.module().dialect(), options.bitcodeTools);
  if (!bitcode.warning.empty()) warn(options, bitcode.warning);
  writeFile(options.output, bitcode.bytes);
}

} // namespace

Source readInputs(const std::vector<std::string>& paths, const Options& options) {
  if (std::ranges::count(paths, "-") > 1) throw UsageError("standard input can be read only once");
  std::vector<Source> files(paths.size());
  const unsigned threads = options.threads != 0 ? options.threads : availableCores();
  parallelFor(paths.size(), threads, [&](size_t index, unsigned) {
    files[index] = asText(Source::read(paths[index]), options.bitcodeTools);
  });
  return Source::join(std::move(files));
}

unsigned threadsFor(const Source& source, const Options& options) {
  if (options.threads != 0) return options.threads;
  return source.text().size() < SmallInputBytes && !options.report ? 1 : availableCores();
}

bool showDiagnostics(const Session& session, const Options& options) {
  Diagnostics shown;
  for (const Diagnostic& diagnostic : session.diagnostics().all())
    if (diagnostic.severity == Severity::Error) shown.add(diagnostic);
  if (!options.hidesWarnings) shown = session.diagnostics();
  fmt::print(stderr, "{}", shown.render(session.module().source(), options.colour));
  return !shown.hasErrors();
}

void refuse(const Session& session, bool isCompared) {
  const Diagnostic* first = nullptr;
  for (const Diagnostic& found : session.diagnostics().all())
    if (found.severity == Severity::Error && (!first || found.offset < first->offset)) first = &found;
  const Source& source = session.module().source();
  const Source::File& file = first->offset == NoOffset ? source.files()[0] : source.fileAt(first->offset);
  const bool hasLine = first->offset != NoOffset && first->offset != file.whole();
  throw RefusedInput({"invalid-ir", first->message, file.name,
                      hasLine ? source.position(first->offset).line : 0, isCompared},
                     true);
}

Session loadCompared(const Options& options) {
  std::vector<std::string> paths = options.execution.runtime;
  paths.insert(paths.begin(), *options.execution.theirs);
  Source source;
  try {
    source = readInputs(paths, options);
  } catch (const FileError& error) {
    throw RefusedInput({.kind = "file", .message = error.what(), .file = paths[0], .blamesCompared = true},
                       false);
  }
  Session session(std::move(source), options);
  if (!showDiagnostics(session, options)) refuse(session, true);
  return session;
}

void writeResult(const Session& session, const Options& options) {
  if (options.emitsBitcode) return writeBitcode(session, options);
  OutputFile output(options.output);
  session.print([&](std::string_view text) { output.write(text); });
  output.commit();
  if (options.output.ends_with(".bc"))
    warn(options,
         fmt::format("'{}' holds text, in spite of its name; --emit-bitcode writes bitcode", options.output));
}

} // namespace miniopt
