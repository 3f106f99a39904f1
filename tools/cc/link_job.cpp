#include "link_job.h"

#include "lto_object.h"

#include <algorithm>
#include <unistd.h>

namespace miniopt::cc {
namespace {

/// The value of the option at `index`, which is spelled `-Lx`, `-L x`, `--library-path=x` or
/// `--library-path x`, or likewise. Empty if another word is there.
std::string valueAt(const Words& words, size_t index, Names spellings) {
  const std::string& word = words[index];
  if (isOneOf(word, spellings)) return index + 1 < words.size() ? words[index + 1] : "";
  for (const std::string_view spelling : spellings) {
    const std::string prefix = std::string(spelling) + (spelling.starts_with("--") ? "=" : "");
    if (word.starts_with(prefix)) return word.substr(prefix.size());
  }
  return "";
}

Words libraryFolders(const Words& words) {
  Words folders;
  for (size_t index = 0; index < words.size(); ++index) {
    const std::string folder = valueAt(words, index, {"-L", "--library-path"});
    if (!folder.empty()) folders.push_back(folder);
  }
  // GNU ld looks there unasked.
  folders.emplace_back("/usr/local/lib");
  return folders;
}

/// The linker may prefer a shared library of that name. Then the trial finds no IR, and no harm is done.
bool isLtoLibrary(const std::string& name, const Words& folders) {
  const std::string file = name.starts_with(':') ? name.substr(1) : "lib" + name + ".a";
  for (const std::string& folder : folders) {
    const std::string path = folder + '/' + file;
    if (access(path.c_str(), F_OK) == 0) return isLtoArchive(path);
  }
  return false;
}

bool mayBeInputFile(const Words& words, size_t index) {
  return !words[index].starts_with('-') && words[index - 1] != "-o";
}

std::string guardDefinition() { return "--defsym=" + std::string(LtoGuard) + "=0"; }

} // namespace

std::optional<LinkJob> LinkJob::withLtoInputs(const Words& job) {
  Words words = expandResponseFiles(job);
  // These are for LLVM's plugin, without which GNU ld refuses them.
  std::erase_if(
      words, [](const std::string& word) { return startsWithAny(word, {"-plugin-opt=", "--plugin-opt="}); });
  const Words folders = libraryFolders(words);
  for (size_t index = 1; index < words.size(); ++index) {
    const std::string& word = words[index];
    const std::string library = valueAt(words, index, {"-l", "--library"});
    const bool isLibrary = !library.empty() && isLtoLibrary(library, folders);
    const bool isFile = mayBeInputFile(words, index) && (isLtoObject(word) || isLtoArchive(word));
    if (isLibrary || isFile) return LinkJob(words, index);
  }
  return std::nullopt;
}

bool LinkJob::hasOption(Names names) const {
  return std::ranges::any_of(words_, [&](std::string_view word) {
    if (!word.starts_with('-')) return false;
    word.remove_prefix(word.starts_with("--") ? 2 : 1);
    return isOneOf(word.substr(0, word.find('=')), names);
  });
}

bool LinkJob::redirectsSymbols() const { return hasOption({"wrap", "defsym"}); }

bool LinkJob::takesWholeArchives() const { return hasOption({"whole-archive"}); }

bool LinkJob::hidesArchives() const { return hasOption({"exclude-libs"}); }

std::string LinkJob::dependencyFile() const {
  std::string path;
  for (size_t index = 0; index < words_.size(); ++index) {
    const std::string value = valueAt(words_, index, {"--dependency-file"});
    if (!value.empty()) path = value;
  }
  return path;
}

bool LinkJob::mayNeedAnySymbol() const {
  return takesWholeArchives() || hasPrefix(words_, {"-T"}) ||
         hasOption({"r", "i", "Ur", "relocatable", "script", "dT", "default-script", "undefined-glob"});
}

Words LinkJob::namesInOptions() const {
  Words names;
  for (const std::string& word : words_) {
    names.push_back(word.substr(word.find('=') + 1));
    if (startsWithAny(word, {"-u", "-e"})) names.push_back(word.substr(2));
  }
  return names;
}

Words LinkJob::trial(const std::string& output, const std::string& dependencies) const {
  Words job = words_;
  setValue(job, "-o", output);
  removeWithValue(job, "--oformat");
  // These would hide symbols or relocations.
  std::erase_if(job, [](const std::string& word) {
    return isOneOf(word, {"-s", "--strip-all", "-x", "--discard-all"}) ||
           startsWithAny(word, {"--icf=", "--oformat=", "--retain-symbols-file="});
  });
  // Code that only the IR uses looks dead here. So all is kept, even what has undefined references.
  job = job + Words{guardDefinition(), "--no-gc-sections", "--unresolved-symbols=ignore-all",
                    "--no-fatal-warnings"};
  if (!dependencyFile().empty()) job.push_back("--dependency-file=" + dependencies);
  return mayNeedAnySymbol() ? job : job + Words{"--emit-relocs", "--strip-debug"};
}

Words LinkJob::finalLink(const Words& objects) const {
  Words job{words_[0]};
  for (size_t index = 1; index < words_.size(); ++index) {
    if (index == firstLtoInput_) job = std::move(job) + objects;
    // An archive stays. Nothing takes its stubs any more, since the objects define what they define.
    if (!mayBeInputFile(words_, index) || !isLtoObject(words_[index])) job.push_back(words_[index]);
  }
  if (takesWholeArchives()) job.push_back(guardDefinition());
  return job;
}

} // namespace miniopt::cc
