#include "support/text_buffer.h"

namespace miniopt {

void TextBuffer::grow(size_t bytes) {
  capacity_ = 2 * capacity_ + bytes + 64;
  auto larger = std::make_unique_for_overwrite<char[]>(capacity_);
  if (size_ != 0) std::memcpy(larger.get(), data_.get(), size_);
  data_ = std::move(larger);
}

} // namespace miniopt
