# shellcheck shell=bash
# Debian's source packages, from wherever this machine gets its packages. Sourced with $CACHE set.

# with_sources apt-get|apt-cache ARGUMENT...: runs it with lists of source packages, and leaves the machine's own alone.
with_sources() {
  local apt=$CACHE/apt
  "$1" -o "Dir::Etc::SourceParts=$apt/parts" -o Dir::Etc::SourceList=/dev/null -o "Dir::State::Lists=$apt/lists" \
    -o "Dir::Cache=$apt/cache" -o "APT::Sandbox::User=$(id -un)" "${@:2}"
}

update_sources() {
  local parts=$CACHE/apt/parts file
  rm -rf "$parts"
  mkdir -p "$parts" "$CACHE/apt/lists/partial" "$CACHE/apt/cache"
  for file in /etc/apt/sources.list /etc/apt/sources.list.d/{debian,ubuntu}.sources; do
    [[ -f $file ]] || continue
    sed -E 's/^Types:.*/Types: deb-src/; s/^deb /deb-src /' "$file" >"$parts/${file##*/}"
  done
  with_sources apt-get update -qq >&2 || echo "The lists of source packages could not be refreshed; trying those at hand." >&2
}

# source_version PACKAGE: prints the newest version.
source_version() {
  local version newest=0
  for version in $(with_sources apt-cache showsrc --only-source "$1" | sed -n 's/^Version: //p'); do
    if dpkg --compare-versions "$version" gt "$newest"; then newest=$version; fi
  done
  if [[ $newest == 0 ]]; then
    echo "apt knows no source package called $1" >&2
    return 1
  fi
  echo "$newest"
}

# source_folder PACKAGE VERSION: prints where it is unpacked, with Debian's patches.
source_folder() {
  local folder=$CACHE/sources/$1_${2//[:~]/-}
  if [[ ! -d $folder ]]; then
    rm -rf "$folder.new"
    mkdir -p "$folder.new"
    (cd "$folder.new" && with_sources apt-get source -qq --only-source "$1=$2" >/dev/null) || return 1
    mv "$folder.new"/*/ "$folder"
    rm -r "$folder.new"
  fi
  echo "$folder"
}
