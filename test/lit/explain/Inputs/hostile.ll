define i32 @"</script><script>window.hacked=1</script>"(i32 %"<img src=x onerror=window.hacked=1>") {
"\22]; evil [label=\22\5C":
  %slot = alloca i32
  store i32 %"<img src=x onerror=window.hacked=1>", ptr %slot ; </script><!--
  %"&lt;/*DATA*/" = load i32, ptr %slot
  ret i32 %"&lt;/*DATA*/"
}

define void @"../x"() {
  ret void
}

define void @"..\5Cx"() {
  ret void
}

define i32 @main(i32 %n) {
entry:
  %i = alloca i32
  store i32 0, ptr %i
  br label %loop
loop:
  %now = load i32, ptr %i
  %next = add i32 %now, 1
  store i32 %next, ptr %i
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %last
last:
  call void @"../x"()
  br label %done
done:
  ret i32 %next
}
