#include "api/host.h"

#include "pipeline/around_passes.h"
#include "pipeline/opt_passes.h"
#include "printer/printer.h"
#include "session/bitcode.h"
#include "support/parallel.h"

#include <absl/cleanup/cleanup.h>

namespace miniopt::api {
namespace {

// What messages call a module that was made from nothing.
constexpr const char* BuiltModuleName = "<module>";

bool isBlank(const Module& module) {
  return module.globalIdLimit() == 0 && module.namedStructs.empty() && module.source().text().empty();
}

/// Finds the bodies that change while it lives. Their handles go stale, since passes move and reuse memory.
class BodyWatch {
public:
  explicit BodyWatch(View& view) : view_(view) {
    for (const Function* function : view.module.functions()) edits_[function] = function->changes().edits();
  }

  void retireChanged() const {
    view_.retireErasedGlobals();
    view_.forgetAnalyses();
    view_.handles.review([&](Value*, const Function* holder) {
      const bool isChanged = holder && holder->changes().edits() != lookup(edits_, holder);
      return isChanged ? Handles::Fate::Optimized : Handles::Fate::Alive;
    });
  }

private:
  View& view_;
  HashMap<const Function*, uint64_t> edits_;
};

} // namespace

View& Host::view() {
  if (isModuleLost_) throw misuse("the module was lost to an earlier error; load another");
  if (!inputs_.empty() && !view_) throw misuse("inputs were added, but have not been loaded");
  if (!view_) adopt(Source(BuiltModuleName, ""));
  return *view_;
}

void Host::report(const Diagnostics& diagnostics, const Source& source) {
  for (const Diagnostic& diagnostic : diagnostics.all())
    records.push_back(recordOf(diagnostic, source, settings.colour));
  if (diagnostics.hasErrors()) throw Misuse(renderErrors(diagnostics, source, settings.colour));
}

void Host::adopt(Source source) {
  Target& target = settings.target;
  if (target.typedPointers == false && target.version && *target.version < Dialect::LastTypedVersion)
    throw misuse("LLVM {} cannot read opaque pointers", *target.version);
  // An empty module has no style of its own, so it takes that of its LLVM. What is loaded later keeps its
  // own.
  const std::optional<bool> chosen = target.typedPointers;
  const absl::Cleanup restore = [&] { target.typedPointers = chosen; };
  if (!chosen && source.text().empty() && target.version > Dialect::LastTypedVersion)
    target.typedPointers = false;
  auto loaded = std::make_unique<Session>(std::move(source), settings);
  report(loaded->diagnostics(), loaded->module().source());
  view_.emplace(loaded->module());
  session_ = std::move(loaded);
  verifiedAt_ = 0;
  finishedAt_.reset();
  isModuleLost_ = false;
}

void Host::load() {
  records.clear();
  std::vector<Source> parts = std::exchange(inputs_, {});
  parallelFor(parts.size(), settings.parse.threads,
              [&](size_t index, unsigned) { parts[index] = asText(std::move(parts[index])); });
  if (view_ && !isBlank(view_->module)) {
    const Module& module = finished().module();
    parts.emplace(parts.begin(), module.source().name(), toText(module));
  }
  if (parts.empty()) parts.emplace_back(BuiltModuleName, "");
  adopt(Source::join(std::move(parts)));
}

void Host::verify() {
  Module& module = view().module;
  if (verifiedAt_ == view_->edits()) return;
  module.isChanged = true;
  for (Function* function : module.functions()) function->finishPass();
  report(verifyEdits(module, nullptr, settings.run.passes.threads), module.source());
  repairModule(module, settings.run.passes);
  verifiedAt_ = view_->edits();
}

void Host::loseModule() {
  view_.reset();
  session_.reset();
  isModuleLost_ = true;
}

void Host::runPipeline() {
  Module& module = view_->module;
  const BodyWatch watch(*view_);
  finishedAt_.reset();
  try {
    records = recordsOf(session_->run(), module.source(), settings.colour);
  } catch (const PluginFailure&) {
    // An added pass can leave the module unfinished, but no worse than its caller could.
    verifiedAt_.reset();
    module.adoptPending();
    watch.retireChanged();
    throw;
  } catch (...) {
    loseModule();
    throw;
  }
  watch.retireChanged();
}

void Host::runPasses(std::string_view pipeline) {
  records.clear();
  settings.pipeline = parsePipeline(pipeline, rows_);
  if (settings.isWholeProgram)
    settings.pipeline.insert(settings.pipeline.begin(), parsePipeline("internalize")[0]);
  tune(settings.pipeline, settings.tuning);
  verify();
  runPipeline();
}

const Session& Host::finished() {
  verify();
  if (finishedAt_ == view_->edits()) return *session_;
  try {
    session_->finish();
  } catch (...) {
    loseModule();
    throw;
  }
  // For a lab's back end, casts have just been replaced. Nothing has taken their memory yet.
  view_->handles.review([](Value* value, const Function*) {
    const bool isErased = value->is<Instruction>() && value->as<Instruction>()->isErased();
    return isErased ? Handles::Fate::Erased : Handles::Fate::Alive;
  });
  finishedAt_ = view_->edits();
  return *session_;
}

void Host::addPass(std::unique_ptr<AddedPass> pass) {
  const std::string_view name = pass->row().name;
  if (namesPassOrPipeline(name, rows_) || takesLevel(name))
    throw misuse("there is a pass named '{}' already; choose another name, such as 'my-{}'", name, name);
  rows_.push_back(&passes_.emplace_back(std::move(pass))->row());
}

} // namespace miniopt::api
