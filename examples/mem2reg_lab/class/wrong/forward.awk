# A common mistake: a load gets the value of the store above it in the text, and no phi is placed.
/^define/ { scope = FNR }
{ split($0, word, /[ ,()]+/) }

NR == FNR {
  if (word[4] == "alloca") is_variable[scope, word[2]] = 1
  if (/ call /) for (i in word) delete is_variable[scope, word[i]]
  next
}

function value_of(name) { return (scope, name) in loaded ? loaded[scope, name] : name }

word[4] == "alloca" && (scope, word[2]) in is_variable { next }
word[2] == "store" && (scope, word[6]) in is_variable { stored[word[6]] = value_of(word[4]); next }
word[4] == "load" && (scope, word[7]) in is_variable { loaded[scope, word[2]] = stored[word[7]]; next }

{
  for (rest = $0; match(rest, /%[a-z0-9._]+/); rest = substr(rest, RSTART + RLENGTH))
    printf "%s%s", substr(rest, 1, RSTART - 1), value_of(substr(rest, RSTART, RLENGTH))
  print rest
}
