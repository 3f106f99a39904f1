#include "link_job.h"

#include "lto_object.h"

#include <algorithm>
#include <unistd.h>

namespace miniopt::cc {
namespace {

/// The value of `-Lfolder` or of `-L folder`, and likewise for other options.
std::string valueAt(const Words& words, size_t index) {
  const bool isApart = words[index].size() == 2 && index + 1 < words.size();
  return isApart ? words[index + 1] : words[index].substr(2);
}

Words libraryFolders(const Words& words) {
  Words folders;
  for (size_t index = 0; index < words.size(); ++index)
    if (words[index].starts_with("-L")) folders.push_back(valueAt(words, index));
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
  const Words words = expandResponseFiles(job);
  const Words folders = libraryFolders(words);
  for (size_t index = 1; index < words.size(); ++index) {
    const std::string& word = words[index];
    const bool isLibrary = word.starts_with("-l") && isLtoLibrary(valueAt(words, index), folders);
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

Words LinkJob::trial(const std::string& output) const {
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
