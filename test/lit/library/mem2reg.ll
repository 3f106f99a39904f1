; The interface is enough for a course's lab, in either language.
; RUN: rm -rf %t && mkdir %t && cd %t && export ASAN_OPTIONS=detect_leaks=0
; RUN: clang++ -std=c++17 -Wall -Wextra -Werror -shared -fPIC -I%root/include %root/examples/mem2reg/mem2reg.cpp -o mem2reg.so
; DEFINE: %{cpp} = miniopt -load-pass-plugin=mem2reg.so -my-mem2reg
; DEFINE: %{python} = miniopt -load-pass-plugin=%root/examples/mem2reg/mem2reg.py -py-mem2reg
; RUN: %{cpp} -j4 %s | %valid | FileCheck %s
; RUN: %{python} %s | %valid | FileCheck %s

; On a real program they leave as many allocas and phis as miniopt's own, and it does the same.
; RUN: clang -S -emit-llvm -g -w -x c -std=gnu99 -include %root/runtime/sysy.h %root/test/programs/quicksort.sy -o lab.ll
; DEFINE: %{count} = grep -oE '= (alloca|phi)' | sort | uniq -c
; RUN: miniopt -mem2reg lab.ll | %{count} > expected
; RUN: %{cpp} --check lab.ll < %root/test/programs/quicksort.in 2> said | %valid | %{count} | diff - expected && grep 'check passed' said
; RUN: %{python} --check lab.ll < %root/test/programs/quicksort.in 2> said | %valid | %{count} | diff - expected && grep 'check passed' said

; With typed pointers, a `null` has lost its pointee by the time that they run.
; RUN: echo 'int f(int* q, int c) { int* p = 0; if (c) p = q; return *p; }' | clang-14 -S -emit-llvm -xc - -o typed.ll
; RUN: %{cpp} typed.ll | FileCheck %s --check-prefix=TYPED --implicit-check-not=alloca
; RUN: %{python} typed.ll | FileCheck %s --check-prefix=TYPED --implicit-check-not=alloca
; TYPED: phi i32* {{.*}}null

; CHECK-LABEL: @loop(
; CHECK-NOT: alloca
; CHECK: test:
; CHECK-NEXT: phi i32 {{.*}}undef, %never
; CHECK-NEXT: icmp
; CHECK-NOT: {{load|store}}
define i32 @loop(i32 %n) {
  %i = alloca i32
  %unread = alloca i32
  store i32 0, ptr %i
  br label %test
test:
  %v = load i32, ptr %i
  %more = icmp slt i32 %v, %n
  br i1 %more, label %body, label %done
body:
  %next = add i32 %v, 1
  store i32 %next, ptr %i
  store i32 %next, ptr %unread
  br label %test
never:
  store i32 %late, ptr %i
  %late = load i32, ptr %i
  br label %test
done:
  ret i32 %v
}

; CHECK-LABEL: @kept(
; CHECK-COUNT-3: alloca
define void @kept(ptr %out) {
  %escapes = alloca ptr
  %volatile = alloca i32
  %punned = alloca i32
  store ptr %escapes, ptr %escapes
  store volatile i32 1, ptr %volatile
  store i8 1, ptr %punned
  ret void
}
