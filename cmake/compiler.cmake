# The options that depend on the compiler. core/base/compiler.h is the same for the sources.

include(CheckCSourceCompiles)

# MSVC is set for clang-cl too, which takes the same options.
if(MSVC)
  # The sources are UTF-8. The warnings that are off are those of conversions, which GCC's -Wall leaves out too.
  add_compile_options(/utf-8 /W3 /wd4018 /wd4146 /wd4244 /wd4267 /wd4305 $<$<BOOL:${LUNETTE_WERROR}>:/WX>)
  add_compile_definitions(_CRT_SECURE_NO_WARNINGS _CRT_NONSTDC_NO_WARNINGS _USE_MATH_DEFINES)
  if(CMAKE_C_COMPILER_ID STREQUAL MSVC)
    add_compile_options($<$<COMPILE_LANGUAGE:C>:/experimental:c11atomics>)
    set(needed_options /experimental:c11atomics)
  endif()
else()
  add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers -fno-math-errno
    $<$<PLATFORM_ID:Linux>:-fno-plt> $<$<BOOL:${LUNETTE_WERROR}>:-Werror>)
endif()

function(lunette_check_compiler)
  set(CMAKE_REQUIRED_FLAGS ${needed_options})
  set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
  check_c_source_compiles("#include <stdatomic.h>\nint main(void) { atomic_int a = 0; __typeof__(1) b = atomic_load(&a); return b; }"
    LUNETTE_COMPILER_WILL_DO)
  if(NOT LUNETTE_COMPILER_WILL_DO)
    message(FATAL_ERROR "Lunette needs C11's atomics and __typeof__: GCC, Clang, or Visual Studio 2022 17.9 or later")
  endif()
endfunction()
lunette_check_compiler()
