# shellcheck shell=bash
# Completes ksan, ksan-cc and ksan-opgen, with bash-completion. Subcommands, flags and choices are
# read from the command's own --help.

# Prints "NAME VALUE" for each flag of a command. NAME ends in = if the value is joined to it.
_ksan_flags() {
  "$@" --help 2>/dev/null | awk '/^  -/ {
    sub(/^  /, ""); sub(/  .*/, ""); sub(/\[=.*/, "")
    count = 0; value = ""; joint = ""
    while (match($0, /^-[-A-Za-z0-9_]+/)) {
      names[++count] = substr($0, 1, RLENGTH)
      $0 = substr($0, RLENGTH + 1)
      if (/^=/) joint = "="
      sub(/^( \.\.\.)?[,= ] ?/, "")
    }
    value = $1
    for (i = 1; i <= count; i++) print names[i] (names[i] ~ /^--/ ? joint : ""), value
  }'
}

_ksan_subcommands() {
  "$1" --help 2>/dev/null |
    sed -nE 's/^ +ksan ([a-z]+) .*/\1/p; /^Subcommands:/,/^$/s/^  ([a-z]+) .*/\1/p'
}

# Adds those of the words that begin with the word at the cursor.
_ksan_offer() {
  local word
  for word; do
    [[ $word == "$cur"* ]] && COMPREPLY+=("$word")
  done
}

_ksan_complete_value() {
  local choices
  case $1 in
    DIR) _filedir -d ;;
    FILE | TEXT) _filedir ;;
    [a-z]*)
      IFS='|' read -ra choices <<<"$1"
      _ksan_offer "${choices[@]}"
      ;;
  esac
}

_ksan() {
  # shellcheck disable=SC2034 # _init_completion sets them all.
  local cur prev words cword split
  _init_completion -s || return

  local program=${words[0]/#\~\//$HOME/} subcommands subcommand=()
  mapfile -t subcommands < <(_ksan_subcommands "$program")
  if ((cword > 1)) && [[ " ${subcommands[*]} " == *" ${words[1]} "* ]]; then
    subcommand=("${words[1]}")
  fi

  local name value names=()
  local -A values=()
  while read -r name value; do
    [[ -v values[${name%=}] ]] && continue
    names+=("$name")
    values[${name%=}]=$value
  done < <(
    _ksan_flags "$program" "${subcommand[@]}"
    [[ ${subcommand[*]} == op ]] && _ksan_flags "$program"
  )

  local runs_program=false position
  if [[ ${program##*/} == ksan && ${subcommand[*]} =~ ^(|debug|profile)$ ]]; then
    runs_program=true
    for ((position = 1 + ${#subcommand[@]}; position < COMP_CWORD; position++)); do
      if [[ ${COMP_WORDS[position]} == -- ]]; then
        _command_offset $((position + 1))
        return
      fi
    done
  fi

  if [[ $split == true || ($prev == -* && ${values[$prev]-}) ]]; then
    _ksan_complete_value "${values[$prev]-}"
  elif [[ $cur == -* ]]; then
    _ksan_offer "${names[@]}"
    [[ ${COMPREPLY[*]} == *= ]] && compopt -o nospace
  else
    ((cword == 1)) && _ksan_offer "${subcommands[@]}"
    # A folder of the subcommand's name would give it a slash.
    ((${#COMPREPLY[@]} == 0)) || return 0
    if $runs_program && [[ $cur ]]; then
      mapfile -t COMPREPLY < <(compgen -c -- "$cur")
    fi
    _filedir
  fi
  return 0
}

complete -F _ksan ksan ksan-cc ksan-opgen
