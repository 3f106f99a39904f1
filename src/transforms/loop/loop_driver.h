// Takes a pass over the loops of a function, and keeps them in the shapes of loop_form.h.
#pragma once

#include "transforms/pass.h"

#include <functional>

namespace miniopt {

/// Calls `visit` on each simple loop, inner ones first. It must leave the CFG alone.
void visitLoops(Function& function, FunctionContext& context, FunctionRef<void(const Loop&)> visit);

/// A change to one loop that has been decided on. Empty for none.
using LoopEdit = std::function<void()>;

/// Asks `plan` about each simple loop, inner ones first, and carries out its edits with the loop closed.
///
/// The analyses are not rebuilt after every edit, which would take quadratic time. Instead each sweep edits
/// only loops that lie apart, and an edit may touch nothing but its loop, the end of the preheader and the
/// phis of the exits. It may leave blocks unreachable and branches constant.
void rebuildLoops(Function& function, FunctionContext& context, unsigned mostSweeps,
                  FunctionRef<LoopEdit(const Loop&)> plan);

} // namespace miniopt
