#pragma once

#include "ir/module.h"
#include "transforms/pass.h"

namespace miniopt {

/// What the runner needs to know about a pass, as a bit set. A pass with none is always handled safely.
using Traits = uint16_t;
namespace trait {
enum : Traits {
  Plain = 0,
  /// Every function goes on doing, or does less of, what its summary in the facts says.
  KeepsSummaries = 1 << 0,
  /// It stores or passes no address of a global that was only loaded from, stored to or called.
  KeepsAddresses = 1 << 1,
  /// It looks at callees, which therefore run first.
  CalleesFirst = 1 << 2,
  RunsOnOptNone = 1 << 3,
  /// It is no optimization, so naming it neither removes `optnone` nor lets pointees be forgotten.
  Modest = 1 << 4,
  /// It is run for what it shows, and so is never skipped, nor counted when bisecting.
  Shows = 1 << 5,
  /// It has nothing to do if every function is `noinline`, which is worth a warning.
  ObeysNoInline = 1 << 6,
  /// An unknown parameter is an error, since a misspelt one would change what programs print.
  StrictParameters = 1 << 7,
  /// It may add a load where the function only stored, which an older LLVM's `writeonly` on a caller forbids.
  ReadsBackStores = 1 << 8,
  /// It removes every function that `SpentBodies` can find, without a look at its body.
  DropsUnused = 1 << 9,
  /// It does less while a body is unread, since that may have `!tbaa`.
  WaitsForAllBodies = 1 << 10,
  /// It must not run on two functions at once.
  OneThread = 1 << 15,

  KeepsFacts = KeepsSummaries | KeepsAddresses,
  Inspects = KeepsFacts | RunsOnOptNone | Modest | Shows,
  Inlines = KeepsFacts | CalleesFirst | RunsOnOptNone,
};
} // namespace trait

struct PassInfo {
  std::string_view name;
  std::string_view aliases; ///< With spaces between, as are the parameters.
  Traits traits;
  std::string_view parameters; ///< The words that `name<...>` acts on.
  std::string_view summary;
  /// One of these two is set. Function passes run in parallel.
  std::function<void(Function&, FunctionContext&)> runOnFunction = nullptr;
  std::function<void(Module&, ModuleContext&)> runOnModule = nullptr;

  bool has(Traits all) const { return (traits & all) == all; }
  bool onlyLooks() const { return has(trait::Shows); }
};

/// miniopt's own passes.
const std::vector<PassInfo>& passTable();

/// Those of plugins or tests. They belong to whoever reads a pipeline, and must outlive it.
using AddedPasses = std::span<const PassInfo* const>;
/// The table's, and then the added ones.
std::vector<const PassInfo*> allPasses(AddedPasses added);
/// By name or alias; null if there is none.
const PassInfo* findPass(std::string_view name, AddedPasses added = {});

/// An added pass has failed. That is no fault of miniopt's, so the runner passes it on with the step's name.
struct PluginFailure : std::runtime_error {
  using std::runtime_error::runtime_error;
};

} // namespace miniopt
