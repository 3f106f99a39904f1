# shellcheck shell=bash
# Completion for miniopt. The words come from the program's own help.

_miniopt() {
  local line=${COMP_LINE:0:COMP_POINT}
  local word=${line##* } words lead=""
  local passes
  passes=$("$1" -print-passes | sed -n 's/^  \([[:alnum:]-]*\) .*/\1/p')
  case $word in
  *-passes=* | *-print-before=* | *-print-after=*)
    word=${word#*=}
    lead=${word%"${word##*,}"}
    word=${word##*,}
    words=$passes
    ;;
  *-pointers=*) word=${word#*=} words="typed opaque" ;;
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
