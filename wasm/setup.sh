# shellcheck shell=bash disable=SC2154 # $prefix is set by use_environment
# Installs what the WebAssembly build and the site need. Sourced after .ci/setup.sh.

# Installs Emscripten, and sets $toolchain to CMake's options for it.
use_emscripten() {
  toolchain=()
  use_source_libraries
  use_environment binaryen wasm/binaryen.yml
  export EM_BINARYEN_ROOT=$prefix
  use_environment wasm wasm/environment.yml
  PATH=$prefix/bin:$PATH
  toolchain+=("-DCMAKE_TOOLCHAIN_FILE=$(em-config EMSCRIPTEN_ROOT)/cmake/Modules/Platform/Emscripten.cmake")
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
