#include "night.h"

#include <math.h>

typedef struct color {
  float red, green, blue;
} color;

static color mix(color from, color to, float amount) {
  amount = fminf(fmaxf(amount, 0), 1);
  return (color){from.red + (to.red - from.red) * amount, from.green + (to.green - from.green) * amount,
                 from.blue + (to.blue - from.blue) * amount};
}

// From 0 to 1, and always the same for a point.
static float noise(uint32_t x, uint32_t y) {
  uint32_t bits = (x * 0x9e3779b1U ^ y * 0x85ebca6bU) * 0xc2b2ae35U;
  bits = (bits ^ bits >> 15) * 0x27d4eb2fU;
  return (float)(bits >> 8) / (1 << 24);
}

// Each square of the sky has one star, somewhere in it.
static float starlight(uint32_t x, uint32_t y) {
  enum { SQUARE = 48, MARGIN = 4 };
  uint32_t column = x / SQUARE;
  uint32_t row = y / SQUARE;
  float across = (float)(x % SQUARE) - MARGIN - noise(column, row) * (SQUARE - 2 * MARGIN);
  float down = (float)(y % SQUARE) - MARGIN - noise(column + 100, row) * (SQUARE - 2 * MARGIN);
  float brightness = noise(column, row + 100);
  return brightness * brightness * expf(-(across * across + down * down) / 1.2F);
}

static color sky_at(uint32_t x, uint32_t y) {
  const color moonlight = {255, 244, 214};
  float depth = (float)y / NIGHT_HEIGHT;
  color sky = mix((color){9, 12, 38}, (color){44, 36, 92}, depth / 0.55F);
  sky = mix(sky, (color){168, 84, 104}, powf(depth / 0.95F, 4));
  sky = mix(sky, moonlight, starlight(x, y) * (1 - depth));
  float beyond_moon = hypotf((float)x - 200, (float)y - 104) - 34;
  sky = mix(sky, moonlight, 0.22F * expf(-beyond_moon / 46));
  return mix(sky, moonlight, 0.5F - beyond_moon);
}

// The ranges count from the farthest.
static float ridge_at(uint32_t x, int range) {
  float along = (float)x / 190 + (float)range * 2.3F;
  return 560 + 48 * (float)range + 30 * sinf(along) + 13 * sinf(2.3F * along + 1) + 4 * sinf(6.1F * along);
}

void night_paint(uint8_t *pixels) {
  enum { RANGES = 3 };
  static const color HILLS[RANGES] = {{58, 40, 86}, {33, 26, 62}, {15, 14, 36}};
  for (uint32_t x = 0; x < NIGHT_WIDTH; x++) {
    float ridges[RANGES];
    for (int range = 0; range < RANGES; range++) ridges[range] = ridge_at(x, range);
    for (uint32_t y = 0; y < NIGHT_HEIGHT; y++) {
      color shade = sky_at(x, y);
      for (int range = 0; range < RANGES; range++) shade = mix(shade, HILLS[range], (float)y - ridges[range]);
      // Dither hides the steps of the gradients.
      float dither = 0.99F * noise(x, y);
      uint8_t *pixel = &pixels[4 * ((uint64_t)y * NIGHT_WIDTH + x)];
      pixel[0] = (uint8_t)(shade.red + dither);
      pixel[1] = (uint8_t)(shade.green + dither);
      pixel[2] = (uint8_t)(shade.blue + dither);
      pixel[3] = UINT8_MAX;
    }
  }
}
