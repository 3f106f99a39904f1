; Which promises of an inlined call go to a load, a call or an assumption, and which must not.
; RUN: miniopt -inline %s | %valid | FileCheck %s
; RUN: miniopt -inline --subset=lab %s | FileCheck %s --check-prefix=LAB
; LAB-LABEL: @twoUsers(
; LAB-NOT: assume
; LAB: ret void
@slot = global ptr null
declare ptr @make()
declare void @use(...)
declare i32 @personality(...)
declare i8 @llvm.ctpop.i8(i8)
declare void @llvm.assume(i1)

define void @pointer(ptr noundef nonnull align 8 %p) { ret void }
define void @digit(i8 noundef range(i8 0, 10) %x) { ret void }
define void @anyByte(i8 noundef %x) { ret void }
define void @notZero(i8 noundef range(i8 1, 0) %x) { ret void }
define void @atLeast(i8 noundef range(i8 -5, -128) %x) { ret void }
define void @atMost(i8 noundef range(i8 -128, 5) %x) { ret void }
define void @lanes(<2 x i8> noundef range(i8 0, 10) %x) { ret void }
define void @wide(i128 noundef range(i128 0, 10) %x) { ret void }
define noundef range(i8 0, 10) i8 @givesDigit(i8 %x) { ret i8 %x }
define range(i8 0, 10) i8 @givesDigitOrPoison() { %x = load i8, ptr @slot  ret i8 %x }
define noundef i8 @givesByte(i8 %x) { ret i8 %x }

; --- The source takes them over

; CHECK-LABEL: @ranges(
; CHECK-NEXT: load i8, ptr @slot, !range !{i8 1, i8 0}
; CHECK-NEXT: load i8, ptr @slot, !range !{i8 -5, i8 -128}
; CHECK-NEXT: load i8, ptr @slot, !range !{i8 -128, i8 5}
; CHECK-NEXT: load i8, ptr @slot{{$}}
; CHECK-NEXT: load <2 x i8>, ptr @slot{{$}}
; CHECK-NEXT: load i128, ptr @slot{{$}}
define void @ranges() {
  %notZero = load i8, ptr @slot
  call void @notZero(i8 %notZero)
  %atLeast = load i8, ptr @slot
  call void @atLeast(i8 %atLeast)
  %atMost = load i8, ptr @slot
  call void @atMost(i8 %atMost)
  %onlyAtCall = load i8, ptr @slot
  call void @anyByte(i8 range(i8 0, 10) %onlyAtCall)
  %lanes = load <2 x i8>, ptr @slot
  call void @lanes(<2 x i8> %lanes)
  %wide = load i128, ptr @slot
  call void @wide(i128 %wide)
  ret void
}

; CHECK-LABEL: @ownPromisesStay(
; CHECK-NEXT: !range !{i8 1, i8 3}
; CHECK-NEXT: !nonnull !{{[0-9]}}
; CHECK-NEXT: call align 16 nonnull ptr @make()
define void @ownPromisesStay() {
  %x = load i8, ptr @slot, !range !{i8 1, i8 3}
  call void @digit(i8 %x)
  %loaded = load ptr, ptr @slot, !nonnull !0
  call void @pointer(ptr %loaded)
  %made = call align 16 ptr @make()
  call void @pointer(ptr %made)
  ret void
}

; CHECK-LABEL: @intrinsic(
; CHECK-NEXT: call i8 @llvm.ctpop.i8(
define void @intrinsic(i8 %x) {
  %bits = call i8 @llvm.ctpop.i8(i8 %x)
  call void @digit(i8 %bits)
  ret void
}

; CHECK-LABEL: @eightInBetween(
; CHECK-NEXT: load i8, ptr @slot{{$}}
define void @eightInBetween() {
  %x = load i8, ptr @slot
  add i8 %x, 1  add i8 %x, 2  add i8 %x, 3  add i8 %x, 4  add i8 %x, 5  add i8 %x, 6  add i8 %x, 7  add i8 %x, 8
  call void @digit(i8 %x)
  ret void
}

; --- They decide a test

; CHECK-LABEL: @twoUsers(
; CHECK: @llvm.assume
define void @twoUsers(ptr %p) {
  call void @pointer(ptr %p)
  %null = icmp eq ptr %p, null
  call void (...) @use(i1 %null)
  call void (...) @use(i1 %null)
  ret void
}

; CHECK-LABEL: @seventeenTests(
; CHECK-COUNT-15: @llvm.assume
; CHECK-NOT: @llvm.assume
define void @seventeenTests(i8 %x) {
  icmp eq i8 %x, 11  icmp eq i8 %x, 12  icmp eq i8 %x, 13  icmp eq i8 %x, 14  icmp eq i8 %x, 15  icmp eq i8 %x, 16
  icmp eq i8 %x, 17  icmp eq i8 %x, 18  icmp eq i8 %x, 19
  call void @digit(i8 %x)
  icmp eq i8 %x, 20  icmp eq i8 %x, 21  icmp eq i8 %x, 22  icmp eq i8 %x, 23  icmp eq i8 %x, 24  icmp eq i8 %x, 25
  icmp eq i8 %x, 26  icmp eq i8 %x, 27
  ret void
}

; CHECK-LABEL: @alreadyAssumed(
; CHECK: @llvm.assume
; CHECK-NOT: @llvm.assume
define void @alreadyAssumed(ptr %p) {
  %notNull = icmp ne ptr %p, null
  call void @llvm.assume(i1 %notNull)
  call void @pointer(ptr %p)
  ret void
}

; CHECK-LABEL: @undecided(
; CHECK-NOT: @llvm.assume
define void @undecided(ptr %p, ptr %q, i8 %x, i8 %y) {
  call void @pointer(ptr %p)
  call void @digit(i8 %x)
  %withOtherPointer = icmp eq ptr %p, %q
  %noEquality = icmp ugt ptr %p, null
  %withOtherNumber = icmp eq i8 %x, %y
  ret void
}

; CHECK-LABEL: @sourceKnowsIt(
; CHECK-NOT: @llvm.assume
define i1 @sourceKnowsIt() {
  %p = load ptr, ptr @slot
  call void @pointer(ptr %p)
  %null = icmp eq ptr %p, null
  ret i1 %null
}

; CHECK-LABEL: @resultMayBePoison(
; CHECK-NOT: {{@llvm.assume|!range}}
define i1 @resultMayBePoison() {
  %x = call i8 @givesDigitOrPoison()
  %small = icmp ult i8 %x, 10
  ret i1 %small
}

; CHECK-LABEL: @rangeIsNoAttribute(
; CHECK-NOT: @llvm.assume
define i1 @rangeIsNoAttribute(i8 %y) {
  %x = call i8 @givesByte(i8 %y), !range !{i8 0, i8 10}
  %small = icmp ult i8 %x, 10
  ret i1 %small
}

; Nothing can follow an invoke in its block.
; CHECK-LABEL: @invoked(
; CHECK-NOT: @llvm.assume
; CHECK: ret i1 %small
define i1 @invoked(i8 %y) personality ptr @personality {
  %x = invoke i8 @givesDigit(i8 %y) to label %next unwind label %pad
next:
  %small = icmp ult i8 %x, 10
  ret i1 %small
pad:
  landingpad { ptr, i32 } cleanup
  ret i1 false
}

!0 = !{}
