# shellcheck shell=bash disable=SC2154 # $prefix is set by use_environment
# The toolchains whose targets lack packages of Assay's libraries. Sourced by .ci/setup.sh.

tbb_version=2022.1.0
tbb_sha256=c220a5e4fe452f3a24f562212377dc796d90e8d4e9bfb3392524f18c8f48cd7f

# Debian's archive has oneTBB's source, which spares a machine that cannot reach GitHub. This reads
# a package list of its own in the folder $1, and changes nothing of the system's.
fetch_debian_tbb() (
  keyring=$(dpkg -L debian-archive-keyring | grep -m1 '/debian-archive-keyring.gpg$') || exit
  # shellcheck disable=SC2016 # the field is apt's
  mirror() { apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' | head -1; }
  [[ -n $(mirror) ]] || as_root apt-get update -qq || exit
  mkdir -p "$1"/{lists/partial,cache/archives/partial,empty} && cd "$1" || exit
  echo "deb-src [signed-by=$keyring] $(mirror) trixie main" >sources.list
  options=(-qq -o "Dir::Etc::SourceList=$1/sources.list" -o "Dir::Etc::SourceParts=$1/empty"
    -o "Dir::State::Lists=$1/lists" -o "Dir::Cache=$1/cache" -o "APT::Sandbox::User=$(id -un)")
  apt-get "${options[@]}" update && apt-get "${options[@]}" source --tar-only onetbb/trixie &&
    echo "$tbb_sha256  onetbb_$tbb_version.orig.tar.xz" | sha256sum --check --quiet &&
    mkdir -p unpacked && tar -xf "onetbb_$tbb_version.orig.tar.xz" -C unpacked --strip-components=1 &&
    mv unpacked source
)

# Adds to $toolchain what .cmake/source_libraries.cmake needs, and puts CMake on the PATH.
use_source_libraries() {
  local tbb
  use_environment native environment.yml
  PATH=$prefix/bin:$PATH
  toolchain+=("-DASSAY_HEADERS=$prefix/include")
  tbb=$(environments_folder)/tbb-$tbb_version
  if [[ ! -d $tbb ]] && command -v apt-get >/dev/null; then
    say "Fetching oneTBB's source from Debian's archive."
    fetch_debian_tbb "$tbb" >&2 || say "That failed, so CMake will fetch it from GitHub."
  fi
  [[ ! -d $tbb/source ]] || toolchain+=("-DFETCHCONTENT_SOURCE_DIR_TBB=$tbb/source")
}

use_clang() {
  use_environment clang .ci/ports/clang.yml
  toolchain=("-DCMAKE_PREFIX_PATH=$prefix" "-DCMAKE_CXX_COMPILER=$prefix/bin/clang++"
    "-DCMAKE_FIND_ROOT_PATH=$prefix" -DCMAKE_FIND_ROOT_PATH_MODE_PACKAGE=ONLY
    "-DCMAKE_EXE_LINKER_FLAGS=-L$prefix/lib -Wl,-rpath,$prefix/lib")
  use_source_libraries
}

# Also sets $emulator, which runs a program as a processor with NEON and no SVE would.
use_arm() {
  local libraries triple=aarch64-conda-linux-gnu
  CONDA_SUBDIR=linux-aarch64 use_environment arm-libraries .ci/ports/arm-libraries.yml
  libraries=$prefix
  use_environment arm .ci/ports/arm.yml
  emulator=("$prefix/bin/qemu-execve-aarch64" -cpu neoverse-n1 -L "$prefix/$triple/sysroot")
  toolchain=("-DCMAKE_PREFIX_PATH=$libraries" "-DCMAKE_CXX_COMPILER=$prefix/bin/$triple-g++"
    "-DCMAKE_FIND_ROOT_PATH=$libraries" -DCMAKE_FIND_ROOT_PATH_MODE_PACKAGE=ONLY -DIconv_IS_BUILT_IN=ON
    "-DCMAKE_CROSSCOMPILING_EMULATOR=$(IFS=';' && echo "${emulator[*]}")")
  use_source_libraries
}
