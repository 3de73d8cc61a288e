library(z *.c)
target_compile_definitions(z PRIVATE HAVE_UNISTD_H)
headers(. zlib.h zconf.h)
pkg_config(zlib "" -lz)
