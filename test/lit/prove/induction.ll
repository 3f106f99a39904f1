; Mistakes in loops, most of which no short run shows. Induction must not prove them.
; RUN: %status 4 miniopt --prove --timeout=15 -filter-print-funcs=src_hoisted,src_hoisted_division %s \
; RUN:   | FileCheck %s --check-prefix=SHORT
; Tests of these go on until their time is up.
; RUN: %status 5 miniopt --prove --timeout=1 %s \
; RUN:   -filter-print-funcs=src_hoisted_load,src_merged_phis,src_exit_test,src_removed,src_progress,src_nested \
; RUN:   | FileCheck %s
@g = global i32 0
declare void @llvm.assume(i1)

; A product may be hoisted.
; SHORT: @src_hoisted: proved{{$}}
define i32 @src_hoisted(i32 noundef %n, i32 noundef %key, ptr noundef %p, ptr noundef %q) {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %i1, %body ]
  %s = phi i32 [ 0, %entry ], [ %s1, %body ]
  %go = icmp slt i32 %i, %n
  br i1 %go, label %body, label %exit
body:
  %hash = mul i32 %key, -1640531535
  %s1 = add i32 %s, %hash
  %i1 = add i32 %i, 1
  br label %head
exit:
  ret i32 %s
}
define i32 @tgt_hoisted(i32 noundef %n, i32 noundef %key, ptr noundef %p, ptr noundef %q) {
entry:
  %hash = mul i32 %key, -1640531535
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %i1, %body ]
  %s = phi i32 [ 0, %entry ], [ %s1, %body ]
  %go = icmp slt i32 %i, %n
  br i1 %go, label %body, label %exit
body:
  %s1 = add i32 %s, %hash
  %i1 = add i32 %i, 1
  br label %head
exit:
  ret i32 %s
}

; A division may not.
; SHORT: @src_hoisted_division: wrong
define i32 @src_hoisted_division(i32 noundef %n, i32 noundef %key, ptr noundef %p, ptr noundef %q) {
entry:
  %hash = mul i32 %key, -1640531535
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %i1, %body ]
  %s = phi i32 [ 0, %entry ], [ %s1, %body ]
  %go = icmp slt i32 %i, %n
  br i1 %go, label %body, label %exit
body:
  %d = sub i32 %hash, 77
  %x = udiv i32 9, %d
  %s1 = add i32 %s, %x
  %i1 = add i32 %i, 1
  br label %head
exit:
  ret i32 %s
}
define i32 @tgt_hoisted_division(i32 noundef %n, i32 noundef %key, ptr noundef %p, ptr noundef %q) {
entry:
  %hash = mul i32 %key, -1640531535
  %d = sub i32 %hash, 77
  %x = udiv i32 9, %d
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %i1, %body ]
  %s = phi i32 [ 0, %entry ], [ %s1, %body ]
  %go = icmp slt i32 %i, %n
  br i1 %go, label %body, label %exit
body:
  %s1 = add i32 %s, %x
  %i1 = add i32 %i, 1
  br label %head
exit:
  ret i32 %s
}

; A late round writes what is loaded.
; CHECK: @src_hoisted_load: {{tested|unsupported|proved up to}}
define i32 @src_hoisted_load(i32 noundef %n, i32 noundef %key, ptr noundef %p, ptr noundef %q) {
entry:
  store i32 0, ptr %p
  %other = icmp ne ptr %p, @g
  call void @llvm.assume(i1 %other)
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %i1, %body ]
  %s = phi i32 [ 0, %entry ], [ %s1, %body ]
  %go = icmp slt i32 %i, %n
  br i1 %go, label %body, label %exit
body:
  %x = load i32, ptr %p
  %late = icmp eq i32 %i, 100000
  %to = select i1 %late, ptr %p, ptr @g
  store i32 %i, ptr %to
  %s1 = add i32 %s, %x
  %i1 = add i32 %i, 1
  br label %head
exit:
  ret i32 %s
}
define i32 @tgt_hoisted_load(i32 noundef %n, i32 noundef %key, ptr noundef %p, ptr noundef %q) {
entry:
  store i32 0, ptr %p
  %other = icmp ne ptr %p, @g
  call void @llvm.assume(i1 %other)
  %x = load i32, ptr %p
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %i1, %body ]
  %s = phi i32 [ 0, %entry ], [ %s1, %body ]
  %go = icmp slt i32 %i, %n
  br i1 %go, label %body, label %exit
body:
  %late = icmp eq i32 %i, 100000
  %to = select i1 %late, ptr %p, ptr @g
  store i32 %i, ptr %to
  %s1 = add i32 %s, %x
  %i1 = add i32 %i, 1
  br label %head
exit:
  ret i32 %s
}

; Two phis are alike only at first.
; CHECK: @src_merged_phis: {{tested|unsupported|proved up to}}
define i32 @src_merged_phis(i32 noundef %n, i32 noundef %key, ptr noundef %p, ptr noundef %q) {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %i1, %body ]
  %s = phi i32 [ 0, %entry ], [ %s1, %body ]
  %t = phi i32 [ 0, %entry ], [ %t1, %body ]
  %go = icmp slt i32 %i, %n
  br i1 %go, label %body, label %exit
body:
  %late = icmp eq i32 %i, 100000
  %more = zext i1 %late to i32
  %sum = add i32 %t, %i
  %t1 = add i32 %sum, %more
  %s1 = add i32 %s, %i
  %i1 = add i32 %i, 1
  br label %head
