enable_language(CXX)
library(harfbuzz src/harfbuzz.cc)
target_compile_options(harfbuzz PRIVATE -fno-exceptions -fno-rtti -fno-threadsafe-statics)
# Lunette only shapes with it.
target_compile_definitions(harfbuzz PRIVATE HB_NO_BUFFER_SERIALIZE HB_NO_BUFFER_VERIFY HB_NO_MATH HB_NO_GETENV
  HB_NO_SETLOCALE HB_NO_BUFFER_MESSAGE HB_NO_META HB_NO_OPEN HB_NO_MMAP HB_NO_FACE_COLLECT_UNICODES)
headers(harfbuzz src/hb*.h)
pkg_config(harfbuzz "-I\${prefix}/include/harfbuzz" "-lharfbuzz -l:libstdc++.a -lm")
