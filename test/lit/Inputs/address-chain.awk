# Prints an alwaysinline function whose slot starts a long chain of addresses, and a call of it.
BEGIN {
  print "define void @chain() alwaysinline {\n  %a0 = alloca [1000 x i8]"
  for (link = 0; link < 150000; ++link) printf "  %%a%d = getelementptr i8, ptr %%a%d, i64 0\n", link + 1, link
  print "  ret void\n}\ndefine void @caller() {\n  call void @chain()\n  ret void\n}"
}
