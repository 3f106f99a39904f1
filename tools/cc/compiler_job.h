// One line of `clang -cc1` that makes code, and the lines for its stages. Each stage keeps the flags of the
// whole, so that they mean what they mean to clang.
#pragma once

#include "words.h"

#include <optional>

namespace miniopt::cc {

class CompilerJob {
public:
  /// Nothing if there is no work for miniopt in it, as in preprocessing, or in another language than C or
  /// C++.
  static std::optional<CompilerJob> of(const Words& job);

  const Words& words() const { return words_; }
  const std::string& input() const { return words_.back(); }
  std::string output() const { return valueOf(words_, "-o"); }
  bool makesObject() const { return words_[action_] == "-emit-obj"; }
  bool makesAssembly() const { return words_[action_] == "-S"; }
  bool makesText() const { return words_[action_] == "-emit-llvm"; }
  /// The name of miniopt's pipeline.
  std::string level() const;

  /// The same job with more flags, or with an object as its output.
  CompilerJob with(const Words& flags) const;
  CompilerJob forObject(const std::string& path) const;

  /// Writes the IR that clang would give to its own optimizer.
  Words frontEnd(const std::string& ir) const;
  /// Runs LLVM's passes of -O0, which lower and instrument, and optimize nothing.
  Words lowering(const std::string& ir, const std::string& lowered) const;
  /// Writes the output, without any of LLVM's passes on IR.
  Words backEnd(const std::string& ir) const;
  Words backEndByLlc(const std::string& llc, const std::string& ir) const;

private:
  CompilerJob(Words words, size_t action) : words_(std::move(words)), action_(action) {}
  Words writingText(const std::string& path) const;

  /// They end with "-x", a language and the input.
  Words words_;
  /// The index of the word that says what to make.
  size_t action_;
};

} // namespace miniopt::cc
