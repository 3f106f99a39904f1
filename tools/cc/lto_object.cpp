#include "lto_object.h"

#include "files.h"
#include "optimizer.h"
#include "symbols.h"

#include <algorithm>
#include <charconv>
#include <filesystem>

namespace miniopt::cc {
namespace {

constexpr std::string_view IrSection = ".miniopt.ir";
/// A unit's first line is this and a number, and its last byte is zero.
constexpr std::string_view UnitHeading = "; unit ";

// It halves the text, which each link reads again. The rest is done once the program is whole.
constexpr const char* PassesBeforeLinking = "globaldce,lower-expect,sroa,early-cse,instcombine,globaldce";

/// The flags of the link generate the code, so a file with flags that its IR does not record stays apart.
bool hasOwnCodeFlags(const CompilerJob& job) {
  const Words& words = job.words();
  // Up to clang 16, the driver itself gives this one to every job.
  const bool hasLlvmOptions = std::ranges::count(words, "-mllvm") >
                              std::ranges::count(words, "-treat-scalable-fixed-error-as-warning");
  return hasLlvmOptions ||
         hasPrefix(words, {"-femulated-tls", "-split-dwarf-output", "-stack-usage-file",
                           "-fstack-size-section", "-fno-zero-initialized-in-bss", "-fno-use-init-array",
                           "-fxray-instrument", "-fbasic-block-", "-fsplit-machine-functions"});
}

/// MIPS has ELF, but relocations of a form of its own.
bool isForElf(const CompilerJob& job) {
  return !containsAny(valueOf(job.words(), "-triple"), {"apple", "darwin", "windows", "uefi", "wasm", "aix",
                                                        "zos", "nvptx", "amdgcn", "spir", "mips"});
}

/// Assembly may define any symbol. A mere `.globl`, as in libstdc++'s <iostream>, does not.
bool hasModuleAssembly(std::string_view ir) {
  while (!ir.empty()) {
    const std::string_view line = takeLine(ir);
    const bool onlyDeclares = line.starts_with("module asm \".globl ") && !containsAny(line, {";"});
    if (line.starts_with("module asm ") && !onlyDeclares) return true;
  }
  return false;
}

/// What clang turns into an instruction of the IR, and code generation may turn into a call again.
bool isMathRoutine(std::string_view name) {
  return isOneOf(name, {"acos",   "asin",  "atan",      "atan2",   "ceil", "copysign", "cos",       "cosh",
                        "exp",    "exp10", "exp2",      "floor",   "fma",  "fmax",     "fmin",      "fmod",
                        "frexp",  "ldexp", "llrint",    "llround", "log",  "log10",    "log2",      "lrint",
                        "lround", "modf",  "nearbyint", "pow",     "rint", "round",    "roundeven", "sin",
                        "sincos", "sinh",  "sqrt",      "tan",     "tanh", "trunc"});
}

/// Uses of these may appear only while code is generated, when the members of archives have been chosen.
bool isOfRuntime(const Symbol& symbol) {
  if (!symbol.isDefined) return false;
  const std::string_view name = symbol.name;
  if (isOneOf(name, {"memcpy", "memmove", "memset", "memcmp", "bcmp"})) return true;
  if (name.starts_with("__stack_chk_")) return true;
  if (!symbol.isFunction) return false;
  // The weak ones are helpers that each file has, such as `__clang_call_terminate`.
  if (name.starts_with("__")) return !symbol.isWeak;
  const bool hasTypeSuffix = name.ends_with('f') || name.ends_with('l');
  return isMathRoutine(name) || (hasTypeSuffix && isMathRoutine(name.substr(0, name.size() - 1)));
}

bool canHaveStub(const Symbol& symbol) {
  const auto isPlain = [](unsigned char letter) {
    return std::isalnum(letter) || letter == '_' || letter == '.' || letter == '$';
  };
  return !isOfRuntime(symbol) && std::ranges::all_of(symbol.name, isPlain);
}

/// Of the units with one number, a link takes one. But two objects may be made of the same text, and both
/// count, as for their constructors.
uint64_t unitNumber(const CompilerJob& job, const std::string& text, const std::vector<Symbol>& symbols) {
  const bool canBeLinkedTwice =
      std::ranges::none_of(symbols, [](const Symbol& symbol) { return symbol.isDefined && !symbol.isWeak; });
  // Other objects are the same in whichever folder they are built.
  const std::string folder = canBeLinkedTwice ? std::filesystem::current_path().string() : "";
  return std::hash<std::string>()(folder + job.output() + text);
}

/// All sections of an object are in one group, which has the unit's number in its name.
std::string sectionLine(std::string_view name, const std::string& flags, uint64_t unit) {
  return ".section " + std::string(name) + ",\"" + flags + "G\",%progbits,miniopt.unit." +
         std::to_string(unit) + ",comdat";
}

std::string stubSectionLine(const char* kind, const std::string& flags, uint64_t unit) {
  return sectionLine(std::string(StubSectionPrefix) + kind, flags, unit);
}

Words stubFor(const Symbol& symbol, uint64_t unit) {
  const std::string name = inQuotes(symbol.name);
  Words lines{(symbol.isWeak ? ".weak " : ".globl ") + name};
  if (symbol.isThreadLocal) lines.push_back(".type " + name + ",%tls_object");
  if (!symbol.isDefined) return lines;

  if (symbol.isHidden) lines.push_back(".hidden " + name);
  if (symbol.isThreadLocal)
    lines.push_back(stubSectionLine("tdata", "awT", unit));
  else if (symbol.isFunction)
    lines = lines + Words{stubSectionLine("text", "ax", unit), ".type " + name + ",%function"};
  else
    lines = lines + Words{stubSectionLine("data", "aw", unit), ".type " + name + ",%object"};
  return lines + Words{".balign 16", name + ':', ".long 0"};
}

std::string asModuleAssembly(const std::string& line) {
  std::string text = "module asm \"";
  for (const char character : line) {
    if (character == '"')
      text += "\\22";
    else if (character == '\\')
      text += "\\5C";
    else
      text += character;
  }
  return text + "\"\n";
}

/// By way of a module, so that the object is marked for the job's ABI as any other is.
void assemble(Clang& clang, const CompilerJob& job, const Words& lines) {
  std::string text = "source_filename = \"stubs\"\n";
  for (const std::string& line : lines) text += asModuleAssembly(line);
  text += asModuleAssembly(".text");
  const std::string ir = clang.workspace().newPath(".ll");
  writeFile(ir, text);
  clang.runJob(job.with({"-Wno-override-module"}).backEnd(ir));
}

Words stubsFor(const std::vector<Symbol>& symbols, uint64_t unit, const std::string& unitFile) {
  Words lines{sectionLine(IrSection, "", unit), ".incbin " + inQuotes(unitFile), ".byte 0"};
  for (const Symbol& symbol : symbols) lines = std::move(lines) + stubFor(symbol, unit);
  const std::string guard(LtoGuard);
  const Symbol mark{.name = std::string(LtoMark), .isDefined = true, .isWeak = true, .isHidden = true};
  // "R" keeps the reference under --gc-sections.
  const Words useOfGuard{stubSectionLine("guard", "awR", unit), ".balign 8", ".hidden " + guard,
                         ".dc.a " + guard};
  return std::move(lines) + stubFor(mark, unit) + useOfGuard;
}

} // namespace

bool writeLtoObject(Clang& clang, const CompilerJob& job, const std::string& ir) {
  if (!job.makesObject() || !isForElf(job) || hasOwnCodeFlags(job)) return false;
  const MappedFile unoptimized(ir);
  if (hasModuleAssembly(unoptimized.bytes())) return false;
  Module module = moduleFor(job);
  module.addText(unoptimized.bytes(), job.input() + " (as IR)");
  load(module);
  if (job.level() != "O0" && !usesMinioptProgram()) runPasses(module, PassesBeforeLinking);
  const std::string text = module.print();
  const std::vector<Symbol> symbols = symbolsOf(text);
  if (!std::ranges::all_of(symbols, canHaveStub)) return false;

  const uint64_t unit = unitNumber(job, text, symbols);
  const std::string unitFile = clang.workspace().newPath(".ll");
  writeFile(unitFile, std::string(UnitHeading) + std::to_string(unit) + '\n' + text);
  assemble(clang, job, stubsFor(symbols, unit, unitFile));
  return true;
}

bool isLtoObject(const std::string& path) { return !unitsIn(ElfFile(MappedFile(path).bytes())).empty(); }

bool isLtoArchive(const std::string& path) {
  // The index is the first member. Its size stands in decimal, in a header of 60 bytes after the magic of 8.
  constexpr size_t SizeOffset = 56;
  constexpr size_t IndexOffset = 68;
  const MappedFile file(path);
  const std::string_view bytes = file.bytes();
  if (bytes.size() < IndexOffset || !startsWithAny(bytes, {"!<arch>\n", "!<thin>\n"})) return false;
  size_t indexSize = 0;
  std::from_chars(bytes.data() + SizeOffset, bytes.data() + IndexOffset, indexSize);
  return containsAny(bytes.substr(IndexOffset, indexSize), {LtoMark});
}

std::string Unit::sourceName() const {
  constexpr std::string_view Start = "\nsource_filename = \"";
  const size_t start = ir.find(Start);
  if (start == std::string_view::npos) return "<unnamed>";
  const std::string_view rest = ir.substr(start + Start.size());
  return std::string(rest.substr(0, rest.find('"')));
}

void writeCancellation(Clang& clang, const CompilerJob& job, const std::vector<Unit>& units) {
  // Of the groups with one name, a linker keeps the first.
  Words emptyGroups;
  for (const Unit& unit : units) {
    uint64_t number = 0;
    std::from_chars(unit.ir.data() + UnitHeading.size(), unit.ir.data() + unit.ir.size(), number);
    emptyGroups.push_back(sectionLine(IrSection, "", number));
  }
  assemble(clang, job, emptyGroups);
}

std::vector<Unit> unitsIn(const ElfFile& file) {
  std::vector<Unit> units;
  for (std::string_view rest : file.sections(IrSection)) {
    while (rest.starts_with(UnitHeading)) {
      units.push_back({rest.substr(0, rest.find('\0'))});
      rest.remove_prefix(std::min(units.back().ir.size() + 1, rest.size()));
    }
  }
  return units;
}

} // namespace miniopt::cc
