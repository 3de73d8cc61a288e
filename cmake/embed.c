// A build step: embed OUTPUT.c SYMBOL NAME=FILE... writes the files as an array of lun_file.
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BYTES_A_LINE = 32 };

// How an array's bytes are written. A string compiles many times faster than a list, but MSVC takes none
// that is longer than 64 KB. Both end with a zero byte.
#if defined(_MSC_VER) && !defined(__clang__)
#define ARRAY_START "{"
#define ARRAY_BYTE "%u,"
#define ARRAY_BREAK "\n"
#define ARRAY_END "0};\n"
#else
#define ARRAY_START "\""
#define ARRAY_BYTE "\\%03o"
#define ARRAY_BREAK "\"\n\""
#define ARRAY_END "\";\n"
#endif

static bool write_bytes(FILE *output, int index, const char *path) {
  FILE *input = fopen(path, "rb");
  if (!input) {
    perror(path);
    return false;
  }
  // Aligned because SPIR-V is read as words.
  fprintf(output, "static _Alignas(8) const unsigned char file%d[] = " ARRAY_START, index);
  int count = 0;
  for (int byte = getc(input); byte != EOF; byte = getc(input)) {
    fprintf(output, ARRAY_BYTE, (unsigned)byte);
    count++;
    if (count % BYTES_A_LINE == 0) fputs(ARRAY_BREAK, output);
  }
  fputs(ARRAY_END, output);
  return fclose(input) == 0;
}

int main(int count, char **arguments) {
  FILE *output = count >= 3 ? fopen(arguments[1], "w") : NULL;
  if (!output) {
    fputs("usage: embed OUTPUT.c SYMBOL NAME=FILE...\n", stderr);
    return EXIT_FAILURE;
  }
  bool ok = true;
  fputs("#include <lunette/types.h>\n", output);
  for (int i = 3; i < count && ok; i++) {
    const char *equals = strchr(arguments[i], '=');
    ok = equals && write_bytes(output, i, equals + 1);
  }
  fprintf(output, "const lun_file %s[] = {\n", arguments[2]);
  for (int i = 3; i < count; i++)
    fprintf(output, "  {\"%.*s\", file%d, sizeof file%d - 1},\n", (int)strcspn(arguments[i], "="),
            arguments[i], i, i);
  fputs("  {0}};\n", output);
  return fclose(output) == 0 && ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
