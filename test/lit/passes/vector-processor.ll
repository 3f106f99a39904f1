; DEFINE: %{x86} = miniopt -mtriple=x86_64-linux-gnu %s

; RUN: %{x86} -mcpu=haswell -mattr=+aes,-fma -mattr=sha | %valid | FileCheck %s
; CHECK: define void @double({{.*}}) [[PLAIN:#[0-9]+]]
; CHECK: define void @own() [[OWN:#[0-9]+]]
; CHECK: [[PLAIN]] = { "target-cpu"="haswell" "target-features"="+aes,-fma,+sha" }
; CHECK: [[OWN]] = { "target-cpu"="core2" "target-features"="+cx16,+aes,-fma,+sha" }

; RUN: %{x86} -O2 | grep -q '<4 x i32>'
; RUN: %{x86} -O2 -mcpu=haswell | grep -q '<8 x i32>'
; RUN: %{x86} -O2 -mattr=+avx512f | grep -q '<8 x i32>'
; RUN: %{x86} -O2 -mcpu=haswell -mattr=-avx | not grep '<8 x i32>'
; RUN: %{x86} -O2 -mcpu=haswell -mattr=-avx512f,-sse4a | grep -q '<8 x i32>'
; RUN: %{x86} -O2 -mattr=+avx2,-sse2 | not grep ' x i32>'
; RUN: %{x86} -mcpu=native | not grep native
; RUN: %status 2 miniopt -mcpu=help | grep 'llc -mcpu=help'

; RUN: miniopt -mcpu=haswell -mattr=+aes %s 2>&1 | FileCheck %s --check-prefix=NONE --implicit-check-not=haswell
; NONE: warning: -mcpu and -mattr are ignored, since the module names no target

; RUN: miniopt -frame-pointer=all %s | grep '{ "frame-pointer"="all" }'
; RUN: %{x86} -O1 | grep 'ret i64 1'
; RUN: %{x86} -O1 -disable-simplify-libcalls | grep 'call i64 @strlen'
; RUN: %{x86} -O1 -disable-builtin=strlen | grep 'call i64 @strlen'
define void @double(ptr %array) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %address = getelementptr inbounds i32, ptr %array, i64 %i
  %old = load i32, ptr %address
  %new = add i32 %old, %old
  store i32 %new, ptr %address
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, 4096
  br i1 %more, label %loop, label %end
end:
  ret void
}

define void @own() "target-cpu"="core2" "target-features"="+cx16" {
  ret void
}

@text = constant [2 x i8] c"a\00"
declare i64 @strlen(ptr)
define i64 @length() {
  %length = call i64 @strlen(ptr @text)
  ret i64 %length
}
