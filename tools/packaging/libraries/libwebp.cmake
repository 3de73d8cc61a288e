# Only the decoder.
library(webp src/dec/*.c src/dsp/*.c src/utils/*.c EXCEPT ".*enc.*|cost.*|ssim.*|bit_writer_utils|quant_levels_utils|.*_(mips.*|msa|neon)")
target_include_directories(webp PRIVATE ${SOURCE})
headers(webp src/webp/decode.h src/webp/types.h)
pkg_config(libwebp "" "-lwebp -lm")
