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
  void (*runOnFunction)(Function&, FunctionContext&) = nullptr;
  void (*runOnModule)(Module&, ModuleContext&) = nullptr;

  bool has(Traits all) const { return (traits & all) == all; }
  bool onlyLooks() const { return has(trait::Shows); }
};

const std::vector<PassInfo>& passTable();
/// By name or alias; null if there is none.
const PassInfo* findPass(std::string_view name);
/// For a pass that exists only in a test. Call it before any pipeline is parsed.
void addPass(const PassInfo& pass);

} // namespace miniopt
