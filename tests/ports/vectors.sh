#!/bin/sh
# Runs on one port all the vectors that its build supports.
set -u
# shellcheck source=tests/ports/lib.sh
. tests/ports/lib.sh
port=$1
export SUITE="vectors-$port"

case $port in
microbit) export LACKS='folders roomy causes ci captures' ;;
lm3s6965evb) export LACKS='folders roomy' ;;
rv32-virt) export LACKS=folders ;;
esac

case $port in
static | musl)
    # A root with nothing but the program and the vectors, as in a FROM scratch image.
    root=$scratch/root
    mkdir "$root"
    cp -RP "$BUILD/$port/cgdelta" vectors "$root"
    if [ "$(id -u)" -eq 0 ]; then as_root=''; else as_root=--map-root-user; fi
    cat >"$scratch/$port" <<END
#!/bin/sh
exec unshare $as_root --root="$root" --wd="/vectors/\${PWD##*/}" /cgdelta "\$@"
END
    chmod +x "$scratch/$port"
    ;;
*)
    use_port "$port"
    ;;
esac
sh tests/vectors.sh "$scratch/$port"
