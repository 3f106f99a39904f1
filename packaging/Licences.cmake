# The licences of others' code that is compiled into miniopt, as Debian's packages have them. Such a file only refers
# to a common licence, so that is named too. Boost's asks for no notice with machine code.
set(library_licences
  /usr/share/doc/libabsl-dev/copyright
  /usr/share/doc/libcli11-dev/copyright
  /usr/share/doc/libfmt-dev/copyright
  /usr/share/doc/nlohmann-json3-dev/copyright
  /usr/share/common-licenses/Apache-2.0)

# Prints the files that follow it, each under its name.
set(print_licences tail -n +1)
