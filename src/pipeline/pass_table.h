#pragma once

#include "ir/module.h"
#include "transforms/pass.h"

namespace miniopt {

struct PassInfo {
  enum class Kind : uint8_t {
    Function,   ///< Writes nothing outside its function, so functions run in parallel.
    Inspection, ///< A function pass that does not optimize, and so leaves `optnone` in place and ignores it.
    Caller,     ///< A function pass that looks at callees, which therefore run first.
    Inliner,    ///< The same, and it runs on `optnone` functions too, for the sake of `alwaysinline`.
    Module,
    Survey, ///< An inspection of the whole module.
  };

  std::string_view name;
  std::string_view aliases; ///< With spaces between, as are the parameters.
  Kind kind;
  std::string_view parameters; ///< The words that `name<...>` acts on.
  std::string_view summary;
  Change (*runOnFunction)(Function&, PassContext&) = nullptr;
  Change (*runOnModule)(Module&, PassContext&) = nullptr;

  bool onlyLooks() const { return kind == Kind::Inspection || kind == Kind::Survey; }
  bool looksAtCallees() const { return kind == Kind::Caller || kind == Kind::Inliner; }
  bool runsOnOptNone() const { return onlyLooks() || kind == Kind::Inliner; }
};

const std::vector<PassInfo>& passTable();
/// By name or alias; null if there is none.
const PassInfo* findPass(std::string_view name);
/// For a pass that exists only in a test. Call it before any pipeline is parsed.
void addPass(const PassInfo& pass);

} // namespace miniopt
