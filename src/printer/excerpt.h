// A part of a module, as text that the parser reads. It can be taken while passes are running.
#pragma once

#include "ir/module.h"

#include <string>

namespace miniopt {

/// The function, and every global that it names, directly or through others.
std::vector<const Global*> globalsReachedFrom(const Function& function);

/// `globals` must hold all that they reach. Pointers are opaque, since pointees fit only after the last pass.
/// A function has the attributes that have been inferred for it, and a numbered global keeps its number.
std::string printExcerpt(const Module& module, std::span<const Global* const> globals);

} // namespace miniopt
