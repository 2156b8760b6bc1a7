# shellcheck shell=bash
# What sim/demo.sh, tests/run.sh and .ci/run share. It changes to the checkout's top folder.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# install_packages FOLDER...: installs those Debian packages that the packages.txt files under the
# folders name and this machine lacks.
install_packages() {
    local wanted missing=() package as_root=()
    mapfile -t wanted < <(find "$@" -name packages.txt -exec cat {} + | sort -u)
    if [ -x "${CONDA_PREFIX:-/none}/bin/verilator" ] && [ "$*" = sim ]; then
        return # The environment of environment.yml has what the product needs.
    fi
    if ! command -v apt-get >/dev/null; then
        echo "There is no apt here; use environment.yml, or install: ${wanted[*]}" >&2
        return
    fi
    for package in "${wanted[@]}"; do
        [ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null)" = installed ] ||
            missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    echo "Installing ${missing[*]}"
    [ "$EUID" = 0 ] || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# build [CMAKE_OPTION...]: configures and builds in build/.
build() {
    cmake -S . -B build --log-level=WARNING "$@"
    cmake --build build --parallel "$(nproc)"
}
