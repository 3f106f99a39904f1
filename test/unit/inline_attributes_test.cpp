#include "transforms/ipo/inline_attributes.h"

#include <gtest/gtest.h>

namespace miniopt {
namespace {

TEST(InlineAttributes, EveryFunctionAttributeHasARow) {
  for (const AttributeInfo& attribute : attributeTable()) {
    if ((attribute.usage & AttributeInfo::OnFunction) == 0 || attribute.kind == Attr::String) continue;
    EXPECT_TRUE(findInlineRule(attribute.name)) << attribute.name;
  }
}

} // namespace
} // namespace miniopt
