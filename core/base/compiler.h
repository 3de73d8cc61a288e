// All that Lunette asks of a compiler beyond standard C11. No other file may name an extension, which
// tools/portability.lua checks. Clang defines __clang__ in its MSVC mode too, and keeps GCC's extensions
// there.
#pragma once

#include <assert.h>
#include <stdint.h>

// LUN_STANDARD_C chooses what MSVC gets, so that a test can run that with any compiler.
#if (defined(__GNUC__) || defined(__clang__)) && !defined(LUN_STANDARD_C)
#define LUN_HAS_GNU_C 1
#elif defined(_MSC_VER)
#include <intrin.h>
#endif

// MSVC has it from Visual Studio 2022 17.9 on. cmake/compiler.cmake checks for it.
#define LUN_TYPEOF(expression) __typeof__(expression)

// LUN_ALWAYS_INLINE stands where `inline` would. LUN_COLD marks a function that is seldom called.
// LUN_STACK_ADDRESS() is a place in the calling function's frame, even where a sanitizer moves its variables.
#if defined(LUN_HAS_GNU_C)
#define LUN_ALWAYS_INLINE __attribute__((always_inline)) inline
#define LUN_NOINLINE __attribute__((noinline))
#define LUN_COLD __attribute__((cold))
#define LUN_UNREACHABLE() __builtin_unreachable()
#define LUN_STACK_ADDRESS() ((uintptr_t)__builtin_frame_address(0))
#define LUN_PREFETCH(address) __builtin_prefetch(address)
#elif defined(_MSC_VER)
#define LUN_ALWAYS_INLINE __forceinline
#define LUN_NOINLINE __declspec(noinline)
#define LUN_COLD
#define LUN_UNREACHABLE() __assume(0)
#define LUN_STACK_ADDRESS() ((uintptr_t)_AddressOfReturnAddress())
#define LUN_PREFETCH(address) ((void)(address))
#else
#define LUN_ALWAYS_INLINE inline
#define LUN_NOINLINE
#define LUN_COLD
#define LUN_UNREACHABLE() assert(!"unreachable")
#define LUN_STACK_ADDRESS() ((uintptr_t)(char[1]){0})
#define LUN_PREFETCH(address) ((void)(address))
#endif

#if defined(LUN_HAS_GNU_C) && defined(__MINGW32__) && !defined(__clang__)
#define LUN_PRINTF(format_at, first_at) __attribute__((format(gnu_printf, format_at, first_at)))
#elif defined(LUN_HAS_GNU_C)
#define LUN_PRINTF(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#else
#define LUN_PRINTF(format_at, first_at)
#endif

// Marks a function that runs as the library is loaded, before the program's own constructors.
#if defined(__ELF__)
#define LUN_FIRST_CONSTRUCTOR __attribute__((constructor(101)))
#endif

// The position of the lowest bit that is set, from 0. There must be one.
static LUN_ALWAYS_INLINE uint32_t lun_lowest_bit(uint64_t bits) {
  assert(bits != 0);
#if defined(LUN_HAS_GNU_C)
  return (uint32_t)__builtin_ctzll(bits);
#elif defined(_MSC_VER) && defined(_WIN64)
  unsigned long position;
  _BitScanForward64(&position, bits);
  return position;
#else
  uint32_t position = 0;
  while (!(bits >> position & 1)) position++;
  return position;
#endif
}

// The position of the highest bit that is set, from 0. There must be one.
static LUN_ALWAYS_INLINE uint32_t lun_highest_bit(uint64_t bits) {
  assert(bits != 0);
#if defined(LUN_HAS_GNU_C)
  return 63 - (uint32_t)__builtin_clzll(bits);
#elif defined(_MSC_VER) && defined(_WIN64)
  unsigned long position;
  _BitScanReverse64(&position, bits);
  return position;
#else
  uint32_t position = 63;
  while (!(bits >> position & 1)) position--;
  return position;
#endif
}

// Compilers know this form, and make one instruction of it.
static inline uint32_t lun_swap_bytes(uint32_t word) {
  return word << 24 | (word & 0xff00) << 8 | (word >> 8 & 0xff00) | word >> 24;
}

// Whether two blocks of 64 bytes differ. They are aligned to 4 bytes. Unlike memcmp, it has no branch.
static LUN_ALWAYS_INLINE _Bool lun_64_bytes_differ(const void *a, const void *b) {
#if defined(LUN_HAS_GNU_C)
  typedef uint64_t lane __attribute__((vector_size(16), aligned(4), may_alias));
  const lane *x = a;
  const lane *y = b;
  lane difference = (x[0] ^ y[0]) | (x[1] ^ y[1]) | (x[2] ^ y[2]) | (x[3] ^ y[3]);
  return difference[0] | difference[1];
#else
  const unsigned char *x = a;
  const unsigned char *y = b;
  unsigned char difference = 0;
  for (int i = 0; i < 64; i++) difference |= (unsigned char)(x[i] ^ y[i]);
  return difference;
#endif
}
