# shellcheck shell=bash
# Completion for miniopt. The words come from the program's own help.

_miniopt() {
  local line=${COMP_LINE:0:COMP_POINT}
  local word=${line##* } words lead=""
  local passes
  passes=$("$1" -print-passes | sed -n 's/^  \([[:alnum:]-]*\) .*/\1/p')
  case $word in
  *-passes=* | *-print-before=* | *-print-after=* | *-pass-remarks-filter=*)
    word=${word#*=}
    lead=${word%"${word##*,}"}
    word=${word##*,}
    words=$passes
    ;;
  *-pointers=*) word=${word#*=} words="typed opaque" ;;
  *-frame-pointer=*) word=${word#*=} words="all non-leaf none" ;;
  *-pass-remarks-format=*) word=${word#*=} words=yaml ;;
  @*)
    mapfile -t COMPREPLY < <(compgen -P @ -f -- "${word#@}")
    return
    ;;
  *-subset=*) word=${word#*=} words=lab ;;
  -*=* | [!-]* | "") return ;; # Left to the completion of file names.
  *)
    words="$("$1" --help | sed -n 's/^  \(-.,\)\{0,1\}--\([[:alnum:]-]*\).*/\2/p') $passes"
    lead=-
    [[ $word == --* ]] && lead=--
    word=${word#"$lead"}
    ;;
  esac
  mapfile -t COMPREPLY < <(compgen -P "$lead" -W "$words" -- "$word")
}

complete -o default -F _miniopt miniopt
