// -flto. Which files make up a program, and what must stay visible, is for the linker to say:
//
//   1. Link the stubs, as a trial. The linker takes the members of archives that are needed, and joins their
//      sections of IR.
//   2. Link that IR into one module.
//   3. Make internal each symbol that a stub defines in the trial, that is not exported, and that no
//   relocation
//      names. Stubs have no relocations, so those are the uses in machine code.
//   4. Optimize, and generate one object, which takes the place of the stubs in the real link.
#include "lto_link.h"

#include "compile.h"
#include "files.h"
#include "lto_object.h"
#include "optimizer.h"
#include "symbols.h"

#include <algorithm>
#include <iostream>
#include <set>

namespace miniopt::cc {
namespace {

using NameSet = std::set<std::string_view>;

/// Step 1. Its warnings are left to the real link.
void runTrial(Clang& clang, const LinkJob& link, const std::string& output) {
  const Launch launch{.log = clang.workspace().newPath(".log")};
  try {
    clang.runJob(link.trial(output), launch);
  } catch (const Failed&) {
    std::cerr << MappedFile(launch.log).bytes();
    throw;
  }
}

/// What the driver would do with a file of IR among the inputs.
CompilerJob planCodeGeneration(Clang& clang, const Words& arguments, const std::vector<Unit>& units) {
  const std::string ir = clang.workspace().newPath(".ll");
  writeFile(ir, "");
  const bool isPositionIndependent =
      std::ranges::any_of(units, [](const Unit& unit) { return containsAny(unit.ir, {"!\"PIC Level\""}); });
  for (const Words& words : clang.plan(Words{"-x", "ir", ir, "-x", "none"} + arguments).jobs) {
    const std::optional<CompilerJob> job = CompilerJob::of(words);
    if (!job || job->input() != ir) continue;
    // With a section for each, --gc-sections removes as much as it would have from the separate objects.
    const CompilerJob inSections = job->with({"-ffunction-sections", "-fdata-sections"});
    return isPositionIndependent ? inSections.with({"-mrelocation-model", "pic"}) : inSections;
  }
  throw std::runtime_error("with these options, clang generates no code for the objects made with -flto");
}

/// Step 2.
Module linkUnits(const CompilerJob& job, const std::vector<Unit>& units) {
  Module module = moduleFor(job);
  for (const Unit& unit : units) module.addText(unit.ir, unit.sourceName() + " (as IR)");
  load(module);
  return module;
}

NameSet namesKnownOnlyToIr(const LinkJob& link, const ElfFile& trial) {
  const std::vector<ElfSymbol> symbols = trial.symbols();
  NameSet names;
  for (const ElfSymbol& symbol : symbols)
    if (symbol.section.starts_with(StubSectionPrefix)) names.insert(symbol.name);
  for (const ElfSymbol& symbol : symbols)
    if (symbol.isDynamic) names.erase(symbol.name);
  for (const Relocation& relocation : trial.relocations()) names.erase(relocation.symbol);
  for (const std::string& name : link.namesInOptions()) names.erase(name);
  return names;
}

/// Whether nothing outside the IR can call `main` but the start-up code.
bool entersMainOnce(const ElfFile& trial) {
  ElfSymbol start{};
  for (const ElfSymbol& symbol : trial.symbols()) {
    if (symbol.name == "main" && symbol.isDynamic) return false;
    if (symbol.name == "_start") start = symbol;
  }
  return std::ranges::all_of(trial.relocations(), [&](const Relocation& relocation) {
    return relocation.symbol != "main" || relocation.address - start.address < start.size;
  });
}

/// Step 3.
void internalize(Module& module, const LinkJob& link, const ElfFile& trial) {
  const NameSet onlyInIr = namesKnownOnlyToIr(link, trial);
  std::set<std::string> visible{"main"};
  for (const Unit& unit : unitsIn(trial))
    for (const Symbol& symbol : symbolsOf(unit.ir))
      if (symbol.isDefined && !onlyInIr.contains(symbol.name)) visible.insert(symbol.name);
  // With no other name than `main`, miniopt takes it to run only once.
  if (!entersMainOnce(trial)) visible.emplace(LtoMark);
  std::string list;
  for (const std::string& name : visible) list.append(list.empty() ? "" : ",").append(name);
  module.setOption("internalize-public-api-list", list);
  module.setOption("whole-program");
  if (usesMinioptProgram()) runPasses(module, "internalize");
}

/// Step 4. Returns the object.
std::string generateObject(Clang& clang, const CompilerJob& job, Module& module) {
  const std::string optimized = clang.workspace().newPath(".ll");
  optimize(clang, job, module, optimized);
  std::string object = clang.workspace().newPath(".o");
  generateCode(clang, job.forObject(object), optimized);
  return object;
}

/// Nothing if the files must be compiled one by one.
std::optional<Module> linkIfPossible(const LinkJob& link, const CompilerJob& job,
                                     const std::vector<Unit>& units) {
  if (link.redirectsSymbols()) return std::nullopt;
  try {
    return linkUnits(job, units);
  } catch (const Error& conflict) {
    // Objects may disagree where IR may not, as on the size of wchar_t.
    warn(std::string("the files are optimized one by one, since their IR cannot be linked:\n") +
         conflict.what());
    return std::nullopt;
  }
}

} // namespace

Words optimizeAtLinkTime(Clang& clang, const LinkJob& link, const Words& arguments) {
  const std::string trialPath = clang.workspace().newPath(".trial");
  runTrial(clang, link, trialPath);
  const MappedFile trialFile(trialPath);
  const ElfFile trial(trialFile.bytes());
  const std::vector<Unit> units = unitsIn(trial);
  if (units.empty()) return link.words();

  const CompilerJob job = planCodeGeneration(clang, arguments, units);
  Words objects;
  if (link.takesWholeArchives()) {
    objects.push_back(clang.workspace().newPath(".o"));
    writeCancellation(clang, job.forObject(objects.back()), units);
  }
  if (std::optional<Module> whole = linkIfPossible(link, job, units)) {
    if (!link.mayNeedAnySymbol()) internalize(*whole, link, trial);
    objects.push_back(generateObject(clang, job, *whole));
    return link.finalLink(objects);
  }
  for (const Unit& unit : units) {
    Module module = linkUnits(job, {unit});
    objects.push_back(generateObject(clang, job, module));
  }
  return link.finalLink(objects);
}

} // namespace miniopt::cc
