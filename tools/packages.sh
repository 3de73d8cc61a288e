# shellcheck shell=bash
# The system packages that each script needs, and how to get the missing ones. Sourced by the scripts beside it.

# shellcheck disable=SC2034
BUILD_PACKAGES=(build-essential cmake ninja-build pkg-config liblua5.4-dev libvulkan-dev glslang-tools libglfw3-dev
  libfreetype-dev libharfbuzz-dev libicu-dev libfontconfig-dev libjansson-dev libjpeg-dev libpng-dev libzip-dev
  libexpat1-dev libwebp-dev libstb-dev spirv-cross libegl-dev libgles-dev fonts-dejavu-core mesa-vulkan-drivers)
# shellcheck disable=SC2034
TEST_PACKAGES=(clang lua5.4 lua-busted lua-zlib vulkan-validationlayers xvfb xauth xdotool x11-xkb-utils xclip x11-apps locales zip git
  libsdl2-dev weston x11-utils dpkg-dev file spirv-tools libegl-mesa0 libgl1-mesa-dri unicode-data fonts-noto-core fonts-noto-cjk fonts-noto-color-emoji
  love python3 libluajit-5.1-dev liblua5.1-0-dev liblua5.3-dev)
# shellcheck disable=SC2034
LINT_PACKAGES=(clang-format clang-tidy lua5.4 lua-check shellcheck eslint libimgui-dev valgrind
  gcc-mingw-w64-x86-64-win32)
# shellcheck disable=SC2034
BENCH_PACKAGES=(libimgui-dev lua5.4 zip valgrind)
# shellcheck disable=SC2034
PORTABLE_PACKAGES=(dpkg-dev icu-devtools nasm lua-busted zip unzip libxrandr-dev libxinerama-dev libxcursor-dev libxi-dev)
# shellcheck disable=SC2034
WINDOWS_PACKAGES=(g++-mingw-w64-x86-64-posix llvm)
# shellcheck disable=SC2034
WINE_PACKAGES=(wine wine64 xvfb xauth)
# shellcheck disable=SC2034
WEB_PACKAGES=(emscripten libharfbuzz-bin fontconfig fonts-noto-core fonts-noto-cjk fonts-noto-color-emoji)
# shellcheck disable=SC2034
FUZZ_PACKAGES=(clang libclang-rt-dev llvm)
# shellcheck disable=SC2034
ICON_PACKAGES=(lua5.4 librsvg2-bin adwaita-icon-theme papirus-icon-theme)
# shellcheck disable=SC2034
SITE_PACKAGES=(cmark-gfm lua5.4 lua-dkjson lua-filesystem lua-socket libjs-codemirror libharfbuzz-bin woff2
  fonts-inter-variable fonts-jetbrains-mono fonts-vollkorn fonts-noto-core fonts-noto-cjk fonts-noto-color-emoji)
# shellcheck disable=SC2034
BROWSER_PACKAGES=(chromium chromium-driver lua5.4 lua-dkjson lua-socket)

need_packages() {
  if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian or Ubuntu. Install your system's equivalents of: $*" >&2
    return 0
  fi
  local missing=() package as_root=()
  for package in "$@"; do
    dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "Installing: ${missing[*]}" >&2
  if ((EUID != 0)); then
    command -v sudo >/dev/null || {
      echo "There is no sudo. As root, run: apt-get install ${missing[*]}" >&2
      return 1
    }
    as_root=(sudo)
  fi
  "${as_root[@]}" apt-get update -qq >&2 || echo "Some package lists could not be refreshed; trying those at hand." >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# Lets the builds that follow find SDL 3: the system's, or else conda-forge's in build/sdl3. With neither, they leave out
# what needs it. It comes with only the libraries that it must have in newer versions than Debian's, since SDL would load
# any others, such as libGL and libX11, in place of the system's.
need_sdl3() {
  local prefix=$PWD/build/sdl3
  if pkg-config --exists sdl3; then
    return 0
  elif [[ ! -e $prefix/lib/libSDL3.so ]]; then
    command -v micromamba >/dev/null || {
      echo "Skipping SDL 3. Install it, or micromamba so that this script can." >&2
      return 0
    }
    micromamba create -y -q -p "$prefix" -c conda-forge --no-deps sdl3 libiconv libxkbcommon wayland >&2
  fi
  export SDL3_ROOT=$prefix
}

# logged FOLDER COMMAND...: runs the command, and prints its output only if it fails.
logged() {
  local log=$1/build.log
  mkdir -p "$1"
  shift
  "$@" >"$log" 2>&1 || {
    cat "$log" >&2
    return 1
  }
}

# configure_in FOLDER [CMAKE OPTION...]
configure_in() {
  logged "$1" cmake -S . -G Ninja -B "$@"
}

# build_in FOLDER [CMAKE OPTION...]: builds all, or $ONLY_TARGET.
build_in() {
  echo "Building in $1/" >&2
  configure_in "$@" && logged "$1" cmake --build "$1" --target "${ONLY_TARGET:-all}"
}
