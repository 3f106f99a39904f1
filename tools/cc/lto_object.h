// An object made with -flto is an ordinary ELF file. One section holds the IR, and each definition has a stub
// in place of its code. So ar, ranlib, nm and every linker see its symbols, and need no plugin.
#pragma once

#include "clang.h"
#include "compiler_job.h"
#include "elf_file.h"

namespace miniopt::cc {

/// Each such object defines this, so the index of an archive shows that it holds one.
inline constexpr std::string_view LtoMark = "miniopt_lto_object";
/// Each needs this, and none defines it, so no linker can make a program of the stubs by mistake.
inline constexpr std::string_view LtoGuard = "link_this_flto_object_with_miniopt_cc";
inline constexpr std::string_view StubSectionPrefix = ".miniopt.stubs.";

/// False, and nothing is written, if the file must be an ordinary object.
bool writeLtoObject(Clang& clang, const CompilerJob& job, const std::string& ir);

/// Whether the file is such an object, or an archive with one.
bool isLtoObject(const std::string& path);
bool isLtoArchive(const std::string& path);

/// The IR of one source file.
struct Unit {
  std::string_view ir;

  std::string sourceName() const;
};

/// In the order in which they were linked.
std::vector<Unit> unitsIn(const ElfFile& file);
/// Writes an object after which a linker discards all that the objects of these units hold.
void writeCancellation(Clang& clang, const CompilerJob& job, const std::vector<Unit>& units);

} // namespace miniopt::cc
