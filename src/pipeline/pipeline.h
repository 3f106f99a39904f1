#pragma once

#include "pipeline/pass_table.h"

#include <stdexcept>

namespace miniopt {

/// The command line is wrong.
struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct Stage;
using Pipeline = std::vector<Stage>;

/// A pass, or a group of stages.
struct Stage {
  enum class Group : uint8_t {
    Fixpoint,  ///< Repeated until nothing changes.
    IfChanged, ///< The rest run only if the first changes something.
  };
  const PassInfo* pass = nullptr;
  std::string parameters = {};
  Group group = Group::Fixpoint;
  Pipeline members = {};
  /// The name of a pass of opt's that is accepted or skipped. Such a stage is an empty group.
  std::string absentPass = {};
};

/// Reads the syntax of `-passes=`. Named pipelines are written out, and opt's nesting is flattened, since
/// the runner works out by itself what can run together. Throws UsageError.
Pipeline parsePipeline(std::string_view text, AddedPasses added = {});
/// Text that `parsePipeline` reads back as the same stages.
std::string printPipeline(std::span<const Stage> stages);

/// Whether `-name` stands for `-passes=name`.
bool namesPassOrPipeline(std::string_view name, AddedPasses added = {});
/// The same for opt's other passes, which yield to an option of the same name.
bool namesOptPass(std::string_view name);
/// Every name but opt's.
std::vector<std::string_view> passAndPipelineNames(AddedPasses added = {});

bool anyPass(std::span<const Stage> stages, FunctionRef<bool(const PassInfo&)> test);

bool anyPassHas(std::span<const Stage> stages, Traits traits);
bool anyPassLacks(std::span<const Stage> stages, Traits traits);

} // namespace miniopt
