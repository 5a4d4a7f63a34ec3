# shellcheck shell=bash
# Other versions of Rust, and the targets that they can build for. It needs common.sh.
#
# They come from conda-forge where micromamba is installed, and otherwise from rustup.

# Makes `cargo` and `rustc` those of the given version.
use_rust() {
    rust_version=$1
    if command -v micromamba >/dev/null; then
        conda_prefix=$WARSIM_CACHE/rust-$rust_version
        [[ -x $conda_prefix/bin/rustc ]] || from_conda create rust
        export PATH=$conda_prefix/bin:$PATH
        export CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER=/usr/bin/cc
    else
        conda_prefix=
        rustup toolchain install "$rust_version" --profile minimal --component clippy
        export RUSTUP_TOOLCHAIN=$rust_version
    fi
    export CARGO_TARGET_DIR=$PWD/target/rust-$rust_version
    rustc --version | grep -F "rustc $rust_version."
}

# The Rust for the checks of other platforms: one for which all their standard libraries can be had.
use_rust_for_platforms() { use_rust 1.94; }

from_conda() {
    micromamba "$1" --quiet --yes --prefix "$conda_prefix" --channel conda-forge "$2=$rust_version"
}

# Installs Rust's standard library for a target, after use_rust.
add_target() {
    if [[ -z $conda_prefix ]]; then
        rustup target add "$1"
    elif [[ ! -d $conda_prefix/lib/rustlib/$1 ]]; then
        case $1 in
        *-musl | *-windows-gnu) build_standard_library "$1" ;;
        *) from_conda install "rust-std-$1" ;;
        esac
    fi
}

# conda-forge has no standard library for musl or MinGW, so this lays one out as rustup would.
build_standard_library() (
    local target=$1 source=$conda_prefix/lib/rustlib/src/rust work object
    [[ -d $source ]] || from_conda install rust-src
    work=$(mktemp -d)
    trap 'rm -rf "$work"' EXIT
    cd "$work" || exit
    cargo init --quiet --vcs none --lib --name empty
    mkdir -p "$target/lib/self-contained"
    export RUSTC_BOOTSTRAP=1
    CARGO_PROFILE_RELEASE_OPT_LEVEL=1 cargo build --quiet --release --target "$target" \
        --target-dir built -Zbuild-std=std,panic_abort,test
    rm "built/$target/release/deps/"libempty-*
    cp "built/$target/release/deps/"*.{rlib,rmeta} "$target/lib"
    if [[ $target == *-musl ]]; then
        local unwind=$source/src/llvm-project/libunwind
        musl-gcc -c -O1 -fPIC -funwind-tables -U_FORTIFY_SOURCE -DNDEBUG -I"$unwind/include" \
            -D_LIBUNWIND_IS_NATIVE_ONLY -w -fno-exceptions -fno-rtti -nostdinc++ \
            "$unwind"/src/{libunwind.cpp,UnwindLevel1*.c,UnwindRegisters*.S}
        ar rcs "$target/lib/self-contained/libunwind.a" ./*.o
    else
        for object in rsbegin rsend; do
            rustc --target "$target" --emit "obj=$target/lib/$object.o" \
                "$source/library/rtstartup/$object.rs"
        done
    fi
    mv "$target" "$conda_prefix/lib/rustlib"
)

# Lets cargo build for aarch64 Linux, and run what it built under qemu.
use_aarch64_target() {
    install_packages g++-aarch64-linux-gnu qemu-user
    add_target aarch64-unknown-linux-gnu
    export QEMU_LD_PREFIX=/usr/aarch64-linux-gnu
    export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
    export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER=qemu-aarch64
    export CC_aarch64_unknown_linux_gnu=aarch64-linux-gnu-gcc
}

# Lets cargo build for x86_64-pc-windows-gnu, and run what it built under wine.
use_windows_target() {
    install_packages gcc-mingw-w64-x86-64-win32 wine wine64
    add_target x86_64-pc-windows-gnu
    export CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER=wine
    export WINEPREFIX=$WARSIM_CACHE/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml='
    local random=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
    [[ -f $random ]] || wineboot --init
    # Rust's standard library takes random numbers from a DLL that wine 8.0 lacks.
    [[ -f $random ]] || x86_64-w64-mingw32-gcc -shared -o "$random" -x c - <<'END'
#include <windows.h>
#include <ntsecapi.h>
BOOL WINAPI ProcessPrng(BYTE *bytes, SIZE_T count) { return RtlGenRandom(bytes, (ULONG)count); }
END
}
