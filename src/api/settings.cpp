#include "api/settings.h"

#include "api/handles.h"
#include "pipeline/parse_subset.h"
#include "support/platform.h"
#include "support/text.h"

#include <locale>
#include <sstream>

namespace miniopt::api {
namespace {

// As on the command line.
constexpr unsigned MostJobs = 256;
constexpr unsigned MostProofMegabytes = 1U << 20;
constexpr unsigned LongestProofSeconds = 1'000'000;

/// An option's value, to be read as one of these.
struct Given {
  std::string_view name;
  std::string_view text;

  std::string_view oneOf(std::string_view choices) const {
    if (!isOneOf(text, choices))
      throw misuse("the option '{}' cannot be '{}'; it takes: {}", name, text, choices);
    return text;
  }
  bool flag() const { return oneOf("true false") == "true"; }

  uint64_t number(uint64_t least, uint64_t most) const {
    const std::optional<uint64_t> value = parseNumber(text);
    if (!value || *value < least || *value > most)
      throw misuse("the option '{}' takes a number from {} to {}, not '{}'", name, least, most, text);
    return *value;
  }
  unsigned count() const { return number(0, INT32_MAX); }
  std::vector<std::string> list() const {
    const std::vector<std::string_view> items = split(text, ',');
    return {items.begin(), items.end()};
  }
  uint64_t limit() const { return number(1, INT64_MAX); }

  std::chrono::duration<double> seconds() const {
    double value = 0;
    std::istringstream digits{std::string(trim(text))};
    digits.imbue(std::locale::classic()); // The host may have chosen a decimal comma.
    const bool isSensible = digits >> value && digits.eof() && value > 0 && value <= LongestProofSeconds;
    if (!isSensible)
      throw misuse("the option '{}' takes seconds above 0 and up to {}, not '{}'", name, LongestProofSeconds,
                   text);
    return std::chrono::duration<double>(value);
  }
};

void setJobs(Settings& settings, Given given) {
  const unsigned jobs = given.text == "auto" ? availableCores() : given.number(1, MostJobs);
  settings.parse.threads = settings.run.passes.threads = settings.proving.threads = jobs;
}

void setDataLayout(Settings& settings, Given given) {
  if (!DataLayout::parse(given.text)) throw misuse("the data layout '{}' is malformed", given.text);
  settings.parse.dataLayout = given.text;
}

void setVersion(Settings& settings, Given given) {
  settings.parse.strictVersion = given.number(Dialect::OldestVersion, Dialect::NewestVersion);
  settings.target.version = settings.parse.strictVersion;
}

void setVectorBits(Settings& settings, Given given) {
  given.oneOf("0 64 128 256 512");
  settings.run.passes.vectorBits = given.count();
}

void setProcessor(Settings& settings, Given given) {
  if (isOneOf(given.text, "native help")) throw misuse("the option 'mcpu' needs the name of a processor");
  settings.marks.processor = given.text;
}

void setSubset(Settings& settings, Given given) {
  if (given.text == "all")
    settings.run.passes.subset.reset();
  else
    settings.run.passes.subset = parseSubset(given.text);
}

struct SettingRow {
  std::string_view name;
  void (*apply)(Settings&, Given);
};

// clang-format off
constexpr SettingRow SettingRows[] = {
    {"strict",          [](Settings& to, Given given) { to.parse.strict = given.flag(); }},
    {"color",           [](Settings& to, Given given) { to.colour = given.oneOf("always never") == "always"; }},
    {"mtriple",         [](Settings& to, Given given) { to.parse.triple = given.text; }},
    {"data-layout",     setDataLayout},
    {"pointers",        [](Settings& to, Given given) { to.target.typedPointers = given.oneOf("typed opaque") == "typed"; }},
    {"llvm-version",    setVersion},
    {"mcpu",            setProcessor},
    {"mattr",           [](Settings& to, Given given) { to.marks.features = given.list(); }},
    {"jobs",            setJobs},
    {"respect-optnone", [](Settings& to, Given given) { to.run.passes.respectOptNone = given.flag(); }},
    {"ignore-noinline", [](Settings& to, Given given) { to.run.passes.ignoreNoInline = given.flag(); }},
    {"subset",          setSubset},
    {"whole-program",   [](Settings& to, Given given) { to.isWholeProgram = given.flag(); }},
    {"vector-bits",     setVectorBits},
    {"inline-threshold", [](Settings& to, Given given) { to.tuning.inlineThreshold = given.count(); }},
    {"disable-inlining", [](Settings& to, Given given) { to.tuning.disablesInlining = given.flag(); }},
    {"unroll-count",    [](Settings& to, Given given) { to.tuning.unrollCount = given.count(); }},
    {"unroll-threshold", [](Settings& to, Given given) { to.tuning.unrollThreshold = given.count(); }},
    {"disable-loop-unrolling", [](Settings& to, Given given) { to.tuning.disablesUnrolling = given.flag(); }},
    {"vectorize-loops", [](Settings& to, Given given) { to.tuning.vectorizesLoops = given.flag(); }},
    {"vectorize-slp",   [](Settings& to, Given given) { to.tuning.vectorizesStores = given.flag(); }},
    {"internalize-public-api-list", [](Settings& to, Given given) { to.tuning.publicNames = given.list(); }},
    {"verify-each",     [](Settings& to, Given given) { to.run.verifyEach = given.flag(); }},
    {"explain",         [](Settings& to, Given given) { to.run.explains = given.flag(); }},
    {"stats",           [](Settings& to, Given given) { to.run.measures = given.flag(); }},
    {"no-poison",       [](Settings& to, Given given) { to.running.checksPoison = !given.flag(); }},
    {"max-steps",       [](Settings& to, Given given) { to.running.maxSteps = given.limit(); }},
    {"max-memory",      [](Settings& to, Given given) { to.running.maxMegabytes = given.limit(); }},
    {"max-depth",       [](Settings& to, Given given) { to.running.maxDepth = given.limit(); }},
    {"prove",           [](Settings& to, Given given) { to.proves = given.flag(); }},
    {"timeout",         [](Settings& to, Given given) { to.proving.time = given.seconds(); }},
    {"prove-memory",    [](Settings& to, Given given) { to.proving.megabytes = given.number(1, MostProofMegabytes); }},
};
// clang-format on

} // namespace

void Settings::set(std::string_view name, std::string_view value) {
  NearestName nearest(name);
  for (const SettingRow& row : SettingRows) {
    if (row.name == name) return row.apply(*this, {name, value});
    nearest.consider(row.name);
  }
  if (nearest.best().empty()) throw misuse("there is no option '{}'", name);
  throw misuse("there is no option '{}'; did you mean '{}'?", name, nearest.best());
}

} // namespace miniopt::api
