# shellcheck shell=bash
# Installs what the scripts need: with apt or dnf as root, and else from conda-forge.
# KMETER_PACKAGES=apt, dnf, conda or none overrides that choice.

build_packages=(gcc g++ make ninja-build cmake pkg-config libyaml-dev libjansson-dev libxxhash-dev
    libfast-float-dev libarchive-dev zlib1g-dev libbz2-dev liblzma-dev libzstd-dev liblz4-dev
    nettle-dev libacl1-dev libdeflate-dev libmatio-dev libhdf5-dev libcurl4-openssl-dev
    libhwloc-dev ocl-icd-opencl-dev pocl-opencl-icd libegl-dev libopengl-dev libgl-dev libegl-mesa0
    libgl1-mesa-dri libmetis-dev gnuplot-nox)

# The names in Fedora and its kin, where they are not Debian's. An empty one is not needed there.
declare -A rpm_names=([g++]=gcc-c++ [pkg-config]=pkgconf-pkg-config [libyaml-dev]=libyaml-devel
    [libjansson-dev]=jansson-devel [libxxhash-dev]=xxhash-devel [libfast-float-dev]=fast_float-devel
    [libarchive-dev]=libarchive-devel [zlib1g-dev]=zlib-devel [libbz2-dev]='' [liblzma-dev]=''
    [libzstd-dev]='' [liblz4-dev]='' [nettle-dev]='' [libacl1-dev]='' [libdeflate-dev]=libdeflate-devel
    [libmatio-dev]=matio-devel [libhdf5-dev]=hdf5-devel [libcurl4-openssl-dev]=libcurl-devel
    [libhwloc-dev]=hwloc-devel [ocl-icd-opencl-dev]=ocl-icd-devel [pocl-opencl-icd]=pocl
    [libegl-dev]=libglvnd-devel [libopengl-dev]='' [libgl-dev]='' [libegl-mesa0]=mesa-libEGL
    [libgl1-mesa-dri]=mesa-dri-drivers [gnuplot-nox]=gnuplot [libcriterion-dev]=''
    [librsb-dev]=librsb-devel [libfftw3-dev]=fftw-devel [libviennacl-dev]='' [procps]=procps-ng
    [libeigen3-dev]=eigen3-devel [libgraphblas-dev]=suitesparse-devel [libpetsc-real-dev]=petsc-devel
    [libtrilinos-kokkos-dev]='' [libtrilinos-kokkos-kernels-dev]=''
    [libmetis-dev]=metis-devel [xz-utils]=xz [python3-venv]=python3 [dpkg-dev]='')

has() { command -v "$1" >/dev/null; }

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# Asks for no password, since a cluster reports whoever tries.
may_be_root() {
    ((EUID == 0)) || [[ " $(id -Gn) " =~ \ (sudo|wheel|admin)\  ]] || ! conda_program >/dev/null
}

conda_program() {
    command -v micromamba || command -v mamba || command -v "${CONDA_EXE:-conda}"
}

package_manager() {
    if [[ -n ${KMETER_PACKAGES:-} ]]; then
        echo "$KMETER_PACKAGES"
    elif has apt-get && may_be_root; then
        echo apt
    elif has dnf && may_be_root; then
        echo dnf
    elif conda_program >/dev/null; then
        echo conda
    else
        echo none
    fi
}

# One name that apt does not know would keep it from installing any.
install_with_apt() {
    local package missing=() known=()
    for package; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    as_root apt-get update -qq || return
    for package in "${missing[@]}"; do
        if [[ $(LC_ALL=C apt-cache policy "$package") == *'Candidate: '[0-9]* ]]; then
            known+=("$package")
        else
            say "this system has no package $package; going on without"
        fi
    done
    ((${#known[@]})) || return 0
    say "installing ${known[*]}"
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
        "${known[@]}" >/dev/null
}

install_with_dnf() {
    local package missing=()
    for package; do
        package=${rpm_names[$package]-$package}
        [[ -z $package ]] || rpm -q --quiet --whatprovides "$package" || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    say "installing ${missing[*]}; on RHEL and its kin, some need EPEL and PowerTools or CRB"
    as_root dnf install -y -q --setopt=strict=0 "${missing[@]}"
}

# make_conda FOLDER PACKAGE...: does nothing if the folder was made of the same packages.
make_conda() {
    [[ $(cat "$1/kmeter-packages" 2>/dev/null) != "${*:2}" ]] || return 0
    say "installing packages from conda-forge in $1"
    rm -rf "$1"
    "$(conda_program)" create -qy -p "$1" --override-channels -c conda-forge "${@:2}" >/dev/null &&
        echo "${*:2}" >"$1/kmeter-packages"
}

# From here on, builds with the folder's compilers and libraries. Activating it would also bring
# flags of conda's, which slow kernels down.
use_conda() {
    local prefix
    prefix=$1/bin/$(uname -m)-conda-linux-gnu
    export CONDA_PREFIX=$1 PATH=$1/bin:$PATH CC=$prefix-gcc CXX=$prefix-g++ \
        CUDAHOSTCXX=${CUDAHOSTCXX:-$prefix-g++} PKG_CONFIG_LIBDIR=$1/lib/pkgconfig:$1/share/pkgconfig \
        CMAKE_TOOLCHAIN_FILE=$PWD/cmake/toolchains/conda.cmake
}

install_with_conda() {
    local packages
    mapfile -t packages < <(sed -n 's/^  - \([^ ]*\).*/\1/p' environment.yml)
    make_conda "$PWD/build-conda" "${packages[@]}" && use_conda "$PWD/build-conda"
}

install_with_none() {
    say "with neither apt, dnf nor conda, install your system's form of: $*"
}

# Installs the packages for a build, and those given, which have Debian's names. Where it cannot, it
# says so and goes on, since they may be present in another form.
install_packages() {
    {
        flock 9 && "install_with_$(package_manager)" "${build_packages[@]}" "$@" # one at a time
    } 9<scripts/packages.sh ||
        say "could not install them; going on without (docs/building.md says how to build without root)"
}
