#include "parser/body_stream.h"

#include "parser/body_reader.h"
#include "parser/stages.h"

#include <algorithm>

namespace miniopt {
namespace {

/// Which of these have to be declared shows only at the end.
bool isDebugIntrinsic(const Function* function) { return function->name().starts_with("llvm.dbg."); }

} // namespace

BodyStream::BodyStream(Module& module, const ParseOptions& options)
    : symbols_(module, module.source().files()[0], options), findings_(1), workers_(options.threads) {
  symbols_.guessesEndsOfBodies = true;
  readOutline(symbols_, findings_[0]);
  const Findings& outline = findings_[0];
  if (!outline.diagnostics.all().empty() || !outline.sawOpaquePointer || outline.sawTypedPointer) return;
  if (std::ranges::any_of(module.functions(), isDebugIntrinsic)) return;

  Dialect& dialect = module.context().dialect;
  dialect.typedPointers = false;
  readAllButBodies();
  std::vector<const Findings*> all;
  for (const Findings& found : findings_) all.push_back(&found);
  dialect = inferDialect(module, all);
  // Without a record, nothing depends on this.
  dialect.debugRecords = dialect.has(Feature::DebugRecords);
  module.spellsPointees = false;
  isPlain_ = std::ranges::all_of(findings_, [&](const Findings& found) { return isPlain(found); });
  if (isPlain_) module.context().allowsInterposition = module.hasFlag("SemanticInterposition");
}

BodyStream::~BodyStream() = default;

void BodyStream::readAllButBodies() {
  const auto isBody = [](const Deferred& piece) { return piece.kind == Deferred::Kind::Body; };
  bodies_.resize(symbols_.module.globalIdLimit());
  for (const Deferred& piece : symbols_.deferred)
    if (isBody(piece)) bodies_[piece.owner->id()] = piece;
  std::erase_if(symbols_.deferred, isBody);
  readDeferredPieces(std::array{&symbols_}, findings_, [](Function&, Diagnostics&) {});
  symbols_.deferred = {};
}

bool BodyStream::isPlain(const Findings& found) const {
  const Dialect& dialect = symbols_.module.dialect();
  const bool fitsDialect = found.neededVersion <= dialect.version && !found.sawTypedPointer &&
                           (dialect.debugRecords || !found.sawDebugRecord);
  const bool needsMending = found.debugGap || !found.undefinedNodes.empty() || found.sawUndeclaredIntrinsic;
  return fitsDialect && !needsMending && found.blockAddresses.empty() && found.diagnostics.all().empty();
}

std::vector<Function*> BodyStream::largestFirst() const {
  std::vector<Function*> functions = symbols_.module.definitions();
  std::ranges::stable_sort(functions, std::greater(), [&](const Function* function) {
    const Deferred& body = bodies_[function->id()];
    return body.end - body.start;
  });
  return functions;
}

bool BodyStream::read(Function& function, unsigned worker) {
  auto& [found, reader] = workers_[worker];
  if (!reader) reader = std::make_unique<BodyReader>(symbols_, found);
  const Deferred& body = bodies_[function.id()];
  if (!reader->readBody(body) || reader->offset() != body.end) return false;
  const bool callsDebugIntrinsic = function.hasDebugRecords() && !found.sawDebugRecord;
  return !callsDebugIntrinsic && isPlain(found);
}

} // namespace miniopt
