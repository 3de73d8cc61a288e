// What base/compiler.h gives to a compiler that has none of GCC's extensions.
#define LUN_STANDARD_C
#include "check.h"

#include "base/compiler.h"

static void test_bits(void) {
  for (uint32_t low = 0; low < 64; low++) {
    for (uint32_t high = low; high < 64; high++) {
      uint64_t bits = (uint64_t)1 << low | (uint64_t)1 << high;
      CHECK(lun_lowest_bit(bits) == low && lun_highest_bit(bits) == high);
    }
  }
  CHECK(lun_swap_bytes(0x81c2e3f4) == 0xf4e3c281);
}

static void test_comparison(void) {
  uint32_t a[17] = {0}, b[17] = {0};
  for (size_t at = 0; at < sizeof a; at++) {
    ((unsigned char *)b)[at] = 0x80;
    CHECK(lun_64_bytes_differ(a, b) == (at < 64));
    ((unsigned char *)b)[at] = 0;
  }
}

int main(void) {
  test_bits();
  test_comparison();
}
