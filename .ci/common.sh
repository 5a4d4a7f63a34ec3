# shellcheck shell=bash
# What the scripts in this folder share.

step() { printf '\n== %s\n' "$1"; }

# Runs a command, and fails unless it succeeds and prints the first argument.
prints() { "${@:2}" | grep -F -- "$1"; }

# Runs a command, and fails unless it fails with the first argument in its message.
refuses() {
    local message
    if message=$("${@:2}" 2>&1); then
        echo "should have failed: ${*:2}" >&2
        return 1
    fi
    # CMake wraps its messages.
    tr -s ' \n' ' ' <<<"$message" | grep -oF -- "$1" || { echo "$message" >&2 && return 1; }
}

# Installs those of the named Debian packages that are missing.
install_packages() {
    local package missing=() as_root=()
    for package in "$@"; do
        if [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) != installed ]]; then
            missing+=("$package")
        fi
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get -o DPkg::Lock::Timeout=600 install -qq -y --no-install-recommends \
        "${missing[@]}"
}

# Tools that are not Debian packages are kept here between runs.
export WARSIM_CACHE=${XDG_CACHE_HOME:-$HOME/.cache}/warsim
