# Installs what is missing, and builds. The other scripts source this file.
# PLANSAT_DEPS=conda or PLANSAT_DEPS=debian chooses where the libraries come from.
# shellcheck shell=bash

root=$(cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.." && pwd)

fail() {
    echo "plansat: $*" >&2
    exit 32
}

run_apt_as_root() {
    local as_root=()
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq "$@"
}

# ensure_packages PACKAGE...: installs those Debian packages that are missing, and never removes one.
ensure_packages() {
    local package missing=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0
    command -v apt-get >/dev/null || fail "please install your system's packages for: ${missing[*]}"
    echo "Installing ${missing[*]}"
    run_apt_as_root update
    run_apt_as_root install -y --no-install-recommends --no-remove "${missing[@]}"
}

# ensure_programs PROGRAM[:PACKAGE]...: the same, for programs that are not on the PATH.
ensure_programs() {
    local entry missing=()
    for entry in "$@"; do
        command -v "${entry%:*}" >/dev/null || missing+=("${entry#*:}")
    done
    ensure_packages "${missing[@]}"
}

# Debian's own GCC and CMake are too old, so these two are not installed. CMake checks their versions.
ensure_toolchain() {
    command -v "${CXX:-g++}" >/dev/null || fail "please install GCC 16 or later"
    command -v cmake >/dev/null || fail "please install CMake 4.4 or later"
    ensure_programs ninja:ninja-build
}

# The flag that makes clang's tools read GCC's standard library, where they would pick the system's older one.
get_gcc_library_flag() {
    echo "--gcc-install-dir=$(dirname "$("${CXX:-g++}" -print-libgcc-file-name)")"
}

# Boost 1.81 is only unpacked: to install it, apt would remove Debian's default Boost and all that needs it.
debian_boost=$root/.deps-debian/usr

ensure_debian_libraries() {
    ensure_packages libcadical-dev libcli11-dev doctest-dev nlohmann-json3-dev zlib1g-dev liblzma-dev
    ensure_programs esbuild
    [[ ! -d $debian_boost ]] || return 0
    local work=$root/.deps-debian/download
    echo "Unpacking libboost1.81-dev into .deps-debian"
    run_apt_as_root update
    mkdir -p "$work"
    (cd "$work" && apt-get download -qq libboost1.81-dev && dpkg-deb --extract ./*.deb .)
    mv "$work/usr" "$debian_boost"
    rm -rf "$work"
}

find_conda_program() {
    type -P micromamba || type -P mamba || type -P conda || type -P "${MAMBA_EXE:-${CONDA_EXE:-}}"
}

ensure_conda_libraries() {
    local conda packages=(
        'cadical=3' 'cli11>=2.7' 'esbuild>=0.25' 'doctest>=2.5' 'nlohmann_json>=3.12' 'libboost-devel>=1.91'
        'zlib>=1.3' 'liblzma-devel>=5.8'
    )
    local stamp="$root/.deps/plansat-packages"
    [[ -f $stamp && $(<"$stamp") == "${packages[*]}" ]] && return
    conda=$(find_conda_program) || fail "PLANSAT_DEPS=conda needs micromamba, mamba or conda"
    echo "Installing ${packages[*]} from conda-forge into .deps"
    rm -rf "$root/.deps"
    "$conda" create --yes --quiet --prefix "$root/.deps" --override-channels --channel conda-forge "${packages[@]}" ||
        fail "conda-forge's packages could not be installed; PLANSAT_DEPS=debian takes Debian's"
    echo "${packages[*]}" >"$stamp"
}

# Debian 12 has no MaxSAT solver that reads the WCNF format of 2022. The tests look for this one in .deps/z3.
ensure_conda_z3() {
    [[ ! -x $root/.deps/z3/bin/z3 ]] || return 0
    local conda
    conda=$(find_conda_program) || fail "installing Z3 needs micromamba, mamba or conda"
    echo "Installing z3-solver from conda-forge into .deps/z3"
    "$conda" create --yes --quiet --prefix "$root/.deps/z3" --override-channels --channel conda-forge 'z3-solver>=5.1'
}

select_route() {
    if [[ -n ${PLANSAT_DEPS:-} ]]; then
        echo "$PLANSAT_DEPS"
    elif [[ -f $root/.deps/plansat-packages ]] || find_conda_program >/dev/null; then
        echo conda
    else
        echo debian
    fi
}

# install_libraries ROUTE: sets `prefix` to where the libraries of this route are.
install_libraries() {
    case $1 in
        conda) ensure_conda_libraries; prefix=$root/.deps ;;
        debian) ensure_debian_libraries; prefix=$debian_boost ;;
        *) fail "PLANSAT_DEPS is '$1', but must be conda or debian" ;;
    esac
}

# configure_preset PRESET ROUTE
configure_preset() {
    local prefix
    install_libraries "$2"
    cmake --preset "$1" --log-level=WARNING -DCMAKE_PREFIX_PATH="$prefix" >/dev/null
}

# build TARGET: brings a target of the Release build in build/ up to date. Silent if it already is.
build() (
    cd "$root" || exit
    ensure_toolchain
    mkdir -p build
    # Several runs may start at once.
    exec 9>build/.lock
    flock 9
    local chosen prefix
    chosen=$(select_route)
    install_libraries "$chosen"
    if [[ ! -f build/build.ninja || ! -f build/.route || $(<build/.route) != "$chosen $root" ]]; then
        cmake --preset release --fresh --log-level=WARNING -DCMAKE_PREFIX_PATH="$prefix"
        echo "$chosen $root" >build/.route
    fi
    cmake --build build --target "$1" --parallel "$(nproc)" | sed -u '/no work to do\|Re-checking globbed/d'
)
