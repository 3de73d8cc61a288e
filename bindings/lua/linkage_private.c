// For the libraries that hold a Lua of their own.
#include "lua/linkage.h"

#include "base/compiler.h"

#include <stdio.h>

const bool lun_is_lua_private = true;

bool lun_check_linked_lua(lun_error *error) {
  (void)error;
  return true;
}

#ifdef __ELF__
// A system's static Lua may be compiled for executables only, as Debian's is. All that keeps it out of a
// shared library is that it expects the three standard streams to lie near its code. The build points it at
// these copies.
FILE *lun_lua_stdin, *lun_lua_stdout, *lun_lua_stderr;

// The constructors of a game may already load mods.
static LUN_FIRST_CONSTRUCTOR void copy_streams(void) {
  lun_lua_stdin = stdin;
  lun_lua_stdout = stdout;
  lun_lua_stderr = stderr;
}
#endif
