# shellcheck shell=bash
# What the scripts in this folder share. They start in the checkout.
checkout=$PWD
# Those of the README's test command. Every other set of features compiles the library once more.
export test_features=capi,cli,serde

step() { printf '\n== %s (%(%T)T)\n' "$1" -1; }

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

# Runs builds of tests/consumer/host.c, under `emulator` if that is set. The first has no warsim.
# Each of the others must play its games, and get the same results from its own maths as the first.
hosts_are_unchanged() {
    local program expected output
    expected=$(${emulator:-} "$1")
    for program in "${@:2}"; do
        output=$(${emulator:-} "$program")
        diff <(echo "$expected") <(head -n 1 <<<"$output")
        grep -F "Games    1,000" <<<"$output"
    done
}

# Fails unless the C API's functions are the only names that a static library gives a program.
is_sealed() {
    diff "$checkout/tests/data/symbols.txt" \
        <(nm --extern-only --defined-only --just-symbols "$1" | LC_ALL=C sort)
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
