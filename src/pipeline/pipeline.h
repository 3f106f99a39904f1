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
};

/// Reads the syntax of `-passes=`. Named pipelines are written out, and opt's nesting is flattened, since
/// the runner works out by itself what can run together. Throws UsageError.
Pipeline parsePipeline(std::string_view text);

/// Whether `-name` stands for `-passes=name`.
bool namesPassOrPipeline(std::string_view name);
/// Every such name.
std::vector<std::string_view> passAndPipelineNames();

bool anyPass(std::span<const Stage> stages, FunctionRef<bool(const PassInfo&)> test);

bool anyPassHas(std::span<const Stage> stages, Traits traits);
bool anyPassLacks(std::span<const Stage> stages, Traits traits);

} // namespace miniopt
