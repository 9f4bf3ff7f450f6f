# shellcheck shell=bash
# Installs what ./run needs, and builds. Sourced at the root of the checkout, by bash 3.2 or later.

source .ci/ports/setup.sh

debian_packages=(g++ cmake ninja-build libhwy-dev libtbb-dev doctest-dev libbenchmark-dev
  libcli11-dev libfmt-dev libfast-float-dev nlohmann-json3-dev libxxhash-dev libutf8proc-dev
  libre2-dev zlib1g-dev)

say() { printf '%s\n' "$*" >&2; }

fail() {
  say "run: $*"
  exit 1
}

ask_for_conda() {
  fail "$1 Install micromamba (https://mamba.readthedocs.io), then run this again."
}

# Prints the first of micromamba, mamba and conda that is installed, or fails.
find_conda() {
  local tool
  for tool in micromamba "${MAMBA_EXE:-}" mamba conda "${CONDA_EXE:-}"; do
    command -v "$tool" && return
  done
}

# Prints the folder that holds the environments. Conda's compilers and scripts break under a path
# with a space in it, so in such a checkout .env is a link to a folder in the user's cache.
environments_folder() {
  if [[ ! -d .env && $(pwd -P) == *[[:space:]]* ]]; then
    local folder
    folder=${XDG_CACHE_HOME:-$HOME/.cache}/assay/$(pwd -P | cksum | cut -d ' ' -f 1)
    say "This checkout's path has a space in it, so its environments are kept in $folder."
    mkdir -p "$folder" && ln -sfn "$folder" .env
  fi
  mkdir -p .env && (cd .env && pwd -P)
}

# use_environment NAME FILE: makes .env/NAME hold what FILE lists, and sets $prefix to its path.
use_environment() {
  local name=$1 file=$2 tool verb=create packages
  prefix=$(environments_folder)/$name
  cmp -s "$file" "$prefix/installed.yml" && return
  tool=$(find_conda) || ask_for_conda "The $name environment comes from conda-forge."
  [[ -d $prefix/conda-meta ]] && verb=install
  # The three tools read an environment file in different ways, and a list of packages in one.
  read -r -a packages <<<"$(sed -n '/^dependencies:/,$s/^ *- //p' "$file" | tr '\n' ' ')"
  [[ $OSTYPE == darwin* ]] && packages=("${packages[@]/#gxx=*/clangxx=22.1}")
  say "Installing the packages of $file into .env/$name."
  "$tool" "$verb" --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge \
    "${packages[@]}" >&2
  cp "$file" "$prefix/installed.yml"
}

as_root() {
  if [[ $EUID -eq 0 ]]; then
    "$@"
  else
    command -v sudo >/dev/null || fail "As root, run: $*"
    sudo "$@"
  fi
}

# install_debian_packages PACKAGE...
install_debian_packages() {
  local package missing=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      missing+=("$package")
  done
  [[ ${#missing[@]} -eq 0 ]] && return
  say "Installing ${missing[*]}."
  as_root sh -c "apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq ${missing[*]}" >&2
}

# Prints where the compiler and the libraries come from: conda or apt.
setup_kind() {
  if [[ -n ${ASSAY_SETUP:-} ]]; then
    echo "$ASSAY_SETUP"
  elif [[ -f .env/native/installed.yml ]] || find_conda >/dev/null; then
    echo conda
  elif command -v apt-get >/dev/null; then
    echo apt
  else
    ask_for_conda "Assay needs a C++20 compiler and a few libraries, and found no way to get them."
  fi
}

# Installs the compiler and the libraries, and sets $toolchain to CMake's options for them.
use_toolchain() {
  local kind compiler=g++
  [[ $OSTYPE == darwin* ]] && compiler=clang++
  kind=$(setup_kind)
  case $kind in
    conda)
      use_environment native environment.yml
      PATH=$prefix/bin:$PATH
      toolchain=("-DCMAKE_PREFIX_PATH=$prefix" "-DCMAKE_CXX_COMPILER=$prefix/bin/$compiler")
      ;;
    apt)
      command -v apt-get >/dev/null || fail "ASSAY_SETUP=apt works on Debian and Ubuntu only."
      install_debian_packages "${debian_packages[@]}"
      say "Using the distribution's packages. They have no Arrow, so this build has no Parquet."
      toolchain=(-DCMAKE_CXX_COMPILER=/usr/bin/g++ -DASSAY_PARQUET=OFF)
      ;;
    *) fail "ASSAY_SETUP is conda or apt, not \"$kind\"." ;;
  esac
}

# configure PRESET: starts afresh if the toolchain is not the one that the folder was made with.
configure() {
  case $1 in
    wasm) use_emscripten ;;
    arm) use_arm ;;
    clang) use_clang ;;
    *) use_toolchain ;;
  esac
  local stamp=build/$1/toolchain.txt wanted
  wanted="${toolchain[*]} $(cksum <environment.yml)"
  [[ -f $stamp && $(<"$stamp") == "$wanted" ]] && return
  cmake --preset "$1" --fresh --log-level=WARNING "${toolchain[@]}" >&2
  echo "$wanted" >"$stamp"
}

# build PRESET [TARGET...]
build() {
  configure "$1"
  cmake --build --preset "$1" --target "${2:-all}" "${@:3}" >&2
}

# Installs Python with what the module's build and tests need, and puts it on the PATH.
use_python() {
  use_environment python bench/python/environment.yml
  PATH=$prefix/bin:$PATH
}

# build_wheel SOURCE INSTALLED_ASSAY FOLDER: after use_toolchain and use_python.
build_wheel() {
  CMAKE_ARGS="${toolchain[*]} -Dassay_ROOT=$2" pip wheel --quiet --no-build-isolation --no-deps \
    --wheel-dir "$3" "$1" >&2
}

# Installs the peers, and puts their node and python on the PATH.
use_peers() {
  use_environment peers bench/peers/environment.yml
  PATH=$prefix/bin:$PATH
  if ! cmp -s bench/peers/package.json "$prefix/npm/installed.json"; then
    say "Installing the packages of bench/peers/package.json into .env/peers."
    mkdir -p "$prefix/npm"
    cp bench/peers/package.json "$prefix/npm"
    (cd "$prefix/npm" && npm install --no-package-lock --no-audit --no-fund --ignore-scripts >&2)
    cp bench/peers/package.json "$prefix/npm/installed.json"
  fi
  ln -sfn "$prefix/npm/node_modules" bench/peers/node_modules
}
