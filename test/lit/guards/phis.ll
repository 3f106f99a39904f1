; Which phis can be replaced by one value, or by one computation.
; RUN: miniopt -constprop %s | %valid | FileCheck %s
; RUN: miniopt -constfold %s | %valid | FileCheck %s --check-prefix=NO-TREE
; RUN: miniopt -instcombine %s | %valid | FileCheck %s --check-prefix=ONCE
; RUN: miniopt -loop-simplify %s | %valid | FileCheck %s --check-prefix=LATCH
declare void @use(...)
declare i32 @counts()

; Undef may become any value but poison.
; CHECK-LABEL: @indefiniteEntries(
; CHECK: merge:
; CHECK-NEXT: %maybePoison = phi
; CHECK-NEXT: %late = phi
; CHECK-NEXT: %undefThenPoison = phi
; CHECK-NEXT: %poisonThenUndef = phi
; CHECK-NEXT: @use(i32 %maybePoison, i32 %late, i32 %undefThenPoison, i32 %poisonThenUndef, i32 %x, i32 %sure, i32 undef)
; NO-TREE-LABEL: @indefiniteEntries(
; NO-TREE: %late = phi
; NO-TREE: %besidePoison = phi
define void @indefiniteEntries(i32 %n, i32 %x, i32 noundef %sure) {
entry:
  switch i32 %n, label %merge [ i32 0, label %a i32 1, label %b ]
a:
  %y = call noundef i32 @counts()
  br label %merge
b:
  br label %merge
merge:
  %maybePoison = phi i32 [ undef, %entry ], [ %x, %a ], [ %x, %b ]
  %late = phi i32 [ poison, %entry ], [ %y, %a ], [ poison, %b ]
  %undefThenPoison = phi i32 [ undef, %entry ], [ poison, %a ], [ %x, %b ]
  %poisonThenUndef = phi i32 [ poison, %entry ], [ undef, %a ], [ %x, %b ]
  %besidePoison = phi i32 [ poison, %entry ], [ %x, %a ], [ %x, %b ]
  %besideUndef = phi i32 [ undef, %entry ], [ %sure, %a ], [ %sure, %b ]
  %neither = phi i32 [ poison, %entry ], [ undef, %a ], [ poison, %b ]
  call void (...) @use(i32 %maybePoison, i32 %late, i32 %undefThenPoison, i32 %poisonThenUndef,
                       i32 %besidePoison, i32 %besideUndef, i32 %neither)
  ret void
}

; The other phi's value is that of the round before.
; CHECK-LABEL: @phiOfTheSameBlock(
; CHECK: %before = phi i32 [ poison, %entry ], [ %i, %loop ]
define void @phiOfTheSameBlock() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %before = phi i32 [ poison, %entry ], [ %i, %loop ]
  %next = add i32 %i, 1
  call void (...) @use(i32 %before)
  br label %loop
}

; Only the sums are the same on both ways, and only one of them promises not to wrap.
; ONCE-LABEL: @copies(
; ONCE: merge:
; ONCE-DAG: %frozen = phi
; ONCE-DAG: %loaded = phi
; ONCE-DAG: %otherOperand = phi
; ONCE-DAG: %otherOpcode = phi
; ONCE-DAG: %notComputed = phi
; ONCE-NOT: %sum = phi
; ONCE: = add i32 %x, %y
define void @copies(i1 %c, i32 %x, i32 %y, ptr %p) {
entry:
  br i1 %c, label %a, label %b
a:
  %sum.a = add nsw i32 %x, %y
  %frozen.a = freeze i32 %x
  %loaded.a = load i32, ptr %p
  %product = mul i32 %x, %y
  call void (...) @use(i32 %sum.a, i32 %frozen.a, i32 %loaded.a, i32 %product)
  br label %merge
b:
  %sum.b = add i32 %x, %y
  %frozen.b = freeze i32 %x
  %loaded.b = load i32, ptr %p
  %square = mul i32 %x, %x
  call void (...) @use(i32 %sum.b, i32 %frozen.b, i32 %loaded.b, i32 %square)
  br label %merge
merge:
  %sum = phi i32 [ %sum.a, %a ], [ %sum.b, %b ]
  %frozen = phi i32 [ %frozen.a, %a ], [ %frozen.b, %b ]
  %loaded = phi i32 [ %loaded.a, %a ], [ %loaded.b, %b ]
  %otherOperand = phi i32 [ %product, %a ], [ %square, %b ]
  %otherOpcode = phi i32 [ %product, %a ], [ %sum.b, %b ]
  %notComputed = phi i32 [ %product, %a ], [ %x, %b ]
  call void (...) @use(i32 %sum, i32 %frozen, i32 %loaded, i32 %otherOperand, i32 %otherOpcode, i32 %notComputed)
  ret void
}

; Nothing can be computed in a block that holds a catchswitch.
; ONCE-LABEL: @noRoom(
; ONCE: dispatch:
; ONCE-NEXT: %sum = phi
declare i32 @__CxxFrameHandler3(...)
define void @noRoom(i32 %x, i32 %y) personality ptr @__CxxFrameHandler3 {
entry:
  %first = add i32 %x, %y
  invoke void (...) @use(i32 %first) to label %next unwind label %dispatch
next:
  %second = add i32 %x, %y
  invoke void (...) @use(i32 %second) to label %done unwind label %dispatch
dispatch:
  %sum = phi i32 [ %first, %entry ], [ %second, %next ]
  %switch = catchswitch within none [label %handler] unwind to caller
handler:
  %pad = catchpad within %switch [ptr null, i32 64, ptr null]
  call void (...) @use(i32 %sum) [ "funclet"(token %pad) ]
  catchret from %pad to label %done
done:
  ret void
}

; The one new latch must still choose between the two steps.
; LATCH-LABEL: @differentSteps(
; LATCH: phi i32 {{.*}}[ %two, %b ]
define void @differentSteps(i1 %c) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %one, %a ], [ %two, %b ]
  br i1 %c, label %a, label %b
a:
  %one = add i32 %i, 1
  br label %loop
b:
  %two = add i32 %i, 2
  br label %loop
}
