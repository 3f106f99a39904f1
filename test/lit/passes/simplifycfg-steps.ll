; RUN: miniopt -simplifycfg %s | %valid | FileCheck %s
target triple = "x86_64-linux-gnu"
declare void @a(i32)
declare void @b()

; CHECK: @switch.table.table.0 = private unnamed_addr constant [3 x i32] [i32 7, i32 1, i32 9]

; CHECK-LABEL: @selects
; CHECK: select i1 %c, i32 %sum, i32 0
; CHECK-LABEL: @mayTrap
; CHECK: br i1 %c
; CHECK: br i1 %d
define i32 @selects(i1 %c, i32 %x) {
entry:
  br i1 %c, label %then, label %end
then:
  %sum = add i32 %x, 1
  br label %end
end:
  %r = phi i32 [ %sum, %then ], [ 0, %entry ]
  ret i32 %r
}
define i32 @mayTrap(i1 %c, i1 %d, i32 %x, ptr %p) {
entry:
  br i1 %c, label %divide, label %middle
divide:
  %q = sdiv i32 %x, -1
  br label %middle
middle:
  %r = phi i32 [ %q, %divide ], [ 0, %entry ]
  br i1 %d, label %read, label %end
read:
  %v = load i32, ptr %p
  br label %end
end:
  %s = phi i32 [ %v, %read ], [ %r, %middle ]
  ret i32 %s
}

; %d may be poison where it was not looked at, so this is no 'and'.
; CHECK-LABEL: @conditions
; CHECK-NEXT: select i1 %c, i1 %d, i1 false
define void @conditions(i1 %c, i1 %d) {
  br i1 %c, label %second, label %end
second:
  br i1 %d, label %both, label %end
both:
  call void @b()
  br label %end
end:
  ret void
}

; CHECK-LABEL: @chain
; CHECK-NEXT: switch i32 %x
define void @chain(i32 %x) {
  %one = icmp eq i32 %x, 1
  br i1 %one, label %first, label %next
next:
  %five = icmp eq i32 %x, 5
  br i1 %five, label %second, label %end
first:
  call void @a(i32 1)
  br label %end
second:
  call void @b()
  br label %end
end:
  ret void
}

; CHECK-LABEL: @table
; CHECK: icmp ult i32 %x, 3
; CHECK: getelementptr inbounds [3 x i32], ptr @switch.table.table.0
define i32 @table(i32 %x) {
entry:
  switch i32 %x, label %end [ i32 0, label %a  i32 1, label %b  i32 2, label %c ]
a:
  br label %end
b:
  br label %end
c:
  br label %end
end:
  %r = phi i32 [ 7, %a ], [ 1, %b ], [ 9, %c ], [ %x, %entry ]
  ret i32 %r
}

; CHECK-LABEL: @common
; CHECK-NEXT: %y = add i32 %x, 1
; CHECK-NEXT: select i1 %c, i32 %y, i32 0
; CHECK-NEXT: call void @a
; CHECK-NEXT: ret void
define void @common(i1 %c, i32 %x) {
  br i1 %c, label %then, label %else
then:
  %y = add nsw i32 %x, 1
  call void @a(i32 %y)
  br label %end
else:
  %z = add i32 %x, 1
  call void @a(i32 0)
  br label %end
end:
  ret void
}
