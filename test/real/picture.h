/* A made-up photograph, and a checksum, for the image programs. */
#pragma once

#include <stddef.h>

enum { Width = 320, Height = 240, Channels = 3 };

static void paint(unsigned char* pixels) {
  unsigned noise = 1;
  for (int y = 0; y < Height; ++y)
    for (int x = 0; x < Width; ++x)
      for (int channel = 0; channel < Channels; ++channel) {
        noise = noise * 1103515245 + 12345;
        *pixels++ =
            (unsigned char)((x * (channel + 1) + y * y / 64 + (x / 32 + y / 24) % 2 * 60) + (noise >> 29));
      }
}

static unsigned checksum(unsigned sum, const unsigned char* bytes, size_t count) {
  for (size_t index = 0; index < count; ++index) sum = sum * 31 + bytes[index];
  return sum;
}
