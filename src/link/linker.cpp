// No instruction is ever copied. The parser reads a file in two passes, and linking happens between them:
//
//   1. Each file's outline, which is all but bodies, initializers and metadata, is read into a scratch
//   module.
//   2. The outlines decide which structs are the same, and which definition stands for each name.
//   3. Those structs and globals are made in the real module, and each file's names are pointed at them.
//   4. The metadata is read, and equal nodes are merged.
//   5. The bodies and initializers that were chosen are read, straight into the real module.
//
// Every instruction so keeps its place in its file, and all reading is done in parallel.
#include "link/linker.h"

#include "analysis/verifier/verifier.h"
#include "dialect/pointees.h"
#include "dialect/retarget.h"
#include "link/steps.h"
#include "parser/stages.h"
#include "support/parallel.h"

#include <algorithm>

namespace miniopt {
namespace {

class Linker {
public:
  Linker(Module& module, const ParseOptions& options, Diagnostics& diagnostics, BodyCheck checkBody)
      : link_{module, options, diagnostics}, checkBody_(checkBody) {}

  void run() {
    Module& module = link_.module;
    Diagnostics& diagnostics = link_.diagnostics;
    if (!readOutlines() || !decide()) {
      for (const Findings& found : findings_) diagnostics.append(found.diagnostics);
      return;
    }
    createGlobals(link_);
    readPieces([](Input& input) { return std::move(input.metadataPieces); });
    mergeMetadata(link_);
    readPieces([](Input& input) { return std::move(input.otherPieces); });

    const bool mayHaveCasts = module.dialect().typedPointers;
    chooseDialect();
    module.spellsPointees = mayHaveCasts || hasTypedFile_;
    module.isChanged = true;
    finishReading(module, link_.options, findings_, diagnostics);
    if (diagnostics.hasErrors()) return;

    checkExactMatches(link_);
    joinAppendingArrays(link_);
    if (diagnostics.hasErrors()) return;
    eraseUnusedSpares(link_);
    settleWeakReferences(link_);
    warnOfNamesInAssembly(link_);
    if (mayHaveCasts && !module.dialect().typedPointers) forgetPointees(module, link_.options.threads);
    upgradeOlderFiles();
  }

private:
  /// False after an error.
  bool readOutlines() {
    const std::vector<Source::File>& files = link_.module.source().files();
    link_.inputs.resize(files.size());
    findings_.resize(files.size());
    parallelFor(files.size(), link_.options.threads, [&](size_t index, unsigned) {
      link_.inputs[index] = std::make_unique<Input>(link_.module, files[index], link_.options);
      link_.inputs[index]->read(findings_[index]);
    });
    // The parser's first guess, as for one file.
    link_.module.context().dialect.typedPointers =
        std::ranges::none_of(findings_, &Findings::sawOpaquePointer);
    return std::ranges::none_of(findings_,
                                [](const Findings& found) { return found.diagnostics.hasErrors(); });
  }

  /// False after an error.
  bool decide() {
    mergeStructs(link_, mergeTargets(link_));
    if (link_.diagnostics.hasErrors()) return false;
    chooseComdats(link_);
    chooseDefinitions(link_);
    return !link_.diagnostics.hasErrors();
  }

  void readPieces(FunctionRef<std::deque<Deferred>(Input&)> takePieces) {
    std::vector<Symbols*> files;
    for (const auto& input : link_.inputs) {
      input->symbols.deferred = takePieces(*input);
      files.push_back(&input->symbols);
    }
    readDeferredPieces(files, findings_, checkBody_);
  }

  /// The newest version of any file, and opaque pointers if any file has them.
  void chooseDialect() {
    Module& module = link_.module;
    module.adoptPending();
    HashMap<const Source::File*, std::vector<const Findings*>> findingsOf;
    for (const Findings& found : findings_) findingsOf[found.file].push_back(&found);

    Dialect common{.version = 0};
    for (const auto& input : link_.inputs) {
      const std::vector<const Findings*>& found = findingsOf[&input->symbols.file];
      const Dialect own = inferDialect(input->outline, found);
      common.version = std::max(common.version, own.version);
      if (own.versionIsStated) newestStated_ = std::max(newestStated_, own.version);
      oldestVersion_ = std::min(oldestVersion_, own.version);
      common.typedPointers &= own.typedPointers;
      common.debugRecords |= own.debugRecords;
      hasTypedFile_ |= std::ranges::any_of(found, &Findings::sawTypedPointer);
    }
    // An intrinsic that is called without a declaration is in no outline.
    for (const Function* function : module.functions())
      if (function->isIntrinsic()) common.version = std::max(common.version, versionNeededFor(function));
    common.versionIsStated = newestStated_ == common.version;
    module.context().dialect = common;
  }

  /// Respells intrinsics for opaque pointers, and replaces what the newest file's LLVM no longer reads.
  void upgradeOlderFiles() {
    Module& module = link_.module;
    const Dialect common = module.dialect();
    if (common.typedPointers || (!hasTypedFile_ && oldestVersion_ == common.version)) return;
    verifyGlobals(module, link_.diagnostics, Scrutiny::Parsed);
    if (link_.diagnostics.hasErrors()) return;

    Target target{.typedPointers = false, .version = std::nullopt};
    if (common.versionIsStated) target.version = common.version;
    module.context().dialect.typedPointers = hasTypedFile_;
    retarget(module, target, link_.diagnostics);
  }

  Link link_;
  BodyCheck checkBody_;
  std::deque<Findings> findings_;
  unsigned oldestVersion_ = Dialect::NewestVersion;
  unsigned newestStated_ = 0;
  bool hasTypedFile_ = false;
};

} // namespace

void linkFiles(Module& module, const ParseOptions& options, Diagnostics& diagnostics, BodyCheck checkBody) {
  Linker(module, options, diagnostics, checkBody).run();
}

} // namespace miniopt