exit:
  ret i32 %t
}
define i32 @tgt_merged_phis(i32 noundef %n, i32 noundef %key, ptr noundef %p, ptr noundef %q) {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %i1, %body ]
  %s = phi i32 [ 0, %entry ], [ %s1, %body ]
  %go = icmp slt i32 %i, %n
  br i1 %go, label %body, label %exit
body:
  %s1 = add i32 %s, %i
  %i1 = add i32 %i, 1
  br label %head
exit:
  ret i32 %s
}

; The loop ends early.
; CHECK: @src_exit_test: {{tested|unsupported|proved up to}}
define i32 @src_exit_test(i32 noundef %n, i32 noundef %key, ptr noundef %p, ptr noundef %q) {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %i1, %body ]
  %s = phi i32 [ 0, %entry ], [ %s1, %body ]
  %go = icmp slt i32 %i, %n
  br i1 %go, label %body, label %exit
body:
  %s1 = add i32 %s, %i
  %i1 = add i32 %i, 1
  br label %head
exit:
  ret i32 %s
}
define i32 @tgt_exit_test(i32 noundef %n, i32 noundef %key, ptr noundef %p, ptr noundef %q) {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %i1, %body ]
  %s = phi i32 [ 0, %entry ], [ %s1, %body ]
  %below = icmp slt i32 %i, %n
  %early = icmp ne i32 %i, 100000
  %go = and i1 %below, %early
  br i1 %go, label %body, label %exit
body:
  %s1 = add i32 %s, %i
  %i1 = add i32 %i, 1
  br label %head
exit:
  ret i32 %s
}

; The loop need not end.
; CHECK: @src_removed: {{tested|unsupported|proved up to}}
define i32 @src_removed(i32 noundef %n, i32 noundef %key, ptr noundef %p, ptr noundef %q) {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %i1, %body ]
  %s = phi i32 [ 0, %entry ], [ %s1, %body ]
  %twice = shl i32 %i, 1
  %go = icmp ne i32 %twice, %n
  br i1 %go, label %body, label %exit
body:
  %s1 = add i32 %s, %i
  %i1 = add i32 %i, 1
  br label %head
exit:
  ret i32 0
}
define i32 @tgt_removed(i32 noundef %n, i32 noundef %key, ptr noundef %p, ptr noundef %q) {
  ret i32 0
}

; So it may not promise to.
; CHECK: @src_progress: {{tested|unsupported|proved up to}}
define i32 @src_progress(i32 noundef %n, i32 noundef %key, ptr noundef %p, ptr noundef %q) {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %i1, %body ]
  %s = phi i32 [ 0, %entry ], [ %s1, %body ]
  %twice = shl i32 %i, 1
  %go = icmp ne i32 %twice, %n
  br i1 %go, label %body, label %exit
body:
  %s1 = add i32 %s, %i
  %i1 = add i32 %i, 1
  br label %head
exit:
  ret i32 0
}
define i32 @tgt_progress(i32 noundef %n, i32 noundef %key, ptr noundef %p, ptr noundef %q) mustprogress {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %i1, %body ]
  %s = phi i32 [ 0, %entry ], [ %s1, %body ]
  %twice = shl i32 %i, 1
  %go = icmp ne i32 %twice, %n
  br i1 %go, label %body, label %exit
body:
  %s1 = add i32 %s, %i
  %i1 = add i32 %i, 1
  br label %head
exit:
  ret i32 0
}

; Memory is carried round both loops.
; CHECK: @src_nested: {{tested|unsupported|proved up to}}
define i32 @src_nested(i32 noundef %n, i32 noundef %key, ptr noundef %p, ptr noundef %q) {
entry:
  br label %outer
outer:
  %i = phi i32 [ 0, %entry ], [ %i1, %latch ]
  br label %inner
inner:
  %j = phi i32 [ 0, %outer ], [ %j1, %inner ]
  %old = load i32, ptr @g
  %late = icmp eq i32 %i, 100000
  %step = select i1 %late, i32 1, i32 1
  %new = add i32 %old, %step
  store i32 %new, ptr @g
  %j1 = add i32 %j, 1
  %again = icmp slt i32 %j1, %key
  br i1 %again, label %inner, label %latch
latch:
  %i1 = add i32 %i, 1
  %go = icmp slt i32 %i1, %n
  br i1 %go, label %outer, label %exit
exit:
  ret i32 0
}
define i32 @tgt_nested(i32 noundef %n, i32 noundef %key, ptr noundef %p, ptr noundef %q) {
entry:
  br label %outer
outer:
  %i = phi i32 [ 0, %entry ], [ %i1, %latch ]
  br label %inner
inner:
  %j = phi i32 [ 0, %outer ], [ %j1, %inner ]
  %old = load i32, ptr @g
  %late = icmp eq i32 %i, 100000
  %step = select i1 %late, i32 2, i32 1
  %new = add i32 %old, %step
  store i32 %new, ptr @g
  %j1 = add i32 %j, 1
  %again = icmp slt i32 %j1, %key
  br i1 %again, label %inner, label %latch
latch:
  %i1 = add i32 %i, 1
  %go = icmp slt i32 %i1, %n
  br i1 %go, label %outer, label %exit
exit:
  ret i32 0
}
