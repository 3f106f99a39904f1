#include "pipeline/read_module.h"
#include "pipeline/spent_bodies.h"

#include <gtest/gtest.h>

namespace miniopt {
namespace {

constexpr std::string_view Callees = R"(
$pair = comdat any
module asm "call named_by_the_assembly"
@table = global ptr @held_by_a_global_table
define internal void @called_by_the_spent_one() { ret void }
define internal void @spent_once_it_is_inlined() {
  call void @called_by_the_spent_one()
  ret void
}
define void @visible_from_the_outside() { ret void }
define internal void @held_by_a_global_table() { ret void }
define internal void @named_by_the_assembly() { ret void }
define linkonce_odr void @first_of_the_two_in_a_comdat() comdat($pair) { ret void }
define linkonce_odr void @second_of_the_two_in_a_comdat() comdat($pair) { ret void }
define linkonce_odr void @exp2() { ret void }
define internal void @still_called_at_the_end() { ret void }
define void @caller() {
  call void @spent_once_it_is_inlined()
  call void @still_called_at_the_end()
  ret void
}
)";

std::vector<std::string_view> freedIn(const Module& module) {
  std::vector<std::string_view> names;
  for (const Function* function : module.definitions())
    if (!function->entry()) names.push_back(function->name());
  return names;
}

TEST(SpentBodies, GoWithTheirLastCall) {
  Module module(Source("input", Callees));
  Diagnostics diagnostics;
  readModule(module, {}, diagnostics);
  ASSERT_FALSE(diagnostics.hasErrors());
  Function* caller = module.functions().back();
  SpentBodies spent(module);
  for (Function* function : module.definitions())
    if (function != caller) spent.noteFinished(*function);
  EXPECT_TRUE(freedIn(module).empty());

  caller->entry()->first()->erase();
  spent.noteFinished(*caller);
  const std::vector<std::string_view> expected{"called_by_the_spent_one", "spent_once_it_is_inlined"};
  EXPECT_EQ(freedIn(module), expected);
}

} // namespace
} // namespace miniopt
