# shellcheck shell=bash disable=SC2154 # $prefix is set by use_environment
# Installs what the WebAssembly build and the site need. Sourced after .ci/setup.sh.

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

# Installs Emscripten, and sets $toolchain to CMake's options for it.
use_emscripten() {
  local native tbb
  use_environment native environment.yml
  native=$prefix
  use_environment binaryen wasm/binaryen.yml
  export EM_BINARYEN_ROOT=$prefix
  use_environment wasm wasm/environment.yml
  PATH=$prefix/bin:$native/bin:$PATH
  toolchain=("-DASSAY_HEADERS=$native/include"
    "-DCMAKE_TOOLCHAIN_FILE=$(em-config EMSCRIPTEN_ROOT)/cmake/Modules/Platform/Emscripten.cmake")

  tbb=$(environments_folder)/tbb-$tbb_version
  if [[ ! -d $tbb ]] && command -v apt-get >/dev/null; then
    say "Fetching oneTBB's source from Debian's archive."
    fetch_debian_tbb "$tbb" >&2 || say "That failed, so CMake will fetch it from GitHub."
  fi
  [[ ! -d $tbb/source ]] || toolchain+=("-DFETCHCONTENT_SOURCE_DIR_TBB=$tbb/source")
}

# Installs the packages of package.json, and puts their commands and node on the PATH.
use_node() {
  use_environment wasm wasm/environment.yml
  PATH=$PWD/node_modules/.bin:$prefix/bin:$PATH
  cmp -s package-lock.json node_modules/installed.json && return
  say "Installing the packages of package.json into node_modules."
  npm ci --no-audit --no-fund --ignore-scripts >&2
  cp package-lock.json node_modules/installed.json
}

build_site() {
  build wasm modules
  use_node
  vite build web --logLevel warn >&2
}

# What `npm pack` packs.
build_module() {
  build wasm modules
  use_node
  rm -rf build/module
  tsc --project wasm/tsconfig.package.json >&2
  sed -i.old 's/worker\.ts/worker.js/' build/module/client.js && rm build/module/client.js.old
  cp build/wasm/assay-{threads,single}.{mjs,wasm} build/module
}

# Exports ASSAY_FIREFOX, if there is one or Debian has it.
use_firefox() {
  local name
  if grep -qs '^ID=debian' /etc/os-release; then install_debian_packages firefox-esr; fi
  for name in "${ASSAY_FIREFOX:-}" firefox-esr firefox; do
    name=$(command -v "$name") && export ASSAY_FIREFOX=$name && return
  done
  say "There is no Firefox, so its test is left out."
}

# Exports ASSAY_CHROMIUM, unless Playwright's own browser is to be used.
use_chromium() {
  local name
  for name in "${ASSAY_CHROMIUM:-}" chromium chromium-browser google-chrome; do
    ASSAY_CHROMIUM=$(command -v "$name") && export ASSAY_CHROMIUM && return
  done
  if grep -qs '^ID=debian' /etc/os-release; then
    install_debian_packages chromium
    export ASSAY_CHROMIUM=/usr/bin/chromium
  else
    playwright-core install chromium >&2
  fi
}
