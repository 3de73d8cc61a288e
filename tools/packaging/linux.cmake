# The toolchain for any Linux: this machine's compiler, with the C++ runtime that ICU needs linked in.
include(${CMAKE_CURRENT_LIST_DIR}/static.cmake)
set(CMAKE_EXE_LINKER_FLAGS_INIT -static-libgcc)
set(CMAKE_SHARED_LINKER_FLAGS_INIT -static-libgcc)
set(CMAKE_MODULE_LINKER_FLAGS_INIT -static-libgcc)
