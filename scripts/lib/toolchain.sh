# shellcheck shell=bash
# Sourced by every script, before it changes folder. Its functions install what is missing.
#
#   $root                           the checkout
#   $target_dir                     where all output goes: CARGO_TARGET_DIR, or else $root/target
#   need_packages PACKAGE...        Debian packages
#   need_targets TARGET...          `core` for each target; afterwards plain `cargo --target` works
#   cargo_build_std CRATES COMMAND ARGUMENT...
#                                   cargo COMMAND -Zbuild-std=CRATES ARGUMENT..., on stable Rust

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
target_dir=${CARGO_TARGET_DIR:-$root/target}
[[ $target_dir == /* ]] || target_dir=$PWD/$target_dir
# So Cargo and the programs in checks/ mean the same folder, wherever they run.
export CARGO_TARGET_DIR=$target_dir
rust_version=$(rustc --version | cut -d' ' -f2)
installed_sysroot=$(rustc --print sysroot)
toolchain=$target_dir/toolchain/$rust_version

need_packages() {
    local package missing=() as_root=()
    if ! command -v dpkg-query >/dev/null; then
        echo "assuming that the equivalents of these Debian packages are installed: $*" >&2
        return
    fi
    for package; do
        [[ $(dpkg-query -Wf '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || as_root=(sudo)
    echo "installing ${missing[*]}" >&2
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

try_rustup() {
    command -v rustup >/dev/null && RUSTUP_MAX_RETRIES=0 timeout 120 rustup "$@" >/dev/null 2>&1
}

# Prints the folder that holds the source of the standard library.
rust_source() {
    local installed=$installed_sysroot/lib/rustlib/src fetched=$toolchain/source/lib/rustlib/src
    if [[ -d $fetched ]]; then
        echo "$fetched"
    elif [[ -d $installed ]] || try_rustup component add rust-src; then
        echo "$installed"
    elif micromamba create -qy --no-deps -p "$toolchain/source" -c conda-forge \
        "rust-src=$rust_version" >&2; then
        echo "$fetched"
    else
        echo "neither rustup nor micromamba could fetch rust-src $rust_version" >&2
        return 1
    fi
}

# Makes $RUSTC use a sysroot of our own: links to the installed one, which is left untouched,
# with the library's source and the targets built from it.
use_own_sysroot() {
    local lib=$toolchain/sysroot/lib source entry
    if [[ ! -x $toolchain/rustc ]]; then
        mkdir -p "$lib/rustlib"
        source=$(rust_source)
        for entry in "$installed_sysroot"/lib/* "$installed_sysroot"/lib/rustlib/*; do
            [[ $entry == */rustlib ]] || ln -sfn "$entry" "$lib/${entry#"$installed_sysroot"/lib/}"
        done
        ln -sfn "$source" "$lib/rustlib/src"
        printf '#!/bin/sh\nexec "%s" --sysroot "%s" "$@"\n' \
            "$installed_sysroot/bin/rustc" "$toolchain/sysroot" >"$toolchain/rustc"
        chmod +x "$toolchain/rustc"
    fi
    export RUSTC=$toolchain/rustc
}

cargo_build_std() (
    use_own_sysroot
    RUSTC_BOOTSTRAP=1 cargo "$2" "-Zbuild-std=$1" "${@:3}"
)

# Builds `core` as rustup ships it, and puts it in our sysroot.
build_core() {
    local target=$1 flags=-Cembed-bitcode=yes package=$toolchain/build/$1
    local libraries=$toolchain/sysroot/lib/rustlib/$1/lib
    [[ $target != avr-none ]] || flags+=" -Ctarget-cpu=atmega2560"
    echo "building core for $target" >&2
    mkdir -p "$package/src"
    printf '[package]\nname = "empty"\nedition = "2024"\n[workspace]\n' >"$package/Cargo.toml"
    echo '#![no_std]' >"$package/src/lib.rs"
    RUSTFLAGS=$flags cargo_build_std core build --quiet --release --target "$target" \
        --manifest-path "$package/Cargo.toml" --target-dir "$package/target"
    mkdir -p "$libraries"
    cp "$package/target/$target"/release/deps/lib{core,compiler_builtins}-*.rlib "$libraries"
    rm -r "$package"
}

need_targets() {
    local target job jobs=()
    for target; do
        if [[ ! -d $toolchain/sysroot/lib/rustlib/$target ]]; then
            [[ -d $installed_sysroot/lib/rustlib/$target ]] || try_rustup target add "$target" || :
        fi
        [[ -d $installed_sysroot/lib/rustlib/$target ]] || use_own_sysroot
    done
    [[ ${RUSTC:-} == "$toolchain/rustc" ]] || return 0
    for target; do
        if [[ -d $installed_sysroot/lib/rustlib/$target ]]; then
            ln -sfn "$installed_sysroot/lib/rustlib/$target" "$toolchain/sysroot/lib/rustlib/"
        elif [[ ! -d $toolchain/sysroot/lib/rustlib/$target ]]; then
            # Most of each build runs on one core.
            ((${#jobs[@]} < $(nproc))) || { wait "${jobs[0]}" || return; jobs=("${jobs[@]:1}"); }
            build_core "$target" &
            jobs+=($!)
        fi
    done
    for job in "${jobs[@]}"; do wait "$job" || return; done
}
