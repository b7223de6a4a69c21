# shellcheck shell=bash
# Finds or installs what ./dev and .ci/run need. Messages go to standard error,
# since several of these functions print a path.

supported_mlir=(22 21 20 19)
clang_version=22
environments=${DAGMATCH_ENVS:-${XDG_CACHE_HOME:-$HOME/.cache}/dagmatch}

say() { echo "dev: $*" >&2; }
die() {
  say "$*"
  exit 1
}
have() { command -v "$1" >/dev/null; }
installed() { [[ $(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null) == installed ]]; }
offered() { [[ $(LC_ALL=C apt-cache policy "$1") =~ Candidate:\ [0-9] ]]; }

apt_get() {
  local sudo=()
  if ((EUID != 0)); then
    have sudo || die "there is no sudo; as root, run: apt-get $*"
    sudo=(sudo)
  fi
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq "$@" >/dev/null
}

update_package_lists() {
  [[ -n ${lists_updated:-} ]] || apt_get update || say "could not update the package lists"
  lists_updated=yes
}

need_packages() {
  if ! have apt-get; then
    say "there is no apt here; if a step fails, install your system's packages for: $*"
    return
  fi
  local package missing=()
  for package; do installed "$package" || missing+=("$package"); done
  ((${#missing[@]})) || return 0
  say "installing ${missing[*]}"
  update_package_lists
  apt_get install -y --no-install-recommends "${missing[@]}"
}

need_build_tools() {
  local packages=(g++ git librange-v3-dev doctest-dev libzstd-dev zlib1g-dev)
  have cmake || packages+=(cmake)
  have ninja || packages+=(ninja-build)
  have python3 || packages+=(python3)
  # Boost's versioned packages conflict, so any that is there will do.
  if [[ ! -e /usr/include/boost/hana.hpp ]]; then packages+=(libboost-dev); fi
  need_packages "${packages[@]}"
}

need_solver() { [[ -n ${DAGMATCH_SOLVER:-} ]] || { have z3 && have cvc5; } || need_packages z3 cvc5; }
need_clang() { need_packages "clang-$clang_version"; }
need_clang_runtime() { need_packages "clang-$clang_version" "libclang-rt-$clang_version-dev"; }

default_compiler() {
  if have "clang++-$clang_version"; then echo "clang++-$clang_version"; else echo c++; fi
}

# need_environment NAME PACKAGE...: prints the prefix of a conda environment.
need_environment() {
  local prefix=$environments/$1 tool
  shift
  # conda writes its history last, so an interrupted install is done again.
  if ! grep -qs '^+' "$prefix/conda-meta/history"; then
    tool=$(command -v micromamba || command -v mamba || command -v conda) ||
      die "this needs conda-forge's $*; install micromamba, mamba or conda, and run it again"
    say "installing $* from conda-forge in $prefix"
    "$tool" create --yes --quiet --prefix "$prefix" --override-channels -c conda-forge "$@" >&2 ||
      die "could not install $*"
  fi
  echo "$prefix"
}

need_jax() { need_environment jax python=3.12 jax=0.10.2 'jaxlib=*=cpu*'; }
need_tensorflow() { need_environment tf python=3.12 tensorflow-cpu=2.19.1; }
need_linters() { need_environment lint python=3.11 ruff=0.16 mypy=2.3; }
need_lit() { need_environment lit lit; }
need_conda_mlir() { need_environment "mlir-$1" "mlir=$1" "llvmdev=$1"; }

# Prints the newest supported MLIR for whose Debian package `$1` holds.
newest_mlir() {
  local version
  for version in "${supported_mlir[@]}"; do
    if "$1" "libmlir-$version-dev"; then echo "$version" && return; fi
  done
  return 1
}

# need_mlir [CONDA VERSION]: sets mlir_dir, to nothing if CMake is to search.
# shellcheck disable=SC2034
need_mlir() {
  local version
  mlir_dir=${MLIR_DIR:-}
  if [[ -n ${1:-} ]]; then
    mlir_dir=$(need_conda_mlir "$1")/lib/cmake/mlir
  elif [[ -n $mlir_dir ]]; then
    [[ -f $mlir_dir/MLIRConfig.cmake ]] ||
      die "MLIR_DIR has no MLIRConfig.cmake; set it to <prefix>/lib/cmake/mlir"
  elif ! have apt-get; then
    say "using the MLIR that CMake finds; to choose, set MLIR_DIR or pass --mlir ${supported_mlir[0]}"
  else
    # MLIR's packages conflict, so one that is installed is never replaced.
    if ! version=$(newest_mlir installed); then
      update_package_lists
      version=$(newest_mlir offered) ||
        die "apt offers no MLIR 19 to 22; set MLIR_DIR, or pass --mlir ${supported_mlir[0]}"
    fi
    need_packages "libmlir-$version-dev" "mlir-$version-tools" "llvm-$version-dev" "llvm-$version-tools"
    mlir_dir=/usr/lib/llvm-$version/lib/cmake/mlir
  fi
}
