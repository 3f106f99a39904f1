; RUN: miniopt -simplifycfg %s | %valid | FileCheck %s
declare void @work(i32)

; CHECK-LABEL: @constant
; CHECK-NEXT: entry:
; CHECK-NEXT: ret i32 1
define i32 @constant() {
entry:
  br i1 true, label %a, label %b
a:
  switch i32 5, label %b [ i32 4, label %done i32 5, label %done ]
b:
  br label %cycle
cycle:
  %p = phi i32 [ 0, %b ], [ %q, %cycle ]
  %q = add i32 %p, 1
  br i1 undef, label %cycle, label %done
done:
  %r = phi i32 [ 1, %a ], [ 1, %a ], [ %q, %cycle ]
  ret i32 %r
}

; The empty block that would give the phi two values for one edge stays.
; CHECK-LABEL: @empty
; CHECK: switch i32 %n, label %done [
; CHECK-NEXT: i32 1, label %differs
; CHECK-NEXT: i32 2, label %works
; CHECK: phi i32 [ %x, %entry ], [ %y, %differs ], [ 3, %works ]
define i32 @empty(i32 %n, i32 %x, i32 %y) {
entry:
  switch i32 %n, label %first [ i32 1, label %differs i32 2, label %works ]
first:
  br label %done
differs:
  br label %done
works:
  call void @work(i32 1)
  br label %done
done:
  %r = phi i32 [ %x, %first ], [ %y, %differs ], [ 3, %works ]
  ret i32 %r
}

; CHECK-LABEL: @forever
; CHECK: br label %loop
; CHECK: br label %loop
define void @forever() {
  br label %loop
loop:
  br label %loop
}

; CHECK-LABEL: @addressed
; CHECK: next:
; CHECK: dead:
; CHECK-NEXT: unreachable
define void @addressed(ptr %p) {
  store ptr blockaddress(@addressed, %next), ptr %p
  store ptr blockaddress(@addressed, %dead), ptr %p
  br label %next
next:
  ret void
dead:
  call void @work(i32 2)
  br label %next
}
