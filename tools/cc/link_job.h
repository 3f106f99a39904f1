// The linker's command line, as -flto needs to understand it.
#pragma once

#include "words.h"

#include <optional>

namespace miniopt::cc {

class LinkJob {
public:
  /// Nothing unless it links something that was compiled with -flto.
  static std::optional<LinkJob> withLtoInputs(const Words& job);

  const Words& words() const { return words_; }
  /// Whether the linker redirects or defines symbols, which references within one object would escape.
  bool redirectsSymbols() const;
  /// Whether a script or a later link may want any symbol.
  bool mayNeedAnySymbol() const;
  /// Then the stubs in archives are linked even though nothing needs them.
  bool takesWholeArchives() const;
  /// Whether it keeps the symbols of archives from being exported.
  bool hidesArchives() const;
  /// Where the linker lists its inputs for make or ninja. Empty if it does not.
  std::string dependencyFile() const;
  /// Each word of its options that may be a symbol, as in `--undefined=name`.
  Words namesInOptions() const;

  /// Links the stubs, and keeps the relocations. If there is a dependency file, `dependencies` takes its
  /// place.
  Words trial(const std::string& output, const std::string& dependencies) const;
  /// Links these objects in place of the stubs.
  Words finalLink(const Words& objects) const;

private:
  LinkJob(Words words, size_t firstLtoInput) : words_(std::move(words)), firstLtoInput_(firstLtoInput) {}
  /// Each name is without its one or two dashes, and may be followed by "=".
  bool hasOption(Names names) const;

  Words words_;
  size_t firstLtoInput_;
};

} // namespace miniopt::cc
