#!/bin/bash
# Installs operators that were built for ksan. Their archive follows this script.
set -euo pipefail

vendor='@name@'
# Lists the installed files, and tells the folder from one that a real package made.
manifest=.ksan-package

fail() {
  echo "${0##*/}: error: $1" >&2
  exit 1
}

root=
while (($# > 0)); do
  case $1 in
    --install-path=?*) root=${1#*=} ;;
    --install-path)
      [[ -n ${2:-} ]] || fail "--install-path needs a folder"
      root=$2
      shift
      ;;
    --quiet) exec >/dev/null ;;
    # It overrides checks of the system, which this installer does not make.
    --force) ;;
    -h | --help)
      echo "Usage: ${0##*/} [--install-path=FOLDER] [--quiet]"
      echo "Installs the operators of $vendor, built for ksan, in FOLDER or \$ASCEND_OPP_PATH."
      exit 0
      ;;
    *) fail "unknown option '$1'; see --help" ;;
  esac
  shift
done
root=${root:-${ASCEND_OPP_PATH:-}}
[[ -n $root ]] || fail "give --install-path=FOLDER, or set ASCEND_OPP_PATH with 'ksan env'"
[[ ! -e $root/built-in ]] || fail "'$root' belongs to a CANN toolkit, which cannot run these kernels"

mkdir -p -- "$root/vendors"
vendors=$(CDPATH='' cd -- "$root/vendors" && pwd)
folder=$vendors/$vendor
if [[ -e $folder && ! -f $folder/$manifest && -n $(ls -A "$folder") ]]; then
  fail "'$folder' holds files that no ksan package installed"
fi

# Unpacked first, so that a damaged package leaves the installed one alone.
unpacked=$(mktemp -d)
trap 'rm -rf "$unpacked"' EXIT
script_lines=$(grep -a -n -m 1 '^exit 0$' -- "$0" | cut -d : -f 1)
tail -n "+$((script_lines + 1))" -- "$0" | tar -xzm --no-same-owner -C "$unpacked" ||
  fail "the package is damaged"
mkdir -p "$unpacked/bin"
{
  printf "export ASCEND_CUSTOM_OPP_PATH=%q\${ASCEND_CUSTOM_OPP_PATH:+:\$ASCEND_CUSTOM_OPP_PATH}\n" "$folder"
  printf "export LD_LIBRARY_PATH=%q\${LD_LIBRARY_PATH:+:\$LD_LIBRARY_PATH}\n" "$folder/op_api/lib"
} >"$unpacked/bin/set_env.bash"

mkdir -p "$folder"
if [[ -f $folder/$manifest ]]; then
  (cd "$folder" && tr '\n' '\0' <"$manifest" | xargs -0 rm -f --)
fi
(cd "$unpacked" && find . -type f) >"$folder/$manifest"
cp -R "$unpacked"/* "$folder"

# The newest vendor comes first.
others=
if [[ -f $vendors/config.ini ]]; then
  others=$(sed -n 's/^load_priority=//p' "$vendors/config.ini" | tr , '\n' |
    grep -v -x -F -e "$vendor" -e '' | sed 's/^/,/' | tr -d '\n') || true
fi
echo "load_priority=$vendor$others" >"$vendors/config.ini"

echo "Installed $vendor in $folder. Before you run a caller:"
printf '  source %q\n' "$folder/bin/set_env.bash"
echo SUCCESS
exit 0
