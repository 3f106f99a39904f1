#pragma once

#include "ir/module.h"

namespace miniopt {

/// The metadata that `Module::numberedMetadata` leaves out: nodes written in place, and nodes made by passes.
/// It is found from attachments and from named and numbered nodes.
std::vector<MetadataNode*> findUnnumberedNodes(const Module& module);

} // namespace miniopt
