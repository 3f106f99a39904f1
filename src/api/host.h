#pragma once

#include "api/added_pass.h"
#include "api/records.h"
#include "api/settings.h"

namespace miniopt::api {

/// What a session from `miniopt_create` owns: a module, and all that is done to it as a whole.
/// Its methods throw Misuse, UsageError, FileError or PluginFailure.
class Host {
public:
  /// Makes an empty module if there is none.
  View& view();

  void addInput(Source source) { inputs_.push_back(std::move(source)); }
  void load();
  void verify();
  void runPasses(std::string_view pipeline);
  /// With the module verified, and ready to be printed or run.
  const Session& finished();

  void addPass(std::unique_ptr<AddedPass> pass);
  AddedPasses addedPasses() const { return rows_; }

  Settings settings;
  std::vector<Record> records;

private:
  void adopt(Source source);
  void report(const Diagnostics& diagnostics, const Source& source);

  void runPipeline();
  void loseModule();

  std::vector<Source> inputs_;
  std::vector<std::unique_ptr<AddedPass>> passes_;
  std::vector<const PassInfo*> rows_;
  std::unique_ptr<Session> session_;
  std::optional<View> view_;
  /// The view's count of edits when each was last done; nothing if the module has changed in another way.
  std::optional<uint64_t> verifiedAt_;
  std::optional<uint64_t> finishedAt_;
  bool isModuleLost_ = false;
};

} // namespace miniopt::api
