// -flto. Which files make up a program, and what must stay visible, is for the linker to say:
//
//   1. Link the stubs, as a trial. The linker takes the members of archives that are needed, and joins their
//      sections of IR.
//   2. Link that IR into one module.
//   3. Make internal each symbol that a stub defines in the trial, unless it is exported or a relocation
//      names it. Stubs have no relocations, so those are the uses in machine code.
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
void runTrial(Clang& clang, const Words& trial) {
  const Launch launch{.log = clang.workspace().newPath(".log")};
  try {
    clang.runJob(trial, launch);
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

/// The linker will not know that our object's symbols came from archives. So, as IR, this declares hidden
/// what the trial did not export.
std::string hidingDeclarations(const LinkJob& link, const ElfFile& trial, const std::vector<Unit>& units) {
  if (!link.hidesArchives()) return "";
  NameSet exported;
  for (const ElfSymbol& symbol : trial.symbols())
    if (symbol.isDynamic) exported.insert(symbol.name);
  // As after -r, where a later link decides.
  if (exported.empty()) return "";
  std::set<std::string> declared;
  std::string text;
  for (const Unit& unit : units) {
    for (const Symbol& symbol : symbolsOf(unit.ir)) {
      if (!symbol.isDefined || exported.contains(symbol.name) || !declared.insert(symbol.name).second)
        continue;
      const char* storage = symbol.isThreadLocal ? "thread_local global" : "global";
      text += '@' + inQuotes(symbol.name) + " = external hidden " + storage + " i8\n";
    }
  }
  return text;
}

/// Step 2. `declarations` is more IR, or empty.
Module linkUnits(const CompilerJob& job, const std::vector<Unit>& units, const std::string& declarations) {
  Module module = moduleFor(job);
  for (const Unit& unit : units) module.addText(unit.ir, unit.sourceName() + " (as IR)");
  if (!declarations.empty()) module.addText(declarations, "<hidden symbols>");
  load(module);
  return module;
}

/// An inline function or a template goes when the IR no longer uses it, but machine code may have no copy.
void keepWhatMachineCodeUses(Module& module, const ElfFile& trial) {
  NameSet used;
  for (const Relocation& relocation : trial.relocations()) used.insert(relocation.symbol);
  for (const std::string_view name : used) {
    if (name.empty()) continue;
    Value global = module.find(std::string(name));
    if (global && global.has("linkonce_odr")) global.set("weak_odr");
  }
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
  keepWhatMachineCodeUses(module, trial);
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
                                     const std::vector<Unit>& units, const std::string& declarations) {
  if (link.redirectsSymbols()) return std::nullopt;
  try {
    return linkUnits(job, units, declarations);
  } catch (const Error& conflict) {
    // Objects may disagree where IR may not, as on the size of wchar_t.
    warn(std::string("the files are optimized one by one, since their IR cannot be linked:\n") +
         conflict.what());
    return std::nullopt;
  }
}

/// Steps 2 to 4. Returns the objects that take the place of the stubs.
Words compileUnits(Clang& clang, const LinkJob& link, const CompilerJob& job, const ElfFile& trial) {
  const std::vector<Unit> units = unitsIn(trial);
  Words objects;
  if (link.takesWholeArchives()) {
    objects.push_back(clang.workspace().newPath(".o"));
    writeCancellation(clang, job.forObject(objects.back()), units);
  }
  if (std::optional<Module> whole =
          linkIfPossible(link, job, units, hidingDeclarations(link, trial, units))) {
    if (!link.mayNeedAnySymbol()) internalize(*whole, link, trial);
    objects.push_back(generateObject(clang, job, *whole));
    return objects;
  }
  for (const Unit& unit : units) {
    Module module = linkUnits(job, {unit}, hidingDeclarations(link, trial, {unit}));
    objects.push_back(generateObject(clang, job, module));
  }
  return objects;
}

/// The real link has listed our temporary objects, and the trial the user's. The first line names the output.
void correctDependencies(const std::string& ofLink, const std::string& ofTrial) {
  const MappedFile linkFile(ofLink);
  const MappedFile trialFile(ofTrial);
  std::string_view linkText = linkFile.bytes();
  std::string_view inputs = trialFile.bytes();
  if (linkText.empty()) return;
  takeLine(inputs);
  writeFile(ofLink, std::string(takeLine(linkText)) + '\n' + std::string(inputs));
}

} // namespace

void linkWithLto(Clang& clang, const LinkJob& link, const Words& arguments) {
  const std::string trialPath = clang.workspace().newPath(".trial");
  const std::string trialDependencies = clang.workspace().newPath(".d");
  runTrial(clang, link.trial(trialPath, trialDependencies));
  const MappedFile trialFile(trialPath);
  const ElfFile trial(trialFile.bytes());
  const std::vector<Unit> units = unitsIn(trial);
  if (units.empty()) return clang.runJob(link.words());

  const CompilerJob job = planCodeGeneration(clang, arguments, units);
  clang.runJob(link.finalLink(compileUnits(clang, link, job, trial)));
  if (!link.dependencyFile().empty()) correctDependencies(link.dependencyFile(), trialDependencies);
}

} // namespace miniopt::cc
