# The toolchain for any Linux: this machine's compiler, with its runtime linked in.
include(${CMAKE_CURRENT_LIST_DIR}/static.cmake)
set(CMAKE_EXE_LINKER_FLAGS_INIT -static-libgcc)
set(CMAKE_SHARED_LINKER_FLAGS_INIT -static-libgcc)
set(CMAKE_MODULE_LINKER_FLAGS_INIT -static-libgcc)
# The command's window links the player's libX11.
execute_process(COMMAND pkg-config --variable pc_path pkg-config OUTPUT_VARIABLE system_modules OUTPUT_STRIP_TRAILING_WHITESPACE)
set(ENV{PKG_CONFIG_LIBDIR} $ENV{PKG_CONFIG_LIBDIR}:${system_modules})
