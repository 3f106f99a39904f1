# shellcheck shell=bash
# For the commands of the cases. The file `calls` is put before a case's output.
unset BASH_ENV

# Usage: stand_in NAME COMMAND
# Puts a program on PATH that notes its arguments in `calls`, and then runs the command.
stand_in() {
  mkdir -p stand-ins
  printf '#!/bin/sh\necho "called: %s $*" >> "%s/calls"\n%s\n' "$1" "$PWD" "$2" > "stand-ins/$1"
  chmod +x "stand-ins/$1"
  PATH=$PWD/stand-ins:$PATH
}

# These programs still do their work.
spy_on() {
  for name in "$@"; do stand_in "$name" "exec '$(command -v "$name")' \"\$@\""; done
}

# A copy of the shell scripts, which finds every package missing, and which can neither install nor build.
enter_mock_checkout() {
  for name in apt-get cmake ctest emcmake node npm; do stand_in "$name" true; done
  ln -s /bin/false stand-ins/dpkg-query
  stand_in sudo 'exec "$@"'
  mkdir scripts web
  find "$ROOT/scripts" -maxdepth 1 -type f -exec cp -t scripts {} +
}

# Runs a command of miniopt, and then prints the JSON of --result.
and_result() {
  "$@" --result=result.json
  local status=$?
  cat result.json
  return $status
}

# Usage: ending FUNCTION [OPTION]...
# Runs that function of endings.ll as `main`.
ending() {
  sed "s/@$1(/@main(/" endings.ll > ending.ll
  and_result miniopt --run ending.ll "${@:2}"
}

on_terminal() { TERM=xterm script --quiet --return --command "$*" /dev/null; }
