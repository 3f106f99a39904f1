// The steps of linking, in their order. Each reports its conflicts in the link's diagnostics.
#pragma once

#include "link/input.h"

namespace miniopt {

// --- From the outlines alone

/// Sets the triple, the data layout's text, the module's name and its assembly. Returns the layout.
DataLayout mergeTargets(Link& link);
/// Makes the named structs of the result, lays them out, and tells each file's `types` of them.
void mergeStructs(Link& link, DataLayout layout);
void chooseComdats(Link& link);
/// Sets `chosen` in every member, and gives the chosen one the visibility and the like of them all.
void chooseDefinitions(Link& link);
/// Makes the globals of the result, and points each file's names and pieces at them.
void createGlobals(Link& link);

// --- Once the metadata has been read

void mergeMetadata(Link& link);
/// Whether two fields say the same, once equal numbered nodes have been merged.
bool isSameField(const MetadataField& first, const MetadataField& second);
/// For `mergeMetadata`: one list of `!llvm.module.flags` from those of the files.
std::vector<const MetadataNode*> mergeModuleFlags(Link& link, std::span<const NamedMetadata* const> lists);

// --- Once everything has been read

void checkExactMatches(Link& link);
void joinAppendingArrays(Link& link);
void eraseUnusedSpares(Link& link);
/// Decides about each symbol that one file declares `extern_weak`, and another does not.
void settleWeakReferences(Link& link);
void warnOfNamesInAssembly(Link& link);

} // namespace miniopt
