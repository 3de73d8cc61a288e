# FreeType unpacks WOFF2 fonts with it.
library(brotlidec c/common/*.c c/dec/*.c)
target_include_directories(brotlidec PRIVATE ${SOURCE}/c/include)
headers(brotli c/include/brotli/*.h)
pkg_config(libbrotlidec "" -lbrotlidec)
